"""How a game's sheets are read and written. Each game's manifest names its form.

The reader in `tirada.sheets` finds names and values in any text. A form tells it which names to
look for, builds the game's sheet from what was found, and lays a sheet out for the writers.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from tirada.engine.rulebook.book import BookT
from tirada.engine.sheets.found import Account, Found
from tirada.engine.sheets.layout import Layout
from tirada.engine.sheets.sheet import Report, Sheet
from tirada.engine.sheets.vocabulary import Vocabulary

SheetT = TypeVar("SheetT", bound=Sheet)


class SheetForm(ABC, Generic[BookT, SheetT]):
    rulebook: type[BookT]
    sheet: type[SheetT]

    @abstractmethod
    def vocabulary(self, book: BookT) -> Vocabulary: ...

    @abstractmethod
    def build(self, book: BookT, found: Sequence[Found], account: Account) -> SheetT:
        """The sheet, but for its name and notes. Accounts for everything in `found`."""

    @abstractmethod
    def check(self, book: BookT, sheet: SheetT, *, npc: bool) -> Report: ...

    @abstractmethod
    def layout(self, book: BookT, sheet: SheetT) -> Layout: ...
