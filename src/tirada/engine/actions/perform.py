"""The one way in: (rulebook, state, command, dice) to (changes, facts)."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from tirada.engine.actions.action import Face, Task
from tirada.engine.actions.commands import Command, Move
from tirada.engine.actions.play import GamePlaying, Occasion, Play
from tirada.engine.actions.second_chances import close_after
from tirada.engine.fights import moves
from tirada.engine.fights.fight import Fight
from tirada.engine.rulebook.book import BookT
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import EVERYONE
from tirada.engine.state.documents import Changes, State
from tirada.engine.state.facts import Card, Fact
from tirada.errors import Conflict, Forbidden, NotFound


@dataclass(frozen=True)
class Result:
    changes: Changes
    facts: list[Fact]
    rolled: list[Face]
    task: Task  # the whole action of which this is a part; its id joins the parts
    fight: Fight | None  # the scene's, as the command left it
    redrawn: list[Card]


def perform(
    game: GamePlaying, book: BookT, state: State, command: Command, occasion: Occasion
) -> Result:
    """Carry out a command as far as it can go without waiting. A refusal changes nothing."""
    task = Task(
        id=occasion.new_id(),
        command=command.kind,
        actor=command.doer,
        scene=occasion.scene,
        audience=occasion.audience,
    )
    play = Play(game, book, state, occasion, task)
    _admit(play, command)
    fight = play.fight_of(command.doer)
    if fight and (isinstance(command, Move) or not task.scene):
        task.scene = fight.scene
    elif not task.scene and (held := _held_rounds(play, command)):
        task.scene = held[0].scene  # so that it is held with the round
    if fight and isinstance(command, Move) and not play.by_director:
        # Only the Director hides a blow: whoever takes it must be able to read it.
        task.audience, play.occasion = EVERYONE, replace(occasion, audience=EVERYONE)
    before = play.fight
    if isinstance(command, Move):
        moves.take(play, command)
    else:
        command.check(play)
        command.run(play)
    if play.task is not task:  # an answer, which takes up an earlier task
        before = play.fight
    play.carry_on()
    close_after(play, command)
    fight, changes = play.fight or before, play.changes()
    if fight and (stored := changes.get(fight.id)):
        stored.remember(fight)  # it is as long as its fighters, and wanted again at every turn
    return Result(changes, play.facts, play.rolled, play.task, fight, play.redrawn)


def _admit(play: Play[Any], command: Command) -> None:
    issuer = play.occasion.issuer
    for actor_id in command.actors_named():
        actor = play.find(Actor, actor_id)
        if not actor or actor.stage != "active" or (issuer and not issuer.sees(actor.watchers)):
            raise NotFound("engine.errors.not_at_the_table")
    if issuer and not command.permits(issuer):
        raise Forbidden(
            "engine.errors.not_yours" if command.doer else "engine.errors.director_only"
        )
    if issuer and not issuer.director and command.reads_actors:
        _wait_for_held_rounds(play, command)


def _wait_for_held_rounds(play: Play[Any], command: Command) -> None:
    """Its roll or its refusal would tell a player how an unpublished round has gone."""
    for fight in _held_rounds(play, command):
        redeclaring = isinstance(command, Move) and fight.halted and fight.phase == "resolving"
        if not redeclaring:
            raise Conflict("engine.errors.round_in_review")


def _held_rounds(play: Play[Any], command: Command) -> list[Fight]:
    fights = map(play.fight_of, command.actors_named())
    return [fight for fight in fights if fight and fight.is_held]
