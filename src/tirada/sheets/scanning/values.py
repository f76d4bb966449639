"""From an entry to the item that a game is handed: its name, its values and its remark."""

import re
from collections.abc import Sequence

from tirada.engine.sheets.found import Found, Rating
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Aside, Entry
from tirada.sheets.syntax.literals import unquoted
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import LINK, Kind, Token

LONGEST_SUBJECT = 8  # words
SIGNED = re.compile(r"[(\[]([-+−–]) ?[dD]?\d+[)\]]")  # "Gafe (-4)" says which side a trait is on
_COSTS = words.POINTS | {"coste", "cost", "cuesta", "total", "de", "px", "xp"}


def item(row: Row, name: Name, entry: Entry, lexicon: Lexicon) -> Found:
    remarks = [aside for aside in entry.asides if _is_remark(aside, name, lexicon)]
    sides = [
        (aside, side_named(aside.words, lexicon)) for aside in remarks if name.topic is Topic.TRAIT
    ]
    said = [aside for aside in remarks if len(aside.words) <= LONGEST_SUBJECT]
    said = [aside for aside in said if not any(aside is other for other, side in sides if side)]
    first = entry.words[1 if entry.start and entry.words[1:] and entry.keys[0] in words.AND else 0]
    sign = SIGNED.search(row.text, entry.start, entry.end) if name.topic is Topic.TRAIT else None
    signed = "" if not sign else "advantage" if sign[1] == "+" else "disadvantage"
    return Found(
        name.topic,
        name.id or None,
        unquoted(row.text[first.start : _end_of_name(entry, lexicon).end]),
        row.lines,
        tuple(_ratings(name, entry, remarks, lexicon)),
        remark=", ".join(_text(row, aside.tokens) for aside in said),
        under=next((side for _, side in sides if side), signed),
    )


def _is_remark(aside: Aside, name: Name, lexicon: Lexicon) -> bool:
    """Not a cost, a skill's specialties, or the attribute that goes with it."""
    if name.topic in (Topic.SKILL, Topic.SPECIALTY):
        has_specialties = lexicon.specialty_from and holds_items(aside)
        if has_specialties or Topic.ATTRIBUTE in lexicon.topics(aside.words):
            return False
    return bool(aside.words) and not _is_cost(aside)


def _ratings(name: Name, entry: Entry, remarks: list[Aside], lexicon: Lexicon) -> list[Rating]:
    ratings = entry.ratings
    if not lexicon.in_dice:  # "Pelea 2 (1d6+6)"
        ratings.sort(key=lambda rating: bool(rating.dice))
    if not ratings or name.topic is Topic.FIGURE:
        # "Defensa 3 (6 con coraza)" states two numbers, and "Salud (Fuerte x3) 12" one.
        ratings += [rating for aside in remarks for rating in aside.ratings if not rating.after]
    return ratings or [Rating("0", 0)] * _is_left_blank(entry)


def side_named(keys: Sequence[str], lexicon: Lexicon) -> str:
    """The heading of traits that the words name, such as "Desventaja"."""
    return next((n.id for n in lexicon.find(keys) if n.heading and n.topic is Topic.TRAIT), "")


def long_remarks(row: Row, entry: Entry, found: Found) -> list[str]:
    return [
        f"{found.name}: {row.text[aside.tokens[0].start : aside.tokens[-1].end]}"
        for aside in entry.asides
        if len(aside.words) > LONGEST_SUBJECT
        and not (holds_items(aside) and found.topic in (Topic.SKILL, Topic.SPECIALTY))
    ]


def holds_items(aside: Aside) -> bool:
    """ "(Pistolas d8)", or without its d, "(Pistolas 8)"."""
    last = aside.tokens[-1].rating if aside.tokens else None
    is_bare_die = last and last.size in (8, 10, 12) and not last.unit and not _is_cost(aside)
    return bool(aside.words) and bool(is_bare_die or any(r.dice for r in aside.ratings))


def _end_of_name(entry: Entry, lexicon: Lexicon) -> Token:
    """The "2" of "Viper Mk 2 d10" is part of the name."""
    numbers = [token for token in entry.rest[:1] if token.is_number]
    return numbers[0] if numbers and lexicon.in_dice and entry.has_die else entry.words[-1]


def _is_left_blank(entry: Entry) -> bool:
    trail = entry.trail
    return LINK + "-" in trail or (entry.ends_row and trail.rstrip("|,")[-1:] in ("-", LINK))


def _is_cost(aside: Aside) -> bool:
    return bool(aside.ratings) and all(word in _COSTS for word in aside.words)


def _text(row: Row, tokens: list[Token]) -> str:
    """Without a die at either end, which is the item's own."""
    inner = [i for i, t in enumerate(tokens) if t.kind is not Kind.MARK and not t.is_die]
    return unquoted(row.text[tokens[inner[0]].start : tokens[inner[-1]].end])
