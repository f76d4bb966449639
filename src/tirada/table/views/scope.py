"""One viewer's standpoint on one campaign, from which each part of their reader is listed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeVar

from tirada.caching import cached_property
from tirada.engine.actions.action import Task
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import EVERYONE, Audience, Viewer, only
from tirada.engine.state.documents import Changes, changed
from tirada.engine.state.world import World
from tirada.errors import Forbidden, NotFound
from tirada.store.database import Database
from tirada.table.campaigns.campaign import Campaign, Member, person
from tirada.table.journal import held_rounds
from tirada.table.journal.audiences import covers
from tirada.table.views.models import Choice, Phrase
from tirada.text import Language, Value, Voice
from tirada.text.voice import rule_behind

S = TypeVar("S")
T = TypeVar("T")


class _Names(Mapping[str, str]):
    """Looked up one by one, because a long campaign has hundreds of retired PNJs."""

    def __init__(self, world: World[Any], viewer: Viewer) -> None:
        self._world, self._viewer = world, viewer

    def __getitem__(self, actor_id: str) -> str:
        actor = self._world.find(Actor, actor_id)
        if actor is None or not self._viewer.sees(actor.watchers):
            raise KeyError(actor_id)
        return actor.name

    def __iter__(self) -> Iterator[str]:
        return (actor.id for actor in self._world.all(Actor) if actor.id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def names_for(campaign: Campaign, viewer: Viewer) -> Mapping[str, str]:
    return _Names(campaign.world, viewer)


class ViewScope:
    def __init__(
        self,
        database: Database,
        campaign: Campaign,
        member: Member | None,
        language: Language,
        borrowed: bool,
    ) -> None:
        self.database = database
        self.campaign = campaign
        self.member = member
        self.viewer = campaign.viewer(member)
        self.person = person(member)
        self.voice = Voice(language, _Names(self.world, self.viewer))
        self.borrowed = borrowed
        self._who = (campaign.id, member and member.id, language, borrowed)

    def keep(
        self,
        key: Hashable,
        make: Callable[[], T],
        size: Callable[[T], int],
        lasting: bool = False,
        about: object = None,
    ) -> T:
        """Cache for this viewer alone, for as long as `about` stays equal.

        Unless it is `lasting`, any change but the journal's ends it too.
        """
        edition = None if lasting else self.campaign.editions.whole
        return self.campaign.cache.keep((self._who, key), make, size, (edition, about))

    def keep_each(
        self,
        key: Hashable,
        sources: Mapping[Hashable, S],
        make: Callable[[S], T],
        size: Callable[[S, T], int],
    ) -> list[T]:
        return self.campaign.cache.keep_each((self._who, key), sources, make, size)

    @property
    def roster(self) -> object:
        """For the `about` of something `lasting` that reads of the documents only who is who."""
        editions = self.campaign.editions
        return editions.roster if self.world is self.campaign.world else editions.whole

    def situation(self, actor_id: str | None = None) -> object:
        """The same, for what reads no wait, and no declaration but this actor's."""
        editions = self.campaign.editions
        return editions.situation(actor_id) if self.world is self.campaign.world else editions.whole

    @cached_property
    def world(self) -> World[Any]:
        """The present; but for a player, as it was before any round that is still unpublished."""
        campaign = self.campaign
        if self.viewer.director or not (held := held_rounds.held_scenes(campaign)):
            return campaign.world
        with self.database.read() as connection:
            known = held_rounds.published(connection, campaign, held)
        # The questions that a held round is asking are of the present.
        earlier: Changes = {
            key: stored
            for key, stored in known.items()
            if not any(
                each and each.kind == Task.kind for each in (stored, campaign.state.get(key))
            )
        }
        return World(campaign.game, campaign.book, changed(campaign.state, earlier))

    def actor(self, actor_id: str) -> Actor:
        if actor_id not in self.voice.names:
            raise NotFound("table.errors.no_such_character")
        return self.world.actor(actor_id)

    def require_director(self) -> None:
        if not self.viewer.director:
            raise Forbidden("engine.errors.director_only")

    def sees(self, audience: Audience) -> bool:
        return self.viewer.sees(audience)

    def phrase(self, value: Value) -> Phrase:
        return Phrase(text=self.voice.say(value), rule=rule_behind(value))

    def players_in(self, people: Audience) -> list[str]:
        members = self.campaign.members.values()
        return [each.id for each in members if each.role == "player" and each.id in people.keys]

    def named(
        self, audience: Audience, *leaving_out: str | None, people: Audience = EVERYONE
    ) -> list[Choice] | None:
        """The characters and members of an audience whom this viewer may know.

        Given the `people` whom it reached, a character stands only for a player who is one of them.
        """
        if audience.everyone:
            return None
        members, player_of = self.campaign.members, self.campaign.player_of
        players = {key: player_of(key) for key in audience.keys if key not in members}
        keys = {key for key, who in players.items() if not who or covers(people, only(who.id))}
        # A Director reads everything, and a player is named by their character.
        implied = {who.id for key, who in players.items() if who and key in keys}
        reached = audience.keys if people.everyone else people.keys
        keys |= {key for key in reached if key in members and members[key].role == "player"}
        names = {
            key: members[key].name if key in members else self.voice.names.get(key)
            for key in keys - implied - {*leaving_out}
        }
        found = [Choice(id=key, label=name) for key, name in names.items() if name]
        return sorted(found, key=lambda choice: (choice.label, choice.id))
