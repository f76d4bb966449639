"""Labels whose value is words, such as a name or a race, and goals."""

import re
from collections import deque
from dataclasses import replace

from tirada.engine.sheets.found import Found
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Entry
from tirada.sheets.syntax.literals import HIDDEN_SIGNS, unquoted
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import BREAK, CELL, LINK

_BEFORE_VALUE = re.compile(r"(?:[\s:=|,;_–—→⇒➔➜➤►>…]|\.?-\s|\.\.+)*")
_CSV_LABEL_END = re.compile(r"[,;]\S")
_PART_OF_VALUE = re.compile(rf"""[\w)\]»"”'’.!?+{HIDDEN_SIGNS}]""")


def is_field_value(tail: Entry) -> bool:
    """ "Nombre Gorr" needs no colon, but "Nombre en clave: Halcón" is another label."""
    return len(tail.words) <= 5 and tail.keys[0] not in words.SMALL and LINK not in tail.trail


def field(row: Row, name: Name, label: Entry, queue: deque[Entry], lexicon: Lexicon) -> Found:
    """A field's words run to the next label or cell."""
    end, taken = len(row.text), 0
    in_cells = bool(_CSV_LABEL_END.match(row.text, label.words[-1].end))
    while queue:
        entry = queue.popleft()
        start = _next_label(entry, lexicon, taken > 0 or bool(label.ratings), in_cells)
        if start is not None:
            rest = entry.cut(start)[1] if start else entry
            queue.appendleft(replace(rest, lead=BREAK))
            end = rest.start
            break
        taken += 1
    text = row.text[label.words[-1].end : end]
    before = _BEFORE_VALUE.match(text)
    text = text[before.end() if before else 0 :]
    text = text.removeprefix('"') if text.count('"') == 1 else text
    last = next((i for i in range(len(text), 0, -1) if _PART_OF_VALUE.match(text[i - 1])), 0)
    text = text[:last]
    if text.endswith(".") and len(text.rpartition(" ")[2]) > 3:
        text = text[:-1]
    typed = unquoted(row.text[label.start : label.words[-1].end])
    return Found(Topic.FIELD, name.id, unquoted(text), row.lines, label=typed)


def goals(row: Row, start: int = 0) -> list[Found]:
    text = row.text[start:]
    parts = [text] if "«" in text else text.split(";")
    return [Found(Topic.GOAL, None, unquoted(part), row.lines) for part in parts if part.strip()]


def _next_label(entry: Entry, lexicon: Lexicon, has_value: bool, in_cells: bool) -> int | None:
    """At which of an entry's words the next label begins, if one does."""
    keys = entry.keys
    labelled = LINK in "".join(token.key for token in entry.rest[:2])
    if has_value and entry.lead:
        opens = lexicon.beginning(keys)[1]
        if (
            CELL in entry.lead
            or (in_cells and BREAK in entry.lead)
            or (labelled and len(keys) <= 2)
        ):
            return 0
        if len(keys) > 1 and any(name.topic is Topic.FIELD for name in opens):
            return 0
    for start in range(max(len(keys) - 3, 0), len(keys)):
        for name in lexicon.find(keys[start:]):
            rated = name.topic in (Topic.ATTRIBUTE, Topic.NOTE) and bool(entry.ratings)
            is_skill = has_value and not start and name.topic is Topic.SKILL and bool(entry.ratings)
            if name.topic is not Topic.CHOICE and (labelled or rated or is_skill):
                return start
    return None
