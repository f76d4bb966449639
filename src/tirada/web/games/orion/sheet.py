"""A person's sheet, laid out so that each number is one tap from its roll."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tirada.games.orion.advancement import experience
from tirada.games.orion.advice.reminders import starting_money
from tirada.games.orion.combat.attack_commands import is_loaded
from tirada.games.orion.gear import belongings
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Character, Person
from tirada.games.orion.rolls import hero_points
from tirada.games.orion.rules import healing
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Armor, Rulebook, Weapon
from tirada.games.orion.sheets import creation, derived
from tirada.games.orion.sheets.derived import Arm
from tirada.games.orion.sheets.sheet import Item, Sheet
from tirada.table.exports.story import signed
from tirada.table.views.reader import CampaignReader
from tirada.text import Voice
from tirada.web.games.orion import company, words


@dataclass(frozen=True)
class Line:
    """A name, a number, and the form that a tap opens."""

    label: str
    value: str
    kind: str
    fields: Mapping[str, str]
    detail: str = ""


@dataclass(frozen=True)
class Belonging:
    key: str
    label: str
    detail: str
    wearable: bool
    weapon: bool
    equipped: bool
    innate: bool


@dataclass(frozen=True)
class SheetView:
    attributes: list[Line]
    arms: list[Line]
    fight_scene: str | None
    character: Character | None = None  # None for a group of mooks, who have nothing more
    calling: str = ""
    skills: list[Line] = field(default_factory=list)
    powers: list[Line] = field(default_factory=list)
    gear: list[Belonging] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doctor: bool = False
    can_stop_bleeding: bool = False
    can_hurry: bool = False
    power_due: bool = False
    can_improve: bool = False


def sheet_view(reader: CampaignReader, person: Person) -> SheetView:
    t, book = reader.voice, company.book_of(reader)
    fight = reader.fights.of(person.id)
    scene = fight.scene if fight else None
    arms = [_arm(t, person, arm, fighting=bool(fight)) for arm in profiles.arms(book, person)]
    if not isinstance(person, Character):
        [other] = profiles.bonuses(book, person, None)
        roll = Line(t.say(other.source), signed(other.value), "roll_check", {})
        return SheetView([], arms, scene, skills=[roll])
    sheet = person.sheet
    calling = [book.races.name_of(sheet.race), book.professions.name_of(sheet.profession)]
    power_due = len(sheet.powers) < sheet.psychic
    return SheetView(
        attributes=_attributes(t, book, sheet),
        arms=arms,
        fight_scene=scene,
        character=person,
        calling=" · ".join(t.say(part) for part in calling if part),
        skills=_skills(t, book, sheet),
        powers=_powers(t, book, sheet),
        gear=[_belonging(t, book, item) for item in sheet.gear],
        notes=[*armor_notes(t, book, sheet), *_money_notes(reader, person)],
        doctor=derived.may_attempt(book, sheet, healing.MEDICINE),
        can_stop_bleeding=book.settings.stop_bleeding and bool(reader.choices("dying")),
        can_hurry=bool(fight) and hero_points.can_spend(book, person) and not person.hurried,
        power_due=power_due,
        can_improve=power_due or sheet.experience >= experience.level_cost(1),
    )


def _attributes(t: Voice, book: Rulebook, sheet: Sheet) -> list[Line]:
    return [
        Line(
            t.say(book.attributes.name_of(attribute)),
            str(derived.total(derived.attribute_bonuses(book, sheet, attribute))),
            "roll_check",
            {"attribute": attribute},
        )
        for attribute in ATTRIBUTES
        if attribute != "psychic" or sheet.psychic
    ]


def _skills(t: Voice, book: Rulebook, sheet: Sheet) -> list[Line]:
    lines = []
    for skill in sheet.skills:
        bonuses = derived.skill_bonuses(book, sheet, skill)
        detail = t("web.orion.level", level=skill.level, attribute=bonuses[0].source)
        total = signed(derived.total(bonuses))
        lines.append(
            Line(t.say(skill.label(book)), total, "roll_check", {"skill": skill.key}, detail)
        )
    return lines


def _arm(t: Voice, person: Person, arm: Arm, *, fighting: bool) -> Line:
    """Out of a fight nobody can be attacked, so a weapon rolls its skill."""
    label, bonus, weapon = t.say(arm.label), signed(arm.bonus), {"weapon": arm.key}
    if not is_loaded(person, arm):
        fields = weapon | ({"extra_action": "true"} if person.actions_taken else {})
        return Line(label, t("orion.commands.reload"), "reload", fields, t("orion.terms.unloaded"))
    detail = words.arm_figures(t, arm)
    if fighting or arm.row is None:
        return Line(label, bonus, "attack", weapon, detail)
    roll = {"skill": derived.PSYCHIC_SKILL, "motive": label}
    if isinstance(arm.row, Weapon):
        roll |= {"skill": arm.row.skill, "attribute": arm.row.attribute}
    return Line(label, bonus, "roll_check", roll, detail)


def _powers(t: Voice, book: Rulebook, sheet: Sheet) -> list[Line]:
    """Those that attack are among the weapons; one that the rulebook lacks is a plain roll."""
    bonus = derived.total(derived.skill_bonuses(book, sheet, derived.PSYCHIC_SKILL, "psychic"))
    lines = []
    for power in sheet.powers:
        row, value = book.powers.recall(power), signed(bonus)
        if row is None:
            roll = {"skill": derived.PSYCHIC_SKILL, "motive": power}
            lines.append(Line(power, value, "roll_check", roll))
        elif row.effect != "attack":
            name, detail = t.say(row.term), words.about(t, row)
            lines.append(Line(name, value, "use_power", {"power": row.id}, detail))
    return lines


def _belonging(t: Voice, book: Rulebook, item: Item) -> Belonging:
    row = item.ware(book)
    return Belonging(
        key=item.key,
        label=t.say(belongings.counted(book, item)),
        detail="" if isinstance(row, Weapon) else words.ware_figures(t, book, row),
        wearable=isinstance(row, Weapon | Armor),
        weapon=isinstance(row, Weapon),
        equipped=item.equipped,
        innate=belongings.is_innate(book, item),
    )


def armor_notes(t: Voice, book: Rulebook, sheet: Sheet) -> list[str]:
    """What armour that is too heavy takes from its wearer."""
    return [
        t(
            "web.orion.heavy_armor",
            armor=item.label(book),
            needs=row.defense,
            quick=sheet.quick,
            left=derived.quick(book, sheet),
        )
        for item, row in derived.heavy_armor(book, sheet)
    ]


def _money_notes(reader: CampaignReader, character: Character) -> list[str]:
    """Until a sheet is accepted, the Director can compare its worth with the table's roll."""
    player = reader.actors.get(character.id).player
    unaccepted = character.stage in ("draft", "submitted")
    if not (unaccepted and player and reader.actors.plays(character.id)):
        return []
    book, sheet = company.book_of(reader), character.sheet
    worth, rolled = creation.worth(book, sheet), starting_money(reader.advice.world(), player)
    if character.starting_money_due:
        return [reader.voice("web.orion.money_later", rolled=rolled)]
    key = "web.orion.money_rolled" if worth == rolled else "web.orion.money_differs"
    return [reader.voice(key, rolled=rolled, worth=worth)]
