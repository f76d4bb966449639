"""The statements behind every page, kept because building one costs more than running it."""

from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from tirada.engine.state.audience import Viewer
from tirada.store.schema import entries, read_marks, scenes
from tirada.table.journal.audiences import readable_by

Query = sa.Select[Any]

_KEPT = 1024


@lru_cache(_KEPT)
def addressed_to(campaign_id: str, viewer: Viewer) -> Query:
    """The entries that a person may read."""
    return sa.select(entries).where(entries.c.campaign_id == campaign_id, readable_by(viewer))


@lru_cache(_KEPT)
def in_scene(campaign_id: str, viewer: Viewer, scene_id: str) -> Query:
    return addressed_to(campaign_id, viewer).where(entries.c.scene_id == scene_id)


@lru_cache(_KEPT)
def by(campaign_id: str, viewer: Viewer, column: str) -> Query:
    return addressed_to(campaign_id, viewer).where(entries.c[column] == sa.bindparam("value"))


@lru_cache(_KEPT)
def onwards(query: Query) -> Query:
    """The `most` that follow the position `beyond`."""
    later = query.where(entries.c.position > sa.bindparam("beyond"))
    return later.order_by(entries.c.position).limit(sa.bindparam("most"))


@lru_cache(_KEPT)
def backwards(query: Query) -> Query:
    earlier = query.where(entries.c.position < sa.bindparam("beyond"))
    return earlier.order_by(entries.c.position.desc()).limit(sa.bindparam("most"))


@lru_cache(_KEPT)
def last(campaign_id: str, viewer: Viewer) -> Query:
    """The id of the last entry up to a `serial`."""
    query = addressed_to(campaign_id, viewer).where(entries.c.serial <= sa.bindparam("serial"))
    return query.with_only_columns(entries.c.id).order_by(entries.c.serial.desc()).limit(1)


@lru_cache(_KEPT)
def outline(query: Query) -> Query:
    """In reading order, without words or facts."""
    columns = entries.c.id, entries.c.action, entries.c.position, entries.c.member_id
    return query.with_only_columns(*columns).order_by(entries.c.position)


@lru_cache(_KEPT)
def between(query: Query) -> Query:
    return query.where(entries.c.position.between(sa.bindparam("start"), sa.bindparam("end")))


@lru_cache(_KEPT)
def named(query: Query) -> Query:
    return query.where(entries.c.id.in_(sa.bindparam("ids", expanding=True)))


@lru_cache(_KEPT)
def extent(campaign_id: str, viewer: Viewer) -> Query:
    """Where all the parts are of the actions that some `ids` belong to."""
    readable = addressed_to(campaign_id, viewer)
    actions = named(readable).with_only_columns(entries.c.action).correlate(None)
    parts = readable.where(entries.c.action.in_(actions))
    return parts.with_only_columns(entries.c.scene_id, entries.c.position)


def _by_others(campaign_id: str, viewer: Viewer, member_id: str) -> Query:
    return addressed_to(campaign_id, viewer).where(entries.c.member_id.is_distinct_from(member_id))


@lru_cache(_KEPT)
def unread(campaign_id: str, viewer: Viewer, member_id: str) -> Query:
    """The `most` latest entries by others, from `start` to `end` in a `scene`."""
    own = _by_others(campaign_id, viewer, member_id)
    gap = between(own.where(entries.c.scene_id == sa.bindparam("scene")))
    return gap.order_by(entries.c.position.desc()).limit(sa.bindparam("most"))


@lru_cache(_KEPT)
def behind(campaign_id: str, viewer: Viewer, member_id: str) -> Query:
    """The scenes with something past the first gap in a member's reading, and their marks."""
    own_mark = sa.and_(
        read_marks.c.campaign_id == scenes.c.campaign_id,
        read_marks.c.scene_id == scenes.c.id,
        read_marks.c.member_id == member_id,
    )
    read_to = sa.func.coalesce(read_marks.c.position, 0)
    later = _by_others(campaign_id, viewer, member_id).where(
        entries.c.scene_id == scenes.c.id, entries.c.position > read_to
    )
    first = later.with_only_columns(entries.c.id).order_by(entries.c.position).limit(1)
    return (
        sa.select(scenes.c.id, read_marks.c.position, read_marks.c.beyond, read_marks.c.changed)
        .outerjoin_from(scenes, read_marks, own_mark)
        .where(scenes.c.campaign_id == campaign_id, scenes.c.last_position > read_to)
        .where(first.scalar_subquery().is_not(None))
    )


@lru_cache(_KEPT)
def among(query: Query) -> Query:
    return query.where(scenes.c.id.in_(sa.bindparam("ids", expanding=True)))


@lru_cache(_KEPT)
def backlog(
    campaign_id: str, viewer: Viewer, member_id: str, most_actions: int, most_parts: int
) -> sa.Select[int, Any]:
    """From `start` to `end` in a `scene`: how many actions there are, and the first entry."""
    own = _by_others(campaign_id, viewer, member_id).order_by(entries.c.position)
    gap = between(own.where(entries.c.scene_id == sa.bindparam("scene")))
    parts = gap.with_only_columns(entries.c.action).limit(most_parts).subquery()
    actions = sa.select(parts).distinct().limit(most_actions).subquery()
    first = gap.with_only_columns(entries.c.id).limit(1).scalar_subquery()
    return sa.select(sa.func.count(actions.c.action), first)
