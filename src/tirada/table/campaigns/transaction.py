"""One command's transaction on one campaign."""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa

from tirada.dice.sources import Dice
from tirada.engine.actions.play import Occasion
from tirada.engine.state.audience import EVERYONE, Audience, Viewer
from tirada.engine.state.documents import Changes
from tirada.store import schema, sizes
from tirada.table.campaigns.campaign import Campaign, Member, Scene, load, load_heading
from tirada.table.campaigns.signals import READERS
from tirada.table.ids import new_id

# Built once, since a round runs it several times for each fighter.
_REWRITE_DOCUMENT = schema.documents.update().where(
    schema.documents.c.campaign_id == sa.bindparam("of_campaign"),
    schema.documents.c.id == sa.bindparam("key"),
)


class Transaction:
    """Writes go through here, so that `campaign` stays current and the right pages are told."""

    def __init__(
        self,
        connection: sa.Connection,
        campaign: Campaign,
        member: Member | None,
        now: float,
        dice: Dice,
    ) -> None:
        self.connection = connection
        self.campaign = campaign
        self.opening = campaign
        self.member = member  # None when the table acts by itself
        self.now = now
        self.dice = dice
        self.serial = campaign.heading.serial + 1
        self.seen_by: set[str] = set()
        # The posts that have come into sight, by id: for everybody who reads one, or for these.
        self.new_posts: dict[str, Audience] = {}
        self.waits_changed = False  # whether who is waited for may have changed
        self.extended: set[str] = set()  # the scenes whose last entry may be another
        self.grown = 0  # the bytes added, less those removed, that the quota has yet to record
        self.to_index: dict[sa.Table, set[str]] = {}  # the items that search has yet to read again

    @property
    def viewer(self) -> Viewer:
        return self.campaign.viewer(self.member)

    @property
    def me(self) -> Member:
        assert self.member
        return self.member

    def occasion(self, scene: str = "", audience: Audience = EVERYONE) -> Occasion:
        issuer = self.viewer if self.member else None
        return Occasion(self.dice, new_id, issuer, scene, audience, self.campaign.heading.language)

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def own(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
        return sa.and_(table.c.campaign_id == self.campaign.id, *conditions)

    def select(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> list[sa.Row[Any]]:
        # Sorted here: to save itself a sort, SQLite would read the whole journal in order.
        rows = self.connection.execute(sa.select(table).where(self.own(table, *conditions)))
        return sorted(rows, key=lambda row: row.serial) if "serial" in table.c else list(rows)

    def insert(self, table: sa.Table, **values: Any) -> None:
        self.grown += sizes.ROW_BYTES + sizes.of_values([self.campaign.id, *values.values()])
        self.connection.execute(table.insert(), {"campaign_id": self.campaign.id, **values})
        if key := table.info.get("searched_by"):
            self.to_index.setdefault(table, set()).add(values[key])

    def update(self, table: sa.Table, *conditions: sa.ColumnElement[bool], **values: Any) -> None:
        self._note_for_search(table, *conditions)
        self._update(table, self.own(table, *conditions), values)

    def delete(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> None:
        self._note_for_search(table, *conditions)
        self.grown -= sizes.of_rows(self.connection, table, self.own(table, *conditions))
        self.connection.execute(table.delete().where(self.own(table, *conditions)))

    def _note_for_search(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> None:
        if key := table.info.get("searched_by"):
            items = sa.select(table.c[key]).where(self.own(table, *conditions))
            self.to_index.setdefault(table, set()).update(self.connection.scalars(items))

    def update_heading(self, **values: Any) -> None:
        self._update(schema.campaigns, schema.campaigns.c.id == self.campaign.id, values)

    def _update(self, table: sa.Table, rows: sa.ColumnElement[bool], new: dict[str, Any]) -> None:
        self.grown += sizes.of_change(self.connection, table, rows, new)
        self.connection.execute(table.update().where(rows).values(new))

    def update_character(self, actor_id: str, **values: Any) -> None:
        if actor_id in self.campaign.characters:
            self.update(schema.characters, schema.characters.c.id == actor_id, **values)
        else:
            values.setdefault("description", self.campaign.description_of(actor_id))
            self.insert(schema.characters, id=actor_id, **values)
        self.reload()

    def reload(self) -> None:
        """Read the campaign again, after a change to its heading, members, scenes or characters."""
        heading = load_heading(self.connection, self.campaign.id)
        self.campaign = load(self.connection, heading, self.campaign.cache)
        self.member = self.campaign.members.get(self.member.id) if self.member else None
        self.waits_changed = True

    def write_documents(self, changes: Changes) -> None:
        documents = schema.documents
        for key, stored in changes.items():
            if stored is None:
                self.delete(documents, documents.c.id == key)
            elif before := self.campaign.state.get(key):
                self.grown += sizes.of_values(stored) - sizes.of_values(before)
                row = {"of_campaign": self.campaign.id, "key": key}
                self.connection.execute(_REWRITE_DOCUMENT, row | stored._asdict())
            else:
                self.insert(documents, id=key, serial=self.next_serial(), **stored._asdict())
        if changes:
            self.campaign = self.campaign.with_changes(changes)
            self.waits_changed = True

    def signal(self, audience: Audience, scene: Scene | None = None) -> None:
        """Tell the open pages of those who are in the audience, and in the scene."""
        seats: dict[str, Member | None] = {READERS: None}
        seats |= {member.id: member for member in self.campaign.members.values() if member.seated}
        for seat in seats.keys() - self.seen_by:
            viewer = self.campaign.viewer(seats[seat])
            if viewer.sees(audience) and (scene is None or viewer.sees(scene.audience)):
                self.seen_by.add(seat)
