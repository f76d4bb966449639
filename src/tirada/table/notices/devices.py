"""The browsers in which a person has notices on. Each is a channel that ends with its login."""

from __future__ import annotations

from datetime import datetime

import sqlalchemy as sa

from tirada.errors import Conflict, Forbidden, NotFound, TooLarge
from tirada.store.schema import channels, logins
from tirada.table.accounts.people import Account, digest, lock_account
from tirada.table.ids import new_id
from tirada.table.notices import delivery, topics
from tirada.table.notices.delivery import Row
from tirada.table.notices.letters import Writer
from tirada.table.notices.push.subscription import read_subscription
from tirada.table.notices.services import Services
from tirada.table.notices.topics import Topics
from tirada.table.service import GameTable
from tirada.table.views.models import View, moment
from tirada.text import Language, Voice

MOST_DEVICES = 20


class Device(View):
    id: str
    browser: str  # its User-Agent
    current: bool
    since: datetime
    failure: str | None
    failed_at: datetime | None


class Devices:
    """As seen from the browser whose login has `secret`. They all have the same topics."""

    def __init__(
        self,
        table: GameTable,
        services: Services,
        account: Account,
        language: Language,
        secret: str,
    ) -> None:
        if account.guest:
            raise Forbidden("table.errors.needs_account")
        self._table, self._services, self._account = table, services, account
        self._voice, self._login_hash = Voice(language), digest(secret)
        self._mine = (channels.c.account_id == account.id) & (channels.c.service == "push")

    def all(self) -> list[Device]:
        return [
            Device(
                id=row.id,
                browser=row.label,
                current=row.secret_hash == self._login_hash,
                since=moment(row.created_at),
                failure=row.failure and self._voice(f"notices.failures.{row.failure}"),
                failed_at=row.failed_at and moment(row.failed_at),
            )
            for row in self._read()
        ]

    def topics(self) -> Topics:
        return next(map(topics.of, self._read()), Topics())

    def endpoint(self) -> str | None:
        """This browser's, if it has notices on."""
        return next((r.address for r in self._read() if r.secret_hash == self._login_hash), None)

    def subscribe(self, endpoint: str, p256dh: str, auth: str, origin: str) -> None:
        """Turn notices on in this browser, or note the new endpoint that it has been given."""
        new = read_subscription(endpoint, p256dh, auth, self._services.push_url)
        values = {"address": new.endpoint, "token": new.keys, "origin": origin}
        afresh = values | {"failure": None, "failed_at": None}
        with topics.changing(self._table, self._account, self._mine) as connection:
            lock_account(connection, self._account)
            login_id = self._login(connection)
            earlier = self._rows(connection)
            # A browser has one subscription, so whoever had it before has left that browser.
            same = (channels.c.address == new.endpoint) & (channels.c.token == new.keys)
            connection.execute(channels.delete().where(same, channels.c.login_id != login_id))
            renewed = channels.update().where(channels.c.login_id == login_id)
            if connection.execute(renewed, afresh).rowcount:
                return
            if len(self._rows(connection)) >= MOST_DEVICES:
                raise TooLarge("notices.errors.too_many_devices", most=MOST_DEVICES)
            whose = {"account_id": self._account.id, "login_id": login_id, "service": "push"}
            made = {"id": new_id(), "created_at": self._table.now()}
            connection.execute(channels.insert(), values | whose | made)
            chosen = next(map(topics.of, earlier), Topics())
            topics.choose(connection, self._mine, chosen, self._table.now())

    def choose(self, chosen: Topics) -> None:
        with topics.changing(self._table, self._account, self._mine) as connection:
            topics.choose(connection, self._mine, chosen, self._table.now())

    def test(self, device_id: str) -> None:
        """Send a notice now, or refuse with the reason why it can't be."""
        self._table.rates.spend("test notices", self._account.id)
        row = next((each for each in self._read() if each.id == device_id), None)
        if row is None:
            raise NotFound("notices.failures.no_device")
        letter = Writer(self._voice, row.origin, self._table.now()).test()
        attempt = delivery.send(self._table, self._services, self._account, row, letter)
        if attempt.ends_channel:
            delivery.drop(self._table, row)
        with self._table.database.write() as connection:
            tested = channels.update().where(channels.c.id == row.id)
            connection.execute(tested, delivery.outcome(attempt, self._table.now()))
        if attempt.failure:
            raise Conflict(f"notices.failures.{attempt.failure}")

    def remove(self, device_id: str) -> None:
        with self._table.database.write() as connection:
            connection.execute(channels.delete().where(self._mine, channels.c.id == device_id))

    def _login(self, connection: sa.Connection) -> str:
        mine = (logins.c.account_id == self._account.id) & (logins.c.kind == "session")
        query = sa.select(logins.c.id).where(mine, logins.c.secret_hash == self._login_hash)
        login_id: str | None = connection.scalar(query.with_for_update(read=True, key_share=True))
        if login_id is None:  # it ended a moment ago
            raise NotFound("table.accounts.no_such_login")
        return login_id

    def _read(self) -> list[Row]:
        with self._table.database.read() as connection:
            return self._rows(connection)

    def _rows(self, connection: sa.Connection) -> list[Row]:
        query = sa.select(channels, logins.c.label, logins.c.secret_hash).join(logins)
        query = query.where(self._mine, logins.c.expires_at >= self._table.now())
        return list(connection.execute(query.order_by(channels.c.created_at)))
