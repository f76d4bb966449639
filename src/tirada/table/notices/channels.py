"""A person's own choices: where their notices go, and which they want."""

from __future__ import annotations

from contextlib import AbstractContextManager
from datetime import datetime
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field, StringConstraints

from tirada.engine.actions.commands import Input
from tirada.errors import BadInput, Conflict, Forbidden, NotFound
from tirada.store.schema import channels, notices
from tirada.table.accounts.people import Account, digest, lock_account
from tirada.table.ids import new_id
from tirada.table.notices import queue, senders, topics
from tirada.table.notices.delivery import Row, destination_of, outcome
from tirada.table.notices.destinations import SERVICES, Service, read_destination
from tirada.table.notices.letters import Writer
from tirada.table.notices.services import Services
from tirada.table.notices.topics import Topics
from tirada.table.service import GameTable
from tirada.table.views.models import View, moment
from tirada.text import Language, Voice
from tirada.text.names import fold

CODE_LENGTH = 8
CODE_HOURS = 24


class NewChannel(Input, labels="table"):
    address: str = Field(description="An e-mail address, a Discord webhook or a Telegram chat id.")
    token: str = Field("", repr=False, description="Of the webhook, or of one's own Telegram bot.")
    password: Annotated[str, StringConstraints(strip_whitespace=False)] = Field(
        "", repr=False, description="Only for e-mail, by which the account can be recovered."
    )


class Channel(View):
    service: Service
    address: str
    confirmed: bool
    topics: Topics
    stopped: bool = Field(description="Nothing more is sent until a test gets through.")
    failure: str | None = Field(description="The last, unless something has been sent since.")
    failed_at: datetime | None
    new_address: str | None = None  # takes the place of `address` once it is confirmed


class Channels:
    """One person's, one for each service. A confirmed address works until the next is confirmed."""

    def __init__(
        self, table: GameTable, services: Services, account: Account, language: Language
    ) -> None:
        if account.guest:
            raise Forbidden("table.errors.needs_account")
        self._table, self._services, self._account = table, services, account
        site = services.site_for(table.database, account.id)
        self._writer = Writer(Voice(language), site, table.now())
        self._mine = channels.c.account_id == account.id

    def all(self) -> list[Channel]:
        with self._table.database.read() as connection:
            found = [self._rows(connection, service) for service in sorted(SERVICES)]
        return [self._view(*rows) for rows in found if rows]

    def connect(self, service: Service, new: NewChannel) -> Channel:
        """Set an address, and write to it. Nothing changes unless that gets through.

        A token shows that the address is this person's. Without one, they are sent a code.
        """
        self._table.rates.spend("test notices", self._account.id)
        to = read_destination(service, new.address, new.token)
        if not self._services.can_reach(to):
            raise BadInput(f"notices.errors.no_{service}_here")
        if service == "email":
            self._table.accounts.confirm(self._account, new.password)
        code = None if to.token else new_id(CODE_LENGTH)
        letter = self._writer.confirmation(code) if code else self._writer.test()
        attempt = senders.send(self._services, to, letter)
        attempt.refuse_if_failed()
        channel_id = new_id()
        row = {
            "id": channel_id,
            "account_id": self._account.id,
            "service": service,
            "address": attempt.moved_to or to.address,
            "token": to.token,
            "thread": to.thread,
            "code_hash": code and digest(code),
            "created_at": self._table.now(),
        }
        with self._changing(service) as connection:
            lock_account(connection, self._account)
            earlier = self._rows(connection, service)
            chosen = topics.of(earlier[0]) if earlier else Topics()
            unconfirmed = channels.c.code_hash.is_not(None)
            connection.execute(channels.delete().where(self._for(service), unconfirmed))
            connection.execute(channels.insert(), row)
            if code is None:
                self._put_to_use(connection, service, channel_id)
            topics.choose(connection, self._for(service), chosen, self._table.now())
            return self._view(self._rows(connection, service)[-1])

    def confirm(self, service: Service, code: str) -> Channel:
        self._table.rates.spend("confirmation codes", self._account.id)
        with self._changing(service) as connection:
            lock_account(connection, self._account)  # or the code might confirm a newer address
            row = self._existing(connection, service)[-1]
            right = digest(fold(code[:80]).replace(" ", "")) == row.code_hash
            if row.code_hash and not (right and self._is_fresh(row)):
                raise BadInput("notices.errors.wrong_code", hours=CODE_HOURS)
            self._put_to_use(connection, service, row.id)
            return self._view(*self._rows(connection, service))

    def _put_to_use(self, connection: sa.Connection, service: Service, channel_id: str) -> None:
        """It takes over the earlier address's notices, but no recovery that was asked of that."""
        earlier = self._for(service) & (channels.c.id != channel_id)
        queued = notices.c.channel_id.in_(sa.select(channels.c.id).where(earlier))
        inherited = notices.update().where(queued, notices.c.topic != "recovery")
        connection.execute(inherited.values(channel_id=channel_id))
        connection.execute(channels.delete().where(earlier))
        connection.execute(channels.update().where(self._for(service)).values(code_hash=None))

    def choose(self, service: Service, chosen: Topics) -> Channel:
        with self._changing(service) as connection:
            topics.choose(connection, self._for(service), chosen, self._table.now())
            return self._view(*self._existing(connection, service))

    def test(self, service: Service) -> Channel:
        """Send a notice now. If it fails, the channel's `failure` says why."""
        self._table.rates.spend("test notices", self._account.id)
        with self._table.database.read() as connection:
            row = self._existing(connection, service)[0]
        if row.code_hash:
            raise Conflict("notices.errors.not_confirmed")
        attempt = senders.send(self._services, destination_of(row), self._writer.test())
        with self._changing(service) as connection:
            tested = channels.update().where(channels.c.id == row.id)
            connection.execute(tested, outcome(attempt, self._table.now()))
            return self._view(*self._existing(connection, service))

    def remove(self, service: Service) -> None:
        with self._table.database.write() as connection:
            connection.execute(channels.delete().where(self._for(service)))

    def _changing(self, service: Service) -> AbstractContextManager[sa.Connection]:
        return topics.changing(self._table, self._account, self._for(service))

    def _for(self, service: Service) -> sa.ColumnElement[bool]:
        return self._mine & (channels.c.service == service)

    def _rows(self, connection: sa.Connection, service: Service) -> list[Row]:
        """The confirmed one comes first."""
        found = connection.execute(sa.select(channels).where(self._for(service)))
        return sorted(found, key=lambda row: row.code_hash is not None)

    def _existing(self, connection: sa.Connection, service: Service) -> list[Row]:
        if rows := self._rows(connection, service):
            return rows
        raise NotFound("notices.errors.no_such_channel")

    def _is_fresh(self, row: Row) -> bool:
        return bool(self._table.now() < row.created_at + CODE_HOURS * queue.HOUR)

    def _view(self, row: Row, new: Row | None = None) -> Channel:
        return Channel(
            service=row.service,
            address=row.address,
            confirmed=row.code_hash is None,
            topics=topics.of(row),
            stopped=row.stopped,
            failure=row.failure and self._writer.voice(f"notices.failures.{row.failure}"),
            failed_at=row.failed_at and moment(row.failed_at),
            new_address=new.address if new and self._is_fresh(new) else None,
        )


def send_recovery(table: GameTable, account: Account) -> None:
    """Queue a link to set a new password, if the account has a confirmed e-mail address.

    Its code is made only as it is sent, so it is never stored.
    """
    mailbox = (channels.c.account_id == account.id) & (channels.c.service == "email")
    with table.database.write() as connection:
        query = sa.select(channels.c.id).where(mailbox, channels.c.code_hash.is_(None))
        if channel_id := connection.scalar(query.with_for_update(key_share=True)):
            queue.add(connection, channel_id, "recovery", table.now())
