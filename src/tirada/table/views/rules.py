"""A campaign's rules as one viewer may read them, and what a change to them would do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from tirada import sheets
from tirada.caching import cached_property
from tirada.engine.fights.fight import Fight
from tirada.engine.rulebook.book import Row, Rulebook
from tirada.engine.rulebook.house_rules import Fault
from tirada.engine.rulebook.house_rules.changes import Difference, differences
from tirada.engine.rulebook.house_rules.holdings import rows_held, strings_in
from tirada.engine.rulebook.house_rules.writing import write_rules
from tirada.engine.rulebook.reference import Reference
from tirada.engine.rulebook.spreadsheets.importing import Imported, Request, import_table
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.table.campaigns import house_rules
from tirada.table.campaigns.sheet_reading import READER
from tirada.table.views.actors import report_on
from tirada.table.views.models import Phrase, View
from tirada.table.views.scope import ViewScope
from tirada.text import Message, Value, msg


class RuleFault(View):
    code: str
    message: str
    problem: str = Field(description="The message without its place.")
    path: list[str | int]
    line: int | None


class Touched(View):
    character: str
    name: str
    effects: list[str]


class RulesPreview(View):
    version: str = Field(description="Send it with the change, to apply what was previewed.")
    faults: list[RuleFault] = []
    changes: list[Phrase] = []
    touched: list[Touched] = []
    fighting: bool = False


class Rules:
    def __init__(self, scope: ViewScope) -> None:
        self._scope = scope
        self._campaign = scope.campaign
        self._game = scope.campaign.game

    @cached_property
    def secret_tables(self) -> frozenset[str]:
        return house_rules.secret_tables(self._game)

    @cached_property
    def book(self) -> Rulebook:
        """For a player, without the Director's changes to the secret tables."""
        whole = self._campaign.book
        if self._scope.viewer.director or not whole.house.tables:
            return whole
        rules = self._campaign.heading.house_rules
        return self._campaign.cache.keep(
            ("players' book", self._game.id, rules),
            lambda: house_rules.players_book(self._game, whole),
            lambda _: self._campaign.book_size,
        )

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.book, self._game.id)

    @cached_property
    def changes(self) -> list[Phrase]:
        """How this table's rules differ from those that come with the game."""
        found = differences(self.book.load(), self.book)
        return [Phrase(text=self._scope.voice.say(d.message), rule=d.address) for d in found]

    def file(self) -> str:
        return write_rules(self.book, self._game.id, self._scope.voice.language)

    @property
    def version(self) -> str:
        self._scope.require_director()
        return house_rules.version_of(self._campaign)

    def preview(self, change: house_rules.RulesChange) -> RulesPreview:
        version, checked = self.version, house_rules.rules_after(self._campaign, change)
        if checked.house is None:
            return RulesPreview(version=version, faults=[self.fault(f) for f in checked.faults])
        before = self._campaign.world
        after = World(self._game, self.book.load(checked.house), self._campaign.state)
        found = differences(before.book, after.book)
        # What comes off the shelf is a copy, so a change there touches nobody.
        rows = _rows_in([d for d in found if d.table not in self.secret_tables], after.book)
        touched = [
            Touched(character=actor.id, name=actor.name, effects=effects)
            for actor in before.all(Actor)
            if actor.stage != "retired" and (effects := self._effects(actor, rows, before, after))
        ]
        return RulesPreview(
            version=version,
            changes=[self._in_full(each, after.book) for each in found],
            touched=touched,
            fighting=bool(before.all(Fight)),
        )

    def read_spreadsheet(
        self, table: str, file: bytes | str, answers: dict[str, str], remove_others: bool
    ) -> Imported:
        game, language = self._game, self._scope.voice.language
        request = Request(
            game.rulebook, game.id, self.book.house, table, language, answers, remove_others
        )
        with READER.turn(self._campaign.id):
            return READER.run(import_table, request, file)

    def _in_full(self, difference: Difference, book: Rulebook) -> Phrase:
        """With a new row's fields, which can't be looked up yet."""
        said = [difference.message]
        entry = Reference(book, self._game.id).at(difference.address)
        if entry and difference.message.code == "added":
            said += [msg("house.changes.has", field=name, value=v) for name, v in entry.fields]
        return Phrase(text=" ".join(map(self._scope.voice.say, said)), rule=difference.address)

    def fault(self, fault: Fault) -> RuleFault:
        say = self._scope.voice.say
        return RuleFault(
            code=fault.code,
            message=say(fault.message),
            problem=say(fault.problem),
            path=list(fault.path),
            line=fault.line,
        )

    def _effects(
        self, actor: Actor, rows: list[Row], before: World[Any], after: World[Any]
    ) -> list[str]:
        effects = [
            *self._holdings(actor, rows, before, after),
            *self._moved_figures(actor, before, after),
            *self._moved_faults(actor, before, after),
        ]
        return [self._scope.voice.say(effect) for effect in effects]

    def _holdings(
        self, actor: Actor, rows: list[Row], before: World[Any], after: World[Any]
    ) -> Iterator[Message]:
        sheet = self._game.sheet_of(actor)
        if sheet is None:  # such as a vehicle, which has its weapons by their ids
            ids = set(strings_in(actor))
            held = [row for row in rows if row.id in ids]
        else:
            layouts = [sheets.layout(self._game.id, each.book, sheet) for each in (before, after)]
            held = rows_held(rows, sheet, layouts)
        if changed := [row.term for row in held if not row.removed]:
            yield msg("house.changes.holds", rows=changed, count=len(changed))
        if removed := [row.term for row in held if row.removed]:
            yield msg("house.changes.keeps", rows=removed, count=len(removed))

    def _moved_figures(
        self, actor: Actor, before: World[Any], after: World[Any]
    ) -> Iterator[Message]:
        old, new = self._figures(actor, before), self._figures(actor, after)
        for label in old:
            if label in new and old[label] != new[label]:
                yield msg(
                    "house.changes.setting", setting=label, before=old[label], after=new[label]
                )

    def _figures(self, actor: Actor, world: World[Any]) -> dict[str, str]:
        numbers, say = self._game.numbers(world, actor), self._scope.voice.say
        pairs: list[tuple[Value, Value]] = [
            (msg("house.changes.condition"), self._game.looks(world, actor).condition),
            *((gauge.label, gauge.size) for gauge in numbers.gauges),
            *((pips.label, pips.held) for pips in numbers.pips),
            *numbers.figures,
        ]
        return {say(label): say(value) for label, value in pairs}

    def _moved_faults(
        self, actor: Actor, before: World[Any], after: World[Any]
    ) -> Iterator[Message]:
        old, new = self._faults(actor, before), self._faults(actor, after)
        yield from (msg(key, fault=text) for text, key in new.items() if old.get(text) != key)
        yield from (msg("house.changes.fault_gone", fault=text) for text in old if text not in new)

    def _faults(self, actor: Actor, world: World[Any]) -> dict[str, str]:
        """Each fault in words, with the key of the sentence that announces it."""
        sheet, say = self._game.sheet_of(actor), self._scope.voice.say
        if sheet is None:
            return {}
        report = report_on(self._game, world.book, actor, sheet)
        warnings = {say(each): "house.changes.new_warning" for each in report.warnings}
        return warnings | {say(each): "house.changes.new_error" for each in report.errors}


def _rows_in(found: list[Difference], book: Rulebook) -> list[Row]:
    addresses = dict.fromkeys(each.address.partition("/") for each in found)
    return [book.table(table)[row] for table, _, row in addresses if table in book.table_names()]
