"""Who sits at the table, and who can be written to."""

from __future__ import annotations

from datetime import datetime

import sqlalchemy as sa

from tirada.caching import cached_property
from tirada.engine.state.audience import only
from tirada.store.schema import invitations
from tirada.table.campaigns import visits
from tirada.table.campaigns.campaign import LOG
from tirada.table.journal.audiences import covers
from tirada.table.journal.turns import stands_for
from tirada.table.views.actors import Actors
from tirada.table.views.models import Choice, InvitationView, MemberView, moment
from tirada.table.views.scope import ViewScope


class Members:
    def __init__(self, scope: ViewScope, actors: Actors) -> None:
        self._scope = scope
        self._actors = actors

    @cached_property
    def all(self) -> list[MemberView]:
        return [
            MemberView(
                id=member.id,
                name=member.name,
                role=member.role,
                away=member.away,
                vacant=member.account_id is None,
                application=member.application if self._scope.viewer.director else None,
            )
            for member in self._scope.campaign.members.values()
            if member.seated or (self._scope.viewer.director and member.role == "applicant")
        ]

    def last_visits(self) -> dict[str, datetime]:
        """By member. Only a Director gets any."""
        if not self._scope.viewer.director:
            return {}
        latest = visits.latest(self._scope.database, self._scope.campaign.id)
        return {each.id: moment(latest[each.id]) for each in self.all if each.id in latest}

    def awaitable(self, scene_id: str) -> list[Choice]:
        """The other players' characters that are in a scene."""
        campaign = self._scope.campaign
        cast = campaign.scene_for(self._scope.viewer, scene_id).audience
        players = ((each, campaign.player_of(each.id)) for each in self.recipients(scene_id))
        return [
            each
            for each, player in players
            if player and player != self._scope.member and stands_for(each.id, player, cast)
        ]

    def invitations(self) -> list[InvitationView]:
        self._scope.require_director()
        query = sa.select(invitations).where(invitations.c.campaign_id == self._scope.campaign.id)
        with self._scope.database.read() as connection:
            return [
                InvitationView(code=row.code, seat=row.member_id, created_at=moment(row.created_at))
                for row in connection.execute(query.order_by(invitations.c.created_at))
            ]

    def recipients(self, scene_id: str | None = None, *, casting: bool = False) -> list[Choice]:
        """Who can be addressed in a scene; or, when `casting` it, be put in it."""
        campaign = self._scope.campaign
        scene = campaign.scene_for(self._scope.viewer, scene_id or LOG)
        played = [a for a in self._actors.present if a.stage == "active" and not a.npc]
        played = [] if scene.kind == "talk" else played
        busy = {campaign.character(actor.id).member_id for actor in played}
        idle = [m for m in self.all if m.role == "player" and m.id not in busy]
        found = [Choice(id=actor.id, label=actor.name) for actor in played]
        found += [Choice(id=member.id, label=member.name) for member in idle]
        if casting or not self._scope.sees(scene.audience):
            return found
        cast = campaign.people(scene.audience)
        return [each for each in found if covers(cast, campaign.people(only(each.id)))]
