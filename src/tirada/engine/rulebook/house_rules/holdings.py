"""What characters have of a rulebook, so that a change can name them and take nothing away."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass

from pydantic import BaseModel

from tirada.engine.rulebook.book import HouseRules, Row, Rulebook
from tirada.engine.sheets.layout import Layout
from tirada.engine.sheets.sheet import Sheet
from tirada.text.names import fold


def strings_in(value: object) -> Iterator[str]:
    """Every text in a document or a laid-out sheet: ids, typed names and terms' addresses."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):
        yield from strings_in(dict(value))
    elif is_dataclass(value):
        yield from strings_in([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings_in(inner)


def rows_held(rows: Iterable[Row], sheet: Sheet, layouts: Iterable[Layout]) -> list[Row]:
    """Those of `rows` that a sheet has: its layout resolves ids, and the rest is as typed."""
    typed = set(strings_in(sheet.model_dump(exclude={"name", "notes"})))
    addresses, names = typed | set(strings_in(list(layouts))), set(map(fold, typed))

    def by_name(row: Row) -> bool:
        """Nobody has a bare row, such as the rule for dodging, by naming a skill after it."""
        return type(row) is not Row and not names.isdisjoint(map(fold, row.spellings))

    return [row for row in rows if row.address in addresses or by_name(row)]


def keep_names_in_use(before: Rulebook, after: Rulebook, in_use: Iterable[str]) -> HouseRules:
    """The rules of `after`, where a renamed row still answers to a name that a sheet has it by."""
    used = {fold(name) for name in in_use}
    tables = {table: dict(rows) for table, rows in after.house.tables.items()}
    for table in before.table_names():
        rows = after.table(table)
        for old in before.table(table).root.values():
            new = rows.get(old.id)
            lost = [name for name in old.spellings if fold(name) in used and not rows.recall(name)]
            if new and lost:
                changed = tables.setdefault(table, {})
                aliases = list(dict.fromkeys([*new.aliases, *lost]))
                changed[new.id] = changed.get(new.id, {}) | {"aliases": aliases}
    return after.house.model_copy(update={"tables": tables})
