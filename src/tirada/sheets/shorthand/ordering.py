"""Putting a row's entries into the usual shape: each a whole name, followed by its own value."""

from dataclasses import replace
from itertools import pairwise

from tirada.engine.sheets.vocabulary import Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.place import LISTS, SKILLS, Place
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Entry, entries_of
from tirada.sheets.syntax.tokens import BREAK, LINK, Kind, Token

_SHARING = {Topic.ATTRIBUTE, Topic.SKILL, Topic.TRAIT}


def plain_entries(text: str, tokens: list[Token], lexicon: Lexicon, place: Place) -> list[Entry]:
    """With "d8 Agilidad" turned round, and a value each for "Alerta y Voluntad d8"."""
    entries: list[Entry] = []
    for entry in entries_of(tokens):
        head = entries[-1] if entries else None
        if head and head.marks == "/" and not head.ratings and lexicon.find(head.keys + entry.keys):
            name = head.words + entry.words  # "Joven/Viejo"
            entries[-1] = replace(entry, lead=head.lead, start=head.start, words=name)
        else:
            entries += [entry] if place.topic is Topic.NOTE else _parted(entry, lexicon)
    if len(entries) > 1 and entries[1].has_die and _is_a_cost(entries[0]) and place.topic in SKILLS:
        del entries[0]  # "6 Armas d6"
    if len(entries) > 1 and _has_values_first(text, entries, lexicon, place):
        return _turned(entries, lexicon)
    for entry, following in reversed(list(pairwise(entries))):
        is_bare = len(entry.rest) == 1 and entry.trail == BREAK
        kinds = _kinds(entry, lexicon) & _kinds(following, lexicon)
        # Where a skill needs no value, the one in "Sigilo y Pelea 2" is the last skill's alone.
        if (
            is_bare
            and following.ratings
            and kinds & {Topic.ATTRIBUTE, *[Topic.SKILL] * lexicon.in_dice}
        ):
            entry.rest.insert(0, _shared(following, entry))
    return entries


def _is_a_cost(entry: Entry) -> bool:
    return not entry.words and len(entry.ratings) == 1 and not entry.has_die


def _kinds(entry: Entry, lexicon: Lexicon) -> set[Topic]:
    return {name.topic for name in lexicon.items(entry.keys)} & _SHARING


def _shared(giver: Entry, taker: Entry) -> Token:
    return Token.of(replace(giver.ratings[0], doubtful=True), taker.end)


def _parted(entry: Entry, lexicon: Lexicon) -> list[Entry]:
    """An entry for each name of "Alerta y Voluntad", if they are names of one kind."""
    for index in range(1, min(len(entry.words) - 1, 7)):
        if entry.keys[index] in words.AND:
            first, last = entry.cut(index)[0], entry.cut(index + 1)[1]
            if _kinds(first, lexicon) & _kinds(last, lexicon):
                comma = Token(Kind.MARK, BREAK, first.end, first.end)
                return [replace(first, rest=[comma]), replace(last, lead=BREAK)]
    return [entry]


def _has_values_first(text: str, entries: list[Entry], lexicon: Lexicon, place: Place) -> bool:
    first, second = entries[:2]
    opening = lexicon.find(first.keys)
    is_heading = opening and all(name.heading for name in opening)
    if first.words and (not is_heading or first.asides or first.trail):
        return False
    if not lexicon.is_rated(first) or lexicon.is_rated(entries[-1]):
        return False
    listed = place.topic in LISTS and first.has_die and len(second.words) < 4 and not first.asides
    return bool(lexicon.find(second.keys) or (listed and text[second.start].isupper()))


def _turned(entries: list[Entry], lexicon: Lexicon) -> list[Entry]:
    """ "d8 Agilidad, d6 Fuerza", and "d6: Armas, Medicina"."""
    turned = [replace(entries[0], rest=[])] if entries[0].words else []
    for index, (before, entry) in enumerate(pairwise(entries)):
        asides = [aside for aside in before.asides if not aside.words]
        asides += [aside for aside in entry.asides if aside.words]
        marks = "".join(token.key for token in before.rest if token.kind is Kind.MARK)
        lead = ("/" if "/" in marks else BREAK) if lexicon.is_rated(before) else marks
        values = before.values
        if not before.ratings and lead == BREAK and turned and turned[-1].ratings:
            values = [_shared(turned[-1], entry)]
        turned.append(replace(entry, lead=lead, rest=values, asides=asides))
        if entry.rest and entry.rest[0].key == LINK:  # the rest describes it
            turned[-1].rest += entry.rest
            return turned + entries[index + 2 :]
    return turned
