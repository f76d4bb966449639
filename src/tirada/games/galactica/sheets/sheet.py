"""A character on paper: legal or not, finished or not, new or in mid-campaign."""

from typing import Annotated

from pydantic import ConfigDict, Field

from tirada.engine.sheets import sheet as sheets
from tirada.engine.state.sealing import Sealable
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.rulebook import Amount, Attribute, Rulebook, TraitKind, WeaponText

STARTING_POINTS = 6
MOST_POINTS = 12
BASE_MOVE = 5
MOST_TALLIED = 9999

Tally = Annotated[int, Field(ge=0, le=MOST_TALLIED)]


class Entry(Sealable, labels="galactica"):
    model_config = ConfigDict(extra="forbid", validate_assignment=True)


class Specialty(Entry):
    name: str  # free text, or the id or any spelling of a suggested one
    die: Step


class Skill(Entry):
    id: str  # a row of `skills`, or the name as typed
    die: Step | None = None  # None when only its specialties were written
    specialties: list[Specialty] = []


class Trait(Entry):
    id: str  # a row of `traits`, or the name as typed
    die: Step
    subject: str = ""  # for Habilidoso, its two specialties: "Pistolas, Fusiles"
    kind: TraitKind | None = None  # read only when the rulebook lacks the trait


class Item(Entry):
    name: str  # free text, or the id or any spelling of a weapon or an armour
    damage: WeaponText | None = None  # "d6 L". This and `armor` outrank the catalogue's.
    armor: Amount | None = None
    quantity: Annotated[int, Field(ge=1, le=999)] = 1
    equipped: bool = True


class Sheet(sheets.Sheet, labels="galactica"):
    level: str = "recruit"  # a row of `levels`, or the name as typed
    attribute_points: Amount | None = None  # the Director's own budgets, in place of the level's
    skill_points: Amount | None = None
    attributes: dict[Attribute, Step] = {}
    skills: list[Skill] = []
    traits: list[Trait] = []
    gear: list[Item] = []
    machine: bool = False  # ignores stun

    stun: Tally = 0
    wounds: Tally = 0
    shock: Tally = 0
    plot_points: Amount = STARTING_POINTS
    experience: Tally = 0  # not yet spent
    experience_spent: Tally = 0

    def die(self, attribute: Attribute) -> Step:
        """An attribute that is still blank plays as the least that can be bought."""
        return self.attributes.get(attribute, Step.D4)

    def skill(self, skill_id: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.id == skill_id), None)

    def trait(self, trait_id: str) -> Trait | None:
        """The best one, if it is there several times."""
        held = [trait for trait in self.traits if trait.id == trait_id]
        return max(held, key=lambda trait: trait.die) if held else None

    def has(self, trait_id: str, at_least: Step = Step.D2) -> bool:
        trait = self.trait(trait_id)
        return trait is not None and trait.die >= at_least


def kind_of_trait(book: Rulebook, trait: Trait) -> TraitKind:
    row = book.traits.recall(trait.id)
    return row.kind if row else trait.kind or "advantage"


def life(sheet: Sheet) -> int:
    tough = sheet.trait("tough")
    toughness = 0 if tough is None else 2 if tough.die < Step.D8 else 4
    return sheet.die("vitality").size + sheet.die("willpower").size + toughness


def move(sheet: Sheet) -> int:
    """In metres."""
    return BASE_MOVE + (2 if sheet.has("fast", Step.D6) else 1 if sheet.has("fast") else 0)
