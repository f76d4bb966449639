"""A game's tables and settings, as a value: each campaign has its own."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, RootModel

from tirada.caching import cached_property
from tirada.engine.rulebook import figures
from tirada.errors import unknown_name
from tirada.text import LANGUAGES, Term, Value
from tirada.text.names import fold

Rows = dict[str, dict[str, Any]]  # as they are written: id → field → value


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Origin(StrEnum):
    TEXT = "text"  # the rule text says so
    READING = "reading"  # our interpretation of it
    HOUSE = "house"  # ours, where the text is silent
    TABLE = "table"  # one campaign's own


class Words(Frozen):
    es: str
    en: str


class Row(Frozen):
    """One entry of a table: a section of `data/<table>.toml`, whose heading is its id."""

    table: str
    id: str
    name: Words
    origin: Origin
    aliases: tuple[str, ...] = ()
    about: Words | None = None
    # A row that house rules remove is only unlisted, so whoever has one keeps it.
    removed: bool = False

    @property
    def address(self) -> str:
        return f"{self.table}/{self.id}"

    @property
    def term(self) -> Term:
        return Term(self.name.es, self.name.en, self.address)

    @property
    def gloss(self) -> Term | None:
        return Term(self.about.es, self.about.en) if self.about else None

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name.es, self.name.en, *self.aliases)

    @property
    def remarks(self) -> tuple[tuple[Value, Value], ...]:
        """Labels and values that follow from its fields, for the rules reference."""
        return ()

    def is_own_name(self, typed: str) -> bool:
        """False for an alias, which is worth keeping as the player typed it."""
        names = (fold(self.name.es), fold(self.name.en))
        return typed in (self.id, self.address) or fold(typed) in names


RowT = TypeVar("RowT", bound=Row)


class Table(RootModel[dict[str, RowT]], Generic[RowT]):
    """Rows in their written order. Ids reach removed rows too; lists and names don't."""

    def __iter__(self) -> Iterator[RowT]:  # type: ignore[override]
        return (row for row in self.root.values() if not row.removed)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, row_id: object) -> bool:
        return row_id in self.root

    def __getitem__(self, row_id: str) -> RowT:
        return self.root[row_id]

    def get(self, row_id: str | None) -> RowT | None:
        return self.root.get(row_id or "")

    def match(self, name: str) -> RowT | None:
        """The row with this name or id, in either language and whatever its case and accents."""
        return self._by_name.get(fold(name))

    def recall(self, id_or_name: str) -> RowT | None:
        """The row that a sheet means, even if it has been removed since."""
        listed = self.root.get(id_or_name) or self._by_name.get(name := fold(id_or_name))
        return listed or self._removed_by_name.get(name)

    def name_of(self, id_or_name: str) -> Term | str:
        """A row's name, or the words as they were typed if there is no such row."""
        row = self.recall(id_or_name)
        return row.term if row else id_or_name

    def find(self, name: str, kind: Value) -> RowT:
        """Like `match`, but refuses an unknown name. `kind` names this table in the refusal."""
        if row := self.match(name):
            return row
        names = [row.name.es for row in self] + [name for row in self for name in row.spellings]
        raise unknown_name(name, kind, names)

    @cached_property
    def _removed_by_name(self) -> dict[str, RowT]:
        removed = (row for row in self.root.values() if row.removed)
        return {fold(name): row for row in removed for name in (row.id, *row.spellings)}

    @cached_property
    def _by_name(self) -> dict[str, RowT]:
        rows = list(self)[::-1]  # so that the earlier row wins a shared name
        aliases = {fold(name): row for row in rows for name in (row.id, *row.aliases)}
        return aliases | {fold(name): row for row in rows for name in (row.name.es, row.name.en)}


class Settings(Frozen):
    """A game's switches. The setting `x` is explained by the entry `<game>.settings.x`."""


class HouseRules(Frozen):
    """How one table's rules differ from the built-in ones."""

    format: Literal[1] = 1
    preset: str = "written"
    settings: dict[str, Any] = {}
    tables: dict[str, Rows] = {}  # table → row → the fields that differ


class Rulebook(Frozen):
    """Subclasses add a `Table` field for each file in `folder`."""

    folder: ClassVar[Path]
    presets: ClassVar[dict[str, dict[str, Any]]] = {"written": {}}
    fixed_tables: ClassVar[tuple[str, ...]] = ()  # the rules name their rows, so none can be added

    house: HouseRules
    settings: Settings
    rules: Table[Row]  # every rule that isn't a row of some other table, for the reference

    @classmethod
    def load(cls, house: HouseRules | None = None) -> Self:
        """Build the rulebook from house rules that are known to be sound."""
        house = house or HouseRules()
        book = (_build if house.tables else _stock)(cls, house.model_dump_json())
        assert isinstance(book, cls)
        return book

    @classmethod
    def table_names(cls) -> list[str]:
        return [name for name in cls.model_fields if name not in ("house", "settings")]

    @classmethod
    def built_in_rows(cls, table: str, house: Rows | None = None) -> Rows:
        """A table as it comes, beside the `house` rows that a campaign has in it.

        A row that came after the first release says `newer = true`. A campaign may already have
        a row of its own by that id or name, so the newer row gives way.
        """
        rows, house = {}, house or {}
        for row_id, row in _read(cls.folder / f"{table}.toml").items():
            if row.get("newer"):
                if "name" in house.get(row_id, {}):
                    continue
                row = {field: value for field, value in row.items() if field != "newer"}
                taken = {fold(n) for key in house if key != row_id for n in spellings(house[key])}
                if taken & {fold(name) for name in (row_id, *spellings(row))}:
                    row["removed"] = True
            rows[row_id] = row
        return rows

    def table(self, name: str) -> Table[Row]:
        table: Table[Row] = getattr(self, name)
        return table


BookT = TypeVar("BookT", bound=Rulebook)


@cache
def _read(file: Path) -> Rows:
    return tomllib.loads(file.read_text("utf-8"))


def _build(book: type[Rulebook], house_json: str) -> Rulebook:
    house = HouseRules.model_validate_json(house_json)
    built_in = {
        name: book.built_in_rows(name, house.tables.get(name)) for name in book.table_names()
    }
    tables = {name: _merge(name, built_in[name], house.tables.get(name, {})) for name in built_in}
    settings = book.presets[house.preset] | house.settings
    built = book.model_validate({"house": house, "settings": settings, **tables})
    for name in tables:
        rows = built.table(name).root
        for row_id, written in built_in[name].items():
            if "{" in written.get("about", {}).get("en", ""):
                rows[row_id] = _with_figures(built, rows[row_id], written["about"])
    return built


def _with_figures(book: Rulebook, row: Row, written: dict[str, str]) -> Row:
    """A table's own words stay as typed, unless they only repeat the built-in ones."""
    if row.about is None:
        return row
    about = row.about.model_dump()
    for language in LANGUAGES:
        if about[language] == written[language] or about[language] == getattr(
            book.load().table(row.table)[row.id].about, language
        ):
            about[language] = figures.fill(written[language], book, row, language)
    return row.model_copy(update={"about": Words(**about)})


def _merge(table: str, built_in: Rows, changes: Rows) -> Rows:
    rows = dict(built_in)
    for row_id, fields in changes.items():
        rows[row_id] = rows.get(row_id, {}) | fields | {"origin": Origin.TABLE}
    return {row_id: row | {"table": table, "id": row_id} for row_id, row in rows.items()}


def spellings(row: dict[str, Any]) -> list[str]:
    """The names of a row that hasn't been checked yet."""
    name, aliases = row.get("name"), row.get("aliases")
    names = [*name.values()] if isinstance(name, dict) else [name]
    names += aliases if isinstance(aliases, list) else []
    return [name for name in names if isinstance(name, str)]


_stock = lru_cache(maxsize=16)(_build)  # only settings differ: it holds no table's own rows
