"""A trait that is taken several times under one name: "Adicción (tabaco d4, alcohol d4)"."""

import re
from collections import deque
from dataclasses import replace
from itertools import pairwise

from tirada.sheets.lexicon import Lexicon
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Aside, Entry, entries_of
from tirada.sheets.syntax.tokens import BREAK, LINK, Kind, Token

_LONGEST = 5  # words
_FOR_EACH = re.compile(rf"\b(?:x ?[2-9]|{'|'.join(sorted(words.EACH))})\b(?![^(]*\))", re.I)


def one_each(text: str, entry: Entry, queue: deque[Entry], lexicon: Lexicon) -> list[Entry]:
    """An entry for each subject that has a die of its own."""
    for aside in entry.asides:
        if listed := _listed(entry, aside):
            return listed
    said = [aside for aside in entry.asides if aside.words]
    dice = entry.dice
    if 1 < len(said) == len(dice):  # "Fobia (ratas) d4, (vacío) d6"
        return [replace(entry.rated(d), asides=[a]) for a, d in zip(said, dice, strict=True)]
    if len(said) == 1 and (each := _named_together(text, entry, said[0])):
        return each
    taken = [entry]
    # "Fobias: ratas d4, vacío d6"
    is_open = said and dice and not any(token.kind is Kind.OPEN for token in entry.rest)
    while is_open and queue and _is_another(text, entry, queue[0], lexicon):
        taken.append(_about(entry, queue.popleft(), doubtful=True))
    return taken


def _listed(entry: Entry, aside: Aside) -> list[Entry]:
    parts = entries_of(aside.tokens)
    if parts and not parts[0].words:  # "(d4 tabaco, d4 alcohol)"
        parts = [replace(part, rest=before.rest) for before, part in pairwise(parts)]
    if len(parts) < 2 or not all(map(_is_subject_and_die, parts)):
        return []
    sizes = [part.ratings[0].size for part in parts]
    agrees = all(r.size in (sum(sizes), *sizes) for r in entry.ratings if r.dice)
    return [_about(entry, part, doubtful=not agrees) for part in parts]


def _named_together(text: str, entry: Entry, aside: Aside) -> list[Entry]:
    """ "Fobia (ratas, vacío) d4/d6", "Fobia x2 (ratas y vacío) d4", "... d4 cada una"."""
    subjects: list[list[Token]] = [[]]
    for token in aside.tokens:
        if token.key in (BREAK, "/", *words.AND):
            subjects.append([])
        else:
            subjects[-1].append(token)
    dice = [token for token in entry.rest if token.is_die]
    if len(dice) == 1 and _FOR_EACH.search(text, entry.start, entry.end):
        dice *= len(subjects)
    is_worded = all(any(token.kind is Kind.WORD for token in said) for said in subjects)
    if not is_worded or not 1 < len(subjects) == len(dice):
        return []
    return [
        replace(entry, rest=[d], asides=[Aside(s)]) for s, d in zip(subjects, dice, strict=True)
    ]


def _is_subject_and_die(part: Entry) -> bool:
    if not 0 < len(part.words) <= _LONGEST or part.keys[0] in words.DESCRIBING:
        return False
    is_plain = len(part.ratings) == 1 and part.has_die and not part.ratings[0].after
    return is_plain and LINK not in part.trail and part.keys[-1] not in words.SMALL


def _is_another(text: str, entry: Entry, following: Entry, lexicon: Lexicon) -> bool:
    if not _is_subject_and_die(following):
        return False
    keys = words.without_and(following.keys)
    is_listed = following.lead == BREAK or following.keys[0] in words.AND
    is_lesser = text[entry.start].isupper() and text[following.words[-len(keys)].start].islower()
    return is_listed and is_lesser and not lexicon.beginning(keys)[0]


def _about(entry: Entry, subject: Entry, *, doubtful: bool) -> Entry:
    die = replace(subject.ratings[0], doubtful=doubtful)
    said = subject.words[subject.keys[0] in words.AND :]
    value = Token.of(die, subject.end)
    return replace(entry, rest=[value], asides=[Aside(said)])
