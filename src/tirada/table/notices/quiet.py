"""When a person is to be left in peace, and about which campaigns. It holds for every channel."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from tirada.errors import BadInput
from tirada.store.schema import campaigns, channels, members, mutes, notices, quiet_hours
from tirada.table.accounts.people import Account, lock_account
from tirada.table.ids import new_id
from tirada.table.service import GameTable
from tirada.table.zones import zone_named

WARNING_AHEAD_SECONDS = 3600  # of quiet hours in which a deadline would pass


@dataclass(frozen=True)
class QuietHours:
    starts: time
    ends: time
    zone: ZoneInfo

    @classmethod
    def read(cls, starts: str, ends: str, zone: str) -> QuietHours:
        try:
            first, last = (datetime.strptime(t.strip(), "%H:%M").time() for t in (starts, ends))
        except ValueError:
            raise BadInput("notices.errors.bad_hours") from None
        if first == last:
            raise BadInput("notices.errors.same_hours")
        return cls(first, last, zone_named(zone))

    def end(self, now: float) -> float | None:
        """When those that hold at `now` are over; None if none do."""
        local = datetime.fromtimestamp(now, self.zone)
        begun, over = local.time() >= self.starts, local.time() >= self.ends
        if not (begun and not over if self.starts < self.ends else begun or not over):
            return None
        day = local.date() + timedelta(days=over)
        # When the clocks change, a time of day comes twice or is skipped: it has two readings.
        ends = (datetime.combine(day, self.ends.replace(fold=n), self.zone) for n in (0, 1))
        return min(at for at in map(datetime.timestamp, ends) if at > now)

    def warning_at(self, usual: float, deadline: float) -> float:
        """A warning that would be held until it was too late is given before these hours."""
        end = self.end(usual)
        if end is None or end + WARNING_AHEAD_SECONDS <= deadline:
            return usual
        local = datetime.fromtimestamp(usual, self.zone)
        day = local.date() - timedelta(days=local.time() < self.starts)
        return datetime.combine(day, self.starts, self.zone).timestamp() - WARNING_AHEAD_SECONDS


@dataclass(frozen=True)
class Seat:
    campaign: str
    title: str
    muted: bool


def hours_of(connection: sa.Connection, account_id: str) -> QuietHours | None:
    query = sa.select(quiet_hours).where(quiet_hours.c.account_id == account_id)
    row = connection.execute(query).first()
    return QuietHours.read(row.starts, row.ends, row.zone) if row else None


def until(connection: sa.Connection, account_id: str, now: float) -> float | None:
    """The end of this person's quiet hours, if they are in them."""
    hours = hours_of(connection, account_id)
    return hours.end(now) if hours else None


def muted_by(connection: sa.Connection, account_id: str) -> set[str]:
    query = sa.select(mutes.c.campaign_id).where(mutes.c.account_id == account_id)
    return set(connection.scalars(query))


class Quiet:
    """One person's own settings."""

    def __init__(self, table: GameTable, account: Account) -> None:
        self._database, self._now, self._account = table.database, table.now, account

    def hours(self) -> QuietHours | None:
        with self._database.read() as connection:
            return hours_of(connection, self._account.id)

    def set_hours(self, hours: QuietHours | None) -> None:
        me = self._account.id
        with self._database.write() as connection:
            lock_account(connection, self._account)
            connection.execute(quiet_hours.delete().where(quiet_hours.c.account_id == me))
            if hours:
                row = {"starts": f"{hours.starts:%H:%M}", "ends": f"{hours.ends:%H:%M}"}
                row |= {"account_id": me, "zone": hours.zone.key}
                connection.execute(quiet_hours.insert(), row)
            # What was timed by the earlier hours is looked at again.
            mine = channels.c.account_id == me
            connection.execute(channels.update().where(mine).values(quiet_until=0))
            queued = notices.c.channel_id.in_(sa.select(channels.c.id).where(mine))
            warnings = notices.update().where(queued, notices.c.topic == "deadline")
            connection.execute(warnings.values(due_at=self._now()))

    def seats(self) -> list[Seat]:
        with self._database.read() as connection:
            muted = muted_by(connection, self._account.id)
            found = connection.execute(self._campaigns())
            return [Seat(row.id, row.title, row.id in muted) for row in found]

    def mute(self, campaign_ids: Collection[str]) -> None:
        """These and no others. One in which this person has no seat is passed over."""
        me = self._account.id
        with self._database.write() as connection:
            lock_account(connection, self._account)
            own = self._campaigns().with_for_update(read=True, key_share=True, of=campaigns)
            connection.execute(mutes.delete().where(mutes.c.account_id == me))
            for campaign_id in set(connection.scalars(own)) & set(campaign_ids):
                row = {"id": new_id(), "account_id": me, "campaign_id": campaign_id}
                connection.execute(mutes.insert(), row)

    def _campaigns(self) -> sa.Select[str, str]:
        seated = members.c.role.in_(["director", "player"]) & ~campaigns.c.demo
        query = sa.select(campaigns.c.id, campaigns.c.title).join(members)
        query = query.where(members.c.account_id == self._account.id, seated)
        return query.order_by(campaigns.c.created_at.desc())
