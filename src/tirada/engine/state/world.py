"""A campaign's documents, under its rulebook, for reading."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from tirada.caching import cached_property
from tirada.engine.actions.action import Action, Task
from tirada.engine.fights.fight import Fight, Fighter
from tirada.engine.plane.points import Point
from tirada.engine.plane.terrain import BattleMap, Terrain
from tirada.engine.rulebook.book import BookT
from tirada.engine.state.actors import Actor, KeptOrders, Looks, Numbers, Orders
from tirada.engine.state.documents import Clock, Document, DocumentT, State, Stored
from tirada.engine.state.sealing import sealed
from tirada.errors import NotFound

ActorT = TypeVar("ActorT", bound=Actor)
OrdersT = TypeVar("OrdersT", bound=Orders)


class GameReading(Protocol):
    """What reading a world asks of its `Game`, which is built on top of this module."""

    id: str

    @property
    def document_types(self) -> Mapping[str, type[Document]]: ...
    @property
    def action_types(self) -> Mapping[str, type[Action]]: ...
    def command(self, fields: Mapping[str, Any]) -> object: ...
    def looks(self, world: World[Any], actor: Actor) -> Looks: ...
    def numbers(self, world: World[Any], actor: Actor) -> Numbers: ...
    def is_out(self, world: World[Any], actor: Actor) -> bool: ...
    def takes_turns(self, world: World[Any], actor: Actor) -> bool: ...
    def carrier(self, world: World[Any], actor: Actor) -> Actor: ...
    def life_at_stake(self, world: World[Any], fight: Fight) -> bool: ...


class World(Generic[BookT]):
    """Read-only, documents and all, so requests share it. They are parsed on first use."""

    def __init__(self, game: GameReading, book: BookT, state: State) -> None:
        self.game = game
        self.book = book
        self.state = state
        self._open: dict[str, Document | None] = {}
        self._ids: dict[type[Document], list[str]] = {}

    def find(self, wanted: type[DocumentT], document_id: str | None) -> DocumentT | None:
        key = document_id or ""
        if key not in self._open and (stored := self.state.get(key)):
            type_ = self.game.document_types[stored.kind]
            if not issubclass(type_, wanted):
                return None
            self._open[key] = self._read(type_, stored)
        document = self._open.get(key)
        return document if isinstance(document, wanted) else None

    def _read(self, type_: type[Document], stored: Stored) -> Document:
        return stored.shared(type_)

    def get(self, wanted: type[DocumentT], document_id: str) -> DocumentT:
        document = self.find(wanted, document_id)
        if document is None:
            raise NotFound("engine.errors.not_at_the_table")
        return document

    def all(self, wanted: type[DocumentT]) -> list[DocumentT]:
        return self._among(wanted, self._stored(wanted))

    def unretired(self, wanted: type[ActorT]) -> list[ActorT]:
        keys = [k for k in self._stored(wanted) if k not in self._retired or k in self._open]
        return [actor for actor in self._among(wanted, keys) if actor.stage != "retired"]

    def _among(self, wanted: type[DocumentT], keys: list[str]) -> list[DocumentT]:
        return [found for key in keys if (found := self.find(wanted, key))]

    def _stored(self, wanted: type[Document]) -> list[str]:
        if wanted not in self._ids:
            types = self.game.document_types
            kinds = {kind for kind, type_ in types.items() if issubclass(type_, wanted)}
            self._ids[wanted] = [key for key, each in self.state.items() if each.kind in kinds]
        return self._ids[wanted]

    @cached_property
    def _retired(self) -> set[str]:
        """A long campaign has hundreds of retired PNJs, which nothing need open."""
        return {key for key in self._stored(Actor) if self.state[key].stage == "retired"}

    def single(self, wanted: type[DocumentT], document_id: str | None = None) -> DocumentT:
        """A document that is always there: with its defaults, until something changes it."""
        key = document_id or wanted.kind
        return self.find(wanted, key) or sealed(wanted(id=key))

    @property
    def clock(self) -> Clock:
        return self.single(Clock)

    def actor(self, actor_id: str) -> Actor:
        return self.get(Actor, actor_id)

    def active(self, wanted: type[ActorT]) -> list[ActorT]:
        return [actor for actor in self.unretired(wanted) if actor.stage == "active"]

    def orders(self, wanted: type[OrdersT], actor_id: str) -> OrdersT:
        kept = self.find(KeptOrders, f"orders:{actor_id}")
        stored = kept.orders if kept else {}
        return wanted.model_validate({k: v for k, v in stored.items() if k in wanted.model_fields})

    def fight_in(self, scene: str) -> Fight | None:
        return next((fight for fight in self.all(Fight) if fight.scene == scene), None)

    def fight_of(self, actor_id: str | None) -> Fight | None:
        return next((fight for fight in self.all(Fight) if fight.fighter(actor_id)), None)

    def fighter(self, actor_id: str) -> Fighter | None:
        fight = self.fight_of(actor_id)
        return fight.fighter(actor_id) if fight else None

    def position_of(self, actor_id: str) -> Point:
        return self.game.carrier(self, self.actor(actor_id)).position

    def mark_for(self, actor_id: str, other_id: str) -> Point:
        """Where another stands. Each fight is a plane apart, and perhaps a secret: so, if the
        other isn't in the actor's, there is no distance between them."""
        apart = self.fight_of(other_id) is not self.fight_of(actor_id)
        return self.position_of(actor_id if apart else other_id)

    def metres_between(self, actor_id: str, other_id: str) -> int:
        return self.position_of(actor_id).metres_to(self.mark_for(actor_id, other_id))

    def map_of(self, fight: Fight | None) -> BattleMap | None:
        return self.find(BattleMap, fight.map) if fight else None

    def terrain_under(self, actor_id: str) -> Terrain | None:
        """What is in sight of the map of its fight."""
        chart = self.map_of(self.fight_of(actor_id))
        return chart.in_sight if chart else None

    def standing(self, fight: Fight) -> list[Fighter]:
        """Those who are still in the fight, in initiative order."""
        return [f for f in fight.order if not self.game.is_out(self, self.actor(f.actor))]

    def enemies_of(self, actor: Actor) -> list[Actor]:
        """The standing enemies that an actor knows of, in the order in which they joined."""
        fight = self.fight_of(actor.id)
        if fight is None or (own := fight.fighter(actor.id)) is None:
            return []
        others = [self.actor(other.actor) for other in fight.fighters if other.side != own.side]
        seen = [other for other in others if actor.npc or other.watchers.everyone]
        return [other for other in seen if not self.game.is_out(self, other)]

    def names_taken(self, *, hidden: bool) -> set[str]:
        """For numbering a new actor. To count past hidden ones would tell how many there are."""
        return {actor.name for actor in self.active(Actor) if hidden or actor.watchers.everyone}

    def plays_live(self, actor: Actor) -> bool:
        """Whether it has a player who takes their own turns, and isn't in a declared round."""
        fight = self.fight_of(actor.id)
        takes_turns = self.orders(Orders, actor.id).turn == "ask"
        return not actor.npc and (fight is None or (fight.phase == "acting" and takes_turns))

    def is_paused(self, fight: Fight) -> bool:
        return any(task.fight == fight.id for task in self.all(Task))
