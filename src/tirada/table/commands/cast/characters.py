"""A character's way to the table: drafted, sent to the Director, and accepted or returned."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.cast_commands import Name, OpenLedger
from tirada.engine.actions.commands import Label, Reason
from tirada.engine.actions.overrides import RewriteSheet
from tirada.engine.actions.validation import validated
from tirada.engine.sheets.sheet import Sheet
from tirada.engine.state.actors import Actor, Secrecy, Stage
from tirada.engine.state.audience import only
from tirada.errors import BadInput, Conflict, Error, Forbidden, TooLarge
from tirada.store.schema import characters, pictures
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.sheet_reading import read_sheet
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import (
    LONGEST_POST,
    CharacterId,
    Prose,
    Revision,
    TableCommand,
    Upload,
    refuse_in_demo,
    refuse_stale_edit,
)
from tirada.table.ids import new_id
from tirada.table.journal import playing, writing
from tirada.table.notices.queue import note_errand
from tirada.table.passages.addressing import refuse_passages
from tirada.table.pictures import uploads
from tirada.text import msg

MOST_CHARACTERS_EACH = 50
LONGEST_NAME = 80
LARGEST_SHEET = 200_000


def _own(transaction: Transaction, actor_id: str, *stages: Stage) -> Actor:
    actor = transaction.campaign.actor_for(transaction.viewer, actor_id)
    if not transaction.viewer.plays(actor.id):
        raise Forbidden("engine.errors.not_yours")
    if stages and actor.stage not in stages:
        raise Conflict(f"table.errors.sheet_is_{actor.stage}")
    return actor


def _store(transaction: Transaction, actor: Actor, **changes: object) -> Actor:
    """Only for actors that are not in play yet: nothing in the journal has changed them."""
    actor = actor.model_copy(update=changes)
    transaction.write_documents({actor.id: actor.store()})
    transaction.signal(actor.watchers)
    return actor


def with_new_lines(had: str, typed: str) -> str:
    """Pasting a sheet again neither repeats its private notes, nor loses those added since."""
    known = set(filter(None, had.splitlines()))
    new = (line for line in typed.splitlines() if line not in known)
    notes = "\n".join([had, *new]).strip()
    if len(notes) > LONGEST_POST:
        raise TooLarge("table.errors.private_notes_too_long", most=LONGEST_POST)
    return notes


class SaveCharacter(TableCommand):
    """Make a character, or rewrite one: from typed `text`, a `sheet`, or only a `name`.

    A player's stays a draft until it is sent and accepted; a PNJ is in play at once. Only the
    Director rewrites a character who is in play, with a reason.
    """

    who = "member"

    kind: Literal["save_character"] = "save_character"
    character: CharacterId | None = None
    text: Annotated[str, Field(max_length=LARGEST_SHEET)] = ""
    public_lines: list[int] = Field(
        [],
        max_length=20_000,
        description="Numbers of private lines of `text` that are to join the description.",
    )
    sheet: dict[str, Any] | None = None
    name: Name = ""
    npc: bool = False
    secrecy: Secrecy = "open"
    reason: Label = ""

    _prepared: tuple[Sheet, str] | Error | None = None

    def prepare(self, look: Callable[[], Campaign]) -> None:
        campaign = look()
        try:
            self._prepared = self._sheet(campaign)
        except Error as refusal:  # it waits until they are known to be allowed
            self._prepared = refusal

    def run(self, transaction: Transaction) -> str:
        before = _own(transaction, self.character) if self.character else None
        npc = before.npc if before else self.npc
        if not transaction.viewer.director and before is None and (npc or self.secrecy == "hidden"):
            raise Forbidden("engine.errors.director_only")
        if isinstance(self._prepared, Error):
            raise self._prepared
        sheet, private_notes = self._prepared or self._sheet(transaction.campaign)
        row: dict[str, Any] = {"typed": self.text}
        if private_notes:
            had = transaction.campaign.character(before.id).private_notes if before else ""
            row["private_notes"] = with_new_lines(had, private_notes)
        if before and before.stage not in ("draft", "submitted"):
            return self._rewrite(transaction, before, sheet, row)
        campaign = transaction.campaign
        sheet = sheet if npc else campaign.game.as_new(campaign.book, sheet)
        actor = campaign.game.make_actor(campaign.book, self.character or new_id(), sheet, npc=npc)
        if npc and not sheet.name:
            raise BadInput("table.errors.needs_name")
        if sheet.notes or self.text:
            row["description"] = refuse_passages(sheet.notes)
        if before is None and not npc:
            self._check_room(transaction)
            row["member_id"] = transaction.me.id
        transaction.update_character(actor.id, **row)
        secrecy = before.secrecy if before else self.secrecy
        _store(transaction, actor, stage="active" if npc else "draft", secrecy=secrecy)
        if npc:
            playing.play(transaction, OpenLedger(subject=actor.id))
        return actor.id

    def _sheet(self, campaign: Campaign) -> tuple[Sheet, str]:
        """With its private notes."""
        game, book, private_notes = campaign.game, campaign.book, ""
        if self.text:
            reading = read_sheet(campaign, self.text)
            sheet, private_notes = reading.parted(self.public_lines)
        elif self.sheet and "format" in self.sheet:  # just as the API gave it
            reading = read_sheet(campaign, json.dumps(self.sheet))
            sheet, private_notes = reading.parted()
        elif self.sheet is not None:
            sheet = validated(game.sheet, self.sheet)
        else:
            sheet = game.plain_sheet(book)
        if len(sheet.model_dump_json()) > 2 * LARGEST_SHEET:
            raise TooLarge("table.errors.sheet_too_large")
        name = (self.name or sheet.name)[:LONGEST_NAME]
        return sheet.model_copy(update={"name": name}), private_notes

    def _rewrite(
        self, transaction: Transaction, actor: Actor, sheet: Sheet, row: dict[str, Any]
    ) -> str:
        if not transaction.viewer.director:
            raise Forbidden("table.errors.sheet_is_active")
        if not self.reason:
            raise BadInput("table.errors.needs_reason")
        fields = sheet.model_dump(mode="json")
        playing.play(transaction, RewriteSheet(subject=actor.id, sheet=fields, reason=self.reason))
        transaction.update_character(actor.id, description=refuse_passages(sheet.notes), **row)
        return actor.id

    @staticmethod
    def _check_room(transaction: Transaction) -> None:
        if len(transaction.viewer.keys) > MOST_CHARACTERS_EACH:
            raise TooLarge("table.errors.too_many_characters", most=MOST_CHARACTERS_EACH)


class SendSheet(TableCommand):
    """Send a draft to the Director."""

    who = "member"

    kind: Literal["send_sheet"] = "send_sheet"
    character: CharacterId

    def run(self, transaction: Transaction) -> str:
        actor = _own(transaction, self.character, "draft")
        if not actor.name:
            raise BadInput("table.errors.needs_name")
        transaction.update_character(actor.id, comment="")
        note_errand(transaction, actor.id, transaction.campaign.directors)
        return _store(transaction, actor, stage="submitted").id


class AcceptSheet(TableCommand):
    """Bring a character into play, whatever rules its sheet breaks."""

    kind: Literal["accept_sheet"] = "accept_sheet"
    character: CharacterId

    def run(self, transaction: Transaction) -> str:
        actor = _own(transaction, self.character, "draft", "submitted")
        if not actor.name:
            raise BadInput("table.errors.needs_name")
        actor = _store(transaction, actor, stage="active")
        writing.note(transaction, msg("table.notes.accepted", actor=actor.who), actor.watchers)
        playing.play(transaction, OpenLedger(subject=actor.id))
        note_errand(transaction, actor.id, [transaction.campaign.player_of(actor.id)])
        return actor.id


class ReturnSheet(TableCommand):
    """Send a sheet back to its player, with a comment."""

    kind: Literal["return_sheet"] = "return_sheet"
    character: CharacterId
    comment: Reason

    def run(self, transaction: Transaction) -> str:
        actor = _own(transaction, self.character, "submitted")
        transaction.update_character(actor.id, comment=self.comment)
        note_errand(transaction, actor.id, [transaction.campaign.player_of(actor.id)])
        return _store(transaction, actor, stage="draft").id


class DiscardDraft(TableCommand):
    """Throw away a character that was never in play."""

    who = "member"

    kind: Literal["discard_draft"] = "discard_draft"
    character: CharacterId

    def run(self, transaction: Transaction) -> None:
        actor = _own(transaction, self.character, "draft", "submitted")
        transaction.signal(actor.watchers)
        transaction.delete(
            pictures, pictures.c.id == transaction.campaign.character(actor.id).portrait
        )
        transaction.delete(characters, characters.c.id == actor.id)
        transaction.write_documents({actor.id: None})
        transaction.reload()


class Describe(TableCommand):
    """Set a character's description, and the notes that only its player and the Director read."""

    who = "member"

    kind: Literal["describe"] = "describe"
    character: CharacterId
    description: Prose = ""
    private_notes: Prose = ""
    revision: Revision = None

    def run(self, transaction: Transaction) -> str:
        actor = _own(transaction, self.character)
        old, sent = transaction.campaign.character(actor.id), (self.description, self.private_notes)
        described = transaction.campaign.description_of(actor.id)
        refuse_stale_edit(self.revision, (described, old.private_notes), sent)
        shows = self.description != described
        words = self.model_dump(include={"description", "private_notes"})
        transaction.update_character(actor.id, **words)
        transaction.signal(old.described_to(actor) if shows else only(actor.id))
        return actor.id


class SetPortrait(TableCommand):
    """Set a character's portrait. Without a picture, remove it."""

    who = "member"

    kind: Literal["set_portrait"] = "set_portrait"
    character: CharacterId
    picture: Upload | None = None

    _picture: uploads.Encoded | None = None

    def prepare(self, look: Callable[[], Campaign]) -> None:
        if self.picture:
            self._picture = uploads.encode(self.picture, look().id, "portrait")

    def run(self, transaction: Transaction) -> str:
        put_portrait(transaction, _own(transaction, self.character), self._picture)
        return self.character


def put_portrait(transaction: Transaction, actor: Actor, picture: uploads.Encoded | None) -> None:
    refuse_in_demo(transaction)
    transaction.delete(pictures, pictures.c.id == transaction.campaign.character(actor.id).portrait)
    portrait = new_id() if picture else None
    if picture:
        transaction.insert(pictures, id=portrait, **picture._asdict())
    transaction.update_character(actor.id, portrait=portrait)
    transaction.signal(actor.watchers)
