"""What one viewer may know of ships, markets and the map, and what they may do about it."""

from typing import NamedTuple

from pydantic import BaseModel

from tirada.engine.rulebook.book import Frozen
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import Viewer
from tirada.engine.state.world import World
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.jumps.problems import System, route
from tirada.games.orion.voyages.jumps.sector import Planet, Sector, parsecs
from tirada.games.orion.voyages.rows import Good
from tirada.games.orion.voyages.ships.crews import post_name
from tirada.games.orion.voyages.ships.vehicle import Haggle, Quote, Vehicle
from tirada.games.orion.voyages.trade import market, prices
from tirada.games.orion.voyages.trade.port import is_stranded
from tirada.text import Value


class View:
    """It copies what may be shown from a document, and keeps no hold of the document itself."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Level(NamedTuple):
    now: int
    most: int


class FaultView(NamedTuple):
    system: System
    name: Value
    holds_jump: bool


class LotView(NamedTuple):
    good: str
    name: Value
    tons: int
    cost: int


class OutletView(NamedTuple):
    planet: str
    planet_name: str
    sell_modifier: int


class QuoteView(Quote):
    most_tons: int  # that stock, hold and purse allow


class PlanetView(Planet):
    type_names: list[Value]


class CrewView(View):
    def __init__(self, world: World[Rulebook], viewer: Viewer, ship: Vehicle, member: Actor):
        self.actor = member.id
        self.name = member.name
        self.post = ship.crew[member.id]
        self.post_name = post_name(self.post)
        self.mine = viewer.plays(member.id)
        self.fighting = bridge.ridden_by(world, member) is ship  # from this vehicle
        ashore = world.fight_of(member.id) and not self.fighting
        self.at_hand = self.mine and not (ashore or world.game.is_out(world, member))


class WeaponView(View):
    def __init__(self, ship: Vehicle, place: int):
        self.id = str(place)  # the `weapon` of a shot
        self.name = ship.mounts[place].name
        self.damage = ship.mounts[place].damage
        self.broken = place not in ship.working_mounts
        self.fired = place in ship.bout.round.fired


class ShipView(View):
    def __init__(self, world: World[Rulebook], viewer: Viewer, ship: Vehicle):
        self.id = ship.id
        self.name = ship.name
        self.model = ship.model
        self.can_command = any(viewer.plays(each) for each in (ship.id, *ship.crew))
        self.has_players = ship.has_players(world)
        self.fighting = world.fight_of(ship.id) is not None
        self.quick = ship.quick
        self.defense = ship.defense_now
        self.move = ship.move
        self.jump_range = ship.jump_range
        self.open_top = ship.open_top
        self.hull = Level(ship.hull, ship.full_hull)
        self.screens = Level(ship.screens, ship.full_screens)
        self.fuel = Level(ship.fuel, ship.tank)
        self.hold = Level(ship.cargo, ship.hold)
        self.purse = ship.purse
        self.days_ahead = ship.days_ahead  # spent and paid for, for the Director to let pass
        seen = (m for m in map(world.actor, ship.crew) if viewer.sees(m.watchers))
        self.crew = [CrewView(world, viewer, ship, each) for each in seen if each.stage == "active"]
        self.weapons = [WeaponView(ship, place) for place in range(len(ship.mounts))]
        self.faults = [
            FaultView(fault.system, ship.name_of(world.book, fault), fault.holds_jump)
            for fault in ship.faults
        ]
        self.cargo = [LotView(good, e.name, e.tons, e.cost) for good, e in ship.lots.items()]

        sector = world.single(Sector)
        here = sector.planet(ship.stop.planet) if ship.stop else None
        there = sector.planet(ship.course.destination) if ship.course else None  # of a held jump
        self.planet = here.id if here else None
        self.planet_name = here.name if here else None
        self.destination = there.id if there else None
        self.destination_name = there.name if there else None
        self.can_set_out = ship.works("navigation") and not (ship.wrecked or ship.course)

        # Whom the viewer can have do something aboard. A nameless crew is the ship itself.
        own = [each.actor for each in self.crew if each.at_hand]
        self.hands = own or ([ship.id] if viewer.director else [])
        # Who does what needs no roll. The Director does it in the ship's name, and no player's.
        self.hand = ship.id if viewer.director else next(iter(own), None)
        self.takes_orders = bool(self.hands) and not self.fighting  # its everyday ones
        self._may_owe = viewer.director

    def can_pay(self, price: int) -> bool:
        """To the Director an empty purse is only a warning."""
        return self._may_owe or price <= max(self.purse, 0)


class GoodView(View):
    def __init__(self, ship: Vehicle, planet: Planet, near: list[Planet], good: Good, sold: bool):
        assert ship.stop
        haggle = ship.stop.haggles.get(good.id, Haggle())
        self.id = good.id
        self.name = good.term
        self.description = good.gloss
        self.illegal = good.illegal
        self.base_price = good.price
        self.on_offer = good.tons if sold else 0
        self.in_hold = ship.tons_of(good.id)
        self.buy_modifier = prices.planet_modifier(good, planet.types, "buy")
        self.sell_modifier = prices.planet_modifier(good, planet.types, "sell")
        can_seek = not haggle.closed and haggle.quote is None and prices.is_traded(good, planet)
        self.can_buy = can_seek and sold
        self.can_sell = can_seek and good.id in ship.lots
        self.closed = haggle.closed
        self.search_target = prices.search_target(haggle.refusals)
        self.search_takes_days = haggle.refusals > 0
        self.quote: QuoteView | None = None
        if quote := haggle.quote:
            self.quote = QuoteView(**dict(quote), most_tons=market.most_tons(ship, good, quote))
        outlets = [
            OutletView(each.id, each.name, modifier)
            for each in near
            if prices.is_traded(good, each)
            and (modifier := prices.planet_modifier(good, each.types, "sell")) > 0
        ]
        self.best_outlet = max(outlets, key=lambda each: each.sell_modifier, default=None)


class MarketView(View):
    """The goods that are on offer or in the hold, each with its best outlet within one jump."""

    def __init__(self, book: Rulebook, sector: Sector, ship: Vehicle, planet: Planet):
        assert ship.stop
        stock = prices.on_offer(book, planet, ship.stop.extras)
        goods = {good.id: good for good in _carried(book, ship) + stock}.values()
        near = [each for each in sector.planets if 0 < parsecs(planet, each) <= ship.jump_range]
        near.sort(key=lambda each: parsecs(planet, each))
        self.ship = ship.id
        self.planet = _planet(book, planet)
        self.goods = [GoodView(ship, planet, near, good, good in stock) for good in goods]
        self.fuel_price = book.figure("fuel_price")
        self.repair_price = book.figure("repair_price")
        self.daily_cost = book.figure("daily_cost")


class RouteView(View):
    def __init__(self, book: Rulebook, ship: Vehicle, here: Planet, there: Planet, ready: bool):
        way = route(book, parsecs(here, there))
        self.planet = there.id
        self.parsecs = way.parsecs
        self.fuel = way.fuel
        self.days = way.days
        self.target = way.target
        self.in_range = way.parsecs <= ship.jump_range
        self.enough_fuel = way.fuel <= ship.fuel
        self.can_jump = ready and self.in_range and self.enough_fuel
        stranded = is_stranded(book, ship, way)
        self.tow_price = way.parsecs * book.figure("tow_price") if stranded else None
        self.sell_modifiers = {
            good.id: prices.planet_modifier(good, there.types, "sell")
            for good in _carried(book, ship)
            if prices.is_traded(good, there)
        }


class PositionView(View):
    def __init__(self, book: Rulebook, sector: Sector, ship: Vehicle, here: Planet, ready: bool):
        routes = (RouteView(book, ship, here, to, ready) for to in sector.planets if to is not here)
        self.ship = ship.id
        self.planet = here.id
        self.jump_range = ship.jump_range
        self.routes = sorted(routes, key=lambda each: each.parsecs)


class ShipsBoard(Frozen, arbitrary_types_allowed=True):
    ships: list[ShipView]


class MarketBoard(Frozen, arbitrary_types_allowed=True):
    markets: list[MarketView]


class MapBoard(Frozen, arbitrary_types_allowed=True):
    planets: list[PlanetView]
    ships: list[PositionView]


def boards(world: World[Rulebook], viewer: Viewer) -> dict[str, BaseModel]:
    """Each board lists first the ships that the viewer commands, and the players' before others."""
    book, sector = world.book, world.single(Sector)
    ships = [ShipView(world, viewer, s) for s in world.active(Vehicle) if viewer.sees(s.knowers)]
    ships.sort(key=lambda each: (not each.can_command, not each.has_players, not each.fuel.most))
    markets, positions = [], []
    for seen in ships:
        if planet := sector.planet(seen.planet):
            ship, ready = world.get(Vehicle, seen.id), seen.takes_orders and seen.can_set_out
            markets.append(MarketView(book, sector, ship, planet))
            positions.append(PositionView(book, sector, ship, planet, ready))
    return {
        "ships": ShipsBoard(ships=ships),
        "market": MarketBoard(markets=markets),
        "map": MapBoard(planets=[_planet(book, each) for each in sector.planets], ships=positions),
    }


def _planet(book: Rulebook, planet: Planet) -> PlanetView:
    rows = filter(None, map(book.planet_types.get, planet.types))
    return PlanetView(**planet.model_dump(), type_names=[row.term for row in rows])


def _carried(book: Rulebook, ship: Vehicle) -> list[Good]:
    return [good for good in map(book.goods.get, ship.lots) if good]
