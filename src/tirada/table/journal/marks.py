"""What each member has read in each scene, as stretches of its entries' positions."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from tirada.engine.state.audience import Viewer
from tirada.store.database import Database
from tirada.store.schema import entries, read_marks, scenes
from tirada.table.campaigns.campaign import Member, person
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal.audiences import readable_by

END = 2**31 - 2  # past every position
MOST_STRETCHES = 100  # any more count as unread again
MOST_CHANGED = 100

Stretch = tuple[int, int]  # its first and last positions

_KEY = ("campaign_id", "member_id", "scene_id")
_OWN = sa.and_(*(read_marks.c[name] == sa.bindparam(f"own_{name}") for name in _KEY))
_READ = sa.select(read_marks).where(_OWN)
_LOCK = _READ.with_for_update()
_UPDATE = read_marks.update().where(_OWN)
_LAST = sa.select(sa.func.max(entries.c.position)).where(
    entries.c.campaign_id == scenes.c.campaign_id,
    entries.c.scene_id == scenes.c.id,
    entries.c.position > 0,
)
_NOTE_END = (
    scenes.update()
    .filter_by(campaign_id=sa.bindparam("campaign"), id=sa.bindparam("scene"))
    .values(last_position=sa.func.coalesce(_LAST.scalar_subquery(), 0))
)


@dataclass(frozen=True)
class Mark:
    position: int = 0  # everything up to here is read
    beyond: tuple[Stretch, ...] = ()  # and so are these, in order, each after a gap
    changed: tuple[int, ...] = ()  # posts that were rewritten after they were read

    @classmethod
    def of(cls, row: sa.Row[Any] | None) -> Mark:
        if row is None or row.position is None:
            return cls()
        beyond = tuple((first, last) for first, last in json.loads(row.beyond))
        return cls(row.position, beyond, tuple(json.loads(row.changed)))

    @classmethod
    def joining(cls, read: Iterable[Stretch], changed: Iterable[int]) -> Mark:
        joined = [(0, 0)]
        for first, last in sorted(each for each in read if each[0] <= each[1]):
            if first <= joined[-1][1] + 1:
                joined[-1] = joined[-1][0], max(last, joined[-1][1])
            else:
                joined.append((first, last))
        latest = sorted({at for at in changed if at > 0})[-MOST_CHANGED:]
        return cls(joined[0][1], tuple(joined[1:][-MOST_STRETCHES:]), tuple(latest))

    @property
    def read(self) -> tuple[Stretch, ...]:
        return (0, self.position), *self.beyond

    @property
    def gaps(self) -> list[Stretch]:
        """What isn't read. The last has no end."""
        ends = [*(first - 1 for first, _ in self.beyond), END]
        return [(last + 1, end) for (_, last), end in zip(self.read, ends, strict=True)]

    def has_read(self, position: int) -> bool:
        """An imported post, which is below zero, is never news."""
        return position <= self.position or any(a <= position <= b for a, b in self.beyond)

    def with_read(self, stretches: Collection[Stretch]) -> Mark:
        changed = (at for at in self.changed if not any(a <= at <= b for a, b in stretches))
        return Mark.joining([*self.read, *stretches], changed)

    def with_unread(self, stretches: Iterable[Stretch]) -> Mark:
        read, start = [], 0
        for first, last in sorted([*self.gaps, *stretches]):
            read.append((start, first - 1))
            start = max(start, last + 1)
        return Mark.joining(read, self.changed)

    def with_changed(self, positions: Iterable[int]) -> Mark:
        return Mark.joining(self.read, [*self.changed, *positions])

    def columns(self) -> dict[str, Any]:
        beyond, changed = json.dumps(self.beyond), json.dumps(self.changed)
        return {"position": self.position, "beyond": beyond, "changed": changed}


def _positions(reader: Viewer) -> sa.Select[Any]:
    """Of what is readable from `first` to `last` in a mark's scene."""
    query = sa.select(entries.c.position).filter_by(
        campaign_id=sa.bindparam("own_campaign_id"), scene_id=sa.bindparam("own_scene_id")
    )
    within = entries.c.position.between(sa.bindparam("first"), sa.bindparam("last"))
    return query.where(readable_by(reader), within).order_by(entries.c.position)


@lru_cache(1024)
def _first_by_others(reader: Viewer, member_id: str) -> sa.Select[Any]:
    return _positions(reader).where(entries.c.member_id.is_distinct_from(member_id)).limit(1)


class StoredMark:
    """One member's mark in one scene. Only what they may read bears on it."""

    def __init__(self, campaign_id: str, member: Member, scene_id: str) -> None:
        self._key = dict(zip(_KEY, (campaign_id, member.id, scene_id), strict=True))
        self._own = {f"own_{name}": value for name, value in self._key.items()}
        self._member, self._reader = member, person(member)

    def load(self, connection: sa.Connection) -> Mark:
        return Mark.of(connection.execute(_READ, self._own).first())

    def change(self, connection: sa.Connection, change: Callable[[Mark], Mark]) -> None:
        row = connection.execute(_LOCK, self._own).first()
        before = Mark.of(row)
        after = self._tidied(connection, change(before), before)
        if after == before:
            return
        if row is None:
            connection.execute(read_marks.insert(), self._key | after.columns())
        else:
            connection.execute(_UPDATE, self._own | after.columns())

    def save(self, database: Database, change: Callable[[Mark], Mark]) -> None:
        """Outside a command. What changes nothing takes no lock."""
        with database.read() as connection:
            mark = self.load(connection)
        if change(mark) == mark:
            return
        try:
            with database.write(flushed=False) as connection:
                self.change(connection, change)
        except sa.exc.IntegrityError:  # another of their tabs made the first mark at that moment
            with database.write() as connection:
                self.change(connection, change)

    def _tidied(self, connection: sa.Connection, mark: Mark, before: Mark) -> Mark:
        """Without the gaps in which there is nothing to read."""
        news = _first_by_others(self._reader, self._member.id)
        empty = [
            (first, last)
            for first, last in set(mark.gaps[:-1]) - set(before.gaps)
            if connection.scalar(news, self._own | {"first": first, "last": last}) is None
        ]
        return Mark.joining([*mark.read, *empty], mark.changed)

    def reopen(self, connection: sa.Connection, positions: Collection[int]) -> None:
        """These entries have something that the member couldn't read before."""

        def runs() -> Iterator[Stretch]:
            ends = {"first": min(positions), "last": max(positions)}
            readable = connection.scalars(_positions(self._reader), self._own | ends).all()
            for is_new, group in groupby(readable, positions.__contains__):
                if is_new and (run := list(group)):
                    yield run[0], run[-1]

        self.change(connection, lambda mark: mark.with_unread(runs()))


def note_ends(connection: sa.Connection, campaign_id: str, scene_ids: Iterable[str]) -> None:
    """So that a scene that is read to its end is passed over without a look at its entries."""
    for scene_id in scene_ids:
        connection.execute(_NOTE_END, {"campaign": campaign_id, "scene": scene_id})


def _stored_marks(
    transaction: Transaction, scene_id: str, concerned: Callable[[Member], object]
) -> Iterator[tuple[Member, StoredMark]]:
    """Whoever makes a change knows of it already."""
    for member in transaction.campaign.members.values():
        if member.seated and member != transaction.member and concerned(member):
            yield member, StoredMark(transaction.campaign.id, member, scene_id)


def note_new(transaction: Transaction, scene_id: str, positions: dict[str, set[int]]) -> None:
    """For each member, the entries that have just come into their sight, wholly or in part."""
    for member, stored_mark in _stored_marks(transaction, scene_id, lambda m: positions.get(m.id)):
        stored_mark.reopen(transaction.connection, positions[member.id])


def note_published(transaction: Transaction, scene_id: str, moves: dict[int, int]) -> None:
    """What a Director has read of a held round stays read in its new positions."""

    def moved(mark: Mark) -> Mark:
        return mark.with_read([(new, new) for old, new in moves.items() if mark.has_read(old)])

    for member in transaction.campaign.directors if moves else ():
        StoredMark(transaction.campaign.id, member, scene_id).change(transaction.connection, moved)


def note_rewritten(transaction: Transaction, post: sa.Row[Any], members: Collection[str]) -> None:
    connection = transaction.connection
    for member, stored_mark in _stored_marks(transaction, post.scene_id, lambda m: m.id in members):
        if post.member_id == member.id or stored_mark.load(connection).has_read(post.position):
            stored_mark.change(connection, lambda mark: mark.with_changed([post.position]))
