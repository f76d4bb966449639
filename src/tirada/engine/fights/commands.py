"""The Director's commands over a fight."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.action import Task
from tirada.engine.actions.commands import ActorId, Command, Move, Pick, Reason, Small
from tirada.engine.actions.play import Play
from tirada.engine.fights.fight import Fight, Fighter, Mode, Plan, Side, StoredMove
from tirada.engine.fights.moves import DeclareMore, Flee, Improvise, Pass, leave
from tirada.engine.fights.turns import NewRound, end_fight, fight_here
from tirada.engine.plane import placing
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR, EVERYONE
from tirada.errors import BadInput, Conflict
from tirada.text import msg

Fighters = Annotated[list[ActorId], Field(max_length=100)]
FighterId = Annotated[str, Pick("fighting", of_actors=True)]
BystanderId = Annotated[str, Pick("not_fighting", of_actors=True)]


def _enlist(play: Play[Any], fight: Fight, actor: Actor, side: Side, surprised: bool) -> None:
    if play.fight_of(actor.id):
        raise Conflict("engine.errors.already_fighting", actor=actor.who)
    fight.fighters.append(Fighter(actor=actor.id, side=side, surprised=surprised))


def _idle_fight(play: Play[Any]) -> Fight:
    fight = fight_here(play)
    if play.is_paused(fight):
        raise Conflict("engine.errors.action_under_way")
    return fight


def _fighter(play: Play[Any], actor_id: str) -> Fighter:
    fighter = fight_here(play).fighter(actor_id)
    if fighter is None:
        raise Conflict("engine.errors.not_fighting", actor=play.actor(actor_id).who)
    return fighter


class FightCommand(Command):
    of_the_round = True


class RoundCommand(FightCommand):
    round: Annotated[int, Field(ge=1, le=10**6)] | None = Field(
        None, description="The round that you mean. If the fight is in another, it is refused."
    )

    def check(self, play: Play[Any]) -> None:
        now = fight_here(play).round
        if self.round not in (None, now):
            raise Conflict("engine.errors.other_round", meant=self.round or 0, round=now)


class StartFight(FightCommand):
    """Begin a fight in a scene, and roll initiative."""

    kind: Literal["start_fight"] = "start_fight"
    party: Fighters = []
    enemies: Fighters = []
    others: Fighters = []
    surprised: Side | None = None
    mode: Mode = "live"
    resolve_when_ready: bool = False
    review: bool = False

    def run(self, play: Play[Any]) -> None:
        if not play.scene:
            raise BadInput("engine.errors.needs_scene")
        if play.fight:
            raise Conflict("engine.errors.fight_under_way")
        pace = self.model_dump(include={"mode", "resolve_when_ready", "review"})
        fight = play.add(Fight(id=play.new_id(), scene=play.scene, fighters=[], **pace))
        sides: dict[Side, list[str]]
        sides = {"party": self.party, "enemies": self.enemies, "others": self.others}
        for side, actors in sides.items():
            for actor in map(play.actor, actors):
                _enlist(play, fight, actor, side, surprised=side == self.surprised)
        if len({fighter.side for fighter in play.standing(fight)}) < 2:
            raise BadInput("engine.errors.needs_two_sides")
        play.task.fight = fight.id
        play.tell(msg("engine.lines.fight_begins"), EVERYONE)
        surprised = [fighter.actor for fighter in fight.fighters if fighter.surprised]
        play.tell_of_all("engine.lines.surprised", surprised)
        play.start(NewRound())


class JoinFight(FightCommand):
    """Bring latecomers into the fight. They roll initiative on arrival."""

    kind: Literal["join_fight"] = "join_fight"
    fighters: Annotated[list[BystanderId], Field(min_length=1, max_length=100)]
    side: Side = "enemies"

    def run(self, play: Play[Any]) -> None:
        fight = _idle_fight(play)
        play.task.fight = fight.id
        for actor in map(play.actor, self.fighters):
            _enlist(play, fight, actor, self.side, surprised=False)
        play.tell_of_all("engine.lines.joins", self.fighters)
        play.game.roll_initiative(play, fight)
        placing.line_up(play, fight)


class LeaveFight(FightCommand):
    """Take somebody out of the fight."""

    kind: Literal["leave_fight"] = "leave_fight"
    fighter: FighterId

    def run(self, play: Play[Any]) -> None:
        _idle_fight(play)
        actor = play.actor(_fighter(play, self.fighter).actor)
        play.tell(msg("engine.lines.leaves", actor=actor.who))
        leave(play, actor)


class EndFight(FightCommand):
    """End the fight now, dropping any action that is half done."""

    kind: Literal["end_fight"] = "end_fight"

    def run(self, play: Play[Any]) -> None:
        end_fight(play, fight_here(play))


class SetPace(FightCommand):
    """Choose live turns or declared rounds. A round that is under way ends as it began."""

    kind: Literal["set_pace"] = "set_pace"
    mode: Mode
    resolve_when_ready: bool = False
    review: bool = False

    def run(self, play: Play[Any]) -> None:
        fight = fight_here(play)
        fight.mode, fight.resolve_when_ready = self.mode, self.resolve_when_ready
        if fight.phase != "review":
            fight.review = self.review
        untouched = not any(fighter.done or fighter.plan for fighter in fight.fighters)
        at_other_pace = fight.phase in ("acting", "declaring") and fight.phase != fight.open_phase
        if untouched and at_other_pace and not play.is_paused(fight):
            fight.phase, fight.turn = fight.open_phase, None
        play.tell(msg(f"engine.lines.pace_{self.mode}"), EVERYONE, "aside")


class ResolveRound(RoundCommand):
    """Play the declarations in initiative order."""

    kind: Literal["resolve_round"] = "resolve_round"

    def run(self, play: Play[Any]) -> None:
        fight = _idle_fight(play)
        if fight.phase != "declaring":
            raise Conflict("engine.errors.nothing_to_resolve")
        if play.occasion.issuer:
            fight.wake()
        fight.phase = "resolving"
        for fighter in fight.fighters:
            _settle_plan(play, fighter)
        play.tell(msg("engine.lines.resolving", round=fight.round), EVERYONE, "aside")


def _settle_plan(play: Play[Any], fighter: Fighter) -> None:
    if fighter.plan and fighter.plan.moves:
        fighter.plan.complete = True
        fighter.last_moves = list(fighter.plan.moves)
    elif play.actor(fighter.actor).npc and (again := _repeated(play, fighter)):
        fighter.plan = Plan(moves=again, complete=True)
    else:
        fighter.plan = None


def _repeated(play: Play[Any], fighter: Fighter) -> list[StoredMove]:
    again = [stored for stored in fighter.last_moves if Move.read(play, stored).repeats]
    return [stored | {"fallback": "attack_first"} for stored in again]


class PublishRound(RoundCommand):
    """Show the players the account of a round that was held for review."""

    kind: Literal["publish_round"] = "publish_round"

    def run(self, play: Play[Any]) -> None:
        fight = fight_here(play)
        if fight.phase != "review":
            raise Conflict("engine.errors.nothing_to_publish")
        fight.phase = "opening"
        fight.wake()


class Resume(FightCommand):
    """Let a halted fight go on."""

    kind: Literal["resume"] = "resume"

    def run(self, play: Play[Any]) -> None:
        fight_here(play).wake()


class SetFighter(FightCommand):
    """Set a fighter's initiative, side, surprise or turn."""

    kind: Literal["set_fighter"] = "set_fighter"
    fighter: FighterId
    initiative: Small | None = None
    side: Side | None = None
    surprised: bool | None = None
    turn: Literal["now", "later", "done"] | None = None
    reason: Reason

    def run(self, play: Play[Any]) -> None:
        fight, fighter = fight_here(play), _fighter(play, self.fighter)
        actor = play.actor(self.fighter)
        if self.initiative is not None:
            fighter.initiative = self.initiative
            fighter.rank = (self.initiative, *fighter.rank[1:])
        fighter.side = self.side or fighter.side
        if self.surprised is not None:
            fighter.surprised = self.surprised
        if self.turn:
            fighter.done = self.turn == "done"
        if self.turn == "now" and _idle_fight(play).phase == "acting":
            fight.turn = actor.id
            play.game.begin_turn(play, actor)
        play.tell(msg("engine.lines.fighter_set", actor=actor.who, reason=self.reason))


class SetRound(FightCommand):
    """Set the number of the current round."""

    kind: Literal["set_round"] = "set_round"
    round: Annotated[int, Field(ge=1, le=999)]
    reason: Reason

    def run(self, play: Play[Any]) -> None:
        fight_here(play).round = self.round
        play.tell(msg("engine.lines.round_set", round=self.round, reason=self.reason))


class DropAction(Command):
    """Give up an action that is waiting for an answer. What it has done so far stands."""

    kind: Literal["drop_action"] = "drop_action"
    prompt: str

    def run(self, play: Play[Any]) -> None:
        tasks = [t for t in play.all(Task) if any(p.id == self.prompt for p in t.prompts)]
        if not tasks:
            raise Conflict("engine.errors.already_answered")
        play.remove(tasks[0])
        fight = play.find(Fight, tasks[0].fight)
        if fight and fight.phase == "opening":
            fight.phase = fight.open_phase
        elif fight and (fighter := fight.fighter(tasks[0].actor)):
            fighter.done = True
        play.tell(msg("engine.lines.action_dropped"), DIRECTOR, "aside")


COMMANDS: list[type[Command]] = [
    Pass,
    DeclareMore,
    Improvise,
    Flee,
    StartFight,
    JoinFight,
    LeaveFight,
    EndFight,
    SetPace,
    ResolveRound,
    PublishRound,
    Resume,
    SetFighter,
    SetRound,
    DropAction,
]
