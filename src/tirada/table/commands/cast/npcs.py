"""All that a Director says of a PNJ, in one command."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from tirada.engine.actions.cast_commands import Name, Rename, SetSecrecy
from tirada.engine.actions.commands import Pick
from tirada.engine.sheets.sheet import Sheet
from tirada.engine.state.actors import Actor, Secrecy
from tirada.engine.state.audience import DIRECTOR
from tirada.errors import BadInput, unknown_name
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.sheet_reading import read_sheet
from tirada.table.campaigns.shelf import shelved_sheets
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import (
    CharacterId,
    Folder,
    Prose,
    Revision,
    TableCommand,
    Upload,
    one_line,
    refuse_stale_edit,
)
from tirada.table.commands.cast.characters import (
    LARGEST_SHEET,
    LONGEST_NAME,
    SaveCharacter,
    put_portrait,
    with_new_lines,
)
from tirada.table.folders import spelling
from tirada.table.journal import playing
from tirada.table.passages.addressing import refuse_passages
from tirada.table.pictures import uploads
from tirada.text import Voice, msg

_LEAST_SECRET_FIRST = get_args(Secrecy)


class SaveNpc(TableCommand):
    """Make a PNJ, or change the `character`. What is left out stays as it is.

    Its sheet is typed `text`, or that of a `model` on the shelf. Without one, it rolls as an
    ordinary person. A new PNJ is in sight with its description, but not its numbers.
    """

    kind: Literal["save_npc"] = "save_npc"
    character: CharacterId | None = None
    name: Annotated[Name, AfterValidator(one_line)] | None = None
    folder: Folder | None = Field(None, description="Only a Director ever sees it.")
    description: Prose | None = None
    description_shown: bool | None = Field(
        None, description="Whether players read the description while the numbers are hidden."
    )
    private_notes: Prose | None = None
    secrecy: Secrecy | None = None
    picture: Upload | None = None
    remove_picture: bool = False
    text: Annotated[str, Field(max_length=LARGEST_SHEET)] = ""
    model: Annotated[str, Pick("shelved_sheets")] | None = None
    revision: Revision = None

    _picture: uploads.Encoded | None = None
    _typed: tuple[Sheet, str] | None = None  # with its private notes

    def prepare(self, look: Callable[[], Campaign]) -> None:
        campaign = look()
        if self.text.strip() and self.model:
            raise BadInput("table.people.two_sheets")
        if self.text.strip():
            self._typed = read_sheet(campaign, self.text, npc=True).parted()
        if self.picture:
            self._picture = uploads.encode(self.picture, campaign.id, "portrait")

    def run(self, transaction: Transaction) -> str:
        campaign, sheet = transaction.campaign, self._sheet(transaction.campaign)
        profile = self._profile(campaign)
        if self.character:
            actor_id, before = self.character, self._npc(transaction, self.character)
            self._change(transaction, before, sheet)
        else:
            name = self.name or (sheet.name if sheet else "")
            secrecy = self.secrecy or "numbers"
            new = SaveCharacter(
                npc=True, name=name[:LONGEST_NAME], sheet=_fields(sheet), secrecy=secrecy
            )
            actor_id = new.run(transaction)
        transaction.update_character(actor_id, **profile)
        actor = transaction.campaign.world.actor(actor_id)
        if self._picture or self.remove_picture:
            put_portrait(transaction, actor, self._picture)
        was, now = campaign.character(actor_id), transaction.campaign.character(actor_id)
        transaction.signal(DIRECTOR)
        if campaign.description_of(actor_id) != now.description:
            transaction.signal(was.described_to(actor) | now.described_to(actor))
        elif now.description and was.description_shown != now.description_shown:
            transaction.signal(actor.watchers)
        return actor_id

    @staticmethod
    def _npc(transaction: Transaction, actor_id: str) -> Actor:
        actor = transaction.campaign.actor_for(transaction.viewer, actor_id)
        if not actor.npc:
            raise BadInput("table.people.not_an_npc", name=actor.name)
        return actor

    def _sheet(self, campaign: Campaign) -> Sheet | None:
        if not self.model:
            return self._typed[0] if self._typed else None
        sheets = shelved_sheets(campaign, campaign.heading.language)
        if self.model not in sheets:
            raise unknown_name(self.model, msg("engine.tables.shelf"), sheets)
        return sheets[self.model]

    def _profile(self, campaign: Campaign) -> dict[str, Any]:
        """A typed sheet's description and private notes join those that the PNJ has."""
        old = campaign.character(self.character or "")
        described = campaign.description_of(old.id)
        description = described if self.description is None else self.description
        notes = old.private_notes if self.private_notes is None else self.private_notes
        if self.character:
            stored = (described, old.private_notes)
            refuse_stale_edit(self.revision, stored, (description, notes))
        if self._typed:
            description = refuse_passages(with_new_lines(description, self._typed[0].notes))
            notes = with_new_lines(notes, self._typed[1])
        shown = old.description_shown or not self.character
        others = (each.folder for each in campaign.characters.values() if each.id != old.id)
        return {
            "description": description,
            "description_shown": shown
            if self.description_shown is None
            else self.description_shown,
            "private_notes": notes,
            "folder": old.folder if self.folder is None else spelling(self.folder, others),
            "typed": self.text if self._typed else "" if self.model else old.typed,
        }

    def _change(self, transaction: Transaction, actor: Actor, sheet: Sheet | None) -> None:
        """It is hidden before anything changes, or shown after, so no line says too much."""
        if self.name == "":
            raise BadInput("table.errors.needs_name")
        name, secrecy = self.name or actor.name, self.secrecy or actor.secrecy
        hiding = _LEAST_SECRET_FIRST.index(secrecy) - _LEAST_SECRET_FIRST.index(actor.secrecy)
        if hiding > 0:
            playing.play(transaction, SetSecrecy(subject=actor.id, secrecy=secrecy))
        if name != actor.name:
            playing.play(transaction, Rename(subject=actor.id, name=name))
        if sheet:
            reason = Voice(transaction.campaign.heading.language)("table.people.new_sheet")
            rewrite = SaveCharacter(
                character=actor.id, name=name, sheet=_fields(sheet), reason=reason
            )
            rewrite.run(transaction)
        if hiding < 0:
            playing.play(transaction, SetSecrecy(subject=actor.id, secrecy=secrecy))


def _fields(sheet: Sheet | None) -> dict[str, Any] | None:
    return sheet.model_dump(mode="json", exclude={"notes"}) if sheet else None
