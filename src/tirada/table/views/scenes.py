"""The scenes that one viewer may open."""

from __future__ import annotations

from functools import cache

from tirada.caching import cached_property
from tirada.engine.fights.fight import Fight
from tirada.table.campaigns.campaign import LOG, Scene
from tirada.table.views.journal.unread import Unread
from tirada.table.views.models import SceneView
from tirada.table.views.scope import ViewScope
from tirada.text import LANGUAGES, Voice


@cache
def _stock_titles() -> dict[str, str]:
    keys = ("table.notes.talk_scene", "table.notes.notes_scene")
    return {Voice(language)(key): key for key in keys for language in LANGUAGES}


class Scenes:
    def __init__(self, scope: ViewScope, unread: Unread) -> None:
        self._scope = scope
        self._unread = unread

    @cached_property
    def all(self) -> list[SceneView]:
        scenes = self._scope.campaign.scenes.values()
        return self._scope.keep(  # a long campaign has hundreds
            "scenes",
            lambda: [self._view(scene) for scene in scenes if self._scope.sees(scene.known_to)],
            lambda views: 1500 * len(views),
        )

    def get(self, scene_id: str) -> SceneView:
        return self._view(self._scope.campaign.scene_for(self._scope.viewer, scene_id))

    def with_unread(self) -> list[SceneView]:
        unread = {scene.id: scene for scene in self.unread()}
        return [unread.get(s.id) or s.model_copy(update={"unread": 0}) for s in self.all]

    def unread(self, most: int | None = None) -> list[SceneView]:
        return [
            self.get(scene_id).model_copy(update={"unread": count, "first_unread": first})
            for scene_id, (count, first) in self._unread.by_scene(most).items()
        ]

    def _view(self, scene: Scene) -> SceneView:
        # Whoever has left learns nothing of who is there now, or of what they are doing.
        left = not self._scope.sees(scene.audience)
        cast = [] if left else self._scope.named(scene.audience)
        return SceneView(
            id=scene.id,
            title=self._title(scene),
            purpose=scene.kind,
            closed=left or scene.closed,
            cast=cast,
            fighting=not left and scene.id in self._fought_in,
            left=left,
        )

    def _title(self, scene: Scene) -> str:
        """The scenes that a campaign starts with are named in each reader's language."""
        if scene.id == LOG:
            return self._scope.voice("table.notes.log")
        stock = _stock_titles().get(scene.title) if scene.kind != "story" else None
        return self._scope.voice(stock) if stock else scene.title

    @cached_property
    def _fought_in(self) -> set[str]:
        return {fight.scene for fight in self._scope.campaign.world.all(Fight)}
