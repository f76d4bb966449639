"""A Director's setting of their campaign's webhook."""

from datetime import datetime

import sqlalchemy as sa

from tirada.errors import Forbidden
from tirada.store.schema import webhooks
from tirada.table.accounts.people import Account
from tirada.table.announcements.delivery import destination_of
from tirada.table.announcements.lines import Row, heading
from tirada.table.campaigns.campaign import load_heading
from tirada.table.ids import new_id
from tirada.table.notices.attempts import Attempt
from tirada.table.notices.delivery import outcome
from tirada.table.notices.destinations import Destination, read_destination
from tirada.table.notices.senders.chats import post_to_discord
from tirada.table.notices.services import Services
from tirada.table.service import GameTable
from tirada.table.views.models import View, moment
from tirada.table.views.reader import CampaignReader
from tirada.text import Voice


class WebhookView(View):
    address: str  # its id, which is of no use without the token
    site: str  # the start of its links
    stopped: bool
    failure: str | None
    failed_at: datetime | None


def is_announced(table: GameTable, reader: CampaignReader) -> bool:
    """Every member may know that much."""
    return bool(reader.heading.member and _row(table, reader.heading.id))


def _row(table: GameTable, campaign_id: str) -> Row | None:
    with table.database.read() as connection:
        query = sa.select(webhooks).where(webhooks.c.campaign_id == campaign_id)
        return connection.execute(query).first()


class Webhook:
    def __init__(
        self, table: GameTable, services: Services, account: Account, reader: CampaignReader
    ) -> None:
        reader.require_director()
        if reader.heading.demo:
            raise Forbidden("notices.announcements.not_in_a_demo")
        self._table, self._services, self._account, self._reader = table, services, account, reader
        self._campaign_id = reader.heading.id
        self._own = webhooks.c.campaign_id == self._campaign_id

    def view(self) -> WebhookView | None:
        if (row := _row(self._table, self._campaign_id)) is None:
            return None
        return WebhookView(
            address=row.address,
            site=self._services.site_for(self._table.database, row.account_id),
            stopped=row.stopped,
            failure=row.failure and self._reader.voice(f"notices.failures.{row.failure}"),
            failed_at=row.failed_at and moment(row.failed_at),
        )

    def connect(self, typed: str) -> None:
        """Greet the channel, and use it. Nothing changes unless that gets through."""
        to = read_destination("discord", typed)
        self._greet(to).refuse_if_failed()
        row = {"id": new_id(), "campaign_id": self._campaign_id, "account_id": self._account.id}
        with self._table.database.write() as connection:
            load_heading(connection, self._campaign_id, lock=True)
            connection.execute(webhooks.delete().where(self._own))
            secret = {"address": to.address, "token": to.token, "thread": to.thread}
            connection.execute(webhooks.insert(), row | secret)

    def test(self) -> None:
        """If it fails, the view's `failure` says why."""
        if row := _row(self._table, self._campaign_id):
            state = outcome(self._greet(destination_of(row)), self._table.now())
            with self._table.database.write() as connection:
                connection.execute(webhooks.update().where(webhooks.c.id == row.id), state)

    def remove(self) -> None:
        with self._table.database.write() as connection:
            connection.execute(webhooks.delete().where(self._own))

    def _greet(self, to: Destination) -> Attempt:
        self._table.rates.spend("test notices", self._account.id)
        with self._table.database.read() as connection:
            campaign = load_heading(connection, self._campaign_id)
        site = self._services.site_for(self._table.database, self._account.id)
        greeting = Voice(campaign.language)("notices.announcements.greeting")
        content = f"{heading(campaign.title)}\n{greeting} <{site}/account/discord>"
        return post_to_discord(self._services, to, content)
