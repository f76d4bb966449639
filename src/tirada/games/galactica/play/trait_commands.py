"""The traits that have a command of their own."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorCommand, ActorId, Command, Pick, Reason
from tirada.engine.actions.questions import Option, Question
from tirada.engine.state.audience import DIRECTOR, only
from tirada.engine.state.facts import Target
from tirada.errors import BadInput, Illegal
from tirada.games.galactica.play import ledger
from tirada.games.galactica.play.characters import (
    Character,
    GalacticaPlay,
    GalacticaWorld,
    character,
)
from tirada.games.galactica.rolls.attempts import Attempt, RollChoices, check_attempt, prepare
from tirada.games.galactica.rolls.checking import Checking, Difficulty
from tirada.games.galactica.rolls.roll import Roll, verdict_on
from tirada.games.galactica.rules import abilities
from tirada.games.galactica.rules.checks import grade
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.rulebook import Rulebook
from tirada.games.galactica.rules.traits import trait_key
from tirada.games.galactica.sheets.sheet import Trait
from tirada.text import msg

SIXTH_SENSE_DIFFICULTY = 11
TEMPER_DIFFICULTY = 7
MOST_LENT_DICE = 10

OwnTrait = Annotated[str, Pick("own_traits")]


def required(play: GalacticaPlay, actor: Character, trait_id: str) -> Trait:
    trait = actor.sheet.trait(trait_id)
    if trait is None:
        name = play.book.traits[trait_id].term
        raise Illegal("galactica.errors.needs_trait", actor=actor.who, trait=name)
    return trait


def own_trait(actor: Character, key: str) -> Trait:
    found = [trait for trait in actor.sheet.traits if trait_key(trait) == key]
    trait = found[0] if found else actor.sheet.trait(key)
    if trait is None:
        raise BadInput("galactica.errors.no_such_trait", actor=actor.who, typed=key[:80])
    return trait


class AllowTrait(Command, labels="galactica"):
    """Let the die of a trait that has none of its own count on rolls, or stop letting it."""

    kind: Literal["allow_trait"] = "allow_trait"
    subject: ActorId
    trait: OwnTrait
    allowed: bool = True

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.subject)
        trait = own_trait(actor, self.trait)
        others = [key for key in actor.allowed_traits if key != trait_key(trait)]
        actor.allowed_traits = [*others, trait_key(trait)] if self.allowed else others
        key = (
            "galactica.lines.trait_allowed" if self.allowed else "galactica.lines.trait_disallowed"
        )
        name = abilities.trait_label(play.book, trait)
        play.tell(msg(key, actor=actor.who, trait=name), actor.knowers, "aside")


class LendDie(ActorCommand, labels="galactica"):
    """Put the die of Rival, Memorable or Buena Naturaleza on somebody else's next roll."""

    kind: Literal["lend_die"] = "lend_die"
    trait: OwnTrait
    recipient: ActorId

    def check(self, play: GalacticaPlay) -> None:
        trait = own_trait(character(play, self.actor), self.trait)
        row = play.book.traits.recall(trait.id)
        if not (row and row.lends) or self.recipient == self.actor:
            name = abilities.trait_label(play.book, trait)
            play.forbid("galactica.errors.does_not_lend", trait=name)

    def run(self, play: GalacticaPlay) -> None:
        owner, recipient = character(play, self.actor), character(play, self.recipient)
        die = abilities.trait_die(play.book, own_trait(owner, self.trait))
        source = msg("galactica.terms.lent", what=die.source or "", actor=owner.who)
        lent = replace(die, source=source, role=f"{owner.id}:{die.role}")
        others = [other for other in recipient.lent_dice if other.role != lent.role]
        recipient.lent_dice = [*others, lent][-MOST_LENT_DICE:]
        line = msg("galactica.lines.lends", actor=recipient.who, what=source, die=str(die.step))
        play.tell(line, owner.onlookers & recipient.watchers)


class PlanBadLuck(Command, labels="galactica"):
    """Use Desafortunado: on the next roll, by being asked after each roll, or not at all."""

    kind: Literal["plan_bad_luck"] = "plan_bad_luck"
    subject: ActorId
    when: Literal["next", "ask", "never"] = "next"

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.subject)
        name = abilities.trait_label(play.book, required(play, actor, "out_of_luck"))
        if not actor.uses_left("out_of_luck") and self.when != "never":
            play.warn(msg("galactica.errors.no_uses_left", trait=name), DIRECTOR)
        actor.bad_luck = self.when
        when = msg(f"galactica.choices.{self.when}")
        play.tell(msg("galactica.lines.bad_luck", actor=actor.who, when=when), DIRECTOR, "aside")


class SenseDanger(Command, labels="galactica"):
    """Roll a Sexto Sentido in secret. Its owner hears of it only if it succeeds."""

    kind: Literal["sense_danger"] = "sense_danger"
    subject: ActorId

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.subject)
        die = abilities.trait_die(play.book, required(play, actor, "sixth_sense"))
        used = abilities.training(play.book, actor.sheet, "perception", "intuition")
        roll = Roll(
            roller=actor.id,
            purpose="sixth_sense",
            title=die.source or "",
            pool=[*Attempt(actor, "alertness", used).pool(play.book), die],
            modifiers=actor.every_roll,  # using up one for the next roll would give this away
        )
        roll.roll(play)
        outcome = grade(roll.total, SIXTH_SENSE_DIFFICULTY)
        play.show(roll.card(Target(value=SIXTH_SENSE_DIFFICULTY), verdict_on(outcome), DIRECTOR))
        if outcome.succeeded:
            play.tell(msg("galactica.lines.senses_danger", actor=actor.who), only(actor.id))


class KeepTemper(RollChoices, ActorCommand):
    """Roll to control Sangre Caliente, against 7 plus its die."""

    kind: Literal["keep_temper"] = "keep_temper"
    unthinkable: bool = Field(False, description="The Director's: violence would be suicidal.")

    def tried(self, world: GalacticaWorld) -> Attempt:
        actor = character(world, self.actor)
        used = abilities.training(world.book, actor.sheet, "discipline", "concentration")
        return Attempt(actor, "willpower", used)

    def add_temper(self, book: Rulebook, actor: Character, roll: Roll) -> None:
        temper = (
            [] if self.unthinkable else abilities.dice_of_trait(book, actor.sheet, "out_for_blood")
        )
        roll.against = [*temper, *(die for die in roll.against if die.role != "out_for_blood")]

    def check(self, play: GalacticaPlay) -> None:
        trait = required(play, character(play, self.actor), "out_for_blood")
        if self.unthinkable and not play.by_director:
            raise Illegal("galactica.errors.director_says")
        if self.unthinkable and trait.die < Step.D8:
            play.forbid("galactica.errors.temper_needs_d8")
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        attempt = self.tried(play)
        roll = prepare(play, attempt, self, "check", msg("galactica.commands.keep_temper"))
        self.add_temper(play.book, attempt.actor, roll)
        play.start(Checking(roll=roll, difficulty=Difficulty(value=TEMPER_DIFFICULTY)))


class RegainControl(ActorCommand, labels="galactica"):
    """Spend a Punto de Trama to regain control, after a roll with Frío bajo del Fuego failed."""

    kind: Literal["regain_control"] = "regain_control"

    def check(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        required(play, actor, "cool_under_fire")
        if not actor.shaken:
            play.forbid("galactica.errors.not_shaken", actor=actor.who)
        ledger.check_points(play, actor, 1)

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        ledger.change_points(play, actor, -1, play.book.traits["cool_under_fire"].term)
        actor.shaken = False
        play.tell(msg("galactica.lines.regains_control", actor=actor.who))


class AskIntuition(ActorCommand, labels="galactica"):
    """Put a yes-or-no question to the Director, with Intuitivo."""

    kind: Literal["ask_intuition"] = "ask_intuition"
    question: Reason
    pay: bool = Field(False, description="At d8, spend a point if the free questions are gone.")

    def check(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        trait = required(play, actor, "intuitive")
        if actor.uses_left("intuitive"):
            return
        if trait.die < Step.D8:
            play.forbid("galactica.errors.no_uses_left", trait=play.book.traits[trait.id].term)
        elif not self.pay:
            play.forbid("galactica.errors.question_costs")
        else:
            ledger.check_points(play, actor, 1)

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        free, paid = min(actor.uses_left("intuitive"), 1), 0
        actor.use("intuitive", free)
        if self.pay and not free:
            paid = -ledger.change_points(play, actor, -1, play.book.traits["intuitive"].term)
        asked = msg("galactica.lines.intuition", actor=actor.who, question=self.question)
        play.tell(asked, only(actor.id))
        play.start(Intuiting(actor=actor.id, question=self.question, free=free, paid=paid))


class Intuiting(Action):
    kind = "intuition"

    actor: ActorId
    question: str
    free: int
    paid: int

    @step
    def director_answers(self, play: GalacticaPlay) -> None:
        """A question that would ruin the plot goes unanswered, and costs nothing."""
        actor = character(play, self.actor)
        labels = {
            "yes": msg("common.yes"),
            "no": msg("common.no"),
            "decline": msg("galactica.prompts.cannot_say"),
        }
        text = msg("galactica.lines.intuition", actor=actor.who, question=self.question)
        options = [Option(id=name, label=label) for name, label in labels.items()]
        said = play.ask(Question(actor=None, text=text, options=options, default="decline")).option
        if said == "decline":
            actor.use("intuitive", -self.free)
            ledger.change_points(play, actor, self.paid, labels[said])
        line = msg("galactica.lines.intuited", question=self.question, answer=labels[said])
        play.tell(line, only(actor.id))
