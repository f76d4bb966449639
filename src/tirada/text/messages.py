"""What is to be said, as data. It becomes a sentence only when somebody reads it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

Language = Literal["es", "en"]
LANGUAGES: tuple[Language, ...] = ("es", "en")


@dataclass(frozen=True, slots=True)
class Term:
    """A name from a rulebook, kept in both languages so that old rolls outlive a rule change."""

    es: str
    en: str
    rule: str | None = None  # "table/row", its place in the rules reference


@dataclass(frozen=True, slots=True)
class Who:
    """A character, named only to readers who may know of it."""

    id: str


@dataclass(frozen=True, slots=True)
class Message:
    """A catalogue key and the values for its gaps."""

    key: str
    values: dict[str, Value] = field(default_factory=dict)

    @property
    def code(self) -> str:
        return self.key.rpartition(".")[2]


# A plain string is a user's own text, and is shown as it is. A list is read as "a, b and c".
if TYPE_CHECKING:
    from collections.abc import Sequence

    Value: TypeAlias = int | str | Message | Term | Who | Sequence[int | str | Message | Term | Who]
else:
    # pydantic reads this at run time, and must not take a string for a sequence.
    Value = int | str | Message | Term | Who | list[int | str | Message | Term | Who]


def msg(key: str, /, **values: Value) -> Message:
    return Message(key, {gap: list(v) if isinstance(v, tuple) else v for gap, v in values.items()})


CAUSE_ONLY = "cause_only"


def cause_of(refusal: Message) -> Message:
    """Its first sentence alone, for a reader who has nothing to mend."""
    return Message(refusal.key, refusal.values | {CAUSE_ONLY: 1})


def mentioned(value: Value) -> Iterator[str]:
    """The ids of the characters that a value speaks of."""
    if isinstance(value, Who):
        yield value.id
    elif isinstance(value, Message):
        for inner in value.values.values():
            yield from mentioned(inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from mentioned(inner)
