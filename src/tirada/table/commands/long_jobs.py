"""Commands that may touch years of posts, and so are done a part in each transaction."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from tirada.engine.state.audience import Audience
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import TableCommand
from tirada.table.journal import readers

ENTRIES_AT_ONCE = 100


class LongCommand(TableCommand):
    _parts: deque[Callable[[Transaction], None]] = deque()
    _made: str | None = None

    def begin(self, transaction: Transaction) -> str | None:
        """As `run`, but it may leave `_parts`. The first of them shares its transaction."""
        raise NotImplementedError

    def run(self, transaction: Transaction) -> str | None:
        if not self._parts:
            self._made = self.begin(transaction)
        if self._parts:
            self._parts.popleft()(transaction)
        return self._made

    @property
    def unfinished(self) -> bool:
        return bool(self._parts)

    def _in_parts(self, work: Callable[..., None], ids: Sequence[str]) -> None:
        """`work` is given a transaction, and some of these `ids`."""
        for at in range(0, len(ids), ENTRIES_AT_ONCE):
            self._parts.append(partial(work, ids=ids[at : at + ENTRIES_AT_ONCE]))

    def _show_past(self, transaction: Transaction, scenes: list[str], people: Audience) -> None:
        ids = [key for scene in scenes for key in readers.unshown_past(transaction, scene, people)]
        self._in_parts(partial(readers.show_past, scenes=scenes, people=people), ids)
