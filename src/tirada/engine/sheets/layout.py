"""A sheet of any game as titled sections, for the writers and for pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tirada.text import Value


@dataclass(frozen=True)
class Item:
    """One row of a sheet. Plain strings in `name`, `remarks` and `words` are the user's own."""

    name: Value
    value: Value | None = None  # a die, a number or a rulebook's name
    remarks: Sequence[Value] = ()  # each in its brackets
    words: str = ""  # in place of a value
    items: Sequence[Item] = ()  # specialties
    gloss: Value | None = None  # what the rulebook says of it, for forms that aren't read back


@dataclass(frozen=True)
class Section:
    id: str
    title: Value
    items: Sequence[Item]
    derived: bool = False  # it follows from the rest, so plain text leaves it out


@dataclass(frozen=True)
class Track:
    """Boxes to tick on paper."""

    name: Value
    boxes: int
    ticked: int = 0


@dataclass(frozen=True)
class Layout:
    name: str
    identity: Sequence[Item]
    sections: Sequence[Section]
    notes: str
    accent: str  # the game's colour
    tracks: Sequence[Track] = field(default_factory=tuple)
