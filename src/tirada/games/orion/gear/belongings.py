"""Items on a sheet: finding, adding and taking them, and what the shop asks."""

from tirada.errors import BadInput, unknown_name
from tirada.games.orion.rules.rulebook import Rulebook, Ware, Weapon
from tirada.games.orion.sheets.sheet import MOST_OF_AN_ITEM, Item, Sheet
from tirada.text import Value, Voice, msg
from tirada.text.names import fold

MOST_ITEMS = 200


def find_ware(book: Rulebook, typed: str) -> Ware:
    row = book.match_ware(typed)
    if row is None or row.removed:
        names = [name for ware in book.wares for name in ware.spellings]
        raise unknown_name(typed, msg("orion.tables.shop"), names)
    return row


def price_label(row: Ware) -> Value:
    if row.price_up_to is not None and row.price_up_to > row.price:
        return f"{row.price}–{row.price_up_to}"
    if row.price_open:
        return f"{row.price}+" if row.price else msg("orion.terms.price_varies")
    return row.price or msg("orion.terms.free")


def is_fair_price(row: Ware, price: int) -> bool:
    return row.price <= price and (row.price_open or price <= max(row.price_up_to or 0, row.price))


def resale_price(book: Rulebook, item: Item) -> int:
    """House rule: the shop buys what it sells, at a part of its lowest price."""
    row = item.ware(book)
    return row.price * book.settings.resale_percent // 100 if row and row.sold else 0


def is_innate(book: Rulebook, item: Item) -> bool:
    row = item.ware(book)
    return isinstance(row, Weapon) and row.innate


def spoils(book: Rulebook, sheet: Sheet) -> list[Item]:
    """What can be taken from a body."""
    return [item for item in sheet.gear if not is_innate(book, item)]


def find_item(book: Rulebook, sheet: Sheet, typed: str) -> Item:
    """By its key, or else by any name of its row."""
    row = book.match_ware(typed)
    by_key = [item for item in sheet.gear if item.key == typed]
    by_name = [item for item in sheet.gear if fold(item.key) == fold(typed)]
    by_row = [item for item in sheet.gear if row and item.row == row.address]
    if found := by_key + by_name + by_row:
        return found[0]
    if not sheet.gear:
        raise BadInput("orion.errors.carries_nothing")
    names = [Voice("es").say(item.label(book)) for item in sheet.gear]
    raise unknown_name(typed, msg("orion.tables.belongings"), names)


def add_item(sheet: Sheet, item: Item) -> None:
    """Like items stack. An unlike one whose name is in use is numbered, to keep keys apart."""
    name, copies = item.name, 1
    while (same := next((own for own in sheet.gear if own.key == item.key), None)) and (
        same.row != item.row
    ):
        copies += 1
        item.name = f"{name or item.row} {copies}"
    is_full = same.count + item.count > MOST_OF_AN_ITEM if same else len(sheet.gear) >= MOST_ITEMS
    if is_full:
        raise BadInput("orion.errors.too_much_gear", most=MOST_ITEMS, each=MOST_OF_AN_ITEM)
    if same:
        same.count += item.count
    else:
        sheet.gear.append(item)


def take_item(book: Rulebook, sheet: Sheet, item: Item, count: int) -> Item:
    if count > item.count:
        raise BadInput("orion.errors.not_that_many", item=item.label(book), count=item.count)
    taken = item.model_copy(update={"count": count})
    item.count -= count
    sheet.gear = [own for own in sheet.gear if own.count]
    return taken


def counted(book: Rulebook, item: Item) -> Value:
    label = item.label(book)
    return label if item.count == 1 else msg("orion.terms.several", item=label, number=item.count)
