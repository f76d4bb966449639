"""Bringing a table's values back beside their names.

A table may have its names in one row and their values in the next, and one that was copied from
a web page often has each cell on a line of its own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from tirada.engine.sheets.vocabulary import Topic
from tirada.sheets.lexicon import LONGEST_NAME, Lexicon
from tirada.sheets.syntax.entries import Entry, entries_of
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import Kind, tokens_of

_BETWEEN_CELLS = [re.compile(mark) for mark in (r"[|│║]", r"\t", ";", ",", "/", r"\s{2,}")]
_LAST_WORDS = re.compile(r"\d[)\]]?\s?[,;/]\s?([^\W\d]+(?: [^\W\d]+){0,3})$")
_LONE_DIE = re.compile(r"1?[dD]\d+(?:\+[dD]?\d)?\s?(?:[,;/(]|\.?$)")
_LONGEST_ROW = 400
_MOST_ROWS = 12  # that can make one table


class Grids:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def joined(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The rows with something on them. Quoted ones are left alone: they may be notes."""
        filled = self._unwrapped([row for row in rows if row.text or ">" in row.margin])
        position = 0
        while position < len(filled):
            ahead = filled[position : position + _MOST_ROWS]
            plain = list(takewhile(_may_join, ahead[:2]))
            joining = len(plain) == 2 and (self._across(*plain) or self._down(ahead))
            used, made = joining or (1, ahead[:1])
            yield from made
            position += used

    def _unwrapped(self, rows: list[Row]) -> list[Row]:
        whole: list[Row] = []
        for row in rows:
            if whole and self._cuts_a_name(top := whole[-1], row):
                whole[-1] = replace(top, lines=_lines([top, row]), text=f"{top.text} {row.text}")
            else:
                whole.append(row)
        return whole

    def _cuts_a_name(self, top: Row, bottom: Row) -> bool:
        """A list whose line ends inside an item: "..., Fuerza de" and "Voluntad d8"."""
        if not (_may_join(top) and _may_join(bottom)) or bottom.margin.strip():
            return False
        ending = _LAST_WORDS.search(top.text)
        if ending and _LONE_DIE.match(bottom.text):
            return True
        head = _keys(ending[1]) if ending else []
        return bool(head) and self.lexicon.beginning(head + _keys(bottom.text))[0] > len(head)

    def _across(self, top: Row, bottom: Row) -> tuple[int, list[Row]] | None:
        """Names in one row, and a value under each."""
        if any(map(str.isdigit, top.text)) or not any(map(str.isdigit, bottom.text)):
            return None
        for between in _BETWEEN_CELLS:
            labels = between.split(top.text.rstrip("|│║;, "))
            values = between.split(bottom.text.rstrip("|│║;, "))
            if 1 < len(labels) == len(values) and self._heads(labels, values):
                break
        else:
            labels = self._names_in(top.text)
            values = [rating.text for rating in self._only(bottom).ratings]
            if len(labels) < 2 or len(labels) != len(values) or not self._is_value(bottom):
                return None
        lines = _lines([top, bottom])
        return 2, [
            Row(lines, f"{label.strip()}: {value.strip()}")
            for label, value in zip(labels, values, strict=True)
        ]

    def _heads(self, labels: list[str], values: list[str]) -> bool:
        known = sum(map(self._is_name, labels))
        if all(self._is_value(Row((), value)) for value in values):
            return known > 0
        rated = any(self._is_name(label, Topic.ATTRIBUTE) for label in labels)
        is_answer = self._is_name(values[0], Topic.CHOICE) or not self._is_name(values[0])
        return rated and known > max(2, len(labels) / 2) and is_answer

    def _down(self, rows: Sequence[Row]) -> tuple[int, list[Row]] | None:
        """A name above its value, several names above as many values, or a die above its name."""
        first = rows[0]
        if self._is_value(first):
            if self._only(first).has_die and self._is_name(rows[1].text):
                return 2, [_pair(rows[1], first)]
            return None
        if any(map(str.isdigit, first.text)):
            return None
        above = rows[: len(self.lexicon.attributes)]
        labels = list(takewhile(lambda row: self._is_name(row.text, Topic.ATTRIBUTE), above))
        values = list(takewhile(self._is_value, rows[max(len(labels), 1) :]))
        if 1 < len(labels) <= len(values):
            return 2 * len(labels), list(map(_pair, labels, values))
        if len(labels) > 1 or not values or len(first.text.split()) > LONGEST_NAME:
            return None
        if self._only(values[0]).has_die and self._is_heading(first.text):
            return None
        return 1 + len(values), [_pair(first, *values)]

    def _only(self, row: Row) -> Entry:
        entries = entries_of(tokens_of(row.text, self.lexicon.units))
        return entries[0] if len(entries) == 1 else Entry("", [], 0, 0)

    def _is_value(self, row: Row) -> bool:
        if not _may_join(row) or not any(map(str.isdigit, row.text)):
            return False
        entry = self._only(row)
        return not entry.words and bool(entry.ratings)

    def _is_name(self, text: str, topic: Topic | None = None) -> bool:
        return any(topic in (None, name.topic) for name in self.lexicon.items(_keys(text)))

    def _is_heading(self, text: str) -> bool:
        return bool(self.lexicon.find(_keys(text))) and not self._is_name(text)

    def _names_in(self, text: str) -> list[str]:
        """The row's names, if it has nothing else."""
        keys, found = _keys(text), []
        while keys:
            count = self.lexicon.beginning(keys)[0]
            if not count:
                return []
            found.append(" ".join(keys[:count]))
            keys = keys[count:]
        return found


def _may_join(row: Row) -> bool:
    return ">" not in row.margin and len(row.text) <= _LONGEST_ROW


def _keys(text: str) -> list[str]:
    return [
        t.key or "#" for t in tokens_of(text[:_LONGEST_ROW]) if t.kind in (Kind.WORD, Kind.VALUE)
    ]


def _lines(rows: Iterable[Row]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(line for row in rows for line in row.lines))


def _pair(label: Row, *values: Row) -> Row:
    text = "\t".join(row.text for row in (label, *values))
    return replace(label, lines=_lines([label, *values]), text=text)
