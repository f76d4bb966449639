"""Reading a sheet's traits and gear."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tirada.engine.sheets import figures
from tirada.engine.sheets.found import Account, Found
from tirada.engine.sheets.vocabulary import Topic
from tirada.games.galactica.rules.ladder import BY_SIZE, DamageKind, Step, WeaponDice
from tirada.games.galactica.rules.rulebook import Rulebook, TraitKind, TraitRow, WeaponRow
from tirada.games.galactica.sheets.layout import gear_item
from tirada.games.galactica.sheets.reading_skills import step_of
from tirada.games.galactica.sheets.sheet import Item, Trait
from tirada.games.galactica.sheets.words import DAMAGE_WORDS
from tirada.text import Value, msg
from tirada.text.names import fold

_SIDES: dict[str, TraitKind] = {"advantage": "advantage", "disadvantage": "disadvantage"}
_TAKEN_AS = {
    "advantage": "sheets.galactica.taken_as_advantage",
    "disadvantage": "sheets.galactica.taken_as_disadvantage",
}
_ARMOUR_WORD = r"armadura|armou?r|blindaje|proteccion|absorbe|ar|va"
_ARMOUR = re.compile(rf"\b(?:{_ARMOUR_WORD})\b\D{{0,12}}(\d{{1,3}})(?!\d)")
_STATISTIC = re.compile(rf"{_ARMOUR_WORD}|dano|damage|de|(?:\d*d?\d+)+[lwasb]?")
_MOST = 999


def read_traits(book: Rulebook, found: Sequence[Found], account: Account) -> list[Trait]:
    rows = [book.traits.get(item.id) or book.traits.match(item.name) for item in found]
    traits = []
    for index, (item, row) in enumerate(zip(found, rows, strict=True)):
        name: Value = row.term if row else item.name
        die = _die_of(item, row, name, account)
        if die is None:
            continue
        trait = Trait(id=row.id if row else item.name, die=die, subject=item.remark)
        if item.remark:
            name = msg("sheets.reading.with_subject", name=name, subject=item.remark)
        # Two Fobias that name no subject are still two.
        subject = fold(item.remark) or (index if row and row.subject else "")
        if account.read_once((Topic.TRAIT, fold(trait.id), subject), item, name, str(die)):
            trait.kind = None if row else _side_of(item, rows[:index], rows[index:], account)
            traits.append(trait)
    return traits


def _die_of(item: Found, row: TraitRow | None, name: Value, account: Account) -> Step | None:
    if item.ratings and item.ratings[0].size:
        return step_of(item, name, account)
    if row is None:
        account.give_up(item)
        return None
    if len(row.dice) > 1 or item.ratings:
        account.assume(item, name, str(row.dice[0]))
    return row.dice[0]


def _side_of(
    item: Found, before: list[TraitRow | None], after: list[TraitRow | None], account: Account
) -> TraitKind:
    """An unknown trait is what its heading says, or else what its neighbours are."""
    if item.under in _SIDES:
        return _SIDES[item.under]
    neighbour = next(filter(None, (*reversed(before), *after)), None)
    kind: TraitKind = neighbour.kind if neighbour else "advantage"
    account.warn(item, _TAKEN_AS[kind], name=item.name)
    return kind


def read_gear(book: Rulebook, found: Sequence[Found], account: Account) -> list[Item]:
    gear = [_item(book, thing, account) for thing in found]
    for thing, item in zip(found, gear, strict=True):
        shown = gear_item(book, item)
        account.read(thing, shown.name, shown.value)
    return gear


def _item(book: Rulebook, thing: Found, account: Account) -> Item:
    weapon = book.weapons.get(thing.id) or book.weapons.match(thing.name)
    armour = book.armors.get(thing.id) or book.armors.match(thing.name)
    row = weapon or armour
    if weapon and _is_counted_in_brackets(thing):
        thing = replace(thing, ratings=(replace(thing.ratings[0], after="x"),), remark="")
    item = Item(name=thing.name, equipped=not figures.is_stowed(thing))
    item.damage = _damage(thing, weapon, account)
    numbers = [r.size for r in thing.ratings if not r.dice and r.after != "x" and r.size <= _MOST]
    if stated := _ARMOUR.search(fold(f"{thing.name} {thing.remark}" if thing.ratings else "")):
        item.armor = int(stated[1])
    elif numbers and (armour or thing.under == "armour"):
        item.armor = numbers[0]
    item.quantity = min(max(figures.quantity(thing) or 1, 1), _MOST)
    if row and row.is_own_name(thing.name):
        item.name = row.id
    elif row and not (book.weapons.match(thing.name) or book.armors.match(thing.name)):
        # "Pistola de mi padre" keeps its name, and so needs the catalogue's numbers written.
        item.damage = item.damage or (weapon.damage if weapon else None)
        item.armor = armour.armor if armour and item.armor is None else item.armor
    said = fold(figures.description(thing)).split()
    if not (row or item.damage or item.armor is not None):
        item.name = figures.described(thing)
    elif any(not _STATISTIC.fullmatch(word) and word not in DAMAGE_WORDS for word in said) or (
        numbers and item.armor is None
    ):
        account.keep(thing, figures.described(thing))
    return item


def _is_counted_in_brackets(weapon: Found) -> bool:
    """As in "Granadas (3)". After a singular, the number could be its rounds or its range."""
    return fold(weapon.name).endswith("s") and bool(re.fullmatch(r"\(\d\d?\)", weapon.remark))


def _damage(thing: Found, weapon: WeaponRow | None, account: Account) -> str | None:
    die = next(iter(thing.dice), None)
    step = BY_SIZE.get(die.size) if die else None
    if die is None or step is None:
        return None
    said = [word for word in fold(thing.remark).split() if len(word) > 1 or word != "a"]
    kind = next((DAMAGE_WORDS[word] for word in (die.unit, *said) if word in DAMAGE_WORDS), None)
    if kind is None and weapon and weapon.damage:
        kind = WeaponDice.parse(weapon.damage).kind
    dice = WeaponDice(die.dice, step, kind or DamageKind.WOUNDS)
    if kind is None:
        account.assume(thing, thing.name, dice.label)
    return str(dice)
