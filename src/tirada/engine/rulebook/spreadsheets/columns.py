"""The columns of a table, and the headings that they answer to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from tirada.engine.rulebook.book import Rulebook
from tirada.engine.rulebook.house_rules import labels
from tirada.engine.rulebook.house_rules.fields import GIVEN_BY_THE_ENGINE, FieldType, row_type
from tirada.text import LANGUAGES, Language, Value, Voice
from tirada.text.names import fold

# By a word of the column's English heading. A spreadsheet's money format brings its own sign.
_UNITS = {
    "price": re.compile(r"^[€$]\s*|\s*(?:[€$]|cr|cr[eé]d(?:itos?|its?)?)\.?$", re.IGNORECASE),
    "metres": re.compile(r"(?<=\d)\s*(?:m|mts?|metros?|metres?|meters?)\.?$", re.IGNORECASE),
}


@dataclass(frozen=True)
class Column:
    """A field, or one `part` of it: a text's language, or an attribute among the attributes."""

    field: str
    part: str | None
    label: Value
    shape: FieldType
    required: bool
    default: Any

    @property
    def key(self) -> str:
        return f"{self.field}.{self.part}" if self.part else self.field

    def value_in(self, row: dict[str, Any]) -> Any:
        value = row.get(self.field)
        return (value or {}).get(self.part) if self.part else value

    def bare(self, text: str) -> str:
        """A number without the unit that its column has anyway: "30 m", but not "2 km"."""
        if int in self.shape.types and not text[0].isalpha():
            for word in _UNITS.keys() & fold(self.heading("en")).split():
                text = _UNITS[word].sub("", text) or text
        return text

    def heading(self, language: Language) -> str:
        if self.part in LANGUAGES and self.part != language:
            return Voice(language)("house.spreadsheets.translated", label=self.label)
        return Voice(language).say(self.label)


def columns_of(book: Rulebook, table: str, language: Language) -> list[Column]:
    """The name and the figures come first, and the other language last."""

    def rank(column: Column) -> int:
        if column.part in LANGUAGES and column.part != language:
            return 3
        return {"name": 0, "about": 2, "aliases": 2, "removed": 4}.get(column.field, 1)

    return sorted(_columns(book, table), key=rank)


def _columns(book: Rulebook, table: str) -> Iterator[Column]:
    for field, info in row_type(type(book), table).model_fields.items():
        if field in GIVEN_BY_THE_ENGINE:
            continue
        shape, required = FieldType.of(info.rebuild_annotation()), info.is_required()
        label = labels.field_label(table, field)
        parts: dict[str, Value] = (
            dict.fromkeys(LANGUAGES, label)
            if shape.is_words
            else {key: labels.choice_label(book, key) for key in shape.keys.choices}
        )
        for part, own in parts.items():
            yield Column(field, part, own, shape.inside(part), required, None)
        if not parts:
            default = None if required else info.get_default(call_default_factory=True)
            yield Column(field, None, label, shape, required, to_jsonable_python(default))


def by_heading(book: Rulebook, table: str) -> dict[str, Column]:
    """Each folded heading that can mean only one column. The more exact spelling prevails."""
    tiers: list[dict[str, dict[str, Column]]] = [{}, {}, {}]
    for column in _columns(book, table):
        for tier, spellings in zip(tiers, _spellings(column, table), strict=True):
            for spelling in spellings:
                tier.setdefault(fold(spelling), {})[column.key] = column
    meanings = tiers[2] | tiers[1] | tiers[0]
    return {text: next(iter(found.values())) for text, found in meanings.items() if len(found) == 1}


def _spellings(column: Column, table: str) -> tuple[list[str], list[str], list[str]]:
    exact = [column.heading(language) for language in LANGUAGES]
    short = [column.key, *(heading.partition(" (")[0] for heading in exact)]
    loose = []
    for language in LANGUAGES:
        voice = Voice(language)
        if column.part is None:  # "Precio", where this table's own label says more
            loose.append(voice.say(labels.field_label("", column.field)).partition(" (")[0])
        elif column.key == f"name.{language}":  # "Arma", above the names of weapons
            plural = voice.say(labels.table_label(table))
            loose += [plural, plural.removesuffix("s"), plural.removesuffix("es")]
    return exact, short + [column.field] * (column.part == "en"), loose
