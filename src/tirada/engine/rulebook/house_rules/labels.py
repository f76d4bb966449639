"""Tables, fields, settings and their values, put into words."""

from typing import Any

from pydantic_core import to_jsonable_python

from tirada.engine.rulebook.book import Row, Rulebook
from tirada.engine.rulebook.house_rules.fields import FieldType
from tirada.engine.rulebook.links import split_subject
from tirada.text import Message, Term, Value, catalogue, msg
from tirada.text.names import fold
from tirada.text.voice import translations


def table_label(table: str) -> Message | str:
    return _label("house.tables", table)


def table_spellings(table: str) -> set[str]:
    """Folded."""
    return {fold(name) for name in (table, *translations(table_label(table)))}


def field_label(table: str, field: str) -> Value:
    """`<table>_<field>` is for a field that means something else in one table."""
    special = f"house.fields.{table}_{field}"
    return msg(special) if catalogue.has(special) else _label("house.fields", field)


def setting_label(setting: str) -> Value:
    return _label("house.settings", setting)


def setting_about(game_id: str, setting: str) -> Message:
    return msg(f"{game_id}.settings.{setting}")


def choice_label(book: Rulebook, choice: str) -> Value:
    # Attributes are fixed choices in the code, but have their names in a table.
    own = book.table("attributes").get(choice) if "attributes" in book.table_names() else None
    return own.term if own else _label("house.choices", choice)


def _label(area: str, name: str) -> Message | str:
    return msg(f"{area}.{name}") if catalogue.has(f"{area}.{name}") else name


def setting_value(book: Rulebook, setting: str) -> Value:
    shape = FieldType.of(type(book.settings)).inside(setting)
    return _worded(book, "settings", shape, to_jsonable_python(getattr(book.settings, setting)))


def field_value(book: Rulebook, row: Row, field: str) -> Value:
    value = row.model_dump(mode="json", include={field}).get(field)
    return _worded(book, row.table, FieldType.of(type(row)).inside(field), value)


def _worded(book: Rulebook, table: str, shape: FieldType, value: Any) -> Value:
    if value in (None, "", [], {}):
        return msg("house.reference.nothing")
    if isinstance(value, bool):
        return msg("common.yes" if value else "common.no")
    if isinstance(value, list):
        return _listed([_worded(book, table, shape.inside(i), v) for i, v in enumerate(value)])
    if isinstance(value, dict):
        return Term(**value) if shape.is_words else _pairs(book, table, shape, value)
    for linked in shape.tables:
        row_id, subject = split_subject(value)
        if row := book.table(linked).get(row_id):
            return Term(row.name.es + subject, row.name.en + subject, row.address)
    if isinstance(value, str) and value in shape.choices:
        return choice_label(book, value)
    return value if isinstance(value, int) else str(value)


def _pairs(book: Rulebook, table: str, shape: FieldType, pairs: dict[str, Any]) -> Value:
    def label(key: str) -> Value:
        return field_label(table, key) if shape.models else _worded(book, table, shape.keys, key)

    return _listed(
        [
            msg(
                "house.reference.pair", key=label(k), value=_worded(book, table, shape.inside(k), v)
            )
            for k, v in pairs.items()
            if v not in (None, "", [], {})
        ]
    )


def _listed(items: list[Any]) -> Message:
    """Wrapped, because a list of a message can't hold another list."""
    return msg("house.reference.list", items=items)
