"""The names that the reader looks for on a game's sheets."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tirada.engine.rulebook.book import Row
from tirada.text import Term


class Topic(Enum):
    """What a name is the name of, and what a heading announces."""

    FIELD = auto()  # a label followed by words: Nombre, Raza
    CHOICE = auto()  # the words of such a field, which a title may give with no label: Bulrathi
    ATTRIBUTE = auto()
    FIGURE = auto()  # any other labelled value: Vida, Iniciativa, Créditos
    SKILL = auto()
    SPECIALTY = auto()
    TRAIT = auto()
    POWER = auto()
    GEAR = auto()
    GOAL = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Name:
    topic: Topic
    id: str
    spellings: tuple[str, ...]
    heading: bool = False
    has_subject: bool = False  # like Fobia, it is about something

    @property
    def called(self) -> Term:
        """For a row of the rulebook, whose first spellings are its two names."""
        return Term(es=self.spellings[0], en=self.spellings[1])

    @classmethod
    def of(cls, topic: Topic, row: Row, *more: str, has_subject: bool = False) -> Name:
        return cls(topic, row.id, (*row.spellings, *more), has_subject=has_subject)


def names(topic: Topic, *, heading: bool = False, **spellings: str) -> Iterator[Name]:
    """Names from `id="one spelling, another"`."""
    for name_id, listed in spellings.items():
        yield Name(topic, name_id, tuple(listed.split(", ")), heading)


@dataclass(frozen=True)
class Vocabulary:
    names: Sequence[Name]
    rated_in_dice: bool  # or else in levels, and a skill that is only named has the first
    specialty_from: int = 0  # the size of die that makes a specialty, in a game that has them
    attributes_from: str = ""  # the field that gives the attributes, if a sheet leaves them out
    money: str = ""  # the figure that is often written after its number: "180 créditos"
    units: frozenset[str] = frozenset()  # words that belong to the value before them
    damage_units: frozenset[str] = frozenset()  # likewise, and they make it a weapon's
