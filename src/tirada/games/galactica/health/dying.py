"""In danger of death: first aid, and the Director's call."""

from typing import ClassVar, Literal

from tirada.engine.actions.action import step
from tirada.engine.actions.commands import ActorId, Command, Move
from tirada.engine.actions.questions import Question, options
from tirada.engine.plane.reach import check_at_hand
from tirada.games.galactica.health.conditions import needs_first_aid
from tirada.games.galactica.play.characters import (
    Character,
    GalacticaPlay,
    GalacticaWorld,
    character,
    count_action,
    next_action,
)
from tirada.games.galactica.rolls.attempts import Attempt, RollChoices, check_attempt, prepare
from tirada.games.galactica.rolls.checking import Checking, Difficulty, Hurdle
from tirada.games.galactica.rolls.roll import Roll
from tirada.games.galactica.rules import abilities, damage
from tirada.text import Message, Who, msg

FIRST_AID_DIFFICULTY = 7
ENDURANCE_DIFFICULTY = 7


class FirstAid(RollChoices, Move):
    """Stabilise somebody who is in danger of death: Inteligencia + Medicina against 7."""

    needs_fight: ClassVar[bool] = False

    kind: Literal["first_aid"] = "first_aid"
    target: ActorId

    def describe(self, world: GalacticaWorld) -> Message:
        return msg("galactica.terms.first_aid_for", target=Who(self.target))

    def tried(self, world: GalacticaWorld) -> Attempt:
        actor = character(world, self.actor)
        used = abilities.training(world.book, actor.sheet, "medicine", "first_aid")
        return Attempt(actor, "intelligence", used, action=next_action(world, actor))

    def check(self, play: GalacticaPlay) -> None:
        actor, patient = character(play, self.actor), character(play, self.target)
        # Of somebody whose numbers are hidden, all that shows is that they have fallen.
        if not (needs_first_aid(patient) if actor.knows(patient) else patient.is_down(play.book)):
            play.forbid("galactica.errors.not_dying", target=patient.who)
        if actor.gave_first_aid:
            play.forbid("galactica.errors.first_aid_given", actor=actor.who)
        check_at_hand(play, actor, patient)
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        attempt = self.tried(play)
        roll = prepare(play, attempt, self, "first_aid", self.describe(play))
        count_action(play, attempt.actor)
        attempt.actor.gave_first_aid = play.fight_of(self.actor) is not None
        difficulty = Difficulty(value=FIRST_AID_DIFFICULTY)
        play.start(Stabilising(roll=roll, difficulty=difficulty, patient=self.target))


class Stabilising(Checking):
    kind = "first_aid"

    patient: ActorId

    @step
    def conclude(self, play: GalacticaPlay) -> None:
        patient = character(play, self.patient)
        if self.outcome.succeeded:
            patient.stable = patient.stable or needs_first_aid(patient)
        key = (
            "galactica.lines.stabilises" if self.outcome.succeeded else "galactica.lines.aid_fails"
        )
        play.tell(msg(key, actor=Who(self.roll.roller), target=patient.who), patient.watchers)


def _die(play: GalacticaPlay, actor: Character) -> None:
    actor.dead = True
    play.tell(msg("galactica.lines.dies", actor=actor.who), style="blow")


class DecideDeath(Hurdle, Command):
    """Declare the dying dead or stable, or have them roll Aguante (against 7, unless set) first."""

    kind: Literal["decide_death"] = "decide_death"
    subject: ActorId
    ruling: Literal["roll", "spared", "dies"] = "roll"

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.subject)
        if not damage.is_dying(actor.harm, actor.life):
            play.forbid("galactica.errors.not_in_danger", target=actor.who)
        if self.ruling == "dies":
            _die(play, actor)
        elif self.ruling == "spared":
            actor.stable = actor.stable or needs_first_aid(actor)
            play.tell(msg("galactica.lines.spared", actor=actor.who))
        else:
            self._roll_endurance(play, actor)

    def _roll_endurance(self, play: GalacticaPlay, actor: Character) -> None:
        roll = Roll(
            roller=actor.id,
            purpose="endurance",
            title=msg("galactica.terms.endurance"),
            pool=Attempt(actor, "vitality", second="willpower").pool(play.book),
            modifiers=list(actor.every_roll),
        )
        difficulty = self.hurdle(play) or Difficulty(value=ENDURANCE_DIFFICULTY)
        play.start(HoldingOn(roll=roll, difficulty=difficulty))


class HoldingOn(Checking):
    kind = "holding_on"

    @step
    def conclude(self, play: GalacticaPlay) -> None:
        actor = character(play, self.roll.roller)
        question = Question(
            actor=None,
            text=msg("galactica.prompts.death", actor=actor.who),
            options=options("galactica.prompts", "lives", "dies"),
            default="lives",
        )
        if not self.outcome.succeeded and play.ask(question).option == "dies":
            _die(play, actor)
        else:
            play.tell(msg("galactica.lines.holds_on", actor=actor.who))
