"""A change to a campaign's rules: checking it, and which part of the rules is secret."""

from __future__ import annotations

import hashlib
from functools import cache
from typing import Annotated, Any

from pydantic import Field, JsonValue, StringConstraints

from tirada.engine.actions.commands import Input, Label
from tirada.engine.game import Game
from tirada.engine.rulebook.book import HouseRules, Rulebook
from tirada.engine.rulebook.house_rules import LARGEST_FILE, Checked, Fault, check_rules, read_rules
from tirada.engine.rulebook.house_rules.changes import keep_dropped_rows
from tirada.engine.rulebook.house_rules.holdings import keep_names_in_use, strings_in
from tirada.engine.state.actors import Actor
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.sheet_reading import READER
from tirada.text import msg

_LARGEST_STORED = 3 * LARGEST_FILE  # a text that a file gives once is stored in both languages

# Kept whole, so that a fault's line is the one that its writer sees.
Toml = Annotated[str, StringConstraints(strip_whitespace=False), Field(max_length=LARGEST_FILE)]


class RulesChange(Input, labels="table"):
    """Whole new rules from a `file`, or changes to the present ones, or both in that order."""

    file: Toml | None = None
    preset: Label | None = None
    settings: dict[str, JsonValue] = Field({}, description="Null follows the preset again.")
    rows: dict[str, dict[str, dict[str, JsonValue] | None]] = Field(
        {},
        description="Table, row id, and every field in which the row differs from the built-in "
        "one, as in a file. Null restores a built-in row, and removes one of the table's own.",
    )

    _read: Checked | None = None

    def read_file(self, campaign: Campaign) -> Checked | None:
        if self.file is not None and self._read is None:
            with READER.turn(campaign.id):
                game = campaign.game
                self._read = READER.run(read_rules, game.rulebook, game.id, self.file)
        return self._read


def version_of(campaign: Campaign) -> str:
    return hashlib.sha256(campaign.heading.house_rules.encode()).hexdigest()[:16]


@cache
def secret_tables(game: Game[Any]) -> frozenset[str]:
    """The shelf's: what a Director has ready there is not for players to read."""
    return frozenset(row.table for row in game.shelf(game.rulebook.load()))


def players_book(game: Game[Any], book: Rulebook) -> Rulebook:
    """The rules with the shelf as it comes, whatever the Director has done to it."""
    secret = secret_tables(game)
    tables = {table: rows for table, rows in book.house.tables.items() if table not in secret}
    return book.load(book.house.model_copy(update={"tables": tables}))


def rules_after(campaign: Campaign, change: RulesChange) -> Checked:
    """The rules that a change would leave, with all that characters have of the present ones."""
    game, book = campaign.game, campaign.book
    start = book.house
    if (read := change.read_file(campaign)) is not None:
        if read.house is None:
            return read
        start = read.house
    house = keep_dropped_rows(game.rulebook, book.house, _edited(start, change))
    if len(house.model_dump_json()) > _LARGEST_STORED:
        too_large = msg("house.faults.file_too_large", limit=LARGEST_FILE // 1000)
        return Checked(None, (Fault((), too_large),))
    checked = check_rules(game.rulebook, game.id, house)
    if checked.house is None:
        return checked
    in_use = strings_in(campaign.world.all(Actor))
    return Checked(keep_names_in_use(book, book.load(checked.house), in_use))


def _edited(house: HouseRules, change: RulesChange) -> HouseRules:
    tables = {
        table: _without_nulls(house.tables.get(table, {}) | change.rows.get(table, {}))
        for table in house.tables | change.rows
    }
    settings = _without_nulls(house.settings | change.settings)
    return HouseRules(preset=change.preset or house.preset, settings=settings, tables=tables)


def _without_nulls(pairs: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in pairs.items() if value is not None}
