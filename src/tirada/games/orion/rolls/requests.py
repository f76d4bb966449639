"""Asking somebody else to roll."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import Command
from tirada.engine.actions.play import Play
from tirada.engine.actions.questions import Answer, Option, Question
from tirada.engine.state.audience import DIRECTOR
from tirada.errors import BadInput
from tirada.games.orion.play.character import Person, person
from tirada.games.orion.play.orders import Orders
from tirada.games.orion.play.picks import RollerId
from tirada.games.orion.rolls import hero_points
from tirada.games.orion.rolls.options import (
    Circumstances,
    Difficulty,
    SkillName,
    attempt,
    check_attempt,
)
from tirada.games.orion.rolls.roll import Roll, Rolling, take_what_is_due
from tirada.games.orion.rules.rulebook import Attribute
from tirada.games.orion.sheets import derived
from tirada.text import Message, Value, msg

ROLL, WITH_POINT, DECLINE = "roll", "roll_with_point", "decline"


def invitation(play: Play[Any], roll: Roll, text: Message) -> Question:
    roller = play.actor(roll.roller)
    spend = "orion.prompts.roll_with_point" if roll.secret else "orion.prompts.point_on_failure"
    labels = {ROLL: "orion.prompts.roll", WITH_POINT: spend, DECLINE: "orion.prompts.decline"}
    if not hero_points.can_spend(play.book, roller):
        del labels[WITH_POINT]
    by_order = play.orders(Orders, roller.id).when_asked_to_roll == "roll_at_once"
    return Question(
        actor=roller.id,
        text=text,
        options=[Option(id=option, label=msg(key)) for option, key in labels.items()],
        default=ROLL,
        by_order=Answer(option=ROLL) if by_order else None,
    )


def accepts(play: Play[Any], roll: Roll, answer: Answer) -> bool:
    if answer.option == WITH_POINT:
        roll.hero_point = "spend"
    if answer.option == DECLINE:
        roller = play.actor(roll.roller)
        play.tell(msg("orion.lines.declines", actor=roller.who, roll=roll.title))
    return answer.option != DECLINE


def against(roll: Roll) -> Value:
    """The difficulty, as far as its roller may know it."""
    if roll.secret:
        return msg("orion.terms.hidden_difficulty")
    if roll.target is None:
        return msg("orion.terms.no_difficulty")
    return msg("orion.terms.difficulty", target=roll.target)


class Requested(Action):
    kind = "orion.requested"

    roll: Roll

    def question(self, play: Play[Any]) -> Question:
        roll, roller = self.roll, play.actor(self.roll.roller)
        bonus = derived.total([*roll.modifiers, *take_what_is_due(roller.model_copy())])
        values = {"roll": roll.title, "against": against(roll)}
        text = msg("orion.prompts.requested", actor=roller.who, bonus=bonus, **values)
        return invitation(play, roll, text)

    @step
    def wait_for_the_player(self, play: Play[Any]) -> None:
        if accepts(play, self.roll, play.ask(self.question(play))):
            play.start(Rolling(roll=self.roll))


class RequestRoll(Circumstances, Difficulty, Command):
    """Ask one or several characters for a check, against an open or a hidden difficulty."""

    kind: Literal["request_roll"] = "request_roll"
    subjects: Annotated[list[RollerId], Field(min_length=1, max_length=50)]
    skill: SkillName = ""
    attribute: Attribute | None = None
    hide_difficulty: bool = False
    roll_now: bool = False

    def check(self, play: Play[Any]) -> None:
        if self.is_routine(play.book):
            raise BadInput("orion.errors.routine_needs_no_roll")
        for roller in self.subjects:
            check_attempt(play, person(play, roller), self.skill, self.attribute)

    def run(self, play: Play[Any]) -> None:
        rolls = [self._roll_of(play, person(play, each)) for each in dict.fromkeys(self.subjects)]
        asked = [roll for roll in rolls if self._waits_for(play, roll.roller)]
        if asked:
            rollers, first = [roll.roller for roll in asked], asked[0]
            play.tell_of_all(
                "orion.lines.requested", rollers, roll=first.title, against=against(first)
            )
        for roll in rolls:
            if roll in asked:
                request = Requested(roll=roll)
                play.start_apart(request, request.question(play))
            else:
                play.start(Rolling(roll=roll))

    def _roll_of(self, play: Play[Any], roller: Person) -> Roll:
        title, bonuses = attempt(play.book, roller, self.skill, self.attribute)
        roll = self.aim(play.book, self.new_roll(roller, title, bonuses))
        if self.hide_difficulty and roll.target is not None:
            roll.target_audience = DIRECTOR
        return roll

    def _waits_for(self, play: Play[Any], roller: str) -> bool:
        return not (self.roll_now or play.actor(roller).npc or play.is_blind(roller))
