"""Imported posts that wait for the Director's review, and ending that wait.

One that waits is addressed to nobody. Any choice of recipients names its importer at least, so
it no longer waits even if the choice is the Director alone.
"""

from collections.abc import Collection
from dataclasses import replace

import sqlalchemy as sa

from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, only
from tirada.store.schema import entries, links, pictures, post_versions
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal import readers, writing
from tirada.table.journal.audiences import pack, unpack

IMPORTED = entries.c.position < 0
WAITING = sa.and_(IMPORTED, entries.c.audience == pack(DIRECTOR), ~entries.c.withdrawn)


def ids_in(
    transaction: Transaction, scene_id: str, *conditions: sa.ColumnElement[bool]
) -> list[str]:
    own = transaction.own(entries, entries.c.scene_id == scene_id, IMPORTED, *conditions)
    query = sa.select(entries.c.id).where(own).order_by(entries.c.position)
    return list(transaction.connection.scalars(query))


def unshown(campaign: Campaign) -> sa.ColumnElement[bool]:
    """Addressed to nobody, or to a Director alone."""
    alone = [DIRECTOR, *(only(each.id) for each in campaign.directors)]
    return entries.c.audience.in_([pack(each) for each in alone])


def set_speaker(
    transaction: Transaction, ids: Collection[str], actor_id: str | None, narrates: bool
) -> None:
    transaction.update(entries, entries.c.id.in_(ids), actor_id=actor_id, by_director=narrates)
    query = sa.select(entries.c.readers).where(transaction.own(entries, entries.c.id.in_(ids)))
    for packed in transaction.connection.scalars(query.distinct()):
        transaction.signal(unpack(packed))


def _still_waiting(
    transaction: Transaction, scene_id: str, ids: Collection[str]
) -> sa.ColumnElement[bool]:
    """Found by id alone, or SQLite would go through the whole scene for each part."""
    query = sa.select(entries.c.id, entries.c.scene_id, WAITING)
    rows = transaction.connection.execute(
        query.where(transaction.own(entries, entries.c.id.in_(ids)))
    )
    return entries.c.id.in_([key for key, scene, waits in rows if waits and scene == scene_id])


def keep_back(transaction: Transaction, scene_id: str, ids: Collection[str]) -> None:
    chosen = _still_waiting(transaction, scene_id, ids)
    transaction.update(entries, chosen, audience=pack(only(transaction.me.id)))
    transaction.signal(DIRECTOR)


def publish(transaction: Transaction, scene_id: str, ids: Collection[str], to: Audience) -> None:
    chosen = _still_waiting(transaction, scene_id, ids)
    # The few to which the Director has added private passages may have fewer readers.
    edited = map(readers.Access.of, transaction.select(entries, chosen, entries.c.passages != ""))
    changes = [readers.Change(each, replace(each, audience=EVERYONE, people=to)) for each in edited]
    readers.apply(transaction, changes)
    addressed = {"audience": pack(EVERYONE), "people": pack(to), "readers": pack(to)}
    transaction.update(entries, chosen, entries.c.passages == "", **addressed)
    writing.keep_open(transaction, scene_id, to)
    transaction.signal(to)


def discard(transaction: Transaction, ids: Collection[str]) -> None:
    for table in (pictures, post_versions):
        transaction.delete(table, table.c.entry_id.in_(ids))
    transaction.delete(links, links.c.source.in_(ids))
    transaction.delete(entries, entries.c.id.in_(ids))
    transaction.signal(DIRECTOR)
