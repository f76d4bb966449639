"""Running the rules inside a transaction, and keeping what they did."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from tirada.engine.actions.commands import Command
from tirada.engine.actions.perform import Result, perform
from tirada.engine.actions.play import Occasion
from tirada.engine.actions.waiting import follow_up
from tirada.engine.fights.fight import Fight
from tirada.engine.game import Game
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, only
from tirada.engine.state.documents import changed
from tirada.engine.state.world import World
from tirada.errors import Conflict
from tirada.store import schema
from tirada.store.schema import entries
from tirada.table.campaigns.campaign import LOG
from tirada.table.campaigns.signals import READERS
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal import held_rounds, marks, open_rolls, writing
from tirada.table.journal.audiences import pack, unpack


def attempt(transaction: Transaction, command: Command, occasion: Occasion) -> Result:
    campaign = transaction.campaign
    unknown = held_rounds.unknown_to(campaign, occasion.issuer) if occasion.issuer else []
    if not unknown:
        return perform(campaign.game, campaign.book, campaign.state, command, occasion)
    known = changed(
        campaign.state, held_rounds.published(transaction.connection, campaign, unknown)
    )
    result = perform(campaign.game, campaign.book, known, command, occasion)
    return replace(result, changes=held_rounds.onto_the_present(campaign, known, result.changes))


def play(
    transaction: Transaction, command: Command, scene: str = "", audience: Audience = EVERYONE
) -> str:
    return record(transaction, attempt(transaction, command, transaction.occasion(scene, audience)))


def play_what_follows(transaction: Transaction) -> None:
    """Next turns, standing orders and empty seats, until a person is needed."""
    for result in follow_up(
        transaction.campaign.working_copy(), transaction.occasion(), transaction.campaign.is_absent
    ):
        record(transaction, result, automatic=True)


def record(
    transaction: Transaction, result: Result, *, automatic: bool = False, post_id: str | None = None
) -> str:
    task, fight = result.task, result.fight
    scene_id = task.scene or LOG
    before = transaction.campaign.world
    alive = fight is not None and result.changes.get(fight.id, fight) is not None
    by_the_table = automatic or transaction.viewer.director
    of_the_round = task.fight is not None or (by_the_table and bool(result.changes))
    in_account = alive and of_the_round and _is_playing_declarations(fight)
    narrated = post_id is not None and transaction.viewer.director
    held = (in_account or (alive and narrated)) and _holds(fight)
    command = transaction.campaign.game.command_types.get(task.command)
    # Answering a prompt doesn't make somebody else's action the Director's.
    unsigned = automatic or (transaction.viewer.director and task.id in before.state)
    if fight and alive:
        cast_the_fighters(transaction, fight)
    signature: dict[str, Any] = {"member_id": None, "by_director": False} if unsigned else {}
    for card in result.redrawn:
        open_rolls.redraw(transaction, task.id, card)
    entry_id = writing.write(
        transaction,
        scene_id,
        task.audience,
        facts=result.facts,
        changes=result.changes,
        kind="play",
        action=task.id,
        actor_id=task.actor,
        post_id=post_id,
        command=task.command,
        undoable=command is None or command.undoable,
        faces=writing.FACES.dump_json(result.rolled).decode(),
        fight_id=fight.id if fight else None,
        round=fight.round if fight else 0,
        in_account=in_account,
        held=held,
        shown=bool(result.facts),
        **signature,
    )
    if not held:
        signal_changes_of_sight(transaction, before, result.changes)
    # Not from the shared world: sealing the whole fight at each turn would be most of the work.
    was = before.state.get(fight.id) if fight and fight.id in result.changes else None
    over = was and _round_is_over(was.peek(Fight), fight if alive else None)
    if over and publish(transaction, scene_id, post_id) and result.facts:
        # Such as the end of the fight, which comes after its last round.
        transaction.update(entries, entries.c.id == entry_id, position=transaction.next_serial())
    return entry_id


def signal_changes_of_sight(
    transaction: Transaction, before: World[Any], keys: Iterable[str]
) -> None:
    """Whoever reads no entry about it still sees an actor come, go, or look another way."""
    if READERS in transaction.seen_by:  # and so has everybody
        return
    game, world = transaction.campaign.game, transaction.campaign.world
    for key in keys:
        was, now = before.find(Actor, key), world.find(Actor, key)
        if now and (was is None or _in_sight(game, before, was) != _in_sight(game, world, now)):
            transaction.signal(now.watchers | (was or now).watchers)


def _in_sight(game: Game[Any], world: World[Any], actor: Actor) -> object:
    """Nothing hidden is in it, or the signal itself would tell that it had changed."""
    looks = actor.watchers.everyone and (game.looks(world, actor), world.position_of(actor.id))
    numbers = actor.knowers.everyone and game.numbers(world, actor)
    return actor.name, actor.stage, actor.secrecy, looks, numbers


def _is_playing_declarations(fight: Fight | None) -> bool:
    return fight is not None and fight.phase in ("resolving", "review")


def _holds(fight: Fight | None) -> bool:
    return fight is not None and fight.is_held


def holds_narration(transaction: Transaction, scene_id: str) -> bool:
    """What a Director writes beside a round that only they can see would give it away."""
    return transaction.viewer.director and _holds(transaction.campaign.world.fight_in(scene_id))


def _round_is_over(was: Fight, now: Fight | None) -> bool:
    if _holds(now):
        return False
    return was.is_held or now is None or now.round > was.round


def publish(transaction: Transaction, scene_id: str, post_id: str | None = None) -> bool:
    """Whether anything was waiting. Narration of what was undone follows what replaced it.

    The post that comes with the publishing heads the account, unless it continues earlier ones.
    """
    account: list[sa.Row[Any]] = []
    narration: list[sa.Row[Any]] = []
    displaced = False
    for row in transaction.select(entries, entries.c.scene_id == scene_id, entries.c.held):
        if row.in_account:
            displaced = row.undone
        if not row.undone:
            late = not row.in_account and (displaced or narration)
            (narration if late else account).append(row)
    rows, seen = account + narration, DIRECTOR
    if [row.id for row in rows if row.kind == "post"] == [post_id]:
        rows.sort(key=lambda row: row.id != post_id)
    moves = {row.position: transaction.next_serial() for row in rows}
    for row in rows:
        position = moves[row.position]
        transaction.update(entries, entries.c.id == row.id, held=False, position=position)
        seen |= unpack(row.readers)
        if row.kind == "post":
            transaction.new_posts[row.id] = EVERYONE
    marks.note_published(transaction, scene_id, moves)
    transaction.extended.add(scene_id)
    transaction.signal(seen, transaction.campaign.scenes[scene_id])
    return bool(rows)


def cast_the_fighters(transaction: Transaction, fight: Fight) -> None:
    """A player whose character is in a fight must be able to read it."""
    scene, world = transaction.campaign.scenes[fight.scene], transaction.campaign.world
    if scene.audience.everyone:
        return
    played = {f.actor for f in fight.fighters if (a := world.find(Actor, f.actor)) and not a.npc}
    if scene.kind == "notes":
        if any(map(transaction.campaign.player_of, played)):
            raise Conflict("table.errors.fight_in_notes")
        return
    cast = transaction.campaign.people.as_addressed(scene.kind, scene.audience | only(*played))
    if cast != scene.audience:
        transaction.update(schema.scenes, schema.scenes.c.id == scene.id, cast=pack(cast))
        transaction.reload()
