"""The Director's scenes."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from tirada.errors import BadInput, Conflict, TooLarge
from tirada.store.schema import scenes
from tirada.table.campaigns.campaign import LOG
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import Recipients, SceneId, TableCommand, Title, audience_of
from tirada.table.commands.long_jobs import LongCommand
from tirada.table.ids import new_id
from tirada.table.journal import playing
from tirada.table.journal.audiences import pack

MOST_SCENES = 2000


def _cast(transaction: Transaction, purpose: str, chosen: list[str] | None) -> str:
    return pack(transaction.campaign.people.as_addressed(purpose, audience_of(transaction, chosen)))


class OpenScene(TableCommand):
    """Open a scene: of the story, for talk out of character, or of the Director's own notes."""

    kind: Literal["open_scene"] = "open_scene"
    title: Title
    purpose: Literal["story", "talk", "notes"] = "story"
    cast: Recipients = None

    def run(self, transaction: Transaction) -> str:
        if len(transaction.campaign.scenes) >= MOST_SCENES:
            raise TooLarge("table.errors.too_many_scenes", most=MOST_SCENES)
        scene_id, cast = new_id(), _cast(transaction, self.purpose, self.cast)
        serial = transaction.next_serial()
        transaction.insert(
            scenes, id=scene_id, title=self.title, kind=self.purpose, cast=cast, serial=serial
        )
        transaction.reload()
        transaction.signal(transaction.campaign.scenes[scene_id].audience)
        return scene_id


class EditScene(LongCommand):
    """Set a scene's title and cast, and whether it is closed.

    Those who join read it from here on, and those who leave keep what they could read.
    """

    kind: Literal["edit_scene"] = "edit_scene"
    scene: SceneId
    title: Title
    cast: Recipients = None
    closed: bool = False
    show_past: bool = Field(False, description="Show the cast all that came before, but whispers.")

    def begin(self, transaction: Transaction) -> str:
        scene = transaction.campaign.scene_for(transaction.viewer, self.scene)
        if scene.id == LOG:
            raise BadInput("table.errors.log_is_fixed")
        fight = transaction.campaign.world.fight_in(scene.id)
        if self.closed and fight:
            raise Conflict("table.errors.scene_has_fight")
        cast = _cast(transaction, scene.kind, self.cast)
        transaction.update(
            scenes, scenes.c.id == scene.id, title=self.title, cast=cast, closed=self.closed
        )
        transaction.reload()
        if fight:
            playing.cast_the_fighters(transaction, fight)
        now = transaction.campaign.scenes[scene.id].audience
        if self.show_past:
            self._show_past(transaction, [scene.id], transaction.campaign.people(now))
        transaction.signal(scene.audience | now)
        return scene.id
