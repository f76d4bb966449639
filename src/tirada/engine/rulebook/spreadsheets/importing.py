"""From a spreadsheet to changes in one table, or else to what is wrong, by row and column."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any

from tirada.engine.rulebook.book import HouseRules, Row, Rulebook
from tirada.engine.rulebook.house_rules import Fault, check_rules, labels
from tirada.engine.rulebook.house_rules.checking import MOST_FAULTS
from tirada.engine.rulebook.house_rules.faults import quote
from tirada.engine.rulebook.house_rules.fields import GIVEN_BY_THE_ENGINE
from tirada.engine.rulebook.house_rules.rows import Fields
from tirada.engine.rulebook.spreadsheets.cells import (
    TICKS,
    is_blank,
    read_cell,
    whole_number,
    write_cell,
)
from tirada.engine.rulebook.spreadsheets.columns import Column, by_heading
from tirada.engine.rulebook.spreadsheets.files import Line, as_text, read_lines
from tirada.engine.rulebook.spreadsheets.headings import ColumnQuestion, read_headings
from tirada.errors import BadInput
from tirada.text import LANGUAGES, Language, Message, msg
from tirada.text.names import fold

_LONGEST_ID = 60
_LONGEST_CELL = 5000
_LONGEST_ACRONYM = 5
_TOTALS = ("total", "totales", "totals", "suma", "sum")


@dataclass(frozen=True)
class Request:
    rulebook: type[Rulebook]
    game_id: str
    house: HouseRules  # as they are now
    table: str
    language: Language
    answers: Mapping[str, str] = field(default_factory=dict)
    remove_others: bool = False


@dataclass
class Imported:
    text: str  # the cells, to be shown and sent again
    headings_row: int = 0
    questions: list[ColumnQuestion] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    rows: dict[str, Fields] | None = None  # all the table's house rows, once nothing is in doubt


def import_table(request: Request, file: bytes | str) -> Imported:
    """Raises only for a file that has no cells to show."""
    book = request.rulebook.load(request.house)
    known = by_heading(book, request.table)
    result = Imported(as_text(file, labels.table_spellings(request.table)))
    try:
        lines = read_lines(result.text, lambda cell: fold(cell) in known)
    except BadInput as error:
        result.faults = [Fault((), error.message)]
        return result
    headings = read_headings(lines, known, request.answers)
    result.headings_row, result.questions = lines[0][0], headings.questions
    problems = headings.problems
    if headings.clear:
        reader = _RowReader(request, book, headings.columns, lines)
        rows = reader.read()
        problems = [each for _, each in sorted(reader.problems, key=lambda pair: pair[0])]
        result.rows = None if problems else rows
    if len(problems) > MOST_FAULTS:
        problems[MOST_FAULTS:] = [msg("house.faults.too_many_faults", limit=MOST_FAULTS)]
    result.faults = [Fault((), problem) for problem in problems]
    return result


def with_rows(house: HouseRules, table: str, rows: dict[str, Fields]) -> HouseRules:
    return house.model_copy(update={"tables": house.tables | {table: rows}})


class _RowReader:
    """Only a cell that differs from the table changes it, so the rest keep their origin."""

    def __init__(
        self, request: Request, book: Rulebook, columns: Mapping[int, Column], lines: list[Line]
    ) -> None:
        self.problems: list[tuple[int, Message]] = []
        self._request, self._book, self._columns = request, book, columns
        (_, self._headings), *rest = lines
        self._lines = [line for line in rest if line[1] != self._headings]  # as on each new page
        if self._lines and _adds_up(self._lines[-1][1], [cells for _, cells in self._lines[:-1]]):
            self._lines.pop()
        self._lines = _without_subtitles(self._lines)
        self._table = book.table(request.table)
        self._rows = {
            key: dict(row) for key, row in book.house.tables.get(request.table, {}).items()
        }
        self._numbers: dict[str, int] = {}  # of the rows read so far, by id
        self._unread: set[tuple[str, str]] = set()  # fields whose fault is already told
        # An earlier row wins a shared name, and a listed one wins over a removed one.
        rows = sorted(self._table.root.values(), key=lambda row: row.removed)[::-1]
        self._ids = {fold(name): row.id for row in rows for name in (row.name.es, row.name.en)}
        self._ticked = {
            column.key
            for index, column in columns.items()
            if bool in column.shape.types and any(c[index].lower() in TICKS for _, c in rest)
        }

    def read(self) -> dict[str, Fields]:
        for number, cells in self._lines:
            if filled := [i for i in self._columns if not is_blank(cells[i])]:
                names = [cells[i] for i in filled if self._columns[i].field == "name"]
                if row_id := self._identify(number, names):
                    self._read_row(row_id, number, cells)
        for row in self._table if self._request.remove_others else ():
            if row.id not in self._numbers:
                self._rows.setdefault(row.id, {})["removed"] = True
        request = self._request
        house = with_rows(request.house, request.table, self._rows)
        checked = check_rules(request.rulebook, request.game_id, house)
        self._place(checked.faults)
        return dict(self._trimmed(checked.house)) if checked.house else {}

    def _identify(self, number: int, names: list[str]) -> str | None:
        if not names:
            self.problems.append((number, msg("house.spreadsheets.nameless", row=number)))
            return None
        matches = (self._ids[fold(name)] for name in names if fold(name) in self._ids)
        row_id = next(matches, None) or self._free_id(names[0])
        if (first := self._numbers.setdefault(row_id, number)) != number:
            problem = msg("house.spreadsheets.row_twice", row=number, first=first)
            self.problems.append((number, problem))
            return None
        for name in names:
            self._ids.setdefault(fold(name), row_id)
        return row_id

    def _free_id(self, name: str) -> str:
        stem = fold(name)[:_LONGEST_ID].strip().replace(" ", "_") or "row"
        ids = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        return next(each for each in ids if each not in self._table and each not in self._numbers)

    def _read_row(self, row_id: str, number: int, cells: list[str]) -> None:
        row = self._table.get(row_id)
        present: Fields = row.model_dump(mode="json") if row else {}
        present["removed"] = False
        fields = self._rows.setdefault(row_id, {})
        if row and row.removed:
            fields["removed"] = False
        parts: dict[str, dict[str, Any]] = {}
        for index, column in self._columns.items():
            before = column.value_in(present)
            try:
                value = self._value(column, cells[index], before, row)
            except BadInput as error:
                self._unread.add((row_id, column.field))
                self._at(number, self._headings[index] or column.label, error.message)
                continue
            if value != before and column.part:
                parts.setdefault(column.field, {})[column.part] = value
            elif value != before:
                fields[column.field] = value
        for name, changed in parts.items():
            shown = {column.part for column in self._columns.values() if column.field == name}
            now, stored = present.get(name) or {}, fields.get(name) or {}
            fields[name] = _merged(changed, now, stored, both=len(shown) > 1)
        built_in = self._book.built_in_rows(self._request.table, {row_id: fields})
        if row and "name" in parts and row_id not in built_in:  # renamed, a newer row stands alone
            whole = row.model_dump(
                mode="json", exclude={*GIVEN_BY_THE_ENGINE}, exclude_defaults=True
            )
            self._rows[row_id] = whole | fields | {"name": whole["name"] | fields["name"]}

    def _value(self, column: Column, text: str, before: Any, row: Row | None) -> Any:
        if len(text) > _LONGEST_CELL:
            raise BadInput("house.faults.too_long", typed=quote(text), limit=_LONGEST_CELL)
        for language in LANGUAGES:
            if str(write_cell(self._book, language, column.shape, before)).split() == text.split():
                return before
        if column.field == "name" and row and fold(text) in map(fold, dict(row.name).values()):
            return before
        if not is_blank(text):
            return read_cell(self._book, self._request.language, column.shape, column.bare(text))
        if column.key in self._ticked:
            return False
        return before if column.required or not row else column.default

    def _place(self, faults: tuple[Fault, ...]) -> None:
        absent = set()
        for fault in faults:
            table, row_id, name, part, *_ = (*map(str, fault.path), "", "", "", "")
            part = "" if part in LANGUAGES else part  # one cell may fill both
            own = [
                self._headings[index] or column.label
                for index, column in self._columns.items()
                if column.field == name and (column.part == part or not (column.part and part))
            ]
            label = labels.field_label(table, name)
            if table != self._request.table or row_id not in self._numbers:
                self.problems.append((0, fault.message if row_id else fault.problem))
            elif fault.code == "missing" and not own:
                if name not in absent:
                    self.problems.append((0, msg("house.spreadsheets.no_column", field=label)))
                absent.add(name)
            elif (row_id, name) not in self._unread:
                self._at(self._numbers[row_id], own[0] if own else label, fault.problem)

    def _at(self, number: int, heading: Any, problem: Message) -> None:
        column = quote(heading) if isinstance(heading, str) else heading
        key = "house.spreadsheets.at_cell" if column else "house.spreadsheets.at_row"
        told = (number, msg(key, row=number, column=column, problem=problem))
        if told not in self.problems[-1:]:
            self.problems.append(told)

    def _trimmed(self, house: HouseRules) -> Iterator[tuple[str, Fields]]:
        """Without what only repeats a built-in row in another spelling."""
        table, stored = self._request.table, self._request.house.tables
        after, stock = self._book.load(house).table(table), self._book.load().table(table)
        rows = house.tables.get(table, {})
        built_in = self._book.built_in_rows(table, rows)
        for row_id, fields in rows.items():
            order = type(after[row_id]).model_fields
            if fields != stored.get(table, {}).get(row_id):
                usual = dict(stock[row_id]) if row_id in built_in else {"removed": False}
                same = {name for name in usual if usual[name] == getattr(after[row_id], name)}
                fields = {name: fields[name] for name in order if name in fields.keys() - same}
            if fields:
                yield row_id, fields


def _without_subtitles(lines: list[Line]) -> list[Line]:
    """A subtitle stands alone in its row, in capitals or with a colon, unlike the row below it."""

    def is_subtitle(cells: list[str], below: list[str]) -> bool:
        if sum(map(bool, cells)) != 1 or sum(map(bool, below)) < 2:
            return False
        text, under = next(pair for pair in zip(cells, below, strict=True) if pair[0])
        shouts = text.isupper() and not under.isupper() and not any(map(str.isdigit, text))
        return text.endswith(":") or (shouts and len(text) > _LONGEST_ACRONYM)

    kept = [line for line, below in pairwise(lines) if not is_subtitle(line[1], below[1])]
    return kept + lines[-1:]


def _adds_up(last: list[str], above: list[list[str]]) -> bool:
    """Whether a row is the totals of those above: it says so, and one of its sums is right."""

    def number(cell: str) -> int:
        try:
            return whole_number(cell)
        except BadInput:
            return 0

    return any(fold(cell) in _TOTALS for cell in last) and any(
        0 != number(cell) == sum(number(cells[index]) for cells in above)
        for index, cell in enumerate(last)
    )


def _merged(changed: Fields, present: Fields, stored: Fields, *, both: bool) -> Any:
    """A field after some of its parts change. `both` says that each language has its column."""
    after = {part: value for part, value in (present | changed).items() if value is not None}
    if not changed.keys() <= set(LANGUAGES):
        return after
    if not both and len(set(present.values())) < 2:  # one text served both, and still does
        text = next(iter(changed.values()))
        return text and dict.fromkeys(LANGUAGES, text)
    if len(after) < len(LANGUAGES):
        return dict.fromkeys(LANGUAGES, *after.values()) if both and after else None
    return stored | changed  # not `present`, where today's figures are filled in
