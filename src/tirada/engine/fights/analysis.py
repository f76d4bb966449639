"""What a game offers duels and simulations. Its manifest names it.

To analysis, a fighter is some tracks of harm that only grow, and a routine for each stance that
the harm can put it in. Attacks and guards are the game's own values: analysis only hands them
back, in pairs, to ask what a blow does.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from tirada.engine.rulebook.book import BookT
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.text import Message, Value

Harm = tuple[int, ...]  # a number for each track, such as (stun, wounds)
Rank = tuple[int, ...]  # the higher acts first, and a fair die settles equals


@dataclass(frozen=True)
class Tactics:
    """How somebody fights. Names match in either language; None is the plain choice."""

    weapon: str | None = None
    cover: str | None = None
    defense: str | None = None


class Round(NamedTuple):
    guard_before: Hashable  # until the fighter's turn
    attack: Hashable | None
    guard_after: Hashable


class Routine(NamedTuple):
    opening: tuple[Round, ...]
    cycle: tuple[Round, ...]  # repeats for ever after the opening

    def round(self, index: int) -> Round:
        """The present round is 0."""
        into_cycle = index - len(self.opening)
        return self.opening[index] if into_cycle < 0 else self.cycle[into_cycle % len(self.cycle)]


@dataclass(frozen=True)
class Combatant:
    harm: Harm
    most: Harm  # past this on any track, the fighter is certainly out
    stance: Callable[[Harm], int | None]  # an index of `routines`, or None when out
    routines: Sequence[Routine]
    initiative: Mapping[Rank, Fraction]
    weapon: Value  # what it fights with, to tell the reader


class Fighting(ABC, Generic[BookT]):
    @abstractmethod
    def combatant(
        self, world: World[BookT], actor: Actor, tactics: Tactics, *, leads: bool = True
    ) -> Combatant | None:
        """The actor as it stands, in its fight if it is in one. None if analysis leaves it out.

        `leads` says whether it acts before its opponent, for tactics that hang on that.
        """

    @abstractmethod
    def weapons(self, world: World[BookT], actor: Actor) -> Mapping[str, Value]:
        """What a combatant can attack with round after round: each one's label, by its key."""

    @abstractmethod
    def reaches(self, world: World[BookT], actor: Actor, weapon: str, metres: int) -> bool:
        """Whether a forecast may pick that weapon against somebody so far away."""

    @abstractmethod
    def blow(self, book: BookT, attack: Any, guard: Any) -> Mapping[Harm, float]:
        """The chance of each harm that one attack does. Misses may be left out."""

    @abstractmethod
    def assumptions(self) -> Sequence[Message]:
        """How this game's fighters are taken to behave, and what is not counted."""

    def as_group(self, actor: Actor, count: int) -> Actor | None:
        """`count` of a ready PNJ as one actor, if its kind fights as a group."""
        return None
