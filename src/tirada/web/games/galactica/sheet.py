"""A sheet as it is shown at the table: lines of dice, each with what can be done with it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tirada.engine.advice.offers import Offer
from tirada.games.galactica.advice import offers
from tirada.games.galactica.combat.attack_commands import attempt_with, weapons_of
from tirada.games.galactica.gear.commands import describe, items_of
from tirada.games.galactica.gear.equipment import Weapon
from tirada.games.galactica.play.characters import Character, Craft, unit_of
from tirada.games.galactica.rolls.attempts import Attempt
from tirada.games.galactica.rules import abilities
from tirada.games.galactica.rules.abilities import Training
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import ATTRIBUTES
from tirada.games.galactica.rules.traits import trait_key, uses_an_episode
from tirada.games.galactica.sheets.sheet import Item, Trait, kind_of_trait
from tirada.table.views.reader import CampaignReader
from tirada.text import Value, msg

# What changes from turn to turn.
_FLEETING: Any = {"sheet": {"stun", "wounds", "shock", "plot_points"}} | dict.fromkeys(
    ("actions", "walked", "position", "cover", "prone", "every_roll", "next_roll"), True
)


class Tap(NamedTuple):
    """The command whose form a line opens."""

    kind: str
    fields: dict[str, object]


class Line(NamedTuple):
    label: Value
    value: Value = ""
    note: Value = ""
    roll: Tap | None = None
    actions: Sequence[Offer] = ()
    minor: bool = False  # a specialty, under its skill


def _dice(pool: Iterable[PoolDie]) -> str:
    return " + ".join(str(die.step) for die in pool)


def _roll(kind: str, **fields: object) -> Tap:
    return Tap(kind, fields)


class SheetView:
    def __init__(self, reader: CampaignReader, world: offers.Known, actor: Character) -> None:
        self._reader, self._world = reader, world
        self._fight = self._world.fight_of(actor.id)
        self._book, self._actor = self._world.book, self._world.add(actor)
        self._unit = unit_of(self._world, actor.id)
        self.is_craft = isinstance(actor, Craft)
        self.is_down = actor.is_down(self._book)  # a wreck's pilot is out, but not down
        self.fight_scene = self._fight.scene if self._fight else None

    def whose(self, offer: Offer | Tap) -> dict[str, object]:
        """The field that names this character, which the offers of its sheet leave out."""
        fields = self._reader.game.command_type(offer.kind).__pydantic_fields__
        return {"actor" if "actor" in fields else "subject": self._actor.id}

    @property
    def attributes(self) -> list[Line]:
        sheet, life = self._actor.sheet, self._actor.life
        return [
            Line(
                self._book.attributes[name].term,
                str(abilities.attribute_die(self._book, sheet, name, life_points=life).step),
                roll=_roll("roll_check", attribute=name),
            )
            for name in ATTRIBUTES
        ]

    @property
    def derived(self) -> list[Line]:
        """Iniciativa is rolled by the fight, and so isn't tapped."""
        if self.is_craft:
            return []
        book, actor = self._book, self._actor
        initiative = abilities.initiative_pool(book, actor.sheet)
        endurance = Attempt(actor, "vitality", second="willpower").pool(book)
        endure = _roll("roll_check", attribute="vitality", second_attribute="willpower")
        return [
            Line(msg("galactica.terms.initiative"), _dice(initiative)),
            Line(msg("galactica.terms.endurance"), _dice(endurance), roll=endure),
        ]

    @property
    def weapons(self) -> list[Line]:
        in_a_wreck = self._unit.body.is_down(self._book) and not self.is_down
        return [] if in_a_wreck else [*map(self._weapon, weapons_of(self._world, self._unit))]

    def _weapon(self, weapon: Weapon) -> Line:
        """Outside a fight, a shot is a check like any other."""
        attempt = attempt_with(self._world, self._unit, weapon)
        dice = _dice(attempt.pool(self._book))
        roll = _roll("attack", weapon=weapon.key)
        if not self._fight:
            skill = attempt.used and self._as_listed(attempt.used)
            roll = _roll(
                "roll_check",
                actor=attempt.actor.id,
                attribute=attempt.attribute,
                skill=skill,
                motive=self._reader.voice.say(weapon.label),
            )
        return Line(weapon.label, dice, weapon.damage.label if weapon.damage else "", roll)

    def _as_listed(self, used: Training) -> str:
        """A specialty that the sheet lacks is rolled as its skill."""
        skill = self._unit.mind.sheet.skill(used.skill)
        names = (each.name for each in skill.specialties) if skill else ()
        listed = {self._book.specialty_key(used.skill, name) for name in names}
        return used.key if used.specialty in listed else used.skill

    @property
    def trained(self) -> str:
        """All that the lines of its skills are made from."""
        return self._actor.sheet.model_dump_json(include={"skills"})

    @property
    def skills(self) -> list[Line]:
        every = abilities.trainings(self._book, self._actor.sheet)
        return [self._skill(each) for each in every if self._actor.sheet.skill(each.skill)]

    @property
    def untrained(self) -> list[Line]:
        every = abilities.trainings(self._book, self._actor.sheet)
        lines = [self._skill(each) for each in every if not self._actor.sheet.skill(each.skill)]
        return sorted(lines, key=lambda line: self._reader.voice.sort_key(line.label))

    def _skill(self, used: Training) -> Line:
        roll = _roll("roll_check", skill=used.key)
        return Line(used.label, str(used.die or ""), roll=roll, minor=bool(used.specialty))

    @property
    def owned(self) -> tuple[str, bool]:
        """All that the lines of its traits and gear are made from."""
        return self._actor.model_dump_json(exclude=_FLEETING), self._actor.sheet.plot_points > 0

    def traits(self, kind: str) -> list[Line]:
        held = self._actor.sheet.traits
        return [self._trait(trait) for trait in held if kind_of_trait(self._book, trait) == kind]

    def _trait(self, trait: Trait) -> Line:
        row = self._book.traits.recall(trait.id)
        handling = row.handling if row else "director"
        if handling == "director" and trait_key(trait) in self._actor.allowed_traits:
            handling = "ticked"
        note = msg(f"galactica.handling.{handling}")
        if most := uses_an_episode(trait):
            uses = msg("galactica.terms.uses_left", left=self._actor.uses_left(trait.id), most=most)
            note = msg("web.galactica.both", first=note, second=uses)
        label = abilities.trait_label(self._book, trait)
        actions = list(offers.trait_actions(self._world, self._actor, trait))
        return Line(label, str(trait.die), note, actions=actions)

    @property
    def gear(self) -> list[Line]:
        return [self._item(key, item) for key, item in items_of(self._actor.sheet).items()]

    def _item(self, key: str, item: Item) -> Line:
        actions = list(offers.item_actions(self._world, key, item))
        note = "" if item.equipped else msg("web.galactica.stowed")
        return Line(describe(self._book, item), note=note, actions=actions)

    @property
    def gear_actions(self) -> list[Offer]:
        return list(offers.gear_actions(self._world, self._actor))

    @property
    def projects(self) -> list[Line]:
        return [
            Line(
                each.goal,
                f"{each.progress}/{each.threshold}",
                roll=_roll("continue_complex_action", complex_action=each.id),
            )
            for each in self._actor.projects
        ]

    @property
    def actions(self) -> list[Offer]:
        return list(offers.actions(self._world, self._actor))
