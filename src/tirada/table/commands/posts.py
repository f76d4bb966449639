"""Writing and mending posts; rolling and playing from a scene."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from pydantic import Field

from tirada.engine.actions.commands import ActorId
from tirada.engine.actions.common_commands import AnswerPrompt, RollDice
from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, only
from tirada.errors import BadInput, Conflict, Forbidden
from tirada.store.schema import entries
from tirada.table.campaigns.campaign import LOG, Campaign, Scene, person
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import (
    CharacterId,
    PostProse,
    Recipients,
    Revision,
    SceneId,
    TableCommand,
    Upload,
    audience_of,
    refuse_stale_edit,
)
from tirada.table.commands.pictures import PictureIds
from tirada.table.journal import marks, playing, turns, versions, writing
from tirada.table.journal.audiences import pack, unpack
from tirada.table.journal.post_words import PostWords
from tirada.table.passages.addressing import Addresser, refuse_passages
from tirada.table.passages.names import Names
from tirada.table.pictures import drafts, uploads
from tirada.table.pictures.model import dump_pictures
from tirada.table.wiki import links


def open_scene(transaction: Transaction, scene_id: str) -> Scene:
    scene = transaction.campaign.scene_for(transaction.viewer, scene_id)
    if not scene.is_open_to(transaction.viewer):
        raise Conflict("table.errors.scene_closed")
    return scene


def scene_for_posts(transaction: Transaction, scene_id: str) -> Scene:
    if scene_id == LOG:
        raise BadInput("table.errors.log_takes_no_posts")
    return open_scene(transaction, scene_id)


def _with_author(audience: Audience, actor_id: str | None, member_id: str) -> Audience:
    return audience | only(member_id, *([actor_id] if actor_id else []))


def names_known(transaction: Transaction) -> Names:
    return Names(transaction.campaign, transaction.campaign.world, transaction.viewer)


def _words(
    transaction: Transaction, typed: tuple[str, str], people: Audience, before: PostWords
) -> PostWords:
    addresser = Addresser(names_known(transaction), transaction.me.id, people)
    text, notes = addresser.parts(typed, (before.text, before.notes))
    return PostWords(text=text, notes=notes)


class Write(TableCommand):
    """Post in a scene: as a character, or without one as oneself or the narrator."""

    who = "member"

    kind: Literal["write"] = "write"
    scene: SceneId
    speaker: ActorId | None = None
    text: PostProse = ""
    notes: PostProse = ""
    recipients: Recipients = None
    rolls: Annotated[list[str], Field(max_length=10, description="In dice notation.")] = []
    waiting_for: list[CharacterId] = Field(
        [],
        max_length=100,
        description="Characters who then owe a post. Their players must read it.",
    )
    waiting_for_all: bool = Field(False, description="Wait for all the others' that it reaches.")
    pictures: PictureIds = []
    picture: Upload | None = Field(None, description="One that is uploaded with it, to go first.")

    _picture: uploads.Encoded | None = None

    def prepare(self, look: Callable[[], Campaign]) -> None:
        self._picture = uploads.encode(self.picture, look().id) if self.picture else None

    def run(self, transaction: Transaction) -> str:
        scene = scene_for_posts(transaction, self.scene)
        self._check_speaker(transaction)
        audience = _with_author(
            audience_of(transaction, self.recipients), self.speaker, transaction.me.id
        )
        people = transaction.campaign.people(audience) & transaction.campaign.people(scene.audience)
        words = _words(transaction, (self.text, self.notes), people, PostWords())
        ids = [drafts.add(transaction, self._picture)] if self._picture else []
        ids += self.pictures
        shown = dump_pictures(drafts.take(transaction, ids))
        if not (words.text or words.notes or shown):
            raise BadInput("table.errors.empty_post")
        post = writing.write(
            transaction,
            scene.id,
            audience,
            words=words,
            kind="post",
            actor_id=self.speaker,
            pictures=shown,
            held=playing.holds_narration(transaction, scene.id),
        )
        drafts.attach(transaction, ids, post)
        turns.begin(transaction, post, self.waiting_for, everyone=self.waiting_for_all)
        # Its rolls would tell the others that there is a post.
        if not (words_for := words.readers(shown)).everyone:
            audience = _with_author(people & words_for, self.speaker, transaction.me.id)
        for notation in self.rolls:
            roll = RollDice(actor=self.speaker, notation=refuse_passages(notation))
            result = playing.attempt(transaction, roll, transaction.occasion(scene.id, audience))
            playing.record(transaction, result, post_id=post)
        return post

    def _check_speaker(self, transaction: Transaction) -> None:
        if self.speaker is None:
            return
        actor = transaction.campaign.actor_for(transaction.viewer, self.speaker)
        if not transaction.viewer.plays(actor.id):
            raise Forbidden("engine.errors.not_yours")
        if actor.stage != "active":
            raise Conflict("engine.errors.not_at_the_table")


class Play(TableCommand):
    """Give one of the game's commands, and optionally post with it."""

    who = "member"

    kind: Literal["play"] = "play"
    scene: SceneId | None = None
    command: dict[str, Any]
    recipients: Recipients = None
    blind: bool = Field(False, description="Hide the roll from the roller too.")
    text: PostProse = ""
    notes: PostProse = ""
    pictures: PictureIds = []

    def run(self, transaction: Transaction) -> str:
        command = transaction.campaign.game.command(self.command)
        refuse_passages(command.model_dump_json())
        scene_id = transaction.campaign.scene_for(transaction.viewer, self.scene or LOG).id
        if not isinstance(command, AnswerPrompt):  # a question may outlast its scene
            open_scene(transaction, scene_id)
        audience = DIRECTOR
        if not self.blind:
            audience = _with_author(
                audience_of(transaction, self.recipients), command.doer, transaction.me.id
            )
        occasion = transaction.occasion("" if scene_id == LOG else scene_id, audience)
        result = playing.attempt(transaction, command, occasion)
        post = None
        if self.text or self.notes or self.pictures:
            words = Write(
                scene=result.task.scene or LOG,
                speaker=command.doer,
                text=self.text,
                notes=self.notes,
                pictures=self.pictures,
                recipients=[] if self.blind else self.recipients,
            )
            post = words.run(transaction)
        return playing.record(transaction, result, post_id=post)


def own_post(transaction: Transaction, entry_id: str) -> sa.Row[Any]:
    entry = writing.entry_for(transaction, entry_id)
    if entry.kind != "post":
        raise Forbidden("table.errors.rolls_stand")
    if not transaction.viewer.director and entry.member_id != transaction.me.id:
        raise Forbidden("table.errors.not_your_post")
    open_scene(transaction, entry.scene_id)
    return entry


def _change(transaction: Transaction, entry: sa.Row[Any], seen: Audience, **values: Any) -> None:
    transaction.update(entries, entries.c.id == entry.id, **values)
    transaction.signal(DIRECTOR if entry.held else seen)


def _note_edit(
    transaction: Transaction, post: sa.Row[Any], before: PostWords, after: PostWords, to: Audience
) -> None:
    """Changed for those who had read it; unread for whoever gains it, a passage or a mention."""
    campaign, rewritten, new = transaction.campaign, [], {}
    for member in campaign.members.values():
        if (viewer := person(member)).sees(to):
            names = Names(campaign, campaign.world, campaign.viewer(member))
            if viewer.sees(unpack(post.readers)):
                rewritten.append(member.id)
            if after.news_for(names) - before.news_for(names) or member.id not in rewritten:
                new[member.id] = {post.position}
    marks.note_rewritten(transaction, post, rewritten)
    marks.note_new(transaction, post.scene_id, new)
    transaction.new_posts[post.id] = only(*new.keys() - {transaction.me.id})


class EditPost(TableCommand):
    """Change a post's words and pictures. It shows as edited to those for whom they change."""

    who = "member"

    kind: Literal["edit_post"] = "edit_post"
    entry: str
    text: PostProse = ""
    notes: PostProse = ""
    add_pictures: PictureIds = []
    remove_pictures: list[str] = Field([], description="Ids of its own, to delete for good.")
    revision: Revision = None

    def run(self, transaction: Transaction) -> str:
        entry = own_post(transaction, self.entry)
        before, sent = PostWords.of(entry), (self.text, self.notes)
        shown = before.typed_for(transaction.viewer, names_known(transaction))
        refuse_stale_edit(self.revision, shown, sent)
        after = before if sent == shown else _words(transaction, sent, unpack(entry.people), before)
        pictures = self.add_pictures, self.remove_pictures
        showing = drafts.change(transaction, entry.id, entry.pictures, *pictures)
        if not (any(after.typed_for(transaction.viewer)) or showing):
            raise BadInput("table.errors.empty_post")
        if after != before or showing != entry.pictures:
            self._replace(transaction, entry, before, after, showing)
        return self.entry

    def _replace(
        self,
        transaction: Transaction,
        entry: sa.Row[Any],
        before: PostWords,
        after: PostWords,
        showing: str | None,
    ) -> None:
        changed = before.differs_for(after)
        had_read = before.readers(entry.pictures)  # to anybody else it is new
        if after != before:
            versions.keep(transaction, entry.id, changed & had_read, **before.columns())
            links.index_words(transaction, entry.id, after)
        if showing != entry.pictures:
            changed = EVERYONE
        edited_for = changed & had_read
        if entry.edited_at is not None:
            edited_for |= unpack(entry.edited_for or "*")
        readers = unpack(entry.people) & after.readers(showing)
        writing.keep_open(transaction, entry.scene_id, readers)
        world, chosen = transaction.campaign.world, unpack(entry.audience)
        _change(
            transaction,
            entry,
            changed & (readers | unpack(entry.readers)),
            readers=pack(readers),
            confided_to=writing.confided_to(world, chosen, [], after),
            edited_for=pack(edited_for),
            edited_at=transaction.now,
            pictures=showing,
            **after.columns(),
        )
        if not (entry.held or entry.withdrawn):
            _note_edit(transaction, entry, before, after, changed & readers)


class WithdrawPost(TableCommand):
    """Withdraw a post. Its author can still read it, and the Director can put it back."""

    who = "member"

    kind: Literal["withdraw_post"] = "withdraw_post"
    entry: str
    withdrawn: bool = True

    def run(self, transaction: Transaction) -> str:
        entry = own_post(transaction, self.entry)
        if not (self.withdrawn or transaction.viewer.director):
            raise Forbidden("engine.errors.director_only")
        _change(transaction, entry, unpack(entry.readers), withdrawn=self.withdrawn)
        if entry.withdrawn and not self.withdrawn:
            readers = unpack(entry.readers)
            seats = transaction.campaign.members if readers.everyone else readers.keys
            marks.note_new(transaction, entry.scene_id, {key: {entry.position} for key in seats})
        return self.entry
