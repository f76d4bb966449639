"""What of a campaign outlasts a change, and with it the views and HTML that were made from it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from tirada.engine.fights.fight import Fight
from tirada.engine.state.actors import Actor
from tirada.engine.state.documents import Changes
from tirada.engine.state.world import World

# What a declaration writes, of its fighter's and of the fight's.
_DECLARED = {"plan", "audience"}
_WOKEN = {"halted", "person_acted"}


@dataclass(frozen=True)
class Editions:
    """Each is the same object for as long as what it stands for stays the same."""

    # Everything but the journal.
    whole: object = field(default_factory=object)
    # Everything but the play that changes nobody's name, stage or secrecy.
    roster: object = field(default_factory=object)
    _situations: dict[str | None, object] = field(default_factory=dict)

    def situation(self, actor_id: str | None) -> object:
        """Everything but who is awaited, and what the other fighters have declared."""
        return self._situations.setdefault(actor_id, object())

    def after_waits(self) -> Editions:
        return Editions(roster=self.roster, _situations=self._situations)

    def after(self, changes: Changes, before: World[Any], later: World[Any]) -> Editions:
        if any(_billing(before, key) != _billing(later, key) for key in changes):
            return Editions()
        if (declarers := _declarers(changes, before)) is None:
            return Editions(roster=self.roster)
        situations = self._situations.copy()  # which a reader may be adding to
        lasting = {key: each for key, each in situations.items() if key not in declarers}
        return Editions(roster=self.roster, _situations=lasting)


def _billing(world: World[Any], key: str) -> object:
    actor = world.find(Actor, key)
    return actor and (actor.name, actor.npc, actor.stage, actor.secrecy)


def _declarers(changes: Changes, world: World[Any]) -> list[str] | None:
    """None if anything else has changed than what they have declared."""
    (key, stored), *others = changes.items()
    if others or not (stored and stored.kind == Fight.kind and key in world.state):
        return None
    before, later = world.state[key].peek(Fight), stored.peek(Fight)
    undeclared: Any = dict.fromkeys(_WOKEN, True) | {"fighters": {"__all__": _DECLARED}}
    if later.phase != "declaring" or (
        before.model_dump(exclude=undeclared) != later.model_dump(exclude=undeclared)
    ):
        return None
    pairs = zip(before.fighters, later.fighters, strict=True)
    return [one.actor for one, other in pairs if one.model_dump() != other.model_dump()]
