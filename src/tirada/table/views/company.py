"""Who is in a scene, as far as one viewer can tell."""

from __future__ import annotations

import sqlalchemy as sa

from tirada.engine.state.audience import only
from tirada.store.schema import entries, revisions
from tirada.table.journal.audiences import covers
from tirada.table.views.actors import Actors
from tirada.table.views.fights import Fights
from tirada.table.views.journal.entries import Journal

RECENT = 300  # entries


class Company:
    def __init__(self, journal: Journal, actors: Actors, fights: Fights) -> None:
        self._journal, self._actors, self._fights = journal, actors, fights
        self._scope = journal.scope

    def of(self, scene_id: str | None) -> frozenset[str]:
        """Its cast, its fighters, and whoever has lately spoken, acted or come in.

        Outside a scene, the players' characters.
        """
        scope, campaign = self._scope, self._scope.campaign
        party = {each.id for each in self._actors.cast if not each.npc or each.shared}
        scene = campaign.scenes.get(scene_id or "")
        if scene is None or not scope.sees(scene.audience):
            return frozenset(party)

        def find() -> frozenset[str]:
            cast, fight = scene.audience, self._fights.in_scene(scene.id)
            found = {key for key in party if covers(cast, only(key))}
            found |= {each.actor.id for each in fight.fighters} if fight else set()
            return frozenset(found | self._lately_in(scene.id))

        key, serial = ("company", scene.id), campaign.heading.serial
        return scope.keep(key, find, lambda found: 100 * len(found), about=serial)

    def _lately_in(self, scene_id: str) -> set[str]:
        """A player goes by posts alone: the rows of an action would tell who took part unseen."""
        scope, told = self._scope, self._journal.readable(scene_id)
        told = told if scope.viewer.director else told.where(entries.c.kind == "post")
        latest = told.order_by(entries.c.position.desc()).limit(RECENT)
        with scope.database.read() as connection:
            rows = connection.execute(
                latest.with_only_columns(entries.c.serial, entries.c.actor_id)
            ).all()
            changed = sa.select(revisions.c.document_id).where(
                revisions.c.campaign_id == scope.campaign.id,
                revisions.c.serial.in_([row.serial for row in rows]),
            )
            return {row.actor_id for row in rows if row.actor_id} | {*connection.scalars(changed)}
