"""Which of a fighter's weapons does the most against the other side."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any

import numpy as np

from tirada.analysis.tracks import blows_under
from tirada.engine.fights.analysis import Combatant, Fighting, Harm, Tactics
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World

MOST_TARGETS = 3  # kinds of foe that a weapon is tried on, so that a crowd costs no more


class Armoury:
    def __init__(self, fighting: Fighting[Any], world: World[Any]) -> None:
        self._fighting, self._world = fighting, world
        self.blows = blows_under(fighting, world.book)
        self._share = cache(self._share_of_a_life)

    def usable(self, actor: Actor) -> list[str]:
        """In a fight, the keys of those that reach its nearest enemy, if any does."""
        fighting, world = self._fighting, self._world
        keys = list(fighting.weapons(world, actor))
        enemies = world.enemies_of(actor) if world.fight_of(actor.id) else []
        if not enemies:
            return keys
        gap = min(world.metres_between(actor.id, each.id) for each in enemies)
        return [key for key in keys if fighting.reaches(world, actor, key, gap)] or keys

    def best(self, actor: Actor, foes: Sequence[Combatant]) -> tuple[str, Combatant]:
        """The key of the one that wears them down fastest, reloading and all; and who holds it."""
        armed = {key: self.armed(actor, key) for key in self.usable(actor)}
        kinds = dict.fromkeys((foe.routines[0].cycle[0].guard_after, foe.most) for foe in foes)
        targets = list(kinds)[:MOST_TARGETS]

        def pace(key: str) -> float:
            cycle = armed[key].routines[0].cycle
            attacks = [each.attack for each in cycle if each.attack is not None]
            return sum(self._share(a, *target) for a in attacks for target in targets) / len(cycle)

        key = max(armed, key=pace) if len(armed) > 1 else next(iter(armed))
        return key, armed[key]

    def armed(self, actor: Actor, key: str) -> Combatant:
        combatant = self._fighting.combatant(self._world, actor, Tactics(weapon=key))
        assert combatant is not None
        return combatant

    def _share_of_a_life(self, attack: Hashable, guard: Hashable, most: Harm) -> float:
        """What one attack takes on average, on the track that it fills soonest."""
        harms, chances = self.blows(attack, guard)
        shares = np.minimum(harms.reshape(-1, len(most)) / np.add(most, 1), 1)
        return float(max(chances @ shares))
