"""How a fight moves on: rounds, turns, and its end."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from tirada.engine.actions.action import Action, Rewind, Task, step
from tirada.engine.actions.commands import ActorId, Command, Move
from tirada.engine.actions.play import Play
from tirada.engine.fights.fight import Fight, Fighter, Side
from tirada.engine.plane import placing
from tirada.engine.plane.points import ORIGIN
from tirada.engine.state.audience import DIRECTOR, EVERYONE
from tirada.engine.state.world import World
from tirada.errors import Conflict
from tirada.text import msg


def fight_here(play: Play[Any]) -> Fight:
    if play.fight is None:
        raise Conflict("engine.errors.no_fight")
    return play.fight


def yet_to_act(world: World[Any], fight: Fight) -> list[Fighter]:
    """Once a fight is decided, only those whose declared move is still worth making."""
    return list(_due(world, fight, fight.order))


def _due(world: World[Any], fight: Fight, among: Iterable[Fighter]) -> Iterator[Fighter]:
    """One by one: a turn that opened every fighter would make a round cost their square."""
    game, decided = world.game, is_decided(world, fight)
    for fighter in (each for each in among if not each.done):
        actor = world.actor(fighter.actor)
        able = not game.is_out(world, actor) and game.takes_turns(world, actor)
        if able and (not decided or (fight.phase == "resolving" and _outlasts(world, fighter))):
            yield fighter


def _outlasts(world: World[Any], fighter: Fighter) -> bool:
    plan = fighter.plan
    declared = filter(None, [*plan.moves, plan.fallback] if plan and plan.moves else [])
    moves = (Move.read(world, stored) for stored in declared)
    return any(not move.needs_fight or move.kind == "improvise" for move in moves)


def drop_plan(play: Play[Any], fighter: Fighter) -> None:
    """Tell those who heard a declaration what was left of it."""
    plan, fighter.plan = fighter.plan, None
    actor = play.actor(fighter.actor)
    heard = fighter.audience & (DIRECTOR if actor.npc else actor.watchers)
    for stored in plan.moves if plan else []:
        move = Move.read(play, stored)
        said = msg("engine.lines.never_played", actor=actor.who, move=move.describe(play))
        play.tell(said, heard, "aside")


def on_turn(world: World[Any], fight: Fight) -> Fighter | None:
    return next(_due(world, fight, filter(None, [fight.fighter(fight.turn)])), None)


def is_decided(world: World[Any], fight: Fight) -> bool:
    sides: set[Side] = set()
    for fighter in reversed(fight.fighters):  # standing orders strike at the first to join
        if fighter.side not in sides and not world.game.is_out(world, world.actor(fighter.actor)):
            sides.add(fighter.side)
    return len(sides) < 2


def must_proceed(world: World[Any], fight: Fight) -> bool:
    if fight.phase == "review":
        return False
    if fight.phase == "declaring":
        return is_decided(world, fight)
    return fight.phase == "opening" or on_turn(world, fight) is None


class Proceed(Command):
    """The next turn, the next round or the end. Nobody gives it: it follows by itself.

    It is a command apart so that the journal reads the same whether or not a hidden PNJ acted.
    """

    kind: Literal["proceed"] = "proceed"

    def run(self, play: Play[Any]) -> None:
        fight = fight_here(play)
        play.task.fight = fight.id
        decided, waiting = is_decided(play, fight), next(_due(play, fight, fight.order), None)
        if fight.turn:
            play.game.end_turn(play, play.actor(fight.turn))
        fight.turn = None
        if fight.phase == "resolving" and fight.review and not waiting:
            fight.phase = "review"
        elif decided and not waiting:
            end_fight(play, fight)
        elif fight.phase == "opening" or not waiting:
            play.start(NewRound())
        else:
            fight.turn = waiting.actor
            play.game.begin_turn(play, play.actor(fight.turn))


class NewRound(Action):
    kind = "new_round"

    @step
    def begin(self, play: Play[Any]) -> None:
        fight = fight_here(play)
        fight.round += 1
        fight.phase, fight.turn = "opening", None
        fight.halted, fight.person_acted = not fight.person_acted, False
        for fighter in fight.fighters:
            drop_plan(play, fighter)
            fighter.done = fighter.lingers = False
            fighter.next_move = fighter.next_move if fight.mode == "live" else None
            fighter.trail, fighter.last_trail = [], fighter.trail
            fighter.surprised = fighter.surprised and fight.round == 1
        _forget_undone_rolls(play, before=fight.round)
        play.tell(msg("engine.lines.round", round=fight.round), EVERYONE, "heading")
        play.game.begin_round(play, fight)

    @step
    def roll_initiative(self, play: Play[Any]) -> None:
        play.game.roll_initiative(play, fight_here(play))

    @step
    def open(self, play: Play[Any]) -> None:
        fight = fight_here(play)
        fight.phase = fight.open_phase


class EndTurn(Action):
    kind = "end_turn"

    actor: ActorId
    offer_more: bool = False

    @step
    def end(self, play: Play[Any]) -> None:
        if (fight := play.fight_of(self.actor)) and (fighter := fight.fighter(self.actor)):
            actor = play.actor(self.actor)
            offered = self.offer_more and fight.turn == actor.id and play.plays_live(actor)
            fighter.lingers = offered and play.game.can_act_again(play, actor)
            fighter.done = not fighter.lingers


def end_fight(play: Play[Any], fight: Fight) -> None:
    for task in play.all(Task):
        if task.fight == fight.id and task is not play.task:
            play.remove(task)
    for fighter in fight.fighters:
        drop_plan(play, fighter)
        play.actor(fighter.actor).position = ORIGIN
        play.game.leave_fight(play, play.actor(fighter.actor))
    _forget_undone_rolls(play, before=None)
    placing.take_map_away(play, fight)
    play.remove(fight)
    play.tell(msg("engine.lines.fight_over"), EVERYONE, "heading")


def _forget_undone_rolls(play: Play[Any], before: int | None) -> None:
    """Dice of a round that is over were for actions that nobody did again."""
    if rewind := play.find(Rewind, Rewind.id_for(play.scene)):
        rewind.undone = [
            rolls
            for rolls in rewind.undone
            if rolls.round == 0 or (before is not None and rolls.round >= before)
        ]


ACTIONS: list[type[Action]] = [NewRound, EndTurn]
