"""The fields that commands with a roll share, and how they become that roll."""

from typing import Annotated, Any

from pydantic import Field

from tirada.engine.actions.commands import Input, Label, Move, Pick, Small
from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Modifier
from tirada.errors import BadInput
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Character, Person
from tirada.games.orion.rolls import hero_points
from tirada.games.orion.rolls.hero_points import HeroChoice
from tirada.games.orion.rolls.roll import Roll
from tirada.games.orion.rules.rulebook import Attribute, Band, Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.sheet import read_skill
from tirada.text import Value, msg

SkillName = Annotated[str, Pick("skills"), Field(max_length=200)]


class Circumstances(Input, labels="orion"):
    modifier: Small = 0
    modifier_reason: Label = ""
    motive: Label = ""

    def new_roll(self, roller: Actor, title: Value, bonuses: list[Modifier]) -> Roll:
        source = self.modifier_reason or msg("orion.terms.circumstances")
        extra = [Modifier(value=self.modifier, source=source)] if self.modifier else []
        if self.motive:
            title = msg("orion.terms.with_motive", motive=self.motive, roll=title)
        return Roll(roller=roller.id, title=title, modifiers=[*bonuses, *extra])


class OwnRoll(Circumstances):
    """A roll whose roller gives the command, and so can put a Punto Héroe behind it."""

    hero_point: HeroChoice = "by_orders"

    def check_hero_point(self, play: Play[Any], roller: Actor) -> None:
        """A declared move whose point has since gone on something else is made without it."""
        fight = play.fight_of(roller.id)
        was_declared = isinstance(self, Move) and fight is not None and fight.phase == "resolving"
        if self.hero_point == "spend" and not was_declared:
            hero_points.check_can_spend(play, roller)

    def new_roll(self, roller: Actor, title: Value, bonuses: list[Modifier]) -> Roll:
        roll = super().new_roll(roller, title, bonuses)
        roll.hero_point = self.hero_point
        return roll


class Difficulty(Input, labels="orion"):
    band: Annotated[str, Pick("bands")] | None = None
    difficulty: Small | None = None

    def chosen_band(self, book: Rulebook) -> Band | None:
        if self.band and self.difficulty is not None:
            raise BadInput("orion.errors.band_and_number")
        return book.bands.find(self.band, msg("orion.tables.bands")) if self.band else None

    def is_routine(self, book: Rulebook) -> bool:
        band = self.chosen_band(book)
        return band is not None and band.least is None

    def target_number(self, book: Rulebook) -> int | None:
        band = self.chosen_band(book)
        return band.least if band else self.difficulty

    def aim(self, book: Rulebook, roll: Roll) -> Roll:
        band = self.chosen_band(book)
        roll.target, roll.target_label = self.target_number(book), band.term if band else None
        return roll


def check_attempt(play: Play[Any], person: Person, skill: str, attribute: Attribute | None) -> None:
    """Refuse a roll by the fallen, or a roll of nothing. Mooks can roll anything."""
    if person.is_down:
        play.forbid("orion.errors.is_down", actor=person.who)
    if isinstance(person, Character) and skill:
        check_trained(play, person, skill)
    elif isinstance(person, Character) and attribute is None:
        raise BadInput("orion.errors.roll_of_nothing")


def check_trained(play: Play[Any], roller: Character, typed: str) -> None:
    """Refuse a skill of neither the rulebook nor the sheet, or a trained-only one that it lacks."""
    book, skill = play.book, read_skill(play.book, typed)
    if not roller.sheet.learnt(book, skill):
        book.skills.find(skill.skill, msg("orion.tables.skills"))
    if not derived.may_attempt(book, roller.sheet, skill):
        play.forbid("orion.errors.untrained", actor=roller.who, skill=skill.label(book))


def attempt(
    book: Rulebook, person: Person, skill: str, attribute: Attribute | None
) -> tuple[Value, list[Modifier]]:
    """The title and the bonuses of a check."""
    bonuses = profiles.bonuses(book, person, skill, attribute)
    if skill:
        return read_skill(book, skill).label(book), bonuses
    return book.attributes.name_of(attribute) if attribute else bonuses[0].source, bonuses
