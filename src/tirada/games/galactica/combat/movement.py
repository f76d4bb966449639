"""Moving in a fight, and how far a weapon gets. The text has neither: all of it is a house rule."""

import math

from tirada.engine.plane import moving, placing, reach
from tirada.engine.plane.points import Point, whole
from tirada.games.galactica.gear.equipment import Weapon
from tirada.games.galactica.play.characters import (
    GalacticaPlay,
    GalacticaWorld,
    Unit,
    count_action,
    unit_of,
)
from tirada.games.galactica.rolls.outlay import Outlay
from tirada.games.galactica.sheets import sheet
from tirada.text import msg

MOST_STRETCHES = 3  # of Movement, in a round


def stretch(world: GalacticaWorld, unit: Unit) -> int:
    """The metres of Movement: the first stretch of a round is free, and each other an action."""
    if unit.is_craft:
        return sheet.BASE_MOVE * reach.vehicle_step(world, unit.body.id)
    return sheet.move(unit.body.sheet)


def metres_left(world: GalacticaWorld, unit: Unit, walked: float | None = None) -> tuple[int, int]:
    """Before it costs another action, and in all."""
    if unit.body.still:
        return 0, 0
    one, gone = stretch(world, unit), whole(unit.mind.walked if walked is None else walked)
    begun = max(math.ceil(gone / one), 1)
    return begun * one - gone, max(MOST_STRETCHES * one - gone, 0)


def reach_of(world: GalacticaWorld, unit: Unit, weapon: Weapon) -> int | None:
    """A blow takes in the steps that cost nothing."""
    return reach.ARMS_REACH + metres_left(world, unit)[0] if weapon.melee else weapon.range


def step_up(world: GalacticaWorld, unit: Unit, start: Point, mark: Point) -> Point:
    """Where a blow is struck from."""
    goal = reach.beside(world, unit.mind.id, start, mark)
    return start.towards(goal, min(metres_left(world, unit)[0], start.length_to(goal)))


def charge_for(world: GalacticaWorld, unit: Unit, metres: float) -> int:
    """Count a way gone, which leaves behind any cover that was taken. Gives its actions."""
    one, before = stretch(world, unit), whole(unit.mind.walked)
    unit.mind.walked += metres
    unit.body.cover, unit.body.prone = "", False
    actions = math.ceil(whole(unit.mind.walked) / one) - max(math.ceil(before / one), 1)
    actions = max(min(actions, MOST_STRETCHES - 1), 0)
    for _ in range(actions):
        count_action(world, unit.mind)
    return actions


def close_in(play: GalacticaPlay, unit: Unit, target: Unit) -> None:
    start = unit.body.position
    if (goal := step_up(play, unit, start, play.mark_for(unit.body.id, target.body.id))) != start:
        charge_for(play, unit, start.length_to(goal))
        play.tell(msg("engine.plane.moves", actor=unit.body.who, distance=start.metres_to(goal)))
        placing.walk(play, unit.body, goal)


class Walk(moving.MoveTo, labels="galactica"):
    """Go to a point, in metres. Movement is free, so the turn goes on; more of it takes actions."""

    keep_turn: bool = True

    def check(self, play: GalacticaPlay) -> None:
        unit = unit_of(play, self.actor)
        self.check_goal(play)
        if self.metres(play) > (left := metres_left(play, unit)[1]):
            distance = self.metres(play)
            play.forbid(
                "galactica.errors.too_far", actor=unit.body.who, distance=distance, left=left
            )

    def run(self, play: GalacticaPlay) -> None:
        unit = unit_of(play, self.actor)
        actions = charge_for(play, unit, unit.body.position.length_to(self.goal))
        self.go(play)
        if actions:
            cost = msg("galactica.lines.running_costs", actor=unit.mind.who, count=actions)
            play.tell(cost, unit.onlookers, "aside")


class Reaching(reach.Reaching):
    kind = "reaching"
    words = "galactica"

    outlay: Outlay = Outlay()

    def give_back(self, play: GalacticaPlay) -> None:
        self.outlay.give_back(play, unit_of(play, self.actor).mind)
