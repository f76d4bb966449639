"""The only ways in which a ship's créditos, fuel and tons change: each writes its ledger line."""

from typing import Annotated

from pydantic import Field

from tirada.engine.actions.play import Play
from tirada.engine.state.audience import DIRECTOR
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.rows import Good
from tirada.games.orion.voyages.ships.vehicle import Lot, Vehicle
from tirada.text import Message, Term, Value, msg

Quantity = Annotated[int, Field(ge=1, le=9999)]

CREDITS = msg("orion.voyages.words.credits")
FUEL = msg("orion.voyages.words.tons_of_fuel")


def tons_of(good: Term) -> Message:
    return msg("orion.voyages.words.tons_of", good=good)


def affordable(purse: int, price: int, most: int) -> int:
    """How many of something a purse can pay for, up to `most`."""
    return min(most, max(purse, 0) // price) if price else most


def require_funds(play: Play[Rulebook], ship: Vehicle, cost: int) -> None:
    if cost > max(ship.purse, 0):
        play.forbid("orion.voyages.errors.short_of_credits", cost=cost, purse=ship.purse)


def change_purse(play: Play[Rulebook], ship: Vehicle, amount: int, reason: Value) -> None:
    ship.purse += amount
    play.record(ship, CREDITS, amount, ship.purse, reason)


def change_fuel(play: Play[Rulebook], ship: Vehicle, tons: int, reason: Value) -> None:
    """The tank stops at empty and at full."""
    tons = min(max(tons, -ship.fuel), ship.tank - ship.fuel)
    ship.fuel += tons
    play.record(ship, FUEL, tons, ship.fuel, reason)


def load(
    play: Play[Rulebook], ship: Vehicle, good: Good, tons: int, cost: int, reason: Value
) -> None:
    lot = ship.lots.setdefault(good.id, Lot(name=good.term, tons=0, cost=0))
    lot.tons += tons
    lot.cost += cost
    play.record(ship, tons_of(lot.name), tons, lot.tons, reason)


def cost_of(lot: Lot, tons: int) -> int:
    """The share of a lot's cost that goes with some of its tons."""
    return lot.cost * tons // lot.tons


def unload(play: Play[Rulebook], ship: Vehicle, good_id: str, tons: int, reason: Value) -> None:
    lot = ship.lots[good_id]
    lot.cost -= cost_of(lot, tons)
    lot.tons -= tons
    play.record(ship, tons_of(lot.name), -tons, lot.tons, reason)
    if lot.tons == 0:
        del ship.lots[good_id]


def open_ledger(play: Play[Rulebook], ship: Vehicle) -> None:
    held = [(CREDITS, ship.purse), (FUEL, ship.fuel)]
    held += [(tons_of(lot.name), lot.tons) for lot in ship.lots.values()]
    for unit, amount in held:
        play.record(ship, unit, amount, amount, msg("orion.voyages.ledger.opening"))


def spend_days(play: Play[Rulebook], ship: Vehicle, days: int) -> None:
    """Charge for days at once, so that play goes on. Only the Director moves the clock."""
    if days:
        _charge_days(play, ship, days)
        ship.days_ahead += days
        waiting = msg("orion.voyages.lines.days_waiting", ship=ship.who, count=ship.days_ahead)
        play.tell(waiting, DIRECTOR, "aside")


def days_pass(play: Play[Rulebook], days: int) -> None:
    """The clock has moved: each ship pays for the days that it hasn't paid for already."""
    for ship in play.active(Vehicle):
        paid = min(days, ship.days_ahead)
        ship.days_ahead -= paid
        _charge_days(play, ship, days - paid)


def _charge_days(play: Play[Rulebook], ship: Vehicle, days: int) -> None:
    if ship.jump_range and ship.has_players(play):
        cost = days * play.book.figure("daily_cost")
        change_purse(play, ship, -cost, msg("orion.voyages.ledger.running_costs", count=days))
