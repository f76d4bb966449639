"""The hyperjump at the table: the Navegación roll, its problems, and the arrival."""

from typing import Literal

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorId
from tirada.engine.actions.play import Play
from tirada.engine.state.facts import Card, CardDie, Verdict
from tirada.errors import BadInput, Conflict
from tirada.games.orion.rolls.roll import Roll
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat.damage import break_system, explode
from tirada.games.orion.voyages.jumps import problems
from tirada.games.orion.voyages.jumps.arrivals import PlanetId, arrive, named_planet
from tirada.games.orion.voyages.jumps.problems import Problem, Route
from tirada.games.orion.voyages.jumps.sector import Planet, Sector, parsecs, scattered_to
from tirada.games.orion.voyages.ships import ledger
from tirada.games.orion.voyages.ships.crews import CrewCommand, docked, refuse_if_rolling
from tirada.games.orion.voyages.ships.duties import check_works
from tirada.games.orion.voyages.ships.rolls import CrewRoll, Job, best_bonuses
from tirada.games.orion.voyages.ships.vehicle import Course, Vehicle
from tirada.text import msg


def route_to(play: Play[Rulebook], ship: Vehicle, planet: Planet) -> Route:
    """The way to a planet, for a ship that is free to set out."""
    _, here = docked(play, ship)
    refuse_if_rolling(play, ship)
    if ship.course:
        raise Conflict("orion.voyages.errors.jump_under_way", ship=ship.who)
    if planet.id == here.id:
        raise BadInput("orion.voyages.errors.already_there", ship=ship.who, planet=planet.name)
    return problems.route(play.book, parsecs(here, planet))


class Jump(Job, CrewCommand, labels="orion.voyages"):
    """Jump to a planet, with this character's Listo + Navegación."""

    skill = "navigation"

    kind: Literal["jump"] = "jump"
    destination: PlanetId

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        ship, planet = self.ship_in(play), named_planet(play, self.destination)
        route = route_to(play, ship, planet)
        self.check_hero_point(play, play.actor(self.actor))
        if ship.wrecked:
            play.forbid("orion.voyages.errors.ship_wrecked", ship=ship.who)
        check_works(play, ship, "navigation")
        if route.parsecs > ship.jump_range:
            play.forbid(
                "orion.voyages.errors.out_of_range",
                planet=planet.name,
                parsecs=route.parsecs,
                most=ship.jump_range,
            )
        if route.fuel > ship.fuel:
            play.forbid("orion.voyages.errors.short_of_fuel", needed=route.fuel, fuel=ship.fuel)

    def run(self, play: Play[Rulebook]) -> None:
        ship, planet = self.ship_in(play), named_planet(play, self.destination)
        route = route_to(play, ship, planet)
        title = msg("orion.voyages.lines.jump", planet=planet.name, count=route.parsecs)
        roll = self.crew_roll(play, ship, title, route.target)
        course = Course(destination=planet.id, navigator=self.actor, parsecs=route.parsecs)
        play.start(Plot(roll=roll, ship=ship.id, course=course))


class Plot(CrewRoll):
    kind = "orion.plot"

    course: Course

    @step
    def set_course(self, play: Play[Rulebook]) -> None:
        ship = play.get(Vehicle, self.ship)
        met = [] if self.roll.succeeded else problems.roll_problems(play.dice(ship, "problems"))
        ship.course = course = self.course
        course.days_late = problems.total_of(met, "delay")
        course.extra_fuel = problems.total_of(met, "long_delay")
        course.scatter = problems.total_of(met, "scatter")
        course.damage = problems.total_of(met, "explosion")
        for problem in met:
            _show(play, ship, problem)
            if problem.system:
                break_system(play, ship, problem.system, holds_jump=True)
        if ship.jump_is_held:
            play.tell(msg("orion.voyages.lines.jump_held", ship=ship.who), ship.knowers)
        else:
            _set_out(play, ship, self.roll.roller)


def _show(play: Play[Rulebook], ship: Vehicle, problem: Problem) -> None:
    rows = play.book.jump_problems
    on_table = msg("orion.voyages.words.table_die")
    table_dice = [CardDie(die=die, source=on_table, added=False) for die in problem.table_dice]
    measure = msg(f"orion.voyages.words.{problem.measure}_die")
    system = play.book.ship_systems[problem.system].term if problem.system else ""
    verdict = msg(f"orion.voyages.verdicts.{problem.kind}", count=problem.amount, system=system)
    card = Card(
        roller=ship.id,
        title=msg("orion.voyages.lines.jump_problem", problem=rows[problem.kind].term),
        dice=table_dice + [CardDie(die=die, source=measure) for die in problem.dice],
        total=None if problem.system else problem.amount,
        verdict=Verdict(message=verdict, tone="bad"),
    )
    play.show(card)


def go_on_if_mended(play: Play[Rulebook], ship: Vehicle, mender: str) -> None:
    """A held jump goes on by itself, unless the ship has a fight to finish first."""
    if ship.course and not (ship.jump_is_held or ship.wrecked or play.fight_of(ship.id)):
        _set_out(play, ship, mender)


def _set_out(play: Play[Rulebook], ship: Vehicle, stand_in: str) -> None:
    """Correcting a delay costs nothing, so the navigator always tries."""
    assert ship.course
    if days := ship.course.days_late:
        actor = play.actor(ship.course.navigator)
        if actor.stage != "active" or play.game.is_out(play, actor):
            actor = play.actor(stand_in)
        title = msg("orion.voyages.lines.correction", count=days)
        bonuses = best_bonuses(play.book, actor, "navigation")
        target = problems.correction_target(days)
        roll = Roll(roller=actor.id, title=title, modifiers=bonuses, target=target, automatic=True)
        play.start(Correction(roll=roll, ship=ship.id))
    play.start(Crossing(ship=ship.id))


class Correction(CrewRoll):
    kind = "orion.correction"

    @step
    def correct(self, play: Play[Rulebook]) -> None:
        course = play.get(Vehicle, self.ship).course
        if course and self.roll.succeeded:
            course.days_late = 0


class Crossing(Action):
    kind = "orion.crossing"

    ship: ActorId

    @step
    def cross(self, play: Play[Rulebook]) -> None:
        ship, sector = play.get(Vehicle, self.ship), play.single(Sector)
        course, ship.course = ship.course, None
        planet = sector.planet(course.destination) if course else None
        if course is None or planet is None:  # the Director redrew the map meanwhile
            return
        route = problems.route(play.book, course.parsecs)
        jumped = msg("orion.voyages.ledger.jumped", planet=planet.name, count=route.parsecs)
        ledger.change_fuel(play, ship, -route.fuel, jumped)
        ledger.change_fuel(
            play, ship, -course.extra_fuel, play.book.jump_problems["long_delay"].term
        )
        ledger.spend_days(play, ship, route.days + course.days_late)
        if course.scatter:
            meant, dice = planet, play.dice(ship, "scatter")
            planet = scattered_to(sector.planets, meant, course.scatter, dice)
            if planet.id != meant.id:
                line = msg("orion.voyages.lines.off_course", ship=ship.who, planet=meant.name)
                play.tell(line, ship.knowers)
        arrive(play, ship, planet)
        if course.damage:
            explode(play, ship, course.damage)


class ResumeJump(CrewCommand):
    """Go on with a jump whose Avería has been mended, with no new Navegación roll."""

    kind: Literal["resume_jump"] = "resume_jump"

    def run(self, play: Play[Rulebook]) -> None:
        ship = self.ship_in(play)
        refuse_if_rolling(play, ship)
        if ship.course is None:
            raise Conflict("orion.voyages.errors.no_jump_pending", ship=ship.who)
        if ship.jump_is_held:
            play.forbid("orion.voyages.errors.still_broken", ship=ship.who)
        if ship.wrecked:
            play.forbid("orion.voyages.errors.ship_wrecked", ship=ship.who)
        _set_out(play, ship, self.actor)
