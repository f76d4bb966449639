"""Changing who reads what has been written."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from tirada.engine.actions.action import Task
from tirada.engine.state.audience import EVERYONE, only
from tirada.errors import Conflict, TooLarge
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import LONGEST_POST, Recipients, SceneId, TableCommand, audience_of
from tirada.table.commands.posts import own_post, scene_for_posts
from tirada.table.journal import open_rolls, readers, writing
from tirada.table.journal.post_words import ANYBODY
from tirada.table.journal.readers import Change, Planner
from tirada.text import Message, msg


def _planner(transaction: Transaction) -> Planner:
    return Planner(transaction.connection, transaction.campaign)


def _notice_of(entry_id: str) -> Message:
    return msg("table.notes.revealed", entry=entry_id)


def _readdress(transaction: Transaction, changes: list[Change]) -> None:
    """A roll that is still waiting for an answer goes on for its post's new readers.

    A second chance would be told to the old ones, so it lapses.
    """
    readers.apply(transaction, changes)
    open_rolls.close(transaction, {each.after.action for each in changes})
    for before, after in changes:
        if after.is_post and not (before.people.everyone or after.people.everyone):
            transaction.new_posts[after.id] = only(*{*after.people.keys} - {*before.people.keys})
        task = transaction.campaign.world.find(Task, after.action)
        if task and task.audience != after.audience:
            transaction.write_documents(
                {task.id: task.model_copy(update={"audience": after.audience}).store()}
            )


class SetRecipients(TableCommand):
    """Change who can read a post and its rolls. A player's blow in a fight stays public."""

    who = "member"

    kind: Literal["set_recipients"] = "set_recipients"
    entry: str
    recipients: Recipients = None

    def run(self, transaction: Transaction) -> str:
        post, chosen = own_post(transaction, self.entry), audience_of(transaction, self.recipients)
        _readdress(transaction, _planner(transaction).readdress(post, chosen))
        return self.entry


class MovePost(TableCommand):
    """Move a post to another scene, with its plain rolls. Nobody new reads it, unless `widen`."""

    kind: Literal["move_post"] = "move_post"
    entry: str
    scene: SceneId
    widen: bool = Field(False, description="Show it to everyone in the new scene.")

    def run(self, transaction: Transaction) -> str:
        post = own_post(transaction, self.entry)
        scene = scene_for_posts(transaction, self.scene)
        if post.held:
            raise Conflict("table.stale.waits_for_its_round")
        _readdress(transaction, _planner(transaction).move(post, scene, widen=self.widen))
        return self.entry


class Reveal(TableCommand):
    """Show everyone in the scene a post and its rolls, or an action, with their hidden numbers."""

    kind: Literal["reveal"] = "reveal"
    entry: str

    def run(self, transaction: Transaction) -> str:
        entry = writing.entry_for(transaction, self.entry)
        changes = _planner(transaction).reveal(entry)
        if any(transaction.campaign.world.find(Task, each.after.action) for each in changes):
            raise Conflict("engine.errors.action_under_way")
        readers.apply(transaction, changes)
        if not entry.held:
            writing.note(transaction, _notice_of(entry.id), EVERYONE, entry.scene_id)
        return self.entry


class RevealPassage(TableCommand):
    """Show one private passage to everybody who reads its post."""

    kind: Literal["reveal_passage"] = "reveal_passage"
    entry: str
    passage: str

    def run(self, transaction: Transaction) -> str:
        post = writing.entry_for(transaction, self.entry)
        changes = _planner(transaction).reveal_passage(post, self.passage)
        after = changes[0].after
        if after.words and max(map(len, after.words.typed_for(ANYBODY))) > LONGEST_POST:
            raise TooLarge("table.passages.too_long_to_reveal", most=LONGEST_POST)
        readers.apply(transaction, changes)
        if not (post.held or post.withdrawn):
            writing.note(transaction, _notice_of(post.id), after.people, post.scene_id)
        return self.entry
