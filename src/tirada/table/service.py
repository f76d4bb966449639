"""The one door to the campaigns: `reader` to read, `do` to write."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from argon2 import PasswordHasher

from tirada.dice.sources import Dice, RandomDice
from tirada.engine.state.audience import EVERYONE
from tirada.errors import Error, Forbidden, NotFound
from tirada.store import schema
from tirada.store.database import Database
from tirada.table.accounts.people import Account, Accounts
from tirada.table.accounts.rates import Rates
from tirada.table.announcements.queue import note_public
from tirada.table.cache import Cache
from tirada.table.campaigns import deadlines, quota, visits
from tirada.table.campaigns.campaign import Campaign, Heading, Member, load, load_heading, load_play
from tirada.table.campaigns.signals import READERS, Change, Signals
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands import receipts
from tirada.table.commands.base import TableCommand, keep_demo_small
from tirada.table.demos import story
from tirada.table.journal import open_rolls, playing, turns
from tirada.table.journal.held_rounds import held_scenes
from tirada.table.journal.marks import Mark, note_ends
from tirada.table.notices.queue import note_posts, note_waits
from tirada.table.search import indexing
from tirada.table.views.fights import awaited
from tirada.table.views.reader import CampaignReader
from tirada.table.views.scope import names_for
from tirada.table.wiki import links
from tirada.text import Language

log = logging.getLogger(__name__)


class GameTable:
    def __init__(
        self,
        database: Database,
        *,
        now: Callable[[], float] = time.time,
        dice: Dice | None = None,
        signals: Signals | None = None,
        hasher: PasswordHasher | None = None,
        quota_mb: int = quota.QUOTA_MB,
    ) -> None:
        self.database = database
        self.now = now
        self.quota_mb = quota_mb
        self.dice = dice or RandomDice()
        self.signals = signals or Signals()
        self.accounts = Accounts(database, now, hasher)
        self.rates = Rates()
        self.cache = Cache()

    def reader(
        self,
        account: Account | None,
        campaign_id: str,
        language: Language,
        *,
        as_member: str | None = None,
    ) -> CampaignReader:
        """All that this person may see. A Director may look through a player's eyes."""
        with self.database.read() as connection:
            campaign = self._current(connection, load_heading(connection, campaign_id))
        member = campaign.seat_of(account.id) if account else None
        if member is None and not campaign.heading.open_to_readers:
            raise NotFound("table.errors.no_such_campaign")
        if as_member:
            if member is None or member.role != "director":
                raise Forbidden("engine.errors.director_only")
            member = campaign.members.get(as_member)
            if member is None or not member.seated:
                raise NotFound("table.errors.no_such_member")
        return CampaignReader(self.database, campaign, member, language, borrowed=bool(as_member))

    def do(
        self,
        account: Account,
        campaign_id: str,
        command: TableCommand,
        key: str | None = None,
        check: Callable[[CampaignReader, TableCommand], None] | None = None,
        language: Language = "en",
    ) -> str | None:
        """Carry out a command wholly or not at all; and only once, however often `key` comes.

        Only a long job is done in parts, each of them whole (`TableCommand.unfinished`).
        `check` may refuse it, given the issuer's reader at a moment when nobody else can write.
        """
        self.rates.spend("commands", account.id)
        command.prepare(lambda: self._open_to(account, campaign_id, command))
        fingerprint = receipts.fingerprint(campaign_id, command)
        while True:
            with self.transaction(campaign_id, account) as transaction:
                started, connection = time.monotonic(), transaction.connection
                if receipt := receipts.find(connection, account, key, fingerprint):
                    return receipt.made
                campaign, member = transaction.campaign, transaction.member
                _check_permission(campaign, member, command)
                if check:
                    check(CampaignReader(self.database, campaign, member, language), command)
                made = command.run(transaction)
                indexing.settle(transaction)  # now, so that it counts
                quota.check(transaction, command.kind, self.quota_mb)
                if not command.unfinished:
                    receipts.keep(connection, account, key, fingerprint, made, transaction.now)
                    return made
            check = None  # from here on, the command itself has changed what its page showed
            time.sleep(time.monotonic() - started)  # half of the time is for everybody else

    def mark_read(self, reader: CampaignReader, scene_id: str, entry_id: str) -> None:
        """Mark a scene as read up to the end of an entry's action."""
        end = reader.journal.end_of(scene_id, entry_id)
        self.change_mark(reader, scene_id, lambda mark: mark.with_read([(0, end)]))

    def change_mark(
        self, reader: CampaignReader, scene_id: str, change: Callable[[Mark], Mark]
    ) -> None:
        """A Director who looks through a player's eyes marks nothing."""
        if not reader.borrowed and (stored_mark := reader.unread.stored_mark(scene_id)):
            stored_mark.save(self.database, change)

    def note_visit(self, reader: CampaignReader) -> None:
        heading = reader.heading
        if heading.member and not (reader.borrowed or heading.demo):
            visits.note(self.database, self.cache, heading.id, heading.member, self.now())

    def _open_to(self, account: Account, campaign_id: str, command: TableCommand) -> Campaign:
        """So that no slow work is done for a command that would be refused anyway."""
        with self.database.read() as connection:
            campaign = self._current(connection, load_heading(connection, campaign_id))
        _check_permission(campaign, campaign.seat_of(account.id), command)
        return campaign

    @contextmanager
    def transaction(
        self, campaign_id: str, account: Account | None = None
    ) -> Iterator[Transaction]:
        """A transaction on a campaign, for this package's use. Checks no permission."""
        with self.database.write() as connection:
            transaction = self.begin(connection, campaign_id, account)
            try:
                yield transaction
            except Error as error:
                error.names = names_for(transaction.campaign, transaction.viewer)
                raise
            change = self.finish(transaction)
        self._keep(transaction.campaign.with_serial(transaction.serial))
        self.signals.after_commit(change)

    def note_change(self, change: Change) -> None:
        """Of another worker's, so that whatever it has left alone needn't be loaded here again."""
        campaign: Campaign | None = self.cache.get(("campaign", change.campaign_id))
        before, after = change.serials
        if change.reach == "play":
            self.cache.put(("played", change.campaign_id), change.serials, 0)
        elif change.reach == "journal" and campaign and campaign.heading.serial == before:
            self._keep(campaign.with_serial(after))

    def begin(
        self, connection: sa.Connection, campaign_id: str, account: Account | None
    ) -> Transaction:
        campaign = self._current(
            connection, load_heading(connection, campaign_id, lock=True), keep=False
        )
        member = campaign.seat_of(account.id) if account else None
        return Transaction(connection, campaign, member, self.now(), self.dice)

    def finish(self, transaction: Transaction) -> Change:
        if transaction.waits_changed:
            playing.play_what_follows(transaction)
            if transaction.campaign.heading.demo:
                story.go_on(transaction)
        turns.settle(transaction)
        open_rolls.settle(transaction)
        links.settle(transaction)
        if transaction.waits_changed:
            note_waits(transaction, deadlines.keep_time(transaction))
            _signal_changed_waits(transaction)
        note_posts(transaction)
        note_public(transaction)
        note_ends(transaction.connection, transaction.campaign.id, transaction.extended)
        transaction.update_heading(serial=transaction.serial, touched_at=transaction.now)
        indexing.settle(transaction)
        quota.record(transaction)
        change = _change_by(transaction)
        self.signals.before_commit(transaction.connection, change)
        return change

    def megabytes_used(self, director: Account) -> int:
        with self.database.read() as connection:
            return math.ceil(quota.used(connection, director.id).total / quota.MB)

    def give_time_back(self) -> float:
        """Put deadlines back by as long as no server was running. Gives the present."""
        campaigns = schema.campaigns
        with self.database.write() as connection:
            now = self.now()
            if gaining := deadlines.beat(connection, now):
                stale = campaigns.update().where(campaigns.c.id.in_(gaining))
                connection.execute(stale.values(serial=campaigns.c.serial + 1))
        return now

    def keep_deadlines(self) -> None:
        """Call this every few seconds. Several servers may: each deadline is answered once."""
        now = self.give_time_back()
        with self.database.read() as connection:
            overdue = deadlines.overdue_campaigns(connection, now)
        for campaign_id in overdue:
            try:
                with self.transaction(campaign_id) as transaction:
                    deadlines.answer_overdue(transaction)
            except Exception:
                log.exception("A deadline of campaign %s could not be answered", campaign_id)

    def _current(self, connection: sa.Connection, heading: Heading, keep: bool = True) -> Campaign:
        """Every write raises a campaign's serial, so an equal heading means an equal campaign."""
        campaign: Campaign | None = self.cache.get(("campaign", heading.id))
        if campaign and campaign.heading == heading:
            return campaign
        played = self.cache.get(("played", heading.id))
        if campaign and played == (campaign.heading.serial, heading.serial):
            campaign = load_play(connection, campaign, heading.serial)
        else:
            campaign = load(connection, heading, self.cache)
        if keep:
            self._keep(campaign)
        return campaign

    def _keep(self, campaign: Campaign) -> None:
        self.cache.put(("campaign", campaign.id), campaign, campaign.size)


def _check_permission(campaign: Campaign, member: Member | None, command: TableCommand) -> None:
    if member is None and not campaign.heading.open_to_readers:
        raise NotFound("table.errors.no_such_campaign")
    if member is None:
        raise Forbidden("table.errors.only_reading")
    if command.who == "director" and member.role != "director":
        raise Forbidden("engine.errors.director_only")
    keep_demo_small(campaign, command)


def _change_by(transaction: Transaction) -> Change:
    before, after = transaction.opening, transaction.campaign
    same_roster = before.editions.roster is after.editions.roster
    return Change(
        after.id,
        frozenset(transaction.seen_by),
        (before.heading.serial, transaction.serial),
        "journal" if before is after else "play" if same_roster else "roster",
    )


def _signal_changed_waits(transaction: Transaction) -> None:
    """A turn that passes from one hidden PNJ to another changes nothing for a player."""
    # The Director is awaited both before a round is held and after, but the fighters can't act.
    for scene in {*held_scenes(transaction.opening)} ^ {*held_scenes(transaction.campaign)}:
        transaction.signal(EVERYONE, transaction.campaign.scenes[scene])
    seats: dict[str, Member | None] = {READERS: None, **transaction.campaign.members}
    for seat, member in seats.items():
        if seat not in transaction.seen_by and (member is None or member.seated):
            viewer = transaction.campaign.viewer(member)
            if awaited(transaction.opening, viewer) != awaited(transaction.campaign, viewer):
                transaction.seen_by.add(seat)
