"""Taking a move: on one's turn in live play, or as a declaration that is played later."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

from tirada.engine.actions.action import Task
from tirada.engine.actions.commands import ActorCommand, Label, Move, Reason
from tirada.engine.actions.play import Draft, Occasion, Play
from tirada.engine.fights.fight import Fight, Fighter, Plan
from tirada.engine.fights.turns import EndTurn, drop_plan
from tirada.engine.plane.points import ORIGIN
from tirada.engine.state.actors import Actor, Orders
from tirada.engine.state.audience import DIRECTOR, only
from tirada.engine.state.documents import changed
from tirada.engine.state.world import World
from tirada.errors import BadInput, Conflict, Error, Illegal
from tirada.text import Message, msg
from tirada.text.messages import cause_of

MOST_DECLARED_MOVES = 10


class Pass(Move):
    """Do nothing more this round."""

    kind: Literal["pass"] = "pass"

    def run(self, play: Play[Any]) -> None:
        fighter = play.fighter(self.actor)
        key = "engine.lines.ends_turn" if fighter and fighter.lingers else "engine.lines.passes"
        play.tell(msg(key, actor=play.actor(self.actor).who), style="aside")


class DeclareMore(ActorCommand):
    """Reopen a declaration, so that the next move is added to it and doesn't replace it."""

    of_the_round = True

    kind: Literal["declare_more"] = "declare_more"

    def run(self, play: Play[Any]) -> None:
        fight, fighter = play.fight_of(self.actor), play.fighter(self.actor)
        if not (fight and fight.phase == "declaring" and fighter and fighter.plan):
            raise Conflict("engine.errors.nothing_declared")
        play.task.scene, fighter.plan.complete = fight.scene, False


class Improvise(Move):
    """Anything that the rules have no move for, for the Director to judge."""

    kind: Literal["improvise"] = "improvise"
    text: Reason

    def describe(self, world: World[Any]) -> Message:
        return msg("engine.lines.quoted", text=self.text)

    def check(self, play: Play[Any]) -> None:
        play.game.check_other_action(play, play.actor(self.actor))

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.actor)
        play.tell(msg("engine.lines.improvises", actor=actor.who, text=self.text))
        play.game.other_action(play, actor)


class Flee(Move):
    """Leave the fight. If that shouldn't work, the Director brings the fighter back."""

    kind: Literal["flee"] = "flee"
    how: Label = ""

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.actor)
        key = "engine.lines.flees_how" if self.how else "engine.lines.flees"
        play.tell(msg(key, actor=actor.who, how=self.how))
        leave(play, actor)


def leave(play: Play[Any], actor: Actor) -> None:
    if (fight := play.fight_of(actor.id)) and (leaving := fight.fighter(actor.id)):
        drop_plan(play, leaving)
        before = {fighter.actor for fighter in fight.fighters}
        play.game.leave_fight(play, actor)
        fight.fighters = [fighter for fighter in fight.fighters if fighter.actor != actor.id]
        for gone in before - {fighter.actor for fighter in fight.fighters}:
            play.actor(gone).position = ORIGIN


def take(play: Play[Any], move: Move) -> None:
    actor, by_person = play.actor(move.actor), play.occasion.issuer is not None
    fight = play.fight_of(actor.id)
    fighter = fight.fighter(actor.id) if fight else None
    if fight is None or fighter is None:
        if move.needs_fight:
            raise Illegal("engine.errors.not_fighting", actor=actor.who)
        if play.fight and any(map(play.fight.fighter, move.actors_named())):
            play.forbid("engine.errors.not_fighting", actor=actor.who)  # it would take no turn
        move.check(play)
        move.run(play)
        return
    if play.game.is_out(play, actor):
        play.forbid("engine.errors.is_out", actor=actor.who)
    if by_person and fight.phase in ("declaring", "resolving"):
        declare(play, fight, fighter, move)
        return
    if by_person and move.as_fallback:
        raise Conflict("engine.errors.fallback_needs_declaring")
    _check_turn(play, fight, actor)
    move.check(play)
    if by_person:
        fight.wake()
    elif fighter.plan is None:
        key = f"engine.lines.moves_by_{play.occasion.cause}"
        play.tell(msg(key, actor=actor.who), actor.onlookers, "aside")
    _carry_out(play, fight, fighter, move)


def _check_turn(play: Play[Any], fight: Fight, actor: Actor) -> None:
    if fight.phase == "review":
        raise Conflict("engine.errors.round_in_review")
    if play.is_paused(fight):
        raise Conflict("engine.errors.action_under_way")
    if fight.turn != actor.id:
        play.forbid("engine.errors.not_your_turn", actor=actor.who)


def _carry_out(play: Play[Any], fight: Fight, fighter: Fighter, move: Move) -> None:
    play.task.fight, fighter.next_move = fight.id, None
    if fighter.plan and fighter.plan.moves:
        play.task.audience = fighter.audience
        del fighter.plan.moves[0]
        more = bool(fighter.plan.moves)
    elif fighter.plan:  # left to its orders
        more = False
    else:
        more = move.keep_turn and not isinstance(move, Pass)
        if not isinstance(move, Pass):
            fighter.last_moves = [move.stored()]
            fighter.audience = play.task.audience
    move.run(play)
    if not more:
        play.start(EndTurn(actor=move.actor, offer_more=move.offer_more and move.kind != "pass"))


def declare(play: Play[Any], fight: Fight, fighter: Fighter, move: Move) -> None:
    actor = play.actor(move.actor)
    if fight.phase == "resolving" and (fighter.done or not (fight.halted or play.by_director)):
        raise Conflict("engine.errors.round_resolving")
    plan = fighter.plan or Plan()
    plan.missed = None
    stored = move.stored()
    if move.as_fallback:
        plan.fallback = stored
    else:
        plan.moves = [stored] if plan.complete else [*plan.moves, stored]
        plan.complete = not move.keep_turn or isinstance(move, Pass)
    if len(plan.moves) > MOST_DECLARED_MOVES:
        raise BadInput("engine.errors.too_many_moves", most=MOST_DECLARED_MOVES)
    # A rule may allow it by the time that its turn comes, so only nonsense is refused now.
    obstacle = obstacle_to(play, play.occasion, move, turn_begun=False)
    if obstacle and not isinstance(obstacle, Illegal):
        raise obstacle
    fighter.plan, fighter.audience = plan, play.task.audience
    if fight.phase == "declaring":
        fight.wake()
    key = "engine.lines.declares_fallback" if move.as_fallback else "engine.lines.declares"
    said = msg(key, actor=actor.who, move=move.describe(play))
    play.tell(said, DIRECTOR if actor.npc else actor.watchers, "aside")
    if obstacle and len(plan.moves) == 1:
        play.warn(obstacle.message, only(actor.id))


def obstacle_to(
    world: Draft[Any], occasion: Occasion, move: Move, *, turn_begun: bool = True
) -> Error | None:
    """Why the move would be refused, found on a copy of the world."""
    fight = world.fight_of(move.actor)
    task = Task(id="", command=move.kind, actor=move.actor, scene=fight.scene if fight else "")
    state = changed(world.state, world.changes())
    trial = Play(world.game, world.book, state, replace(occasion, issuer=None), task)
    if fight and turn_begun:
        trial.add(fight)  # a check changes nothing, and a large fight is slow to read again
    actor = trial.actor(move.actor)
    try:
        for other in map(trial.actor, move.actors_named()):
            in_sight = actor.npc or other is actor or other.watchers.everyone
            if other.stage != "active" or not in_sight:
                raise Illegal("engine.errors.target_gone")
        if not turn_begun:
            world.game.begin_turn(trial, actor)
        move.check(trial)
    except Error as error:
        return error
    return None


def attack_first(world: Draft[Any], occasion: Occasion, actor: Actor) -> Move:
    """The standing order "attack the first enemy standing", or a pass if that can't be done."""
    move = world.game.plain_attack(world, actor, world.enemies_of(actor))
    if isinstance(move, Move) and not obstacle_to(world, occasion, move):
        return move
    return Pass(actor=actor.id)


def move_in_absence(world: Draft[Any], occasion: Occasion, actor: Actor) -> Move:
    orders, fighter = world.orders(Orders, actor.id), world.fighter(actor.id)
    if "attack_first" in (orders.turn, orders.away) and not (fighter and fighter.lingers):
        return attack_first(world, occasion, actor)
    return Pass(actor=actor.id)


class FallBack(ActorCommand):
    """Put its fallback in place of a declared move that has become impossible, or skip it."""

    kind: Literal["fall_back"] = "fall_back"
    why: Message

    def run(self, play: Play[Any]) -> None:
        actor, fighter = play.actor(self.actor), play.fighter(self.actor)
        assert fighter and fighter.plan
        plan = fighter.plan
        play.task.audience = fighter.audience
        dropped = plan.moves.pop(0)
        instead, plan.fallback = plan.fallback, None
        if instead is None and dropped.get("fallback") == "attack_first":
            move = attack_first(play, play.occasion, actor)
            instead = None if isinstance(move, Pass) else move.stored()
        if instead:
            plan.moves.insert(0, instead)
        fighter.done = not plan.moves
        key = "engine.lines.falls_back" if instead else "engine.lines.skipped"
        play.tell(msg(key, actor=actor.who), actor.onlookers, "aside")
        play.tell(cause_of(self.why), actor.knowers, "aside")


class LeaveToOrders(ActorCommand):
    """Close the declaration of somebody who is away or late. Their orders fill an empty one."""

    kind: Literal["leave_to_orders"] = "leave_to_orders"

    def run(self, play: Play[Any]) -> None:
        actor, fighter = play.actor(self.actor), play.fighter(self.actor)
        assert fighter
        fighter.plan = fighter.plan or Plan()
        fighter.plan.complete = True
        fighter.plan.missed = "late" if play.occasion.cause == "deadline" else "away"
        key = f"engine.lines.undeclared_by_{play.occasion.cause}"
        play.tell(msg(key, actor=actor.who), style="aside")


class ComeBack(ActorCommand):
    """Reopen a declaration that was closed only because its player was away."""

    kind: Literal["come_back"] = "come_back"

    def run(self, play: Play[Any]) -> None:
        actor, fighter = play.actor(self.actor), play.fighter(self.actor)
        assert fighter and fighter.plan
        plan = fighter.plan
        plan.complete, plan.missed = False, None
        fighter.plan = plan if plan.moves or plan.fallback else None
        play.tell(msg("engine.lines.comes_back", actor=actor.who), style="aside")
