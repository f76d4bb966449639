"""Who may read each line. Prose is private unless it is under a plainly public heading.

What is marked as a secret goes further: it is kept as a note and never read, since others see the
gear, goals and traits that it would become.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace

from tirada.engine.sheets.found import Found
from tirada.engine.sheets.vocabulary import Topic
from tirada.sheets.lexicon import Keys, Lexicon
from tirada.sheets.place import RATED, Place
from tirada.sheets.scanning.row_reading import RowReading
from tirada.sheets.syntax import secret_marks, words
from tirada.sheets.syntax.corrections import is_locked
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.secret_marks import Mark
from tirada.text.names import fold

_PUBLIC = frozenset(map(fold, words.PUBLIC_HEADINGS.split(", ")))
_LONGEST_LABEL = 4  # words
_SEPARATOR = re.compile(r"\[hr\]|<hr\b|^\s*(?:(?:[^\w\s]|_)\s*){3,}$", re.I)


@dataclass
class _Secret:
    is_section: bool  # it has a heading, under which a label such as "Equipo:" is a part of it
    spoiler: int | None = None  # that it fills
    has_words: bool = False


class Privacy:
    def __init__(self, lexicon: Lexicon, typed: list[str]) -> None:
        self.lexicon, self.typed = lexicon, typed
        self.marked: set[int] = set()
        self._shown: set[int] = set()
        self._kept: set[int] = set()  # one row is enough to keep its whole line
        self._public: Row | None = None  # the heading that is in force
        self._last = 0  # the line that was last read
        self._secret: _Secret | None = None
        self._spoilers: tuple[int, ...] = ()
        self._met: set[Hashable] = set()  # topics found, and headings and things by topic and id

    @property
    def public(self) -> set[int]:
        return self._shown - self._kept - self.marked

    def choose(self, line: int, *, public: bool) -> None:
        self._shown.add(line)
        (self._kept.discard if public else self._kept.add)(line)

    def mark_in(self, row: Row) -> Mark | None:
        title = row.stressed or row.text.isupper()
        return secret_marks.mark_in(row.text, self.lexicon.items, title=title)

    def before(self, row: Row, mark: Mark) -> Row | None:
        """The part of a row that its mark isn't about, as when a whole sheet is on one line."""
        text = row.text[: mark.clause.start].rstrip(" ([")
        is_sheet = self.lexicon.attributes_among(text.split()) > 1
        ends = mark.is_label and text.endswith((".", ",", ";", "|", "\t"))
        return replace(row, text=text) if ends or is_sheet else None

    def hides(self, row: Row, mark: Mark | None, reading: RowReading, place: Place) -> bool:
        """Whether a row is a secret or part of one. `reading` is what it would be otherwise."""
        opened = next((each for each in row.spoilers if each not in self._spoilers), None)
        if row.spoilers != self._spoilers:
            self._spoilers, self._public = row.spoilers, None
        if self._secret and self._ends(self._secret, row, reading, is_marked=bool(mark)):
            self._secret = None
        under = None if reading.headings else place.topic
        topics: list[Topic | None] = [found.topic for found in reading.found] or [under]
        if not mark and all(topic in (Topic.GEAR, Topic.GOAL) for topic in topics):
            mark = secret_marks.aside_in(row.text)
        in_list = place.topic is Topic.GOAL or (
            place.topic is Topic.GEAR and Topic.GEAR in self._met
        )
        if mark:
            self.marked.update(row.lines)
            if not (self._secret and self._secret.is_section):
                self._secret = self._begun_by(row, mark, opened)
        elif self._secret:
            self._secret.has_words = True
        elif opened and in_list and not (reading.headings or row.stressed):
            self._secret = _Secret(True, opened)
        elif any(is_locked(self.typed[line - 1]) for line in row.lines):
            self._lock(row, reading)
            return True
        elif topics[0] is not Topic.GOAL or _is_plain_goal(reading):
            return False
        self._public = None
        self._kept.update(row.lines)
        return True

    def follow(self, reading: RowReading, before: Topic | None) -> None:
        """Take note of a row that was read."""
        row = reading.row
        self._met |= {found.topic for found in reading.found}
        self._met |= {(each.topic, each.id) for each in reading.headings}
        self._met |= {(each.topic, each.id) for each in reading.found}
        first = next(secret_marks.clauses(row.text), None)
        of_a_trait = before is Topic.TRAIT and reading.left and not self._follows_a_gap(row)
        if first and " ".join(first.keys) in _PUBLIC and reading.headings and not of_a_trait:
            self._public = row
        elif self._public and self._leaves(self._public, reading):
            self._public = None
        if reading.found or self._has_private_words(row):
            self._public = None
        (self._shown if self._public else self._kept).update(row.lines)
        self._last = row.lines[-1]

    def ends_list(self, topic: Topic, row: Row, found: list[Found]) -> bool:
        """A paragraph below a list of goals or gear is prose."""
        if not found or found[-1].topic is not topic or row.margin.strip():
            return False
        return self._follows_a_gap(row) and not self._follows_a_gap(Row(found[-1].lines, ""))

    def follow_quote(self, line: int, *, marked: bool) -> None:
        if is_locked(self.typed[line - 1]):
            self.marked.add(line)
        if marked:
            self.marked.add(line)
            self._public, self._secret = None, self._secret or _Secret(is_section=False)
        (self._shown if self._public else self._kept).add(line)

    def _begun_by(self, row: Row, mark: Mark, spoiler: int | None) -> _Secret | None:
        """None if the mark is about its own row alone."""
        is_alone = mark.is_label and not any(map(str.isalnum, row.text[mark.clause.end :]))
        of_notes = not {"notas", "notes"}.isdisjoint(mark.clause.keys)
        is_heading = is_alone or row.text.endswith(":") or (mark.is_label and of_notes)
        to_director = secret_marks.names_the_director(mark.clause) and not of_notes
        if is_alone and to_director and not self._met:
            return None  # a post's recipient: the sheet follows
        if is_heading or spoiler:
            return _Secret(True, spoiler, has_words=not is_alone)
        if row.text[: mark.clause.start].rstrip().endswith(("(", "[")) and row.text[0] not in "([":
            return _Secret(is_section=True) if self._is_heading(row) else None
        return None if row.margin.strip() else _Secret(is_section=False)

    def _is_heading(self, row: Row) -> bool:
        """As in "Objetivos (secreto)"."""
        first = next(secret_marks.clauses(row.text))
        is_known = any(name.heading for name in self.lexicon.find(first.keys))
        return first.sign != ":" and (is_known or secret_marks.names_a_part(first))

    def _ends(self, secret: _Secret, row: Row, reading: RowReading, *, is_marked: bool) -> bool:
        """Only a part of the sheet that hasn't come yet can: a second "Equipo" is secret gear."""
        things = [f for f in reading.found if f.id and (f.topic, f.id) not in self._met]
        rated = {found.topic for found in things if found.ratings and found.topic in RATED}
        has_field = any(found.topic is Topic.FIELD for found in things)
        if secret.spoiler and secret.spoiler not in row.spoilers:
            return True
        if is_marked:
            return False
        if not self._met and (has_field or Topic.ATTRIBUTE in rated):
            return True
        if secret.spoiler:
            return False
        if rated & ({Topic.ATTRIBUTE, Topic.SKILL} - self._met):
            return True
        heading = next(iter(reading.headings), None)
        is_new = heading and (heading.topic, heading.id) not in self._met
        is_alone = not (reading.left or reading.found)
        if not secret.is_section:
            is_note = heading and heading.topic is Topic.NOTE and (is_alone or ":" in row.text)
            return bool(is_new or is_note or has_field or (rated and not reading.left))
        if not heading or not is_new or (heading.topic is Topic.GOAL and not is_alone):
            return False
        if heading.topic is Topic.NOTE and heading.id != "description":
            return False
        is_title = is_alone and (row.stressed or row.text.isupper())
        return is_title or (self._follows_a_gap(row) and (is_alone or secret.has_words))

    def _leaves(self, heading: Row, reading: RowReading) -> bool:
        """A label with its words beside it, "Aspecto: alta", has one paragraph."""
        is_label = len(list(secret_marks.clauses(heading.text))) > 1
        underline = 0 if is_label else heading.lines[-1] + 1
        between = (n for n in range(self._last + 1, reading.row.lines[0] + 1) if n != underline)
        if any(_SEPARATOR.search(self.typed[n - 1]) for n in between):
            return True
        if reading.headings or (is_label and self._follows_a_gap(reading.row)):
            return True
        if not reading.left or self._is_detail(reading.left[0].keys):
            return False
        is_title = _is_bare_title(reading.row) and self._follows_a_gap(reading.row)
        return is_title or reading.is_own_heading

    def _has_private_words(self, row: Row) -> bool:
        """A hint, or a label that is neither public nor a detail such as "Ojos"."""
        labels = [c.keys for c in secret_marks.clauses(row.text) if c.sign == ":"]
        return secret_marks.hints_at_a_secret(row.margin + row.text) or any(
            len(keys) <= _LONGEST_LABEL and not (" ".join(keys) in _PUBLIC or self._is_detail(keys))
            for keys in labels
        )

    def _lock(self, row: Row, reading: RowReading) -> None:
        """A description goes on below a locked line, but a locked heading takes what it heads."""
        self.marked.update(row.lines)
        if reading.headings or row.stressed:
            self._secret = _Secret(is_section=True)
        if self._secret or self._has_private_words(row):
            self._public = None

    def _is_detail(self, keys: Keys) -> bool:
        return any(name.id == "detail" for name in self.lexicon.items(keys))

    def _follows_a_gap(self, row: Row) -> bool:
        return not "".join(self.typed[max(row.lines[0] - 2, 0) : row.lines[0] - 1]).strip()


def _is_bare_title(row: Row) -> bool:
    """A few words with no bullet and no punctuation: "Lo que pasó"."""
    spoken = row.text.split()
    return len(spoken) <= _LONGEST_LABEL and all(map(str.isalpha, spoken)) and not row.margin


def _is_plain_goal(reading: RowReading) -> bool:
    """It has no remark in brackets, and no label of its own."""
    text = reading.row.text
    labels = [c for c in secret_marks.clauses(text) if c.sign == ":" and "«" not in text]
    return not secret_marks.has_a_remark(text) and len(labels) <= len(reading.headings)
