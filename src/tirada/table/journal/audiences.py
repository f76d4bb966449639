"""Audiences at the table: as a column that a query can test, and as the people behind them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

import sqlalchemy as sa
from pydantic import BaseModel

from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, Viewer, only
from tirada.engine.state.facts import Fact
from tirada.store.schema import entries

ModelT = TypeVar("ModelT", bound=BaseModel)


def pack(audience: Audience) -> str:
    """An asterisk, or its keys between spaces."""
    return "*" if audience.everyone else f" {' '.join(audience.keys)} "


@lru_cache(1024)
def unpack(packed: str) -> Audience:
    return EVERYONE if packed == "*" else only(*packed.split())


def includes(column: sa.ColumnElement[str], viewer: Viewer) -> sa.ColumnElement[bool]:
    if viewer.director:
        return sa.true()
    return sa.or_(column == "*", *(column.contains(f" {key} ") for key in sorted(viewer.keys)))


def readable_by(viewer: Viewer) -> sa.ColumnElement[bool]:
    if viewer.director:
        return entries.c.shown
    return sa.and_(entries.c.shown, ~entries.c.held, includes(entries.c.readers, viewer))


def covers(audience: Audience, other: Audience) -> bool:
    return audience | other == audience


def audiences_in(fact: BaseModel) -> Iterator[Audience]:
    """A fact's own, and those of its parts."""
    for value in vars(fact).values():
        if isinstance(value, Audience):
            yield value
        elif isinstance(value, BaseModel):
            yield from audiences_in(value)


def readdressed(fact: ModelT, change: Callable[[Audience], Audience]) -> ModelT:
    changed = {
        name: change(value) if isinstance(value, Audience) else readdressed(value, change)
        for name, value in vars(fact).items()
        if isinstance(value, Audience | BaseModel)
    }
    return fact.model_copy(update=changed)


class People:
    """Turns audiences into members' ids, by who plays each character at one moment."""

    def __init__(self, members: Iterable[str], players: Mapping[str, str]) -> None:
        self._members = only(*members)
        self._behind = {**players, **{member: member for member in self._members.keys}}

    def __call__(self, audience: Audience) -> Audience:
        if audience.everyone:
            return EVERYONE
        return only(*(self._behind[key] for key in audience.keys if key in self._behind))

    def as_addressed(self, scene_kind: str, chosen: Audience) -> Audience:
        """Out of character, people are addressed and never their characters."""
        return self(chosen) if scene_kind == "talk" else chosen

    def added_to(self, facts: Iterable[Fact]) -> list[Fact]:
        """The characters stay beside them, for a handover to go by."""
        return [readdressed(fact, lambda audience: audience | self(audience)) for fact in facts]

    def with_something_to_read(self, people: Audience, facts: Iterable[Fact] | None) -> Audience:
        """`facts` is None for what is read whole: a post, or something revealed."""
        if facts is None:
            return people
        anyone = DIRECTOR
        for fact in facts:
            anyone |= fact.audience
        return people if anyone.everyone else people & anyone & self._members
