"""Rolling from the sheet: checks, opposed rolls, and rolls that the Director asks for."""

from dataclasses import replace
from itertools import groupby
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tirada.engine.actions.commands import ActorCommand, ActorId, Command, Input, Label, Move, Pick
from tirada.engine.state.audience import DIRECTOR
from tirada.errors import BadInput
from tirada.games.galactica.play.characters import (
    GalacticaPlay,
    GalacticaWorld,
    Subjects,
    character,
    count_action,
    next_action,
)
from tirada.games.galactica.rolls.attempts import (
    Attempt,
    AttributeId,
    RollChoices,
    TrainingKey,
    attempt_at,
    check_attempt,
    complications,
    prepare,
)
from tirada.games.galactica.rolls.checking import Checking, Discretion, Hurdle
from tirada.games.galactica.rolls.contests import Opposing
from tirada.games.galactica.rolls.requests import Request, Requesting
from tirada.games.galactica.rules import abilities
from tirada.games.galactica.sheets.sheet import Sheet
from tirada.text import Message, msg

AnyTraining = Annotated[str, Pick("all_skills")]


class Ability(Input, labels="galactica"):
    """What is rolled."""

    attribute: AttributeId | None = Field(None, description="Empty: the skill's usual one.")
    skill: TrainingKey = Field("", description='A skill or a specialty: "guns", "guns/pistols".')
    second_attribute: AttributeId | None = Field(None, description="In place of a skill.")

    def attempt(self, world: GalacticaWorld, actor_id: str) -> Attempt:
        actor = character(world, actor_id)
        tried = attempt_at(world.book, actor, self.attribute, self.skill, self.second_attribute)
        return tried.aboard(world)


class RollCheck(RollChoices, Hurdle, Ability, ActorCommand):
    """Roll an attribute and a skill. With no difficulty, the Director is asked to judge it."""

    kind: Literal["roll_check"] = "roll_check"

    def tried(self, world: GalacticaWorld) -> Attempt:
        return self.attempt(world, self.actor)

    def check(self, play: GalacticaPlay) -> None:
        self.hurdle(play)
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        roll = prepare(play, self.tried(play), self, "check")
        play.start(Checking(roll=roll, difficulty=self.hurdle(play), judged=not play.by_director))


class UseSkill(RollChoices, Hurdle, Ability, Move):
    """Make a check as one of the round's actions, with the skill stepped down if it isn't first."""

    needs_fight: ClassVar[bool] = False

    kind: Literal["use_skill"] = "use_skill"

    def describe(self, world: GalacticaWorld) -> Message:
        quoted = msg("engine.lines.quoted", text=self.motive)
        return quoted if self.motive else super().describe(world)

    def tried(self, world: GalacticaWorld) -> Attempt:
        attempt = self.attempt(world, self.actor)
        return replace(attempt, action=next_action(world, attempt.actor))

    def check(self, play: GalacticaPlay) -> None:
        self.hurdle(play)
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        attempt = self.tried(play)
        roll = prepare(play, attempt, self, "check")
        count_action(play, attempt.actor)
        play.start(Checking(roll=roll, difficulty=self.hurdle(play), judged=not play.by_director))


class RollOpposed(RollChoices, Ability, ActorCommand):
    """Roll against somebody else's roll. The higher wins, and a tie is the Director's."""

    kind: Literal["roll_opposed"] = "roll_opposed"
    opponent: ActorId
    opponent_attribute: AttributeId | None = Field(None, description="Both empty: the same roll.")
    opponent_skill: AnyTraining = ""

    def tried(self, world: GalacticaWorld) -> Attempt:
        return self.attempt(world, self.actor)

    def request(self, world: GalacticaWorld, *, sees_sheet: bool) -> Request:
        """What the opponent is asked to roll."""
        other = character(world, self.opponent)
        if not (self.opponent_attribute or self.opponent_skill):
            return Request.of(replace(self.tried(world), actor=other), "")
        # A refusal must not list the skills of a sheet that the player can't see.
        seen = other if sees_sheet else other.model_copy(update={"sheet": Sheet()})
        attempt = attempt_at(world.book, seen, self.opponent_attribute, self.opponent_skill)
        return Request.of(attempt, "")

    def check(self, play: GalacticaPlay) -> None:
        if self.opponent == self.actor:
            raise BadInput("galactica.errors.own_target")
        self.request(play, sees_sheet=play.by_director)
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        actor, other = play.actor(self.actor), play.actor(self.opponent)
        play.tell(msg("galactica.lines.opposes", actor=actor.who, other=other.who), style="aside")
        roll = prepare(play, self.tried(play), self, "check")
        play.start(Opposing(rolls=[roll], opponent=self.request(play, sees_sheet=play.by_director)))


class RequestRoll(Hurdle, Ability, Command):
    """Ask one or several characters for a roll, openly or with its difficulty hidden."""

    kind: Literal["request_roll"] = "request_roll"
    subjects: Subjects
    skill: AnyTraining = ""
    hide_difficulty: bool = Field(False, description="Only the Director sees it, and the outcome.")
    tell_outcome: bool = Field(False, description="Say whether a hidden difficulty was met.")
    motive: Label = ""
    complications: Annotated[list[str], Field(max_length=100)] = Field(
        [], description='Disadvantages whose dice join the difficulty: "<subject>/coward".'
    )

    def attempt(self, world: GalacticaWorld, actor_id: str) -> Attempt:
        """Complications of somebody who isn't asked to roll count for nothing."""
        named = (each.partition("/") for each in self.complications)
        keys = tuple(key for owner, _, key in named if owner == actor_id)
        return replace(super().attempt(world, actor_id), complications=keys)

    def _check_complications(self, play: GalacticaPlay, attempt: Attempt) -> None:
        held = {toggle.key for toggle in complications(play.book, attempt.actor, play.scene)}
        for key in attempt.complications:
            if key not in held:
                raise BadInput(
                    "galactica.errors.no_complication", actor=attempt.actor.who, typed=key[:80]
                )

    def run(self, play: GalacticaPlay) -> None:
        difficulty = self.hurdle(play)
        discretion = Discretion(hidden=self.hide_difficulty, tell_outcome=self.tell_outcome)
        asked = []
        for subject in self.subjects:
            attempt = self.attempt(play, subject)
            self._check_complications(play, attempt)
            if attempt.used and abilities.needs_training(play.book, attempt.used):
                play.warn(msg("galactica.errors.trained_only", skill=attempt.used.label), DIRECTOR)
            request = Request.of(attempt, self.motive)
            action = Requesting(request=request, difficulty=difficulty, discretion=discretion)
            asked.append((request.title(play), attempt.actor))
            play.start_apart(action, action.question(play))
        for (title, audience), alike in groupby(asked, lambda each: (each[0], each[1].onlookers)):
            actors = [actor.who for _, actor in alike]
            play.tell(msg("galactica.lines.requested", actors=actors, roll=title), audience)
