"""What the reader found on a sheet, and the account of what a game made of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from tirada.engine.sheets.vocabulary import Topic
from tirada.text import Message, Value, msg


@dataclass(frozen=True)
class Rating:
    """A die or a number, as typed."""

    text: str
    size: int  # the number, or the die's size: d12+2 and d12+d2 are 14
    dice: int = 0  # how many; none for a number
    unit: str = ""
    after: str = ""  # the sign that joins it to what comes before: + - / = or x
    start: int = 0  # in its row
    doubtful: bool = False  # it may belong to the item's description

    @property
    def signed(self) -> int:
        return -self.size if self.after == "-" else self.size


@dataclass(frozen=True)
class Found:
    topic: Topic
    id: str | None  # None for a name that isn't in the vocabulary
    name: str  # as typed; for a field, its words
    lines: tuple[int, ...]
    ratings: tuple[Rating, ...] = ()
    remark: str = ""  # a subject or a gloss: the words in brackets, mostly
    under: str = ""  # the id of the heading above it
    nested: bool = False  # marked as belonging to the skill before it
    label: str = ""  # a field's, as typed
    misspelt: bool = False  # `id` is only the nearest name
    told: bool = False  # its player has said what it is

    @property
    def dice(self) -> list[Rating]:
        return [rating for rating in self.ratings if rating.dice]

    @property
    def numbers(self) -> list[int]:
        """Each number that it states, the chief one first, with any sum worked out."""
        stated: list[int] = []
        for rating in self.ratings:
            if rating.dice:
                continue
            if rating.after == "=" and stated:
                stated = [rating.size]
            elif rating.after == "x" and stated:
                stated[-1] *= rating.size
            elif rating.after in ("+", "-") and stated:
                stated[-1] += rating.signed
            else:
                stated.append(rating.signed)
        return stated

    @property
    def out_of(self) -> tuple[int, int] | None:
        """The part and the whole of "8/12", whichever way round they are."""
        pair = self.ratings[:2]
        if len(pair) < 2 or pair[1].after != "/" or self.dice:
            return None
        return min(r.size for r in pair), max(r.size for r in pair)


class Account:
    """What a form made of each thing found, so that nothing is dropped or guessed in silence."""

    def __init__(self) -> None:
        self.readings: dict[int, list[Value]] = defaultdict(list)
        self.unread: set[int] = set()
        self.notes: dict[int, list[str]] = defaultdict(list)
        self.warned: dict[int, list[Message]] = defaultdict(list)
        self._first: dict[Hashable, tuple[Found, Value]] = {}

    def read(self, found: Found, name: Value, value: Value | None = None) -> None:
        if found.misspelt:
            self.warn(found, "sheets.reading.misspelt_name", typed=found.name, meant=name)
        reading = name if value is None else msg("sheets.reading.pair", name=name, value=value)
        self.readings[found.lines[0]].append(reading)

    def read_once(self, thing: Hashable, found: Found, name: Value, value: Value) -> bool:
        """Whether this is the first value of `thing`. A different second one is a warning."""
        if thing not in self._first:
            self._first[thing] = found, value
            self.read(found, name, value)
            return True
        earlier, kept = self._first[thing]
        if kept == value:
            self.read(found, name, value)
        else:
            self.warn(
                found,
                "sheets.reading.two_values",
                name=name,
                kept=kept,
                kept_line=earlier.lines[0],
                other=value,
            )
            self.unread.update(found.lines)
        return False

    def warn(self, found: Found, key: str, /, **values: Value) -> None:
        self.warned[found.lines[0]].append(msg(key, line=found.lines[0], **values))

    def keep(self, found: Found, words: str) -> None:
        """Keep among the notes what the sheet has no place for."""
        if words:
            self.notes[found.lines[0]].append(words)

    def keep_remark(self, found: Found) -> None:
        self.keep(found, found.remark and f"{found.name}: {found.remark}")

    def compare(self, found: Found, name: Value, derived: int) -> None:
        """Check a value that the sheet states against the one that the rules give."""
        stated = [found.out_of[1]] if found.out_of else found.numbers
        if not stated:
            self.read(found, name)
            return
        self.read(found, name, derived if derived in stated else stated[0])
        if derived not in stated:
            self.misstated(found, name, stated[0], derived)

    def misstated(self, found: Found, name: Value, stated: Value, derived: Value) -> None:
        self.warn(found, "sheets.reading.stated_value", name=name, stated=stated, derived=derived)

    def assume(self, found: Found, name: Value, value: Value) -> None:
        self.warn(found, "sheets.reading.assumed_value", name=name, value=value)

    def give_up(self, found: Found) -> None:
        self.unread.update(found.lines)


def about(found: Iterable[Found], *topics: Topic) -> list[Found]:
    return [item for item in found if item.topic in topics]
