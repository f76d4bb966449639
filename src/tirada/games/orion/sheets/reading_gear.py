"""Reading a sheet's gear, and telling the player when the numbers beside it don't count."""

import re
from dataclasses import replace

from tirada.engine.sheets import figures
from tirada.engine.sheets.found import Account, Found
from tirada.games.orion.rules.rulebook import Armor, Rulebook, Ware, Weapon
from tirada.games.orion.sheets.sheet import MOST_OF_AN_ITEM, Item, read_item
from tirada.text import Value
from tirada.text.names import fold

_STATISTICS = frozenset(
    ("dano", "damage", "defensa", "defense", "defence", "def", "alcance", "range", "rapido", "m")
) | {"a", "al", "de", "la", "to"}
_DEFENCE = re.compile(r"\bdef(?:ensa|en[sc]e)? (\d{1,3})\b|\b(\d{1,3}) (?:\w{1,2} ){0,2}def")
_ARMOUR = re.compile(r"\b(?:armadura|armou?r|blindad[oa]|blindaje|peto|kevlar|antibalas)")
_SCREEN = re.compile(r"\b(?:pantalla|screen|campo de fuerza|force field|deflector)")


def read_gear(book: Rulebook, thing: Found, account: Account) -> Item:
    said, whole = figures.description(thing), figures.described(thing)
    row = book.ware(str(thing.id)) or book.match_ware(thing.name)
    if row:
        _check_bonus(row, thing, account)
    else:
        row = _stand_in(book, thing, account)
    if row is None or book.match_ware(whole) is row:
        item = read_item(book, whole)
    else:
        name = "" if row.is_own_name(thing.name) else thing.name
        item = Item(row=row.address, name=name)
        if book.match_ware(said) is not row and not _only_repeats(row, said):
            account.keep(thing, whole)
    item.count = min(max(figures.quantity(thing) or 1, 1), MOST_OF_AN_ITEM)
    item.equipped = not figures.is_stowed(thing)
    counts_as: Value | None = row.term if row and item.name else None
    account.read(replace(thing, misspelt=False), item.label(book), counts_as)
    return item


def _stand_in(book: Rulebook, thing: Found, account: Account) -> Armor | None:
    """An armour of the player's own counts as the table's that gives the same Defensa."""
    if not thing.ratings and thing.under != "armour" and not _ARMOUR.match(fold(thing.name)):
        return None
    typed = fold(figures.described(thing))
    is_screen, bonus = bool(_SCREEN.search(typed)), _bonus(thing)
    protects = (
        is_screen or thing.under == "armour" or _ARMOUR.search(typed) or _DEFENCE.search(typed)
    )
    armours = (row for row in book.wares if isinstance(row, Armor) and row.screen == is_screen)
    row = next((row for row in armours if protects and row.defense == bonus), None)
    if row:
        account.warn(
            thing, "sheets.orion.counts_as", name=thing.name, row=row.term, bonus=bonus or 0
        )
    elif protects or bonus:
        account.warn(thing, "sheets.orion.adds_nothing", name=thing.name)
    return row


def _check_bonus(row: Ware, thing: Found, account: Account) -> None:
    bonus = _bonus(thing)
    if bonus is None:
        return
    given = row.defense if isinstance(row, Armor) else row.damage if isinstance(row, Weapon) else 0
    stated = {rating.size for rating in thing.ratings}
    # What an ordinary tool adds to a roll is the Director's call.
    if given not in stated and (given or _DEFENCE.search(fold(thing.remark))):
        account.misstated(thing, thing.name, f"{bonus:+}", f"{given:+}")


def _bonus(thing: Found) -> int | None:
    """The 2 of "+2", "Defensa 2" and "Armadura: traje (2)"."""
    if stated := _DEFENCE.search(fold(thing.remark)):
        return int(stated[1] or stated[2])
    is_bare = thing.under == "armour" and not any(map(str.isalpha, thing.remark))
    signs = ("+", "") if is_bare else ("+",)
    return next((r.size for r in thing.ratings if not r.dice and r.after in signs), None)


def _only_repeats(row: Ware, said: str) -> bool:
    """Whether what is said of a ware is just its numbers from the table: "(daño +3)"."""
    numbers = {str(value) for value in row.model_dump().values() if type(value) is int}
    return set(fold(said).split()) <= numbers | _STATISTICS
