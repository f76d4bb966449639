"""Giving a character to somebody else. What was private stays with those who were in on it."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import only
from tirada.errors import BadInput
from tirada.table.campaigns.campaign import LOG, Member
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import (
    LONGEST_POST,
    CharacterId,
    MemberId,
    SceneId,
    member_named,
)
from tirada.table.commands.long_jobs import LongCommand
from tirada.table.journal import readers, writing
from tirada.table.journal.audiences import covers
from tirada.table.journal.post_words import PostWords
from tirada.text import Voice, msg

MOST_PASSED = 400


class AssignCharacter(LongCommand):
    """Give a character to a member to play, or with none, to the Director.

    Nothing private passes with it unless it is named here, and its old player loses nothing.
    """

    kind: Literal["assign_character"] = "assign_character"
    character: CharacterId
    member: MemberId | None = None
    whispers: Annotated[list[str], Field(max_length=MOST_PASSED)] = Field(
        [], description="Ids of entries that the character received in the story."
    )
    past_scenes: Annotated[list[SceneId], Field(max_length=MOST_PASSED)] = Field(
        [], description="Private scenes that it is in, whose past is shown without its whispers."
    )
    pass_numbers: bool = Field(
        False, description="What the rules told it alone, such as a private sheet's ledger."
    )
    pass_notes: bool = Field(
        False,
        description="Its private notes and its sheet as typed. Otherwise they move to the log, "
        "for its old player and the Director.",
    )

    def begin(self, transaction: Transaction) -> str:
        actor = transaction.campaign.actor_for(transaction.viewer, self.character)
        member = (
            member_named(transaction, self.member, "director", "player") if self.member else None
        )
        if member and actor.npc:
            # A PNJ's orders and prompts know every hidden number.
            raise BadInput("table.errors.npc_is_the_directors")
        former = transaction.campaign.player_of(actor.id)
        if member:
            self._pass_on(transaction, member)
        if member != former:
            self._leave_notes(transaction, actor, former, member)
        transaction.signal(actor.watchers)
        transaction.update_character(actor.id, member_id=member.id if member else None)
        name = member.name if member else msg("common.director")
        writing.note(
            transaction, msg("table.notes.assigned", actor=actor.who, name=name), actor.watchers
        )
        return actor.id

    def _pass_on(self, transaction: Transaction, heir: Member) -> None:
        planner = readers.Planner(transaction.connection, transaction.campaign)
        received = (
            {row.action for row in planner.whispers_to(self.character)} if self.whispers else ()
        )
        for entry_id in self.whispers:
            entry = writing.entry_for(transaction, entry_id)
            if entry.action not in received:
                raise BadInput("table.readers.not_received")
            readers.apply(transaction, planner.pass_whisper(entry, self.character, heir.id))
        for scene_id in self.past_scenes:
            scene = transaction.campaign.scene_for(transaction.viewer, scene_id)
            if not covers(scene.audience, only(self.character)):
                raise BadInput("table.readers.not_in_scene", scene=scene.title)
        self._show_past(transaction, self.past_scenes, only(heir.id))
        if self.pass_numbers:
            readers.apply(transaction, planner.pass_numbers(self.character, heir.id))

    def _leave_notes(
        self, transaction: Transaction, actor: Actor, former: Member | None, heir: Member | None
    ) -> None:
        """They become posts of the old player's in the log, which only their readers can widen."""
        character = transaction.campaign.character(actor.id)
        stay = self.pass_notes or heir is None or heir.role == "director"
        if stay and (former is None or former.role == "director"):
            return
        author, voice = former or transaction.me, Voice(transaction.campaign.heading.language)
        own: dict[str, Any] = {"member_id": author.id, "actor_id": actor.id, "by_director": False}
        for field in ("private_notes", "typed", "comment"):
            words, title = getattr(character, field), voice(f"table.readers.kept_{field}")
            for start in range(0, len(words), LONGEST_POST):
                post = PostWords(text=(words[start : start + LONGEST_POST],), notes=(title,))
                writing.write(transaction, LOG, only(author.id), words=post, kind="post", **own)
        if not stay:
            transaction.update_character(actor.id, private_notes="", typed="", comment="")
