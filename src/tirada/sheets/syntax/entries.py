"""Cutting a row into entries: a run of words, with the values and brackets that follow it.

"Armas d6 (Pistolas d8), Medicina d4" is two entries, and the first has one aside.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tirada.engine.sheets.found import Rating
from tirada.sheets.syntax.tokens import BREAK, CELL, LINK, STOP, Kind, Token

_SIGNS = ("+", "-", "/", "=", "x")


@dataclass
class Aside:
    """What a pair of brackets holds."""

    tokens: list[Token]

    @property
    def words(self) -> list[str]:
        return [token.key for token in self.tokens if token.kind is Kind.WORD]

    @property
    def ratings(self) -> list[Rating]:
        return _ratings(self.tokens)

    @property
    def is_offer(self) -> bool:
        """The dice that a trait may have, copied from the rules: "[d4/d8]", "[d2+]"."""
        dice = [rating for rating in self.ratings if rating.dice]
        is_choice = len(dice) > 1 and dice[1].after != "+"
        return is_choice or (bool(dice) and self.tokens[-1].key == "+")


@dataclass
class Entry:
    lead: str  # the keys of the marks before it
    words: list[Token]
    start: int
    end: int
    rest: list[Token] = field(default_factory=list)  # values and marks, outside any brackets
    asides: list[Aside] = field(default_factory=list)
    ends_row: bool = False

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(word.key for word in self.words)

    @property
    def ratings(self) -> list[Rating]:
        """Dice in their order, and then numbers, those outside brackets first."""
        bare = [aside for aside in self.asides if not aside.words and not aside.is_offer]
        ratings = _ratings(self.rest) + [rating for aside in bare for rating in aside.ratings]
        dice = sorted((rating for rating in ratings if rating.dice), key=lambda r: r.start)
        return dice + [rating for rating in ratings if not rating.dice]

    @property
    def values(self) -> list[Token]:
        """Those outside brackets."""
        return [token for token in self.rest if token.kind is Kind.VALUE]

    @property
    def dice(self) -> list[Rating]:
        return [rating for rating in self.ratings if rating.dice]

    @property
    def has_die(self) -> bool:
        return bool(self.dice)

    @property
    def is_bonus(self) -> bool:
        """Its first value has a plus sign."""
        return any(rating.after == "+" for rating in self.ratings[:1])

    @property
    def marks(self) -> str:
        """The keys of all the marks after its words."""
        return "".join(token.key for token in self.rest)

    @property
    def trail(self) -> str:
        """The keys of the marks after its last word or value."""
        marks = []
        for token in reversed(self.rest):
            if token.kind is not Kind.MARK:
                break
            marks.append(token.key)
        return "".join(reversed(marks))

    @property
    def stands_apart(self) -> bool:
        return any(mark in self.lead for mark in (BREAK, STOP, CELL))

    @property
    def is_linked(self) -> bool:
        return any(mark in self.lead for mark in (LINK, "-", "="))

    def cut(self, count: int) -> tuple[Entry, Entry]:
        """Its first `count` words alone, and the others with its values."""
        first, others = self.words[:count], self.words[count:]
        return (
            Entry(self.lead, first, self.start, first[-1].end),
            replace(self, lead="", words=others, start=others[0].start),
        )

    def rated(self, rating: Rating) -> Entry:
        """With this value in place of whatever followed its words."""
        return replace(self, rest=[Token.of(rating, self.end)])


def entries_of(tokens: Sequence[Token]) -> list[Entry]:
    """The first has no words if the row begins with a value or a bracket."""
    entries: list[Entry] = []
    for part in _bracketed(tokens):
        if isinstance(part, Token) and part.kind is Kind.WORD:
            if not entries or entries[-1].rest or not entries[-1].words:
                entries.append(Entry(entries[-1].trail if entries else "", [], part.start, 0))
            entries[-1].words.append(part)
            entries[-1].end = part.end
            continue
        token, aside = part if isinstance(part, tuple) else (part, None)
        if not entries:
            entries.append(Entry("", [], token.start, token.end))
        entries[-1].rest.append(token)
        if aside:
            entries[-1].asides.append(aside)
        if token.kind is not Kind.MARK:
            entries[-1].end = token.end
    if entries:
        entries[-1].ends_row = True
    return entries


def _bracketed(tokens: Sequence[Token]) -> Iterator[Token | tuple[Token, Aside]]:
    """The outermost brackets as one token each, with what they hold. A row's end closes them."""
    depth, held = 0, list[Token]()
    for token in tokens:
        if token.kind is Kind.OPEN:
            depth += 1
        if depth:
            held.append(token)
        elif token.kind is not Kind.CLOSE:
            yield token
        if token.kind is Kind.CLOSE and depth:
            depth -= 1
            if not depth:
                yield replace(held[0], end=token.end), Aside(held[1:-1])
                held = []
    if held:
        yield replace(held[0], end=held[-1].end), Aside(held[1:])


def _ratings(tokens: Sequence[Token]) -> list[Rating]:
    ratings = []
    for index, token in enumerate(tokens):
        if token.rating:
            sign = tokens[index - 1].key if index else ""
            # "Fuerte - 2" and "Fuerte-2" have a dash, and "Créditos: -20" a minus.
            is_minus = index > 1 and tokens[index - 1].end == token.start
            is_dash = sign == "-" and not (is_minus and tokens[index - 2].key != "-")
            joined = sign in _SIGNS and not is_dash
            ratings.append(replace(token.rating, after=sign) if joined else token.rating)
    return ratings
