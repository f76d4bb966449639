"""What follows from a sheet: Salud, Defensa, Movimiento, and the labelled bonuses of each roll."""

from collections.abc import Iterable
from dataclasses import dataclass

from tirada.engine.rulebook.book import Row
from tirada.engine.state.facts import Modifier
from tirada.games.orion.rules.rulebook import Armor, Attribute, Gear, Power, Rulebook, Weapon
from tirada.games.orion.sheets.sheet import Item, Sheet, Skill, read_skill
from tirada.text import Value, msg
from tirada.text.names import fold

LIFE_PER_STRONG = 3
DEFENSE_PER_QUICK = 3
METRES_PER_QUICK = 10
UNARMED = "unarmed"
PSYCHIC_SKILL = "psychic_powers"


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def worn(book: Rulebook, sheet: Sheet) -> list[tuple[Item, Armor]]:
    """The armour and the energy screen that count: the best equipped one of each."""
    equipped = [(item, item.ware(book)) for item in sheet.gear if item.equipped]
    pieces = [(item, row) for item, row in equipped if isinstance(row, Armor)]
    layers = [[piece for piece in pieces if piece[1].screen == screen] for screen in (False, True)]
    return [max(layer, key=lambda piece: piece[1].defense) for layer in layers if layer]


def is_too_heavy(sheet: Sheet, armor: Armor) -> bool:
    return armor.quick_penalty > 0 and sheet.strong < armor.defense


def heavy_armor(book: Rulebook, sheet: Sheet) -> list[tuple[Item, Armor]]:
    """What is worn that is too heavy for its wearer."""
    return [(item, row) for item, row in worn(book, sheet) if is_too_heavy(sheet, row)]


def armor_penalty(book: Rulebook, sheet: Sheet) -> int:
    """The Rápido lost to it."""
    lost = sum(row.quick_penalty for _, row in heavy_armor(book, sheet))
    return min(lost, max(sheet.quick, 0))


def quick(book: Rulebook, sheet: Sheet) -> int:
    return sheet.quick - armor_penalty(book, sheet)


def life(sheet: Sheet) -> int:
    """Salud when unhurt."""
    return LIFE_PER_STRONG * sheet.strong


def life_left(sheet: Sheet) -> int:
    return max(life(sheet) - sheet.damage, 0)


def defense(book: Rulebook, sheet: Sheet) -> int:
    armor = sum(row.defense for _, row in worn(book, sheet))
    return DEFENSE_PER_QUICK * quick(book, sheet) + armor


def move(book: Rulebook, sheet: Sheet) -> int:
    return METRES_PER_QUICK * quick(book, sheet)


def attribute_bonuses(book: Rulebook, sheet: Sheet, attribute: Attribute) -> list[Modifier]:
    bonuses = [Modifier(value=sheet.score(attribute), source=book.attributes.name_of(attribute))]
    if attribute == "quick" and (penalty := armor_penalty(book, sheet)):
        bonuses.append(Modifier(value=-penalty, source=msg("orion.terms.heavy_armor")))
    return bonuses


def skill_bonuses(
    book: Rulebook, sheet: Sheet, skill: Skill | str, attribute: Attribute | None = None
) -> list[Modifier]:
    """Attribute and skill. Unless told otherwise, a skill that is in no table goes by Listo."""
    wanted = read_skill(book, skill) if isinstance(skill, str) else skill
    row = book.skills.recall(wanted.skill)
    bonuses = attribute_bonuses(book, sheet, attribute or (row.attribute if row else "smart"))
    if level := sheet.level(book, wanted):
        bonuses.append(Modifier(value=level, source=wanted.label(book)))
    return bonuses


def may_attempt(book: Rulebook, sheet: Sheet, skill: Skill | str) -> bool:
    """False for a trained-only skill that the sheet lacks."""
    wanted = read_skill(book, skill) if isinstance(skill, str) else skill
    row = book.skills.recall(wanted.skill)
    return not (row and row.trained_only) or sheet.level(book, wanted) > 0


def has_medkit(book: Rulebook, sheet: Sheet) -> bool:
    rows = (item.ware(book) for item in sheet.gear)
    return any(isinstance(row, Gear) and row.medkit for row in rows)


def powers(book: Rulebook, sheet: Sheet) -> list[Power]:
    return [row for power in sheet.powers if (row := book.powers.recall(power))]


@dataclass(frozen=True)
class Arm:
    """One way to attack: a weapon, a thrown weapon, a power or bare hands."""

    key: str  # how a command names it
    label: Value
    bonuses: list[Modifier]
    damage: int = 0
    range: int | None = None  # in metres; None in melee
    reloads: bool = False
    blast: int = 0
    row: Row | None = None

    @property
    def bonus(self) -> int:
        return total(self.bonuses)


def arms(book: Rulebook, sheet: Sheet) -> list[Arm]:
    """Equipped weapons in the sheet's order, then throws, powers and bare hands. Never empty."""
    equipped = [(item, item.ware(book)) for item in sheet.gear if item.equipped]
    weapons = [(item, row) for item, row in equipped if isinstance(row, Weapon)]
    found = [_wield(book, sheet, item.key, item.label(book), row) for item, row in weapons]
    for item, row in weapons:
        label = msg("orion.terms.thrown", weapon=item.label(book))
        found += [
            _wield(book, sheet, f"{item.key}>{other.id}", label, other)
            for other in book.weapons
            if other is not row and fold(item.name or row.name.es) in map(fold, other.also_for)
        ]
    mind = skill_bonuses(book, sheet, PSYCHIC_SKILL, "psychic")
    found += [
        Arm(power.address, power.term, mind, power.amount, power.range, row=power)
        for power in powers(book, sheet)
        if power.effect == "attack"
    ]
    hands = book.weapons[UNARMED]
    if all(arm.key != hands.address for arm in found):
        found.append(_wield(book, sheet, hands.address, hands.term, hands))
    return found


def _wield(book: Rulebook, sheet: Sheet, key: str, label: Value, row: Weapon) -> Arm:
    reach = max(row.range, row.range_up_to or 0) + row.range_per_strong * sheet.strong
    bonuses = skill_bonuses(book, sheet, row.skill, row.attribute)
    metres = reach if row.is_ranged else None
    return Arm(key, label, bonuses, row.damage, metres, row.reloads, row.blast, row)
