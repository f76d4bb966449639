"""Writing the journal: one entry for each post, and for each part of an action."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from tirada.engine.actions.action import Face, Rewind
from tirada.engine.actions.commands import kind_of
from tirada.engine.actions.second_chances import OpenRoll
from tirada.engine.encounters.launching import PlayEncounter
from tirada.engine.state.actors import Actor, KeptOrders
from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, only
from tirada.engine.state.documents import Changes
from tirada.engine.state.facts import Booking, Fact, Line
from tirada.engine.state.world import World
from tirada.errors import NotFound, Unavailable
from tirada.store import schema
from tirada.store.schema import entries
from tirada.table.campaigns.campaign import LOG
from tirada.table.campaigns.transaction import Transaction
from tirada.table.ids import new_id
from tirada.table.journal.audiences import audiences_in, pack, unpack
from tirada.table.journal.post_words import PostWords
from tirada.table.wiki import links
from tirada.text import Message

FACTS_VERSION = 1  # to change a fact's shape, raise this and upgrade the old ones in `read_facts`
FACTS: TypeAdapter[list[Fact]] = TypeAdapter(list[Fact])
FACES: TypeAdapter[list[Face]] = TypeAdapter(list[Face])


def read_facts(stored: str, version: int) -> list[Fact]:
    if version > FACTS_VERSION:
        raise Unavailable("engine.errors.newer_document")
    return FACTS.validate_json(stored)


def fact_columns(facts: Sequence[Fact]) -> dict[str, Any]:
    return {"facts": FACTS.dump_json(list(facts)).decode(), "facts_version": FACTS_VERSION}


def write(
    transaction: Transaction,
    scene_id: str,
    audience: Audience,
    *,
    facts: Sequence[Fact] = (),
    changes: Changes | None = None,
    words: PostWords | None = None,
    **columns: Any,
) -> str:
    """Add an entry, and the earlier versions of documents that it changes. A post has `words`."""
    entry_id, serial = new_id(), transaction.next_serial()
    scene, resolve = transaction.campaign.scenes[scene_id], transaction.campaign.people
    people, facts = resolve(audience) & resolve(scene.audience), resolve.added_to(facts)
    if words:  # which may be all private passages
        readers = people & words.readers(columns.get("pictures"))
        columns |= words.columns()
    else:
        readers = resolve.with_something_to_read(people, facts)
    chosen = resolve.as_addressed(scene.kind, audience)
    row = {
        "id": entry_id,
        "serial": serial,
        "position": serial,
        "scene_id": scene_id,
        "action": entry_id,
        "member_id": transaction.member.id if transaction.member else None,
        "by_director": transaction.viewer.director,
        "audience": pack(chosen),
        "people": pack(people),
        "readers": pack(readers),
        "confided_to": confided_to(transaction.campaign.world, chosen, facts, words),
        "shown": True,
        **fact_columns(facts),
        "created_at": transaction.now,
    } | columns
    transaction.insert(entries, **row)
    transaction.extended.add(scene_id)
    for account in {fact.account for fact in facts if isinstance(fact, Booking)}:
        transaction.insert(schema.bookings, actor_id=account, serial=serial)
    _keep_earlier_versions(transaction, serial, row.get("command"), changes or {})
    transaction.write_documents(changes or {})
    seen = readers if row["shown"] and not row.get("held") else DIRECTOR
    transaction.signal(seen)
    keep_open(transaction, scene_id, readers)
    if words and not row.get("import_key"):
        transaction.new_posts[entry_id] = EVERYONE
    if words and any("[[" in columns[each] for each in ("text", "notes", "passages")):
        links.index_words(transaction, entry_id, words)
    return entry_id


def confided_to(
    world: World[Any], chosen: Audience, facts: Iterable[Fact], words: PostWords | None
) -> str | None:
    """An entry's column of that name, by which a handover finds what could pass with them."""
    keys = {*chosen.keys, *(key for f in facts for each in audiences_in(f) for key in each.keys)}
    if words:
        keys.update(each.key for passage in words.passages for each in passage.to)
    played = [key for key in keys if (actor := world.find(Actor, key)) and not actor.npc]
    return pack(only(*played)) if played else None


def keep_open(transaction: Transaction, scene_id: str, readers: Audience) -> None:
    """Whoever has something to read in a scene can open it, in its cast or not."""
    scene = transaction.campaign.scenes[scene_id]
    if (wider := pack(unpack(scene.readers) | readers)) != scene.readers:
        transaction.update(schema.scenes, schema.scenes.c.id == scene_id, readers=wider)
        transaction.campaign = transaction.campaign.with_scene(replace(scene, readers=wider))


def _keep_earlier_versions(
    transaction: Transaction, serial: int, command: object, changes: Changes
) -> None:
    # An undo adds to the kept dice, so it must not also put back those that were used. Offers and
    # standing orders are neither undone nor in the way, except the orders that a launch gave.
    left_alone = {Rewind.kind, OpenRoll.kind}
    if command != kind_of(PlayEncounter):
        left_alone.add(KeptOrders.kind)
    for key, after in changes.items():
        before = transaction.campaign.state.get(key)
        either = before or after
        if either and either.kind not in left_alone:
            earlier = before._asdict() if before else {}
            transaction.insert(schema.revisions, serial=serial, document_id=key, **earlier)


def note(
    transaction: Transaction, message: Message, to: Audience = EVERYONE, scene_id: str = LOG
) -> str:
    """Put on record something that was done to the campaign, not played in it."""
    line = Line(message=message, audience=EVERYONE, style="aside")
    return write(transaction, scene_id, to, facts=[line], kind="note")


def entry_for(transaction: Transaction, entry_id: str) -> sa.Row[Any]:
    """An entry that the transaction's member can read."""
    viewer = transaction.viewer
    for row in transaction.select(entries, entries.c.id == entry_id):
        readable = row.shown and not row.held and viewer.sees(unpack(row.readers))
        if viewer.director or readable:
            return row
    raise NotFound("table.errors.no_such_entry")
