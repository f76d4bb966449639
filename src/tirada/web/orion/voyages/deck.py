"""One ship as one viewer has it before them: its boards, who acts for it, and in which scene."""

from functools import cached_property
from typing import cast

from tirada.games.orion.rulebook import Rulebook
from tirada.games.orion.voyages import views
from tirada.table.picture import Picture
from tirada.table.picture.views import SceneView
from tirada.web.links import Links

BRIDGE, MARKET, MAP = "/orion/ship", "/orion/ship/market", "/orion/ship/map"


class Deck:
    def __init__(self, picture: Picture, ship_id: str = "", *, actor_id: str = "") -> None:
        """The ship that is named; or else the actor's; or else the one that the players sail."""
        boards = picture.boards()
        self.picture = picture
        self.book = cast(Rulebook, picture.book)
        self.ships = cast(views.ShipsBoard, boards["ships"]).ships
        likeliest = [
            *(ship for ship in self.ships if ship.id in (ship_id, actor_id)),
            *(s for s in self.ships for m in s.crew if m.actor == actor_id and m.fighting),
            *(s for s in self.ships for m in s.crew if m.actor == actor_id),
            *(ship for ship in self.ships if ship.has_players or ship.planet),
        ]
        self.ship = next(iter(likeliest), None)
        own = self.ship.id if self.ship else None
        markets, chart = (
            cast(views.MarketBoard, boards["market"]),
            cast(views.MapBoard, boards["map"]),
        )
        self.market = next((each for each in markets.markets if each.ship == own), None)
        self.planets = {planet.id: planet for planet in chart.planets}
        self.routes = {r.planet: r for at in chart.ships if at.ship == own for r in at.routes}

    @property
    def directs(self) -> bool:
        return self.picture.is_director and not self.picture.borrowed

    @cached_property
    def hands(self) -> list[str]:
        """Whom the viewer can have do something aboard. A nameless crew is the ship itself."""
        if self.ship is None:
            return []
        own = [member.actor for member in self.ship.crew if member.mine]
        standing = [actor_id for actor_id in own if not self.picture.actor(actor_id).out]
        return standing or ([self.ship.id] if self.picture.is_director else [])

    @property
    def hand(self) -> str | None:
        """Who does what needs no roll. The Director does it in the ship's name, and no player's."""
        if self.ship and self.picture.is_director:
            return self.ship.id
        return next(iter(self.hands), None)

    @property
    def acts(self) -> bool:
        """Whether the viewer can give the ship its everyday commands now."""
        return bool(self.ship and self.hands and not (self.ship.fighting or self.picture.borrowed))

    @property
    def ashore(self) -> list[str]:
        """The players' characters who serve on no vehicle."""
        serving = {member.actor for ship in self.ships for member in ship.crew}
        played = [a.id for a in self.picture.cast if a.stage == "active" and not a.npc]
        return [actor_id for actor_id in played if actor_id not in serving]

    @cached_property
    def scene(self) -> SceneView | None:
        """Where its doings are told: its fight, or the newest scene that all its crew can read."""
        stories = [s for s in self.picture.scenes if s.purpose == "story" and not s.closed]
        if self.ship and self.ship.fighting:
            for scene in stories:
                fight = self.picture.fight(scene.id)
                if fight and any(each.actor.id == self.ship.id for each in fight.fighters):
                    return scene
        members = [self.picture.actor(m.actor) for m in self.ship.crew] if self.ship else []
        played = {member.id for member in members if not member.npc}
        shared = [s for s in stories if s.cast is None or _casts_all(s, played)]
        return shared[-1] if shared else None

    def can_jump(self, route: views.RouteView) -> bool:
        ready = self.ship and self.ship.can_set_out
        return bool(self.acts and ready and route.in_range and route.enough_fuel)

    def page(self, path: str, **query: object) -> str:
        """The address names the ship only where there is more than one."""
        ship = self.ship.id if self.ship and len(self.ships) > 1 else None
        return Links(self.picture.heading.id, "").page(path, **{"ship": ship} | query)

    def command(self, kind: str, back_to: str, /, **fields: object) -> str:
        """The address of a command about this ship. It comes back to what has just happened."""
        about = {"ship": self.ship and self.ship.id, "scene": self.scene and self.scene.id}
        links = Links(self.picture.heading.id, "")
        return links.play(kind, **about | fields, back=f"{self.page(back_to)}#now")


def _casts_all(scene: SceneView, actor_ids: set[str]) -> bool:
    return bool(actor_ids) and actor_ids <= {each.id for each in scene.cast or []}
