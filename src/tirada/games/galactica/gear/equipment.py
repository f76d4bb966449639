"""What a sheet's gear is good for: its weapons and its armour."""

from dataclasses import dataclass

from tirada.errors import unknown_name
from tirada.games.galactica.rules.abilities import FIGHTING_SKILLS, Training, pool_for, training
from tirada.games.galactica.rules.ladder import DamageKind, WeaponDice
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import Attribute, Rulebook, WeaponRow
from tirada.games.galactica.sheets.sheet import Item, Sheet
from tirada.text import Value, msg
from tirada.text.names import fold
from tirada.text.voice import translations

UNARMED = "unarmed"


@dataclass(frozen=True)
class Weapon:
    key: str  # what a command calls it: its item's name, or "unarmed"
    label: Value
    damage: WeaponDice | None
    attribute: Attribute = "agility"
    skill: str = "guns"
    specialty: str = ""
    melee: bool = False
    explosive: bool = False
    single_use: bool = False
    range: int | None = None
    blast: int = 0


def item_label(book: Rulebook, item: Item) -> Value:
    row = book.ware(item.name)
    return row.term if row else item.name


def _likeness(book: Rulebook, name: str) -> WeaponRow | None:
    """The catalogue's weapon that a name mentions: "la pistola de mi padre" is a Pistola."""
    words = f" {fold(name)} "
    found = [
        (len(s), row) for row in book.weapons for s in row.spellings if f" {fold(s)} " in words
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def as_weapon(book: Rulebook, item: Item) -> Weapon | None:
    """A die written on the sheet outranks the catalogue's."""
    row = book.weapons.recall(item.name) or (_likeness(book, item.name) if item.damage else None)
    written = item.damage or (row.damage if row else None)
    label, dice = item_label(book, item), WeaponDice.parse(written) if written else None
    if row:
        use = {"attribute", "skill", "specialty", "melee", "explosive", "single_use", "blast"}
        return Weapon(
            item.name, label, dice, range=row.range or None, **row.model_dump(include=use)
        )
    if dice is None:
        return None
    # An "Espada" goes with the specialty Espadas. Anything else is taken for a firearm.
    kind = book.specialties.match(f"{item.name}s")
    if kind and kind.skill in FIGHTING_SKILLS:
        return Weapon(item.name, label, dice, "strength", kind.skill, kind.id, melee=True)
    return Weapon(item.name, label, dice)


def bare_hands(sheet: Sheet) -> Weapon:
    """Unarmed has no die, unless it is Luchador's."""
    brawler = sheet.trait("brawler")
    dice = WeaponDice(1, brawler.die, DamageKind.BASIC) if brawler else None
    label = msg("galactica.terms.unarmed")
    return Weapon(UNARMED, label, dice, "strength", "unarmed", "brawling", melee=True)


def weapons(book: Rulebook, sheet: Sheet) -> list[Weapon]:
    """Those that are equipped, in the sheet's order, and last of all bare hands."""
    held = (as_weapon(book, item) for item in sheet.gear if item.equipped)
    return [*filter(None, held), bare_hands(sheet)]


def best_first(book: Rulebook, sheet: Sheet) -> list[Weapon]:
    """The same, by the skill die that goes with each. Bare hands are still the last."""

    def handicap(weapon: Weapon) -> tuple[bool, int]:
        die = weapon_training(book, sheet, weapon).die
        return weapon.single_use, -die.size if die else 0

    *held, hands = weapons(book, sheet)
    return [*sorted(held, key=handicap), hands]


def find_weapon(book: Rulebook, among: list[Weapon], name: str) -> Weapon:
    """By its key, or its name in either language."""
    if keyed := next((weapon for weapon in among if weapon.key == name), None):
        return keyed
    spelt = {text: weapon for weapon in reversed(among) for text in translations(weapon.label)}
    row = book.weapons.match(name)
    found = [weapon for text, weapon in spelt.items() if fold(text) == fold(name)]
    found += [weapon for weapon in among if row and weapon.label == row.term]
    if not found:
        raise unknown_name(name, msg("galactica.terms.weapons_at_hand"), spelt)
    return found[0]


def weapon_training(book: Rulebook, sheet: Sheet, weapon: Weapon) -> Training:
    return training(book, sheet, weapon.skill, weapon.specialty)


def attack_pool(book: Rulebook, sheet: Sheet, weapon: Weapon, action: int = 1) -> list[PoolDie]:
    return pool_for(book, sheet, weapon.attribute, weapon_training(book, sheet, weapon), action)


def armor_value(book: Rulebook, item: Item) -> int:
    row = book.armors.recall(item.name)
    return item.armor if item.armor is not None else row.armor if row else 0


def armor(book: Rulebook, sheet: Sheet) -> int:
    """Of several that are worn, the best counts."""
    return max((armor_value(book, item) for item in sheet.gear if item.equipped), default=0)
