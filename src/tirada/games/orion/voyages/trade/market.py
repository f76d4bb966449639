"""Dealing at a planet: finding an agent, hearing the offer, and taking it or leaving it."""

from typing import Literal

from tirada.engine.actions.action import step
from tirada.engine.actions.commands import Command
from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR
from tirada.engine.state.facts import Card, CardDie, Modifier, Verdict
from tirada.errors import Conflict
from tirada.games.orion.rolls.roll import roll_amount
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.sheets.derived import total
from tirada.games.orion.voyages.rows import Good
from tirada.games.orion.voyages.ships import ledger
from tirada.games.orion.voyages.ships.crews import CrewCommand, docked, refuse_if_rolling
from tirada.games.orion.voyages.ships.rolls import CrewRoll, Job, best_bonuses
from tirada.games.orion.voyages.ships.vehicle import Haggle, Quote, Vehicle
from tirada.games.orion.voyages.trade import prices
from tirada.games.orion.voyages.trade.prices import Deal
from tirada.games.orion.voyages.trade.stores import GoodId, named_good, require_cargo, require_room
from tirada.text import msg

SOCIAL_SKILLS = ("trading", "streetwise", "swindling", "diplomacy")
SEARCHING_SKILLS = ("trading", "streetwise")
ILLEGAL_SKILLS = ("streetwise",)
HAGGLING_SKILLS = ("trading", "swindling")


def haggling(book: Rulebook, actor: Actor, local: int) -> list[Modifier]:
    """What is added to the roll for a price. `local` is the planet's modifier."""
    planet = Modifier(value=local, source=msg("orion.voyages.words.planet_modifier"))
    own = best_bonuses(book, actor, *HAGGLING_SKILLS) + actor.every_roll
    return [*own, planet] if local else own


def _haggle(play: Play[Rulebook], ship: Vehicle, good: Good) -> Haggle:
    stop, _ = docked(play, ship)
    return stop.haggles.setdefault(good.id, Haggle())


def most_tons(ship: Vehicle, good: Good, quote: Quote) -> int:
    if quote.deal == "sell":
        return ship.tons_of(good.id)
    return ledger.affordable(ship.purse, quote.price, min(good.tons, ship.room))


class SeekOffer(Job, CrewCommand, labels="orion.voyages"):
    """Look for an agent with the best skill that fits and, on finding one, hear the offer."""

    kind: Literal["seek_offer"] = "seek_offer"
    good: GoodId
    deal: Deal

    def skills(self, book: Rulebook, ship: Vehicle) -> tuple[str, ...]:
        good = named_good(book, self.good)
        haggle = ship.stop.haggles.get(good.id) if ship.stop else None
        if good.illegal:
            return ILLEGAL_SKILLS
        return SEARCHING_SKILLS if haggle and haggle.refusals else SOCIAL_SKILLS

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        ship, good = self.ship_in(play), named_good(play.book, self.good)
        stop, planet = docked(play, ship)
        refuse_if_rolling(play, ship)
        self.check_hero_point(play, play.actor(self.actor))
        haggle = stop.haggles.get(good.id, Haggle())
        if haggle.quote:
            raise Conflict("orion.voyages.errors.offer_standing", good=good.term)
        if haggle.closed:
            play.forbid("orion.voyages.errors.good_closed", good=good.term)
        if self.deal == "sell":
            require_cargo(ship, good, 1)
        if not prices.is_traded(good, planet):
            play.forbid("orion.voyages.errors.no_black_market", good=good.term, planet=planet.name)
        elif self.deal == "buy" and good not in prices.on_offer(play.book, planet, stop.extras):
            play.forbid("orion.voyages.errors.not_on_offer", good=good.term, planet=planet.name)

    def run(self, play: Play[Rulebook]) -> None:
        ship, good = self.ship_in(play), named_good(play.book, self.good)
        actor, refusals = play.actor(self.actor), _haggle(play, ship, good).refusals
        if refusals:
            days = roll_amount(play, actor, msg("orion.voyages.lines.search_days", good=good.term))
            ledger.spend_days(play, ship, days)
        title = msg(f"orion.voyages.lines.search_to_{self.deal}", good=good.term)
        roll = self.crew_roll(play, ship, title, prices.search_target(refusals))
        play.start(Search(roll=roll, ship=ship.id, good=good.id, deal=self.deal))


class Search(CrewRoll):
    kind = "orion.search"

    good: str
    deal: Deal

    @step
    def meet(self, play: Play[Rulebook]) -> None:
        ship, good = play.get(Vehicle, self.ship), play.book.goods.get(self.good)
        if good is None:  # house rules changed while the roll was waiting
            return
        haggle, actor = _haggle(play, ship, good), play.actor(self.roll.roller)
        if self.roll.succeeded:
            haggle.quote = self._hear_offer(play, ship, good)
            return
        haggle.refusals += 1
        play.tell(msg("orion.voyages.lines.no_agent", good=good.term), ship.knowers)
        if good.illegal:
            play.warn(msg("orion.voyages.lines.trouble", actor=actor.who, good=good.term), DIRECTOR)

    def _hear_offer(self, play: Play[Rulebook], ship: Vehicle, good: Good) -> Quote:
        actor, (_, planet) = play.actor(self.roll.roller), docked(play, ship)
        local = prices.planet_modifier(good, planet.types, self.deal)
        modifiers = haggling(play.book, actor, local)
        offer = prices.roll_offer(
            play.dice(actor, "offer"), total(modifiers), good.price, self.deal
        )
        said = msg("orion.voyages.lines.offer", price=offer.price)
        play.show(
            Card(
                roller=actor.id,
                title=msg(f"orion.voyages.lines.offer_to_{self.deal}", good=good.term),
                dice=[CardDie(die=die) for die in offer.dice],
                modifiers=modifiers,
                total=offer.total,
                verdict=Verdict(message=said),
            )
        )
        return Quote(deal=self.deal, price=offer.price, percent=offer.percent)


class _AnswerOffer(CrewCommand):
    good: GoodId

    def conflicts_with(self, other: type[Command], doer: str | None) -> bool:
        return other is SeekOffer or super().conflicts_with(other, doer)

    def take_quote(self, play: Play[Rulebook]) -> tuple[Vehicle, Good, Haggle, Quote]:
        ship, good = self.ship_in(play), named_good(play.book, self.good)
        haggle = _haggle(play, ship, good)
        quote, haggle.quote = haggle.quote, None
        if quote is None:
            raise Conflict("orion.voyages.errors.no_offer", good=good.term)
        return ship, good, haggle, quote


class AcceptOffer(_AnswerOffer):
    """Close the deal: by default, for as many tons as stock, hold and purse allow."""

    kind: Literal["accept_offer"] = "accept_offer"
    tons: ledger.Quantity | None = None

    def run(self, play: Play[Rulebook]) -> None:
        ship, good, haggle, quote = self.take_quote(play)
        tons = self.tons or most_tons(ship, good, quote) or 1
        close = _buy if quote.deal == "buy" else _sell
        close(play, ship, good, tons, quote.price)
        haggle.closed, haggle.refusals = True, 0


def _buy(play: Play[Rulebook], ship: Vehicle, good: Good, tons: int, price: int) -> None:
    require_room(ship, tons)
    if tons > good.tons:
        play.forbid("orion.voyages.errors.not_so_many", good=good.term, tons=good.tons)
    ledger.require_funds(play, ship, tons * price)
    _, planet = docked(play, ship)
    reason = msg(
        "orion.voyages.ledger.bought", tons=tons, good=good.term, planet=planet.name, price=price
    )
    ledger.change_purse(play, ship, -tons * price, reason)
    loaded = msg("orion.voyages.ledger.loaded", planet=planet.name)
    ledger.load(play, ship, good, tons, tons * price, loaded)


def _sell(play: Play[Rulebook], ship: Vehicle, good: Good, tons: int, price: int) -> None:
    require_cargo(ship, good, tons)
    _, planet = docked(play, ship)
    cost = ledger.cost_of(ship.lots[good.id], tons)
    reason = msg(
        "orion.voyages.ledger.sold",
        tons=tons,
        good=good.term,
        planet=planet.name,
        price=price,
        cost=cost,
        profit=tons * price - cost,
    )
    unloaded = msg("orion.voyages.ledger.unloaded", planet=planet.name)
    ledger.unload(play, ship, good.id, tons, unloaded)
    ledger.change_purse(play, ship, tons * price, reason)


class RefuseOffer(_AnswerOffer):
    """Turn the offer down. Another agent takes 1d6 days to find, and is harder to."""

    kind: Literal["refuse_offer"] = "refuse_offer"

    def run(self, play: Play[Rulebook]) -> None:
        ship, good, haggle, _ = self.take_quote(play)
        haggle.refusals += 1
        said = msg("orion.voyages.lines.refuses", actor=play.actor(self.actor).who, good=good.term)
        play.tell(said, ship.knowers)
