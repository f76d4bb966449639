"""Whom a typed name means, among the characters and members that one viewer may know."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from tirada.caching import cached_property
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import Viewer
from tirada.engine.state.world import World
from tirada.errors import BadInput
from tirada.table.campaigns.campaign import Campaign
from tirada.text.markup.near_misses import THE_DIRECTOR
from tirada.text.names import fold


def folded(name: str) -> str:
    return fold(name) or name.strip()  # a name may be all signs


class Names:
    def __init__(self, campaign: Campaign, world: World[Any], viewer: Viewer) -> None:
        self.campaign, self.world, self.viewer = campaign, world, viewer

    def __contains__(self, key: object) -> bool:
        """Whether the viewer may know whom an id belongs to."""
        if key in self.campaign.members:
            return True
        actor = self.world.find(Actor, str(key))
        return actor is not None and self.viewer.sees(actor.watchers)

    @cached_property
    def _labels(self) -> dict[str, str]:
        actors = (each for each in self.world.unretired(Actor) if self.viewer.sees(each.watchers))
        members = (each for each in self.campaign.members.values() if each.seated)
        return {each.id: each.name for each in actors} | {each.id: each.name for each in members}

    @cached_property
    def _meanings(self) -> dict[str, list[str]]:
        """A whole name outranks a first name. A player and their own character count as one."""
        whole: dict[str, dict[str, str]] = defaultdict(dict)
        first: dict[str, dict[str, str]] = defaultdict(dict)
        for key, label in self._labels.items():
            player, name = self.campaign.player_of(key), folded(label)
            whole[name].setdefault(player.id if player else key, key)
            first[name.partition(" ")[0]].setdefault(player.id if player else key, key)
        by_role = {"director": {each.id: each.id for each in self.campaign.directors[:1]}}
        return {name: list(keys.values()) for name, keys in (by_role | first | whole).items()}

    @cached_property
    def unambiguous(self) -> dict[str, str]:
        """Ids, by folded name."""
        return {name: keys[0] for name, keys in self._meanings.items() if len(keys) == 1}

    @property
    def offered(self) -> list[str]:
        """Whole names that mean one person, characters first."""
        names = dict.fromkeys(self._labels.values())
        return [name for name in names if folded(name) in self.unambiguous]

    def knows(self, name: str) -> bool:
        return folded(name) in self._meanings

    def meant_by(self, name: str) -> str:
        keys = self._meanings.get(folded(name), [])
        if not keys and re.fullmatch(THE_DIRECTOR, folded(name)):
            keys = [each.id for each in self.campaign.directors[:1]]
        if not keys:
            raise BadInput("table.passages.unknown_name", name=name[:80])
        if len(keys) > 1:
            names = [self._labels[key] for key in keys[:5]]
            raise BadInput("table.passages.ambiguous_name", name=name[:80], names=names)
        return keys[0]
