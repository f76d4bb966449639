"""Reading one row: its headings, fields and items, and whatever words are left over."""

import re
from collections import deque
from dataclasses import replace
from itertools import islice

from tirada.engine.sheets.found import Found
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.place import LISTS, SKILLS, Place
from tirada.sheets.scanning import (
    fields,
    gathering,
    gear_lists,
    naming,
    own_names,
    parting,
    values,
)
from tirada.sheets.scanning.row_reading import RowReading
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.shorthand.ordering import plain_entries
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Entry, entries_of
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import CELL, Token, tokens_of

_MOST_TURNS = 12  # between gear and other things in one row; each reads the rest of it anew
_END_OF_SAYING = re.compile(r'[.!]["”]')  # a signature's "So say we all!" buys no trait


class RowReader:
    def __init__(self, lexicon: Lexicon, place: Place, row: Row) -> None:
        self.lexicon, self.place, self.row = lexicon, place, row
        self.reading = RowReading(row, lexicon)
        self.queue: deque[Entry] = deque()
        self.first = True
        self.in_brackets = False

    def read(self) -> RowReading:
        tokens = tokens_of(self.row.text, self.lexicon.units)
        has_cells = any(token.key == CELL for token in tokens)
        in_gear = self.place.topic is Topic.GEAR
        if self._read_money_left(tokens):
            return self.reading
        for _ in range(_MOST_TURNS):
            resume = self._read_gear(tokens) if in_gear else self._read_items(tokens)
            if resume is None:
                break
            tokens, in_gear = [token for token in tokens if token.start >= resume], not in_gear
        else:
            self.reading.prose += entries_of(tokens)
        self.reading.close_prose()
        if has_cells and self.reading.has_traits_beside_skills:
            self.place.enter(Topic.SKILL)  # the next row begins in the skills' column
        return self.reading

    def _read_money_left(self, tokens: list[Token]) -> bool:
        """A row such as "Me quedan 35 créditos" needs no list of gear around it."""
        if self.place.topic in (Topic.NOTE, Topic.GOAL) or not any(
            token.key in words.TALLY for token in tokens
        ):
            return False
        if money := gear_lists.money(self.row, entries_of(tokens), self.lexicon):
            self._add(money, keep_place=True)
        return bool(money)

    # Gear

    def _read_gear(self, tokens: list[Token]) -> int | None:
        """Returns where something other than gear begins."""
        for piece in gear_lists.pieces_of(gear_lists.without_type(tokens), self.lexicon):
            entries = entries_of(piece)
            if not entries:  # a bracket that closes nothing
                continue
            at = self._setting(entries[0], entries[1:2])
            name = naming.known(at) or (naming.guess(at) if at.alone else None)
            is_heading = self.first and gear_lists.is_own_heading(self.row, entries, self.lexicon)
            if money := gear_lists.money(self.row, entries, self.lexicon):
                self._add(money, keep_place=True)
            elif gear_lists.is_interrupted(at, name) or parting.opens_notes(at):
                return piece[0].start
            elif gear_lists.is_prose(self.row, piece, self.lexicon) or is_heading:
                self.reading.prose += entries_of([t for t in tokens if t.start >= piece[0].start])
                return None
            elif gear_lists.is_remark(entries, self.lexicon):
                self.reading.prose += entries
            elif found := gear_lists.thing(self.row, piece, self.lexicon, self.place.under):
                if gear_lists.is_in_doubt(found, self.row.text[piece[-1].start :], self.lexicon):
                    self.reading.prose += entries
                else:
                    self._add(found)
            elif not entries[0].words:
                self.reading.prose += entries
        return None

    # Everything else

    def _read_items(self, tokens: list[Token]) -> int | None:
        """Returns where a list of gear begins."""
        self.queue = deque(plain_entries(self.row.text, tokens, self.lexicon, self.place))
        while self.queue:
            entry = self.queue.popleft()
            if not entry.words:
                self._read_wordless(entry)
            elif (gear_from := self._read_entry(entry)) is not None:
                return gear_from
        return None

    def _read_wordless(self, entry: Entry) -> None:
        if self.place.topic in SKILLS and self._read_brackets(entry):
            return
        if entry.ratings or entry.asides:
            self.reading.prose.append(entry)

    def _read_entry(self, entry: Entry) -> int | None:
        at = self._setting(entry, list(islice(self.queue, 1)))
        name = naming.known(at)
        if name is None:
            at, name = self._in_part(at)
        if self.reading.prose and not self.reading.ends_prose(name, at):
            self.reading.prose.append(at.entry)
            return None
        misspelt = name is None
        name = name or naming.guess(at)
        if name is None and (topic := own_names.topic_of(at)):
            name, misspelt = own_names.unlisted(topic), False
        if name and name.topic is Topic.TRAIT and self._only_mentions_a_trait(at.entry):
            name = None
        if name is None or (name.topic is Topic.NOTE and not name.heading):
            self.reading.prose.append(at.entry)
            if name and at.entry.ratings:
                self.reading.close_prose()
            return None
        return self._take(name, at, misspelt)

    def _only_mentions_a_trait(self, entry: Entry) -> bool:
        if self.in_brackets and self.place.topic in SKILLS:  # "Percepción d6 (+d4 por Intuitivo)"
            return True
        return not entry.ratings and bool(_END_OF_SAYING.match(self.row.text, entry.end))

    def _take(self, name: Name, at: Setting, misspelt: bool) -> int | None:
        entry = at.entry
        self.reading.close_prose()
        if name.heading and not gear_lists.is_armour_value(name, entry):
            return self._take_heading(name, entry)
        if name.topic is Topic.GEAR:
            self.place.meet(Topic.GEAR, None)
            return entry.start
        if self._is_money(name):
            gathering.drop_unit(name, self.queue, self.lexicon)
        if name.topic is Topic.FIELD:
            for aside in self.queue[0].asides if self.queue else []:
                self.reading.asides += entries_of(aside.tokens)
            field = fields.field(self.row, name, entry, self.queue, self.lexicon)
            self._add(field, keep_place=True)
            return None
        entry = gathering.gather(name, entry, self.queue, self.lexicon)
        self._take_item(name, entry, at, misspelt)
        return None

    def _is_money(self, name: Name) -> bool:
        return name.topic is Topic.FIGURE and name.id == self.lexicon.money

    def _take_item(self, name: Name, entry: Entry, at: Setting, misspelt: bool) -> None:
        found = values.item(self.row, name, entry, self.lexicon)
        found = replace(found, nested=at.nested, misspelt=misspelt and found.id is not None)
        is_low = all(die.size < self.lexicon.specialty_from for die in found.dice)
        if name.topic is Topic.SKILL and is_low:
            self.place.skill_margin = self.row.margin if at.first else None
        # Money is listed among the gear, which goes on after it.
        self._add(found, keep_place=self._is_money(name) and self.place.topic is Topic.GEAR)
        if name.topic in SKILLS:
            self._read_brackets(entry)
        self.reading.notes += values.long_remarks(self.row, entry, found)

    def _take_heading(self, name: Name, entry: Entry) -> int | None:
        self.reading.headings.append(name)
        self.first = False
        if name.topic is Topic.NOTE and self.queue:
            self.reading.prose.append(entry)
            if self.place.topic in LISTS:  # "Descripción: ..." under a trait
                return None
        # Under "Ventajas | Desventajas", nothing tells which side a trait is on.
        is_column = name.topic is self.place.topic is Topic.TRAIT and entry.lead == CELL
        under = "traits" if is_column and not self.reading.found else name.id
        self.place.enter(None if name.id == "title" else name.topic, under)
        if name.topic is not Topic.SPECIALTY:
            self.place.skill_margin = None
        if name.topic is Topic.GOAL and self.queue:
            self.reading.found += fields.goals(self.row, self.queue[0].start)
            self.queue.clear()
        if name.topic is Topic.GEAR:
            return entry.words[-1].end if self.queue else None
        if not self._read_brackets(entry) and any(aside.words for aside in entry.asides):
            self.reading.prose.append(entry)
            self.reading.close_prose()
        return None

    def _read_brackets(self, entry: Entry) -> bool:
        """Read the items in an entry's brackets: "Armas d6 (Pistolas d8)"."""
        if self.in_brackets or not self.lexicon.specialty_from:
            return False
        lists = [aside for aside in entry.asides if values.holds_items(aside)]
        outer, self.in_brackets, self.first = self.queue, True, False
        for aside in lists:
            self._read_items(aside.tokens)
            self.reading.close_prose()
        self.queue, self.in_brackets = outer, False
        return bool(lists)

    def _in_part(self, at: Setting) -> tuple[Setting, Name | None]:
        parted = parting.part(at)
        if parted is None:
            return at, None
        if parted.before:
            self.reading.prose.append(parted.before)
        if parted.after:
            self.queue.appendleft(parted.after)
        return parted.at, parted.name

    def _setting(self, entry: Entry, ahead: list[Entry]) -> Setting:
        margin, above = self.row.margin, self.place.skill_margin
        if above is None or self.place.topic not in SKILLS or not entry.has_die:
            above = margin
        after_skill = any(found.topic in SKILLS for found in self.reading.found[-1:])
        attached = self.in_brackets or (after_skill and entry.has_die and "/" in entry.lead)
        return Setting(
            self.lexicon,
            self.place,
            self.row.text,
            entry,
            following=next(iter(ahead), None),
            first=self.first and not self.reading.prose,
            nested=attached or (margin != above and len(margin) >= len(above)),
            indented=attached or _indent(margin) > _indent(above),
            stressed=self.row.stressed or (self.row.text.isupper() and not margin),
            begins_item=self.reading.begins_item(entry),
        )

    def _add(self, found: Found, *, keep_place: bool = False) -> None:
        self.reading.close_prose()
        self.first = False
        if not keep_place:
            self.place.meet(found.topic, found.id)
        self.reading.found.append(replace(found, under=found.under or self.place.under))


def _indent(margin: str) -> int:
    return len(margin) - len(margin.lstrip())
