"""A fighter's harm as one number, so that a blow is an addition."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cache
from itertools import product
from math import lcm, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tirada import games
from tirada.analysis.limits import Limits, within
from tirada.engine.fights.analysis import Combatant, Fighting, Harm, Routine
from tirada.engine.rulebook.book import BookT

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]

OUT = -1


class Hits(NamedTuple):
    """The blows that do harm: a row of `harms` for each of `chances`."""

    harms: Ints
    chances: Floats

    @classmethod
    def of(cls, blow: Mapping[Harm, float]) -> "Hits":
        hits = {harm: chance for harm, chance in blow.items() if chance and any(harm)}
        return cls(np.array([*hits], np.intp), np.array([*hits.values()], np.float64))


Blows = Callable[[Hashable, Hashable], Hits]  # of an attack upon a guard


def blows_under(fighting: Fighting[BookT], book: BookT) -> Blows:
    @cache
    def blows(attack: Hashable, guard: Hashable) -> Hits:
        return Hits.of({} if attack is None else fighting.blow(book, attack, guard))

    return blows


def rhythm(routines: Collection[Routine]) -> tuple[int, int]:
    """The rounds that pass before all these routines repeat, and how often they then do."""
    return max(len(r.opening) for r in routines), lcm(*(len(r.cycle) for r in routines))


def fighting_of(game_id: str) -> Fighting[Any]:
    game = games.manifest(game_id)
    return game.require(game.fighting).value


class Tracks:
    """A grid of the harm that a fighter may yet take. Cell 0 is the fighter as it stands.

    Each axis is twice as long as the fighter can bear, so that no blow leaves the grid.
    """

    def __init__(self, combatant: Combatant, limits: Limits) -> None:
        spans = [
            range(now, most + 1) for now, most in zip(combatant.harm, combatant.most, strict=True)
        ]
        room = [len(span) for span in spans]
        within("analysis.errors.too_many_states", prod(room), limits.states)
        stances = [combatant.stance(harm) for harm in product(*spans)]
        grid = np.full([2 * size + 1 for size in room], OUT, np.intp)
        standing = np.array([OUT if stance is None else stance for stance in stances], np.intp)
        grid[tuple(map(slice, room))] = standing.reshape(room)
        self.stances: Ints = grid.ravel()
        self._room = np.array(room)
        self._strides = np.array(grid.strides) // grid.itemsize

    def steps(self, hits: Hits) -> Ints:
        """How many cells each hit moves the fighter on."""
        harms = hits.harms.reshape(-1, len(self._room))
        steps: Ints = np.minimum(harms, self._room) @ self._strides
        return steps
