"""Noting that somebody is to be told. Nothing here calls a service, so nothing here can wait."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, Literal

import sqlalchemy as sa

from tirada.engine.actions.waiting import Wait
from tirada.engine.state.audience import Audience
from tirada.store.schema import channels, entries, notices, quiet_hours
from tirada.table.campaigns.campaign import Campaign, Member, person
from tirada.table.campaigns.transaction import Transaction
from tirada.table.ids import new_id
from tirada.table.journal.audiences import unpack

Topic = Literal["turn", "deadline", "whisper", "mention", "digest", "recovery"]
OF_POSTS: tuple[Topic, ...] = ("whisper", "mention")
Reason = tuple[str, Topic, float, dict[str, Any]]  # an account, when it is due, and what about

HOUR = 3600
DAY = 24 * HOUR
GRACE_SECONDS = 120  # whoever answers sooner than this was at the table, and is told nothing
LONGEST_WARNING_HOURS = 12

WORKING = channels.c.code_hash.is_(None) & ~channels.c.stopped
_HAS_QUIET_HOURS = sa.select(quiet_hours.c.account_id).where(
    quiet_hours.c.account_id == channels.c.account_id, channels.c.id == sa.bindparam("channel")
)


def warning_seconds(deadline_hours: int) -> float:
    """A deadline is near in the last quarter of its period."""
    return min(deadline_hours / 4, LONGEST_WARNING_HOURS) * HOUR


def add(
    connection: sa.Connection, channel_id: str, topic: Topic, due_at: float, **about: Any
) -> None:
    if topic == "deadline" and connection.scalar(_HAS_QUIET_HOURS, {"channel": channel_id}):
        due_at -= DAY  # they may bring it forward, which its delivery works out
    row = {"id": new_id(), "channel_id": channel_id, "topic": topic, "due_at": due_at}
    connection.execute(notices.insert(), row | about)


def note_waits(transaction: Transaction, new: Sequence[Wait]) -> None:
    _queue(transaction, list(_of_waits(transaction, new)))


def note_errand(transaction: Transaction, subject: str, seats: Iterable[Member | None]) -> None:
    """A member or a character has taken a step towards the table. It goes as a turn does."""
    acting = transaction.member and transaction.member.id
    people = [seat.account_id for seat in seats if seat and seat.account_id and seat.id != acting]
    due_at = transaction.now + GRACE_SECONDS
    _queue(transaction, [(each, "turn", due_at, {"actor_id": subject}) for each in people])


def note_posts(transaction: Transaction) -> None:
    if new := transaction.new_posts:
        posts = transaction.select(entries, entries.c.id.in_(new), ~entries.c.held)
        posts = [post for post in posts if not post.import_key]
        _queue(
            transaction, [r for post in posts for r in _of_post(transaction, post, new[post.id])]
        )


def _of_post(transaction: Transaction, post: sa.Row[Any], new_to: Audience) -> list[Reason]:
    """For those of its readers whom it may single out. Their own view of it decides, later."""
    is_a_card, readers = post.kind == "note", unpack(post.readers) & new_to
    addressed = is_a_card or post.passages or not unpack(post.audience).everyone
    possible = (addressed, "@" in post.text + post.notes + post.passages)
    due_at, members = transaction.now + GRACE_SECONDS, transaction.campaign.members
    return [
        (member.account_id, topic, due_at, {"entry_id": post.id})
        for member in members.values()
        if member.account_id and member.seated and person(member).sees(readers)
        if member.id != post.member_id or member.id in new_to.keys  # by the Director's edit
        for topic in compress(OF_POSTS, possible)
    ]


def _queue(transaction: Transaction, reasons: list[Reason]) -> None:
    campaign = transaction.campaign
    if campaign.heading.demo or not reasons:
        return
    people = {account for account, *_ in reasons}
    query = sa.select(channels).where(channels.c.account_id.in_(people), WORKING)
    # The lock keeps a channel that is being removed from failing the command.
    locked = query.with_for_update(read=True, key_share=True)
    for channel in transaction.connection.execute(locked).all():
        for account, topic, due_at, about in reasons:
            if account == channel.account_id and getattr(channel, topic):
                connection = transaction.connection
                add(connection, channel.id, topic, due_at, campaign_id=campaign.id, **about)


def _of_waits(transaction: Transaction, new: Sequence[Wait]) -> Iterator[Reason]:
    """A wait is also new to whoever has just been handed its character."""
    before, after = transaction.opening, transaction.campaign
    warning = warning_seconds(after.heading.deadline_hours)
    for wait in after.waits:
        timing = after.timings[wait.key]
        about = {"actor_id": wait.actor, "since": timing.since}
        told = set() if wait in new else _answerers(before, wait)
        for account in _answerers(after, wait):
            if account not in told:
                yield account, "turn", transaction.now + GRACE_SECONDS, about
            if timing.due_at and (account not in told or timing != before.timings.get(wait.key)):
                yield account, "deadline", timing.due_at - warning, about


def _answerers(campaign: Campaign, wait: Wait) -> set[str]:
    player = campaign.player_of(wait.actor)
    seats = [player] if player else campaign.directors
    return {seat.account_id for seat in seats if seat.account_id}
