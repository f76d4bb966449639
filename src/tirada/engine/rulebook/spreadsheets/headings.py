"""Which column each heading of a spreadsheet is, and asking where that isn't clear."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from string import ascii_uppercase

from tirada.engine.rulebook.house_rules.faults import quote, unknown
from tirada.engine.rulebook.spreadsheets.columns import Column
from tirada.engine.rulebook.spreadsheets.files import Line
from tirada.text import Message, msg
from tirada.text.names import fold

SKIP = "-"
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


@dataclass(frozen=True)
class ColumnQuestion:
    letter: str
    heading: str
    samples: list[str]
    answer: str | None  # a column's key, or SKIP

    @property
    def name(self) -> str:
        """With the heading, so that an answer isn't taken for another file's column."""
        return fold(f"{self.letter} {self.heading}")


@dataclass
class Headings:
    columns: dict[int, Column] = field(default_factory=dict)
    questions: list[ColumnQuestion] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)

    @property
    def clear(self) -> bool:
        return not self.problems and all(question.answer for question in self.questions)


def read_headings(
    lines: list[Line], known: Mapping[str, Column], answers: Mapping[str, str]
) -> Headings:
    """`answers` go from a heading, its letter or a question's name to a known heading, or SKIP."""
    (_, typed), *rows = lines
    found, answers = Headings(), {fold(name): answer for name, answer in answers.items() if answer}
    times = Counter(known[fold(heading)].key for heading in typed if fold(heading) in known)
    for index, heading in enumerate(typed):
        samples = [quote(cells[index]) for _, cells in rows if cells[index]][:3]
        letter, column = _LETTERS[index], known.get(fold(heading))
        names = (fold(f"{letter} {heading}"), fold(heading), fold(letter))
        answer = next((answers[name] for name in names if name in answers), None)
        if answer is not None or not column or times[column.key] > 1:
            column = known.get(fold(answer or ""))
            if answer and answer != SKIP and not column:
                found.problems.append(unknown("house.spreadsheets.unknown_column", answer, known))
            if samples:
                settled = column.key if column else answer
                found.questions.append(ColumnQuestion(letter, heading, samples, settled))
        if column:
            found.columns[index] = column
    if found.clear:
        found.problems += _problems(found.columns)
    return found


def _problems(columns: Mapping[int, Column]) -> Iterator[Message]:
    firsts: dict[str, int] = {}
    for index, column in columns.items():
        if (first := firsts.setdefault(column.key, index)) != index:
            letters = {"first": _LETTERS[first], "second": _LETTERS[index]}
            yield msg("house.spreadsheets.column_twice", field=column.label, **letters)
    if not any(column.field == "name" for column in columns.values()):
        yield msg("house.spreadsheets.no_names")
