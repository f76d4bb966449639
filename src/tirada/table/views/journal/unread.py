"""What one member has yet to see. Their own entries are never unread."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby, islice
from typing import Any, NamedTuple
from zlib import crc32

import sqlalchemy as sa

from tirada.store.schema import entries
from tirada.table.journal.marks import END, Mark, StoredMark, Stretch
from tirada.table.views.journal import queries
from tirada.table.views.journal.entries import Journal
from tirada.table.views.journal.models import EntryView

MOST_UNREAD = 100
_MOST_PARTS = 3 * MOST_UNREAD
_FIRST_SCENES = 20

Row = sa.Row[Any]


class Backlog(NamedTuple):
    size: int
    first: str


class Pending(NamedTuple):
    """The ids of entries, in reading order."""

    unread: list[str]
    changed: list[str]


def version_of(entry: EntryView) -> str:
    """It changes when there is something else for this reader to read in the entry."""
    read = entry.text, entry.notes, len(entry.pictures), len(entry.facts)
    return f"{crc32(repr(read).encode()):x}"


def _stretches(runs: list[Sequence[Row]], entry_ids: Container[str]) -> list[Stretch]:
    groups = groupby(runs, lambda run: run[0].id in entry_ids)
    wanted = (list(group) for is_wanted, group in groups if is_wanted)
    return [(each[0][0].position, each[-1][-1].position) for each in wanted]


class Unread:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._scope = journal.scope

    def stored_mark(self, scene_id: str) -> StoredMark | None:
        campaign, member = self._scope.campaign, self._scope.member
        return StoredMark(campaign.id, member, scene_id) if member else None

    def mark(self, scene_id: str) -> Mark:
        """For somebody without a seat, nothing is unread."""
        if not (stored_mark := self.stored_mark(scene_id)):
            return Mark(END)
        with self._scope.database.read() as connection:
            return stored_mark.load(connection)

    def by_scene(self, most: int | None = None) -> dict[str, Backlog]:
        """In the scenes' order. Given `most`, that many: the open ones first, then the latest."""
        with self._scope.database.read() as connection:
            backlogs = (
                (scene_id, backlog)
                for scene_id, mark in self._behind(connection)
                if (backlog := self._backlog(connection, scene_id, mark))
            )
            found = dict(islice(backlogs, most))
        return {key: found[key] for key in self._scope.campaign.scenes if key in found}

    def _behind(self, connection: sa.Connection) -> Iterator[tuple[str, Mark]]:
        """The first few scenes are asked about apart, since they are often enough."""
        scope = self._scope
        if scope.member is None:
            return
        ranked = scope.keep("ranked scenes", self._ranked, lambda ids: 8 * len(ids))
        query = queries.behind(scope.campaign.id, scope.person, scope.member.id)
        first, rest = ranked[:_FIRST_SCENES], ranked[_FIRST_SCENES:]
        for ids, asked in (first, queries.among(query)), (rest, query):
            rows = connection.execute(asked, {"ids": first}) if ids else ()
            marks = {row[0]: row for row in rows}
            yield from ((key, Mark.of(marks[key])) for key in ids if key in marks)

    def _ranked(self) -> list[str]:
        scope = self._scope
        scenes = reversed(scope.campaign.scenes.values())
        known = [each for each in scenes if scope.person.sees(each.known_to)]
        known.sort(key=lambda each: each.closed or not scope.sees(each.audience))
        return [each.id for each in known]

    def in_scene(self, scene_id: str, mark: Mark | None = None) -> Backlog | None:
        """Here and below, whoever has just read the scene's `mark` gives it."""
        scope, read = self._scope, mark or self.mark(scene_id)

        def find() -> Backlog | None:
            with scope.database.read() as connection:
                return self._backlog(connection, scene_id, read)

        about = scope.campaign.heading.serial, read
        return scope.keep(("backlog", scene_id), find, lambda _: 500, about=about)

    def _backlog(self, connection: sa.Connection, scene_id: str, mark: Mark) -> Backlog | None:
        if not (member := self._scope.member):
            return None
        reader = self._scope.campaign.id, self._scope.person, member.id
        query = queries.backlog(*reader, MOST_UNREAD, _MOST_PARTS)
        count, first = 0, None
        for start, end in mark.gaps:
            gap = connection.execute(query, {"scene": scene_id, "start": start, "end": end}).one()
            count, first = count + gap[0], first or gap[1]
            if count >= MOST_UNREAD:
                break
        return Backlog(min(count, MOST_UNREAD), first) if first else None

    def latest(self, scene_id: str, mark: Mark) -> list[Row]:
        """The rows of the latest unread entries, in reading order."""
        query = queries.unread(self._scope.campaign.id, self._scope.person, self._journal.member_id)
        rows: list[Row] = []
        with self._scope.database.read() as connection:
            for start, end in reversed(mark.gaps):
                gap = {"scene": scene_id, "start": start, "end": end}
                rows += connection.execute(query, gap | {"most": _MOST_PARTS - len(rows)})
        # Counted in actions, because the number of their parts would show where they paused.
        actions = islice(groupby(rows, lambda row: row.action), MOST_UNREAD)
        return [row for _, parts in actions for row in parts][::-1]

    def changed(self, scene_id: str, mark: Mark | None = None) -> list[str]:
        if not (positions := (mark or self.mark(scene_id)).changed):
            return []
        with self._scope.database.read() as connection:
            query = self._outline(scene_id).where(entries.c.position.in_(positions))
            return [row.id for row in connection.execute(query)]

    def _outline(self, scene_id: str) -> queries.Query:
        return queries.outline(self._journal.readable(scene_id))

    def _around(self, scene_id: str, entry_ids: Collection[str]) -> list[Sequence[Row]]:
        """The rows behind each entry, from the first of these to the last. An entry is those
        parts of an action that follow each other, and has the id of the first."""
        if not entry_ids:
            return []
        paged = self._journal.paged.get(scene_id, [])
        if {run[0].id for run in paged} == {*entry_ids}:
            return paged
        with self._scope.database.read() as connection:
            query = queries.extent(self._scope.campaign.id, self._scope.person)
            parts = connection.execute(query, {"ids": [*entry_ids]})
            places = [row.position for row in parts if row.scene_id == scene_id]
            ends = {"start": min(places, default=0), "end": max(places, default=0)}
            rows = connection.execute(queries.between(self._outline(scene_id)), ends).all()
        return [list(group) for _, group in groupby(rows, lambda row: row.action)]

    def rows_of(self, scene_id: str, entry_ids: Collection[str]) -> list[Sequence[Row]]:
        return [run for run in self._around(scene_id, entry_ids) if run[0].id in entry_ids]

    def stretches(self, scene_id: str, entry_ids: Collection[str]) -> list[Stretch]:
        """Where these entries lie. Those that follow each other make one."""
        return _stretches(self._around(scene_id, entry_ids), entry_ids)

    def as_seen(self, scene_id: str, versions: Mapping[str, str]) -> list[Stretch]:
        """Where these entries lie, but for those that have changed since they were shown."""
        runs = self._around(scene_id, versions)
        now = self._journal.views_of([run for run in runs if run[0].id in versions])
        return _stretches(runs, {each.id for each in now if version_of(each) == versions[each.id]})

    def span(self, scene_id: str, ends: Collection[str]) -> Stretch | None:
        """From one entry to another, each given by any of its parts."""
        runs = (run for end in ends for run in self._around(scene_id, [end]))
        places = [row.position for run in runs if any(r.id in ends for r in run) for row in run]
        return (min(places), max(places)) if places else None

    def among(self, scene_id: str, entry_ids: Sequence[str], mark: Mark | None = None) -> Pending:
        found, me, mark = Pending([], []), self._journal.member_id, mark or self.mark(scene_id)
        for run in self.rows_of(scene_id, {*entry_ids}):
            if any(not mark.has_read(row.position) and row.member_id != me for row in run):
                found.unread.append(run[0].id)
            if run[0].position in mark.changed:
                found.changed.append(run[0].id)
        return found

    def first_up_to_page(self, scene_id: str, mark: Mark, paged: Pending) -> str | None:
        """The first unread entry, on the page just read or, seldom, before it."""
        page = self._journal.paged.get(scene_id)
        if page and page[0][0].position <= mark.position:
            return next(iter(paged.unread), None)
        backlog = self.in_scene(scene_id, mark)
        return backlog.first if backlog else None

    def first_since(self, scene_id: str, moment: datetime | None) -> str | None:
        query = self._outline(scene_id).limit(1)
        if moment:
            query = query.where(entries.c.created_at >= moment.timestamp())
        with self._scope.database.read() as connection:
            return connection.scalar(query)
