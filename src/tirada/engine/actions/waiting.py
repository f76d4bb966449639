"""Who is being waited for, and what happens by itself when nobody need be."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from tirada.engine.actions.action import Task
from tirada.engine.actions.commands import Command, Move
from tirada.engine.actions.common_commands import AnswerPrompt
from tirada.engine.actions.perform import Result, perform
from tirada.engine.actions.play import Draft, Glance, Occasion
from tirada.engine.actions.questions import Answerer, Prompt
from tirada.engine.fights import moves, turns
from tirada.engine.fights.commands import PublishRound, ResolveRound, Resume
from tirada.engine.fights.fight import Fight, Fighter
from tirada.engine.state.actors import Orders
from tirada.engine.state.audience import EVERYONE
from tirada.engine.state.documents import changed
from tirada.engine.state.world import World

# The last two are for posts, of which the rules know nothing.
WaitKind = Literal["prompt", "turn", "declare", "resolve", "publish", "resume", "post", "narrate"]
IsAbsent = Callable[[str | None], bool]  # for an actor's id, or None for the Director

MOST_AUTOMATIC_COMMANDS = 1000


@dataclass(frozen=True)
class Wait:
    key: str  # the same for as long as it is the same wait
    kind: WaitKind
    scene: str
    actor: str | None  # None waits for the Director
    fight: str | None = None  # the fight that it holds up
    timed: bool = False  # whether a deadline may answer it
    prompt: Prompt | None = None
    task: Task | None = None  # whose prompt it is


def waits(world: World[Any]) -> list[Wait]:
    found = [_for_answer(world, task, each) for task in world.all(Task) for each in task.prompts]
    for fight in world.all(Fight):
        if not world.is_paused(fight):
            found += _fight_waits(world, fight)
    return found


def _for_answer(world: World[Any], task: Task, prompt: Prompt) -> Wait:
    asked, timed = prompt.question.actor, _timed(world, task.fight)
    return Wait(prompt.id, "prompt", task.scene, asked, task.fight, timed, prompt, task)


def _timed(world: World[Any], fight_id: str | None) -> bool:
    fight = world.find(Fight, fight_id)
    return not fight or not (fight.halted or world.game.life_at_stake(world, fight))


def _fight_waits(world: World[Any], fight: Fight) -> list[Wait]:
    timed = _timed(world, fight.id)

    def wait(kind: WaitKind, actor: str | None = None) -> Wait:
        key = f"{kind}:{fight.id}:{fight.round}:{actor or ''}"
        return Wait(key, kind, fight.scene, actor, fight.id, timed)

    if fight.phase == "review":
        return [wait("publish")]
    if turns.must_proceed(world, fight) or fight.phase == "resolving":
        return [wait("resume")]
    if fight.phase == "acting":
        by_order = world.orders(Orders, fight.turn or "").turn != "ask"
        return [wait("resume") if by_order else wait("turn", fight.turn)]
    return [wait("declare", fighter.actor) for fighter in _undeclared(world, fight)] or [
        wait("resolve")
    ]


def _undeclared(world: World[Any], fight: Fight) -> list[Fighter]:
    return [
        fighter
        for fighter in turns.yet_to_act(world, fight)
        if not world.actor(fighter.actor).npc
        and not (fighter.plan and fighter.plan.complete)
        and world.orders(Orders, fighter.actor).turn == "ask"
    ]


def default_for(world: Draft[Any], occasion: Occasion, wait: Wait) -> Command:
    """What answers a wait when its person doesn't."""
    if wait.prompt:
        answer = wait.prompt.question.default_answer
        return AnswerPrompt(prompt=wait.prompt.id, **answer.model_dump())
    if wait.actor is None:
        directions: dict[str, Command]
        directions = {"resolve": ResolveRound(), "publish": PublishRound(), "resume": Resume()}
        return directions[wait.kind]
    if wait.kind == "declare":
        return moves.LeaveToOrders(actor=wait.actor)
    return moves.move_in_absence(world, occasion, world.actor(wait.actor))


def follow_up(world: Draft[Any], occasion: Occasion, is_absent: IsAbsent) -> Iterator[Result]:
    """Do, one command at a time, all that follows by itself: turns, orders and empty seats."""
    occasion = replace(occasion, issuer=None, audience=EVERYONE)
    state = world.state
    for _ in range(MOST_AUTOMATIC_COMMANDS):
        due = _next_due(Glance(world.game, world.book, state), occasion, is_absent)
        if due is None:
            return
        command, scene, cause = due
        result = perform(
            world.game, world.book, state, command, replace(occasion, scene=scene, cause=cause)
        )
        state = changed(state, result.changes)
        yield result


def _next_due(
    world: Draft[Any], occasion: Occasion, is_absent: IsAbsent
) -> tuple[Command, str, Answerer] | None:
    for fight in world.all(Fight):
        if world.is_paused(fight):
            continue
        if command := _return_to(fight, is_absent) or _by_itself(world, occasion, fight):
            return command, fight.scene, "order"
    for wait in waits(world):
        here = world.fight_in(wait.scene)
        halted = here is not None and here.halted and wait.kind in ("turn", "declare")
        if is_absent(wait.actor) and not halted:
            return default_for(world, occasion, wait), wait.scene, "absence"
        if is_absent(wait.actor) and is_absent(None):
            return Resume(), wait.scene, "absence"
    return None


def _return_to(fight: Fight, is_absent: IsAbsent) -> Command | None:
    """Whoever is back before the round is resolved is asked like the rest."""
    for fighter in fight.fighters if fight.phase == "declaring" else []:
        if fighter.plan and fighter.plan.missed == "away" and not is_absent(fighter.actor):
            return moves.ComeBack(actor=fighter.actor)
    return None


def _by_itself(world: Draft[Any], occasion: Occasion, fight: Fight) -> Command | None:
    if turns.must_proceed(world, fight):
        # A halted fight still hands out a turn, but one in which nobody can act must not spin.
        spins = fight.halted and not turns.yet_to_act(world, fight)
        return None if spins and not turns.is_decided(world, fight) else turns.Proceed()
    if fight.halted or fight.phase == "review":
        return None
    if fight.phase == "declaring":
        ready = fight.resolve_when_ready and not _undeclared(world, fight)
        return ResolveRound() if ready else None
    fighter = turns.on_turn(world, fight)
    assert fighter
    actor = world.actor(fighter.actor)
    if fight.phase == "acting":
        ordered = Move.read(world, fighter.next_move) if fighter.next_move else None
        if ordered and not moves.obstacle_to(world, occasion, ordered):
            return ordered
        by_order = world.orders(Orders, actor.id).turn == "attack_first"
        return moves.attack_first(world, occasion, actor) if by_order else None
    if not (fighter.plan and fighter.plan.moves):
        return moves.move_in_absence(world, occasion, actor)
    move = Move.read(world, fighter.plan.moves[0])
    obstacle = moves.obstacle_to(world, occasion, move)
    return moves.FallBack(actor=actor.id, why=obstacle.message) if obstacle else move
