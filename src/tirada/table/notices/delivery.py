"""Sending what is due. Every worker does this, so each first takes hold of a channel."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tirada.errors import NotFound
from tirada.store.schema import accounts, channels, logins, notices
from tirada.table.accounts.people import Account
from tirada.table.campaigns import lobby
from tirada.table.notices import queue, quiet, senders
from tirada.table.notices.attempts import Attempt
from tirada.table.notices.destinations import Destination
from tirada.table.notices.errands import errand_about
from tirada.table.notices.letters import Call, Writer
from tirada.table.notices.markup import Letter
from tirada.table.notices.push import sending as push
from tirada.table.notices.queue import DAY, HOUR, OF_POSTS
from tirada.table.notices.services import Services
from tirada.table.service import GameTable
from tirada.table.views.journal import addressed
from tirada.table.views.models import moment
from tirada.table.views.reader import CampaignReader
from tirada.text import Voice

log = logging.getLogger(__name__)

QUIET_SECONDS = 600  # after one notice of a turn, before the next
POSTS_QUIET_SECONDS = 2 * HOUR  # the same for whispers and mentions, which hold nobody up
HOLD_SECONDS = 300  # after this, the worker that held a channel is taken for dead
FEWEST_TRIES = 6  # however old a notice is: a laptop that wakes has no network for a while
ROUND_SECONDS = 3  # a server that is stopping waits for the round to end

Row = sa.Row[Any]


def destination_of(channel: Row) -> Destination:
    return Destination(channel.service, channel.address, channel.token, channel.thread)


def send(
    table: GameTable, services: Services, account: Account, channel: Row, letter: Letter
) -> Attempt:
    if channel.service == "push":
        return push.send(table, services, channel, letter, lobby.count_waiting(table, account))
    return senders.send(services, destination_of(channel), letter)


def outcome(attempt: Attempt, now: float) -> dict[str, Any]:
    """What a channel keeps of an attempt."""
    kept: dict[str, Any] = {"address": attempt.moved_to} if attempt.moved_to else {}
    if attempt.failure is None:
        return kept | {"failure": None, "failed_at": None, "stopped": False, "attempts": 0}
    stopped = {"stopped": True} if attempt.stops_channel else {}
    return kept | {"failure": attempt.failure, "failed_at": now} | stopped


def drop(table: GameTable, channel: Row) -> None:
    """Unless its browser has given another endpoint meanwhile."""
    this = channels.c.id == channel.id
    with table.database.write() as connection:
        connection.execute(channels.delete().where(this, channels.c.address == channel.address))


def deliver(table: GameTable, services: Services) -> None:
    """Call this every few seconds. It sends one letter to each channel that has one due."""
    until = time.monotonic() + ROUND_SECONDS
    # Those that have been failing go last, so that a service that is down holds up no other.
    waiting = sa.select(channels.c.id).join(notices).where(_is_due(table.now()))
    with table.database.read() as connection:
        found = connection.scalars(waiting.order_by(channels.c.attempts, notices.c.due_at)).all()
    for channel_id in dict.fromkeys(found):
        if delivery := Delivery.take(table, services, channel_id):
            try:
                delivery.make()
            except Exception:
                log.exception("A notice could not be made, and will be tried again")
        if time.monotonic() > until:
            return


def _is_due(now: float) -> sa.ColumnElement[bool]:
    rested = (notices.c.topic != "turn") | (channels.c.notified_at <= now - QUIET_SECONDS)
    rested &= notices.c.topic.not_in(OF_POSTS) | (
        channels.c.addressed_at <= now - POSTS_QUIET_SECONDS
    )
    rested &= (notices.c.topic == "recovery") | (channels.c.quiet_until <= now)
    # A login that has run out is only swept away later.
    ended = sa.exists().where(logins.c.id == channels.c.login_id, logins.c.expires_at < now)
    free = (channels.c.held_until <= now) & ~ended.correlate(channels)
    return sa.and_(notices.c.due_at <= now, free, queue.WORKING, rested)


class Delivery:
    """One letter to one channel, which no other worker has meanwhile."""

    def __init__(self, table: GameTable, services: Services, channel: Row, rows: Sequence[Row]):
        self.table, self.services, self.channel, self.rows = table, services, channel, rows
        self.now = table.now()
        self.account = Account(channel.account_id, channel.name, channel.language)
        site = services.site_for(table.database, channel.account_id)
        self.writer = Writer(Voice(channel.language), site, self.now)
        with table.database.read() as connection:
            self.muted = quiet.muted_by(connection, self.account.id)
            self.quiet_hours = quiet.hours_of(connection, self.account.id)
        self.postponed: dict[str, float] = {}
        self.told: set[str] = set()  # the topics of campaigns that the letter speaks of

    @classmethod
    def take(cls, table: GameTable, services: Services, channel_id: str) -> Delivery | None:
        now, this = table.now(), channels.c.id == channel_id
        queued = notices.c.channel_id == channel_id
        hold = channels.update().where(this, sa.exists().where(queued, _is_due(now)))
        hold = hold.where(channels.c.held_until <= now).values(held_until=now + HOLD_SECONDS)
        with table.database.write() as connection:
            if not connection.execute(hold).rowcount:
                return None
            owned = sa.select(channels, accounts.c.name, accounts.c.language).join(accounts)
            channel = connection.execute(owned.where(this)).one()
            # What isn't due yet can share a letter that is going anyway.
            ready: sa.ColumnElement[bool] = notices.c.due_at <= now
            ready |= notices.c.topic.in_(["turn", *OF_POSTS])
            if quiet_until := quiet.until(connection, channel.account_id, now):
                connection.execute(channels.update().where(this).values(quiet_until=quiet_until))
                ready = notices.c.topic == "recovery"  # which they have just asked for
            query = sa.select(notices).where(queued, ready).order_by(notices.c.due_at)
            rows = connection.execute(query).all()
        return cls(table, services, channel, rows)

    def make(self) -> None:
        letter, covered = self._next_letter()
        attempt = Attempt()
        if letter:
            attempt = send(self.table, self.services, self.account, self.channel, letter)
        if attempt.ends_channel:
            drop(self.table, self.channel)
            return
        now = self.table.now()
        state: dict[str, Any] = {"held_until": 0}
        if letter:
            state |= outcome(attempt, now)
        if attempt.failure:
            log.warning("A notice by %s failed: %s", self.channel.service, attempt.failure)
        if attempt.may_pass:
            pause = attempt.pause_after(self.channel.attempts)
            state |= {"held_until": now + pause, "attempts": self.channel.attempts + 1}
            tried = self.channel.attempts + 1 >= FEWEST_TRIES
            covered = [row for row in covered if tried and row.due_at < now - DAY]  # given up
        else:
            state |= {"addressed_at" if t in OF_POSTS else "notified_at": now for t in self.told}
        self._settle(state, covered)

    def _settle(self, state: dict[str, Any], covered: list[Row]) -> None:
        for row in covered:
            if row.topic == "digest":  # at the same time tomorrow
                self.postponed[row.id] = self.now + DAY - (self.now - row.due_at) % DAY
        done = [row.id for row in covered if row.id not in self.postponed]
        with self.table.database.write() as connection:
            connection.execute(channels.update().where(channels.c.id == self.channel.id), state)
            connection.execute(notices.delete().where(notices.c.id.in_(done)))
            for notice_id, due_at in self.postponed.items():
                later = notices.update().where(notices.c.id == notice_id)
                connection.execute(later.values(due_at=due_at))

    def _next_letter(self) -> tuple[Letter | None, list[Row]]:
        """The most pressing letter, unless its cause has gone, and the rows that it settles."""
        if rows := [row for row in self.rows if row.topic == "recovery"]:
            if rows[-1].due_at < self.now - HOUR:
                return None, rows
            code = self.table.accounts.new_reset_code(self.account)
            return self.writer.recovery(self.account.name, code), rows
        if rows := [row for row in self.rows if row.topic == "digest"]:
            news = lobby.news(self.table, self.account, self.account.language)
            return self.writer.digest([n for n in news if n.campaign.id not in self.muted]), rows
        return self._summons()

    def _summons(self) -> tuple[Letter | None, list[Row]]:
        readers = {each: self._reader(each) for each in {row.campaign_id for row in self.rows}}
        live = [row for row in self.rows if self._stands(row, readers[row.campaign_id])]
        if not any(map(self._may_go, live)):
            standing = {row.id for row in live}
            return None, [row for row in self.rows if row.id not in standing]
        calls = {key: Call(reader) for key, reader in readers.items() if reader}
        for row in live:
            if _is_errand(row):
                calls[row.campaign_id].add_errand(row.actor_id)
            else:
                calls[row.campaign_id].add(row.topic, row.entry_id)
        self.told = {row.topic for row in live}
        wanted = [calls[key] for key in dict.fromkeys(row.campaign_id for row in live)]
        return self.writer.summons(wanted, urgent="deadline" in self.told), list(self.rows)

    def _may_go(self, row: Row) -> bool:
        rested_at = self.channel.notified_at + QUIET_SECONDS
        if row.topic in OF_POSTS:
            rested_at = self.channel.addressed_at + POSTS_QUIET_SECONDS
        return bool(row.topic == "deadline" or max(row.due_at, rested_at) <= self.now)

    def _reader(self, campaign_id: str) -> CampaignReader | None:
        """None if there is nothing to tell this person of that campaign."""
        if campaign_id in self.muted:
            return None
        try:
            return self.table.reader(self.account, campaign_id, self.account.language)
        except NotFound:
            return None

    def _stands(self, row: Row, reader: CampaignReader | None) -> bool:
        """Whether the reader is still waited for; and if it is about a deadline, it is near."""
        if row.topic in OF_POSTS:
            return reader is not None and _awaits_reading(reader, row)
        if _is_errand(row):
            return reader is not None and errand_about(reader, row.actor_id) is not None
        about = (row.actor_id, moment(row.since))
        waits = reader.fights.waiting_for_me if reader else []
        wait = next((each for each in waits if (each.actor, each.since) == about), None)
        if reader is None or wait is None or row.topic == "turn":
            return wait is not None
        if wait.due_at is None:
            return False
        near = wait.due_at.timestamp() - queue.warning_seconds(reader.heading.deadline_hours)
        if self.quiet_hours:
            near = self.quiet_hours.warning_at(near, wait.due_at.timestamp())
        if near > self.now + 1:  # as when it was given more time
            self.postponed[row.id] = near
            return False
        return self.now < wait.due_at.timestamp()


def _is_errand(row: Row) -> bool:
    return row.topic == "turn" and row.since is None


def _awaits_reading(reader: CampaignReader, row: Row) -> bool:
    try:
        post = reader.journal.entry(row.entry_id)
    except NotFound:
        return False
    is_for = addressed.whispers_to if row.topic == "whisper" else addressed.mentions
    if post.kind == "note":  # a page's card
        standing = bool(post.card) and not (reader.is_director and post.recipients)
    else:
        standing = not post.withdrawn and is_for(reader, post)
    pending = reader.unread.among(post.scene, [post.id])
    # To its author, a post that the Director has added to is never unread, only changed.
    return standing and bool(pending.unread or (post.can_edit and pending.changed))
