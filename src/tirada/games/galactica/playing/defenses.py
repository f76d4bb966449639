"""How one target meets an attack."""

from tirada.engine.documents import Part
from tirada.engine.questions import Answer, Option, Question
from tirada.games.galactica import abilities, attacks
from tirada.games.galactica.abilities import Defense
from tirada.games.galactica.ladder import Step
from tirada.games.galactica.playing.attempts import Attempt, prepare
from tirada.games.galactica.playing.before_rolls import choices_in, question_before
from tirada.games.galactica.playing.characters import (
    Craft,
    GalacticaPlay,
    GalacticaWorld,
    Unit,
    character,
    count_action,
    next_action,
)
from tirada.games.galactica.playing.orders import orders_of
from tirada.games.galactica.playing.rolls import Roll
from tirada.games.galactica.rulebook import CoverRow
from tirada.text import Message, msg


class Defender(Part):
    mind: str
    body: str
    roll: Roll | None = None  # None for a still target
    margin: int | None = None  # of the attack, if it hit

    def unit(self, world: GalacticaWorld) -> Unit:
        return Unit(character(world, self.mind), character(world, self.body))

    def cover(self, world: GalacticaWorld) -> CoverRow | None:
        body = character(world, self.body)
        return attacks.shelter(world.book, body.cover, prone=body.prone)

    def difficulty(self, world: GalacticaWorld, attack: Roll) -> int:
        defense = self.roll.total.value - self.roll.hindrance if self.roll else None
        return attacks.attack_difficulty(defense, self.cover(world), attack.hindrance)

    def describe(self, world: GalacticaWorld) -> Message:
        """What the difficulty is made of, for the attack's card."""
        how = self.roll.title if self.roll else msg("galactica.terms.still")
        if cover := self.cover(world):
            return msg("galactica.terms.in_cover", what=how, cover=cover.term, bonus=cover.defense)
        return msg("galactica.terms.just", what=how)

    def question(self, play: GalacticaPlay, text: Message, *, melee: bool) -> Question | None:
        unit = self.unit(play)
        open_ = defenses_open(play, unit, melee=melee)
        if not open_:
            return None
        options = [Option(id=name, label=_label(play, unit, name)) for name in open_]
        order = orders_of(play, unit.mind).defense
        by_order = None if order == "ask" else Answer(option=order if order in open_ else "innate")
        asked = question_before(play, attempt(play, unit, "innate"), text, options, by_order)
        # A defence stays one tap, with no further question unless it is asked for.
        return asked.model_copy(update={"insist": False, "suggested": []})

    def choose(self, play: GalacticaPlay, answer: Answer) -> None:
        unit = self.unit(play)
        defense = next(name for name in DEFENSES if name == answer.option)
        tried = attempt(play, unit, defense)
        title = msg(f"galactica.terms.{defense}")
        self.roll = prepare(play, tried, choices_in(play, tried, answer), "defense", title)
        if defense != "innate":
            count_action(play, unit.mind)


DEFENSES: tuple[Defense, ...] = ("innate", "dodge", "block")


def attempt(world: GalacticaWorld, unit: Unit, defense: Defense) -> Attempt:
    """A craft dodges by its pilot's Pilotaje."""
    mind, body = unit
    used = abilities.defense_training(world.book, mind.sheet, defense)
    if used and isinstance(body, Craft):
        used = abilities.training(world.book, mind.sheet, "pilot", body.specialty)
    return Attempt(mind, "agility", used, action=next_action(world, mind), body=body)


def defenses_open(world: GalacticaWorld, unit: Unit, *, melee: bool) -> list[Defense]:
    """Empty for a target that counts as still."""
    if unit.is_down(world.book) or unit.body.still:
        return []
    if any(fighter and fighter.surprised for fighter in (world.fighter(a.id) for a in unit)):
        return ["innate"] if unit.mind.sheet.has("sixth_sense", Step.D8) else []
    allowed = {"innate": True, "dodge": not unit.body.prone, "block": melee and not unit.is_craft}
    return [name for name in DEFENSES if allowed[name] and attempt(world, unit, name).possible]


def _label(world: GalacticaWorld, unit: Unit, defense: Defense) -> Message:
    """With its dice, unless they are those of a craft whose numbers are hidden."""
    name = msg(f"galactica.terms.{defense}")
    dice = " + ".join(str(die.step) for die in attempt(world, unit, defense).pool(world.book))
    return (
        msg("galactica.terms.about", what=name, subject=dice)
        if unit.mind.knows(unit.body)
        else name
    )
