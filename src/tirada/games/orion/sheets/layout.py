"""An Orión sheet as titled sections, for the writers and for pages."""

from typing import Any

from tirada.engine.rulebook.book import Table
from tirada.engine.sheets import figures
from tirada.engine.sheets.layout import Item, Layout, Section, Track
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Armor, Rulebook, Weapon
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets import sheet as sheets
from tirada.games.orion.sheets.sheet import Sheet, Skill
from tirada.text import Value, msg

ACCENT = "#155e75"
LABELS: dict[str, Value] = {
    "race": msg("sheets.orion.race"),
    "profession": msg("sheets.orion.profession"),
    "post": msg("sheets.orion.post"),
    "life": msg("sheets.orion.life"),
    "defense": msg("sheets.orion.defense"),
    "move": msg("sheets.layout.move"),
    "credits": msg("sheets.orion.credits"),
    "damage": msg("sheets.orion.damage"),
    "hero_points": msg("sheets.orion.hero_points"),
    "experience": msg("sheets.layout.experience"),
    "experience_spent": msg("sheets.layout.experience_spent"),
}


def layout(book: Rulebook, sheet: Sheet) -> Layout:
    attributes = [
        Item(book.attributes.name_of(attribute), sheet.score(attribute))
        for attribute in ATTRIBUTES
        if attribute != "psychic" or sheet.psychic
    ]
    skills = [_skill(book, sheet, skill) for skill in sheet.skills]
    gear = [_gear(book, item) for item in sheet.gear]
    gear += figures.totals_as_items({"credits": sheet.credits or None}, LABELS)
    sections = [
        Section("attributes", msg("sheets.layout.attributes"), attributes),
        Section("derived", msg("sheets.layout.derived"), _derived(book, sheet), derived=True),
        Section("skills", msg("sheets.layout.skills"), skills),
        Section("powers", msg("sheets.orion.powers"), [_power(book, p) for p in sheet.powers]),
        Section("gear", msg("sheets.layout.gear"), gear),
        Section("state", msg("sheets.layout.state"), _state(sheet)),
        Section("goals", msg("sheets.orion.goals"), [Item(goal) for goal in sheet.goals]),
    ]
    points = book.settings.hero_points if sheet.hero_points is None else sheet.hero_points
    tracks = [
        Track(LABELS["damage"], derived.life(sheet), sheet.damage),
        Track(LABELS["hero_points"], max(book.settings.hero_points, points), points),
    ]
    filled = [section for section in sections if section.items]
    return Layout(sheet.name, _identity(book, sheet), filled, sheet.notes, ACCENT, tracks)


def _identity(book: Rulebook, sheet: Sheet) -> list[Item]:
    def named(field: str, table: Table[Any], typed: str) -> Item:
        row = table.recall(typed)
        return Item(LABELS[field], row.term) if row else Item(LABELS[field], words=typed)

    items = [
        named("race", book.races, sheet.race),
        named("profession", book.professions, sheet.profession),
        Item(LABELS["post"], words=sheet.post),
    ]
    return [item for item in items if item.value or item.words]


def _derived(book: Rulebook, sheet: Sheet) -> list[Item]:
    return [
        Item(LABELS["life"], derived.life(sheet)),
        Item(LABELS["defense"], derived.defense(book, sheet)),
        Item(LABELS["move"], msg("sheets.layout.metres", metres=derived.move(book, sheet))),
    ]


def _skill(book: Rulebook, sheet: Sheet, skill: Skill) -> Item:
    bonuses = derived.skill_bonuses(book, sheet, skill)
    gloss = msg("sheets.orion.rolls", attribute=bonuses[0].source, bonus=derived.total(bonuses))
    subject = [book.subjects.name_of(skill.subject)] if skill.subject else []
    return Item(book.skills.name_of(skill.skill), skill.level, subject, gloss=gloss)


def _power(book: Rulebook, power: str) -> Item:
    row = book.powers.recall(power)
    return Item(book.powers.name_of(power), gloss=row.gloss if row else None)


def _gear(book: Rulebook, item: sheets.Item) -> Item:
    row = book.ware(item.row)
    remarks = figures.gear_remarks(item.count, equipped=item.equipped)
    if row and item.name and book.match_ware(item.name) is not row:
        remarks.insert(0, row.term)
    gloss = None
    if isinstance(row, Weapon):
        gloss = msg("sheets.orion.weapon", damage=row.damage)
    elif isinstance(row, Armor):
        gloss = msg("sheets.orion.armour", defense=row.defense)
    return Item(item.name or (row.term if row else item.row), remarks=remarks, gloss=gloss)


def _state(sheet: Sheet) -> list[Item]:
    """Only what differs from a new character's."""
    names = ("damage", "hero_points", "experience", "experience_spent")
    changed = sheet.model_dump(include=set(names), exclude_defaults=True)
    return figures.totals_as_items({name: changed.get(name) for name in names}, LABELS)
