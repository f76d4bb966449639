"""A Galáctica sheet as titled sections, for the writers and for pages."""

from tirada.engine.rulebook.book import Row
from tirada.engine.sheets import figures
from tirada.engine.sheets.layout import Item, Layout, Section, Track
from tirada.games.galactica.rules.ladder import WeaponDice
from tirada.games.galactica.rules.rulebook import Attribute, Rulebook, TraitKind
from tirada.games.galactica.sheets import sheet as sheets
from tirada.games.galactica.sheets.creation import HIGHEST_GENERAL
from tirada.games.galactica.sheets.sheet import Sheet, Skill, kind_of_trait
from tirada.text import Value, msg

ACCENT = "#9a3412"
POOLS: dict[str, tuple[Attribute, Attribute]] = {
    "initiative": ("agility", "alertness"),
    "endurance": ("vitality", "willpower"),
    "resistance": ("vitality", "vitality"),
}
LABELS: dict[str, Value] = {
    "level": msg("sheets.galactica.level"),
    "machine": msg("sheets.galactica.machine"),
    "attribute_points": msg("sheets.galactica.attribute_points"),
    "skill_points": msg("sheets.galactica.skill_points"),
    "life": msg("sheets.galactica.life"),
    "move": msg("sheets.layout.move"),
    "initiative": msg("sheets.galactica.initiative"),
    "endurance": msg("sheets.galactica.endurance"),
    "resistance": msg("sheets.galactica.resistance"),
    "stun": msg("sheets.galactica.stun"),
    "wounds": msg("sheets.galactica.wounds"),
    "shock": msg("sheets.galactica.shock"),
    "plot_points": msg("sheets.galactica.plot_points"),
    "experience": msg("sheets.layout.experience"),
    "experience_spent": msg("sheets.layout.experience_spent"),
}


def layout(book: Rulebook, sheet: Sheet) -> Layout:
    attributes = [
        Item(row.term, str(die))
        for row in book.attributes
        for attribute, die in sheet.attributes.items()
        if attribute == row.id
    ]
    advantages = _traits(book, sheet, "advantage")
    disadvantages = _traits(book, sheet, "disadvantage")
    sections = [
        Section("attributes", msg("sheets.layout.attributes"), attributes),
        Section("derived", msg("sheets.layout.derived"), _derived(sheet), derived=True),
        Section("skills", msg("sheets.layout.skills"), [_skill(book, s) for s in sheet.skills]),
        Section("advantages", msg("sheets.galactica.advantages"), advantages),
        Section("disadvantages", msg("sheets.galactica.disadvantages"), disadvantages),
        Section("gear", msg("sheets.layout.gear"), [gear_item(book, i) for i in sheet.gear]),
        Section("state", msg("sheets.layout.state"), _state(sheet)),
    ]
    tracks = [
        Track(LABELS["wounds"], sheets.life(sheet), sheet.wounds),
        Track(LABELS["stun"], sheets.life(sheet), sheet.stun),
        Track(LABELS["plot_points"], sheets.MOST_POINTS, sheet.plot_points),
    ]
    filled = [section for section in sections if section.items]
    return Layout(sheet.name, _identity(book, sheet), filled, sheet.notes, ACCENT, tracks)


def gear_item(book: Rulebook, item: sheets.Item) -> Item:
    row = book.ware(item.name)
    remarks = figures.gear_remarks(item.quantity, equipped=item.equipped)
    numbers = _gear_numbers(item.damage, item.armor)
    usual = _gear_numbers(getattr(row, "damage", None), getattr(row, "armor", None))
    return Item(
        _name(row, item.name),
        numbers[0] if numbers else None,
        [*remarks, *numbers[1:]],
        gloss=usual[0] if usual and not numbers else None,
    )


def _gear_numbers(damage: str | None, armour: int | None) -> list[Value]:
    numbers: list[Value] = [WeaponDice.parse(damage).label] if damage else []
    return numbers if armour is None else [*numbers, msg("sheets.galactica.armour", value=armour)]


def _name(row: Row | None, typed: str) -> Value:
    return row.term if row and row.is_own_name(typed) else typed


def _identity(book: Rulebook, sheet: Sheet) -> list[Item]:
    level = book.levels.recall(sheet.level)
    items = [
        Item(LABELS["level"], level.term) if level else Item(LABELS["level"], words=sheet.level)
    ]
    if sheet.machine:
        items.append(Item(LABELS["machine"], msg("common.yes")))
    budgets = {"attribute_points": sheet.attribute_points, "skill_points": sheet.skill_points}
    return items + figures.totals_as_items(budgets, LABELS)


def _derived(sheet: Sheet) -> list[Item]:
    pools = [
        Item(LABELS[pool], " + ".join(str(sheet.die(attribute)) for attribute in attributes))
        for pool, attributes in POOLS.items()
    ]
    metres = msg("sheets.layout.metres", metres=sheets.move(sheet))
    return [Item(LABELS["life"], sheets.life(sheet)), *pools, Item(LABELS["move"], metres)]


def _skill(book: Rulebook, skill: Skill) -> Item:
    specialties = [
        Item(_name(book.specialty(skill.id, specialty.name), specialty.name), str(specialty.die))
        for specialty in skill.specialties
    ]
    too_high = skill.die is not None and skill.die > HIGHEST_GENERAL
    return Item(
        book.skills.name_of(skill.id),
        str(skill.die or "–"),
        [msg("sheets.galactica.general")] if too_high else [],
        items=specialties,
    )


def _traits(book: Rulebook, sheet: Sheet, kind: TraitKind) -> list[Item]:
    items = []
    for trait in sheet.traits:
        if kind_of_trait(book, trait) == kind:
            row = book.traits.recall(trait.id)
            gloss = row.gloss if row else None
            subject = [trait.subject] if trait.subject else []
            items.append(Item(book.traits.name_of(trait.id), str(trait.die), subject, gloss=gloss))
    return items


def _state(sheet: Sheet) -> list[Item]:
    """Only what differs from a new character's."""
    names = ("wounds", "stun", "shock", "plot_points", "experience", "experience_spent")
    changed = sheet.model_dump(include=set(names), exclude_defaults=True)
    return figures.totals_as_items({name: changed.get(name) for name in names}, LABELS)
