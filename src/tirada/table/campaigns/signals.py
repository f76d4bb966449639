"""Telling open pages that something changed. A signal says nothing else: each rereads."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from tirada.store import broadcast
from tirada.store.database import Database
from tirada.table.ids import new_id

READERS = "readers"  # stands for everybody who reads a campaign without a seat in it
_SEATS_IN_A_MESSAGE = 50  # a message must stay under 8,000 bytes


@dataclass(frozen=True)
class Change:
    campaign_id: str
    seen_by: frozenset[str]  # members' ids, or READERS
    serials: tuple[int, int] = (0, 0)  # the campaign's before, and after
    reach: Literal["journal", "play", "roster"] = "roster"  # the most that it has changed


class Signals:
    """Signals within one process."""

    def __init__(self) -> None:
        self._listeners: dict[str, list[tuple[str, Callable[[], None]]]] = defaultdict(list)
        self._lock = threading.Lock()

    @contextmanager
    def listening(self, campaign_id: str, seat: str, wake: Callable[[], None]) -> Iterator[None]:
        """`wake` is called from any thread, and must not block."""
        with self._lock:
            self._listeners[campaign_id].append((seat, wake))
        try:
            yield
        finally:
            with self._lock:
                self._listeners[campaign_id].remove((seat, wake))
                if not self._listeners[campaign_id]:
                    del self._listeners[campaign_id]

    @contextmanager
    def relaying(self, note: Callable[[Change], None]) -> Iterator[None]:
        """While this lasts, signals from other processes arrive too, where there can be any.

        `note` hears of each before any page does.
        """
        yield

    def before_commit(self, connection: sa.Connection, change: Change) -> None:
        """Where signals that cross processes are sent, so that they share the transaction."""

    def after_commit(self, change: Change) -> None:
        self.deliver(change)

    def deliver(self, change: Change) -> None:
        with self._lock:
            listeners = list(self._listeners.get(change.campaign_id, ()))
        for seat, wake in listeners:
            if seat in change.seen_by:
                wake()

    def wake_everybody(self) -> None:
        with self._lock:
            wakes = [wake for each in self._listeners.values() for _, wake in each]
        for wake in wakes:
            wake()


class SharedSignals(Signals):
    """Signals between the processes that share a PostgreSQL database."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._sender = new_id()

    @contextmanager
    def relaying(self, note: Callable[[Change], None]) -> Iterator[None]:
        def hear(message: str) -> None:
            sender, campaign_id, seats, serials, reach = json.loads(message)
            if sender != self._sender:
                change = Change(campaign_id, frozenset(seats), tuple(serials), reach)
                note(change)
                self.deliver(change)

        # What was sent while the connection was down is lost, so then every page rereads.
        with broadcast.listening(self._database, hear, on_connect=self.wake_everybody):
            yield

    def before_commit(self, connection: sa.Connection, change: Change) -> None:
        seats = sorted(change.seen_by)
        for start in range(0, len(seats), _SEATS_IN_A_MESSAGE):
            some = seats[start : start + _SEATS_IN_A_MESSAGE]
            message = [self._sender, change.campaign_id, some, change.serials, change.reach]
            broadcast.send(connection, json.dumps(message))


def signals_for(database: Database) -> Signals:
    return Signals() if database.is_sqlite else SharedSignals(database)
