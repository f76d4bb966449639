"""What a viewer may do, and its odds. The game is shown only what that viewer knows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pydantic import BaseModel

from tirada.caching import cached_property
from tirada.engine.actions.commands import Command
from tirada.engine.advice.known_world import Knowledge, KnownGlance, KnownWorld, Lists, Seen
from tirada.engine.advice.offers import Offer
from tirada.engine.advice.previews import Preview
from tirada.engine.plane.points import ORIGIN
from tirada.engine.state.actors import Actor
from tirada.engine.state.documents import Clock, State
from tirada.errors import Error, Forbidden
from tirada.table.views.actors import Actors
from tirada.table.views.fights import is_refused, known_fights, known_maps
from tirada.table.views.scope import ViewScope


class Advice:
    def __init__(
        self,
        scope: ViewScope,
        actors: Actors,
        lists: Lists,
        boards: Callable[[], Mapping[str, BaseModel]],
    ) -> None:
        self._scope, self._actors, self._lists, self._boards = scope, actors, lists, boards

    def world(self, *, blind: bool = False) -> KnownWorld[Any]:
        campaign = self._scope.campaign
        return KnownWorld(campaign.game, campaign.book, self._state, self._told, blind=blind)

    def glance(self) -> KnownWorld[Any]:
        campaign = self._scope.campaign
        return KnownGlance(campaign.game, campaign.book, self._state, self._told)

    def offers(self, actor_id: str | None = None) -> list[Offer]:
        """The moves of an actor whom the viewer plays; or, with none, the viewer's reminders."""
        if actor_id:
            self.require_own(actor_id)
        return self._scope.keep(
            ("offers", actor_id),
            lambda: [
                each
                for each in self._scope.campaign.game.offers(self._for_offers, actor_id)
                if not is_refused(self._scope, actor_id or str(each.fields.get("actor")), each.kind)
            ],
            lambda offers: 1000 * len(offers),
            lasting=True,
            about=self._scope.situation(actor_id),
        )

    def idle_orders(self, actor_id: str) -> set[str]:
        """The standing orders that can do nothing for an actor whom the viewer plays."""
        known = self.glance()
        own = known.viewer.plays(actor_id) and known.find(Actor, actor_id)
        return self._scope.campaign.game.idle_orders(known, actor_id) if own else set()

    def preview(self, command: Command, *, blind: bool = False) -> list[Preview]:
        """One for each who would roll; none for nonsense. Cases only if the table shows odds."""
        campaign = self._scope.campaign
        if command.doer:
            self.require_own(command.doer)
        try:
            found = campaign.game.preview(self.world(blind=blind), command)
        except Error:
            return []
        return found if campaign.heading.show_odds else [replace(p, cases=()) for p in found]

    def require_own(self, actor_id: str) -> None:
        if not self._scope.viewer.plays(self._scope.actor(actor_id).id):
            raise Forbidden("engine.errors.not_yours")

    @cached_property
    def _for_offers(self) -> KnownWorld[Any]:
        """One for the offers of every fighter on a page: making an offer changes nothing."""
        return self.glance()

    @cached_property
    def _state(self) -> State:
        stored = self._scope.world.state
        fights = {fight.id: fight.store() for fight in known_fights(self._scope)}
        known = {key: stored[key] for key in self._known_ids() if key in stored}
        return known | fights | {chart.id: chart.store() for chart in known_maps(self._scope)}

    def _known_ids(self) -> Iterator[str]:
        yield Clock.kind
        for actor in self._actors.present:
            if self._scope.sees(actor.knowers):
                yield actor.id
            if self._scope.viewer.plays(actor.id):
                yield f"orders:{actor.id}"

    @cached_property
    def _told(self) -> Knowledge:
        scope = self._scope
        seen, lists = cache(self._seen), cache(self._lists)
        cast = {a.id: seen(a.id) for a in self._actors.present if a.stage == "active"}
        return Knowledge(scope.campaign.id, scope.viewer, cast, seen, lists, self._boards)

    def _seen(self, actor_id: str) -> Seen:
        actor, world = self._scope.actor(actor_id), self._scope.world
        out, look = world.game.is_out(world, actor), partial(world.game.looks, world, actor)
        player = self._scope.campaign.player_of(actor.id)
        body = world.game.carrier(world, actor)
        aboard = body.id if body.id != actor.id and self._scope.sees(body.watchers) else None
        fight = world.fight_of(actor.id)
        unseen = fight and not self._scope.sees(self._scope.campaign.scenes[fight.scene].audience)
        position = ORIGIN if unseen else body.position
        who = (actor.id, actor.name, actor.npc, actor.stage)
        return Seen(*who, out, player.id if player else None, position, aboard, look)
