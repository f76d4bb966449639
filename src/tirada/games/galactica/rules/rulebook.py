"""Galáctica's settings and tables. The rows are in `data/`."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from tirada.engine.rulebook import book
from tirada.engine.rulebook.book import Row, Table
from tirada.engine.rulebook.links import RowOf
from tirada.errors import BadInput
from tirada.games.galactica.rules.ladder import Step, WeaponDice
from tirada.text import Term, Value, msg
from tirada.text.names import fold

Attribute = Literal["agility", "strength", "vitality", "alertness", "intelligence", "willpower"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
TraitKind = Literal["advantage", "disadvantage"]
Metres = Annotated[int, Field(ge=0, le=1_000_000)]
Amount = Annotated[int, Field(ge=0, le=999)]
SkillId = Annotated[str, RowOf("skills")]
SpecialtyId = Annotated[str, RowOf("specialties")]


def _weapon_dice(text: str) -> str:
    try:
        return str(WeaponDice.parse(text))
    except BadInput as error:
        raise ValueError(error.explain()) from error


WeaponText = Annotated[str, AfterValidator(_weapon_dice)]  # always readable by WeaponDice.parse


class Settings(book.Settings):
    high_steps: Literal["flat", "dice"] = "flat"
    attack_ties: Literal["miss", "hit"] = "miss"
    knockout: Literal["stun", "total"] = "stun"
    wound_penalty: bool = False
    trained_only: bool = False
    free_traits: bool = False
    level_caps: bool = False
    starting_level: Annotated[str, RowOf("levels")] = "recruit"


class LevelRow(Row):
    attribute_points: Amount
    skill_points: Amount
    free_advantages: Amount = 0  # under `free_traits`
    highest_die: Step = Step.D12_4  # under `level_caps`


class SkillRow(Row):
    attribute: Attribute = "intelligence"  # the one that usually goes with it
    trained_only: bool = False  # under the setting of that name


class SpecialtyRow(Row):
    skill: SkillId


Handling = Literal["automatic", "partly", "ticked", "used", "director"]

# Traits whose effect is in the code, and not in their row.
_APPLIED_UNASKED = ("tough", "fast", "brawler", "talented", "quick_healer", "split_second")
_WITH_A_BUTTON = ("friends", "intuitive", "lady_luck")


class TraitRow(Row):
    kind: TraitKind
    dice: Annotated[tuple[Step, ...], Field(min_length=1)]
    # What its die joins when a person says that it applies.
    adds_to: Literal["nothing", "roll", "difficulty"] = "nothing"
    likely: tuple[Annotated[str, RowOf("skills", "attributes")], ...] = ()  # where it usually does
    lends: bool = False  # its die can go to somebody else's roll
    subject: bool = False  # it is about something: a sense, a person, a fear
    roll_bonus_from: Step | None = None  # +2 on Puntos de Trama spent on a roll
    story_bonus_from: Step | None = None  # +2 on those spent on a story edit
    halves_time_from: Step | None = None  # of a complex action

    @property
    def handling(self) -> Handling:
        """Who makes it count. One that is `partly` automatic is ticked on other rolls."""
        ticked = self.adds_to != "nothing"
        if self.id in _APPLIED_UNASKED:
            return "partly" if ticked else "automatic"
        if ticked:
            return "ticked"
        return "used" if self.lends or self.id in _WITH_A_BUTTON else "director"

    @property
    def remarks(self) -> tuple[tuple[Value, Value], ...]:
        return ((msg("galactica.handling.in_play"), msg(f"galactica.handling.{self.handling}")),)


class DifficultyRow(Row):
    value: Amount


class CoverRow(Row):
    defense: Amount
    explosive_dice: Amount = 0
    out_of_reach: bool = False


class AdvanceRow(Row):
    """The experience that one point costs. A step of the ladder is two points."""

    experience: Annotated[int, Field(ge=1, le=999)]


class WeaponRow(Row):
    damage: WeaponText | None = None
    attribute: Attribute = "agility"
    skill: SkillId = "guns"
    specialty: SpecialtyId = ""
    melee: bool = False
    range: Metres = 0  # with none, it reaches any distance
    explosive: bool = False
    blast: Amount = 0  # the radius in metres
    single_use: bool = False


class ArmorRow(Row):
    armor: Amount


class NpcRow(Row):
    attributes: dict[Attribute, Step] = {}
    skills: dict[SkillId, Step] = {}
    specialties: dict[SpecialtyId, Step] = {}
    traits: dict[Annotated[str, RowOf("traits")], Step] = {}
    gear: tuple[Annotated[str, RowOf("weapons", "armors")], ...] = ()
    machine: bool = False


class CraftRow(Row):
    attributes: dict[Attribute, Step] = {}
    life: Annotated[int, Field(ge=1, le=999)]
    armor: Amount = 0
    weapons: tuple[Annotated[str, RowOf("weapons")], ...] = ()
    specialty: SpecialtyId = ""  # of Pilotaje
    crew: Step = Step.D6  # the skill of whoever flies it when no character does


class Rulebook(book.Rulebook):
    folder = Path(__file__).parents[1] / "data"
    fixed_tables = ("attributes", "advances")
    presets = {
        "written": {},
        "classic": {
            "high_steps": "dice",
            "attack_ties": "hit",
            "knockout": "total",
            "wound_penalty": True,
            "trained_only": True,
            "free_traits": True,
            "level_caps": True,
        },
    }

    settings: Settings
    levels: Table[LevelRow]
    attributes: Table[Row]
    skills: Table[SkillRow]
    specialties: Table[SpecialtyRow]
    traits: Table[TraitRow]
    difficulties: Table[DifficultyRow]
    covers: Table[CoverRow]
    advances: Table[AdvanceRow]
    weapons: Table[WeaponRow]
    armors: Table[ArmorRow]
    npcs: Table[NpcRow]
    craft: Table[CraftRow]

    @property
    def starting_level(self) -> LevelRow:
        """That of a campaign's new characters. If it has been removed, the first on the list."""
        chosen = self.levels.recall(self.settings.starting_level) or self.levels["recruit"]
        return next(iter(self.levels), chosen) if chosen.removed else chosen

    def ware(self, id_or_name: str) -> WeaponRow | ArmorRow | None:
        return self.weapons.recall(id_or_name) or self.armors.recall(id_or_name)

    def suggested(self, skill: str) -> list[SpecialtyRow]:
        return [row for row in self.specialties if row.skill == skill]

    def specialty(self, skill: str, name: str) -> SpecialtyRow | None:
        """The suggested specialty of a skill that an id or a typed name stands for."""
        found = self.specialties.recall(name)
        if found is None or found.skill == skill:
            return found
        rows = self.suggested(skill)  # two skills may each have one of that name
        return next((row for row in rows if fold(name) in map(fold, row.spellings)), None)

    def specialty_key(self, skill: str, name: str) -> str:
        """Equal for every spelling of one specialty."""
        row = self.specialty(skill, name)
        return row.id if row else fold(name)

    def specialty_name(self, skill: str, name: str) -> Term | str:
        row = self.specialty(skill, name)
        return row.term if row else name
