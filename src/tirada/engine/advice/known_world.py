"""A campaign as one viewer knows it, in the shape that the rules' own functions read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

from pydantic import BaseModel

from tirada.caching import cached_property
from tirada.engine.actions.commands import Choices, Command
from tirada.engine.actions.play import Draft, GamePlaying
from tirada.engine.plane.moving import planned_path
from tirada.engine.plane.points import Point
from tirada.engine.rulebook.book import BookT
from tirada.engine.state.actors import Actor, Looks, Stage
from tirada.engine.state.audience import Viewer
from tirada.engine.state.documents import Document, State, Stored
from tirada.errors import BadInput


@dataclass(frozen=True)
class Seen:
    """What a viewer can tell of an actor in sight, whether or not they know its numbers."""

    id: str
    name: str
    npc: bool
    stage: Stage
    out: bool
    player: str | None  # a member's id
    position: Point
    aboard: str | None  # what carries it, and so has the token for both
    look: Callable[[], Looks]  # slow, and seldom wanted

    @cached_property
    def looks(self) -> Looks:
        return self.look()


class Lists(Protocol):
    def __call__(self, source: str, actor_id: str | None = None, /) -> Choices: ...


@dataclass(frozen=True)
class Knowledge:
    """What the table tells a viewer, besides documents."""

    campaign_id: str
    viewer: Viewer
    cast: Mapping[str, Seen]  # those who are in play
    seen: Callable[[str], Seen]  # anybody in sight, drafts and the retired too
    choices: Lists  # as for a field marked `Pick(source)`
    boards: Callable[[], Mapping[str, BaseModel]]


class KnownWorld(Draft[BookT]):
    """A private copy, which may be changed freely to suppose things.

    It holds the clock, the actors whose numbers the viewer knows, the orders of those they play,
    and the fights that they can see, with the fighters in sight, what they see of the map and only
    their own plans. So `find` gives None for an actor whose numbers are hidden: all that is known
    of it is in `cast`.
    """

    def __init__(
        self, game: GamePlaying, book: BookT, state: State, told: Knowledge, *, blind: bool = False
    ) -> None:
        super().__init__(game, book, state)
        self.campaign_id, self.viewer, self.cast = told.campaign_id, told.viewer, told.cast
        self.seen, self.choices, self.boards = told.seen, told.choices, told.boards
        self.blind = blind  # the command in question would be rolled for the Director's eyes alone

    def position_of(self, actor_id: str) -> Point:
        return self.seen(actor_id).position

    def setting_out(self, actor_id: str) -> Point:
        """Where a move given now would start: after those declared, if it is to follow them."""
        path = self._open_path(actor_id)
        return path[-1] if path else self.position_of(actor_id)

    def declared_way(self, actor_id: str) -> float:
        """The metres that it takes to get there."""
        return sum(one.length_to(other) for one, other in pairwise(self._open_path(actor_id)))

    def _open_path(self, actor_id: str) -> list[Point]:
        fighter = self.fighter(actor_id)
        follows = fighter and fighter.plan and not fighter.plan.complete
        return planned_path(self, fighter) if fighter and follows else []

    def metres_to(self, actor_id: str, target_id: str) -> int:
        """From where it would set out."""
        bodies = {self.seen(each).aboard or each for each in (actor_id, target_id)}
        if len(bodies) == 1 or self.fight_of(target_id) is not self.fight_of(actor_id):
            return 0
        return self.setting_out(actor_id).metres_to(self.position_of(target_id))

    def within(self, actor_id: str, others: Iterable[Seen], most: int | None) -> list[Seen]:
        """Those so many metres or fewer from where it would set out, from the nearest."""
        start = self.setting_out(actor_id)
        near = [each for each in others if most is None or start.metres_to(each.position) <= most]
        return sorted(near, key=lambda each: start.length_to(each.position))

    def require_listed(self, command: Command) -> None:
        """Refuse an id that the viewer couldn't have picked, be it hidden or made up."""
        for field, source, typed in command.picked():
            if typed not in dict(self.choices(source, command.doer)):
                about = {"field": f"command.{field}", "source": source, "typed": typed[:80]}
                raise BadInput("engine.errors.not_a_choice", **about)

    def is_declaring(self, actor_id: str) -> bool:
        """Whether a move of this actor's would be kept for its turn, and not played at once."""
        fight = self.fight_of(actor_id)
        return fight is not None and fight.phase != "acting"


class KnownGlance(KnownWorld[BookT]):
    """For what supposes nothing. Its actors are the campaign's own: parsed already, and sealed."""

    def _read(self, type_: type[Document], stored: Stored) -> Document:
        return stored.shared(type_) if issubclass(type_, Actor) else type_.read(stored)
