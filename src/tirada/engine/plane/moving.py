"""A fighter's own move to a point, and where its declared moves would take it."""

from __future__ import annotations

from typing import Any, Literal

from tirada.engine.actions.commands import Move
from tirada.engine.actions.play import Play
from tirada.engine.fights.fight import Fighter
from tirada.engine.plane import placing
from tirada.engine.plane.points import Coordinate, Point
from tirada.engine.state.audience import Viewer
from tirada.engine.state.world import World
from tirada.errors import Illegal
from tirada.text import Message, msg


class MoveTo(Move):
    """Go to a point, in metres. Each game's own says how far that may be, and what it costs."""

    repeats = False

    kind: Literal["move_to"] = "move_to"
    x: Coordinate
    y: Coordinate

    @property
    def goal(self) -> Point:
        return Point(x=self.x, y=self.y)

    def metres(self, world: World[Any]) -> int:
        return world.position_of(self.actor).metres_to(self.goal)

    def destination(self, world: World[Any], start: Point) -> Point:
        return self.goal

    def describe(self, world: World[Any]) -> Message:
        terrain = world.terrain_under(self.actor)
        if areas := terrain.areas_at(self.goal) if terrain else []:
            return msg("engine.plane.to_area", area=areas[-1].name)
        return msg("engine.plane.to_point")

    def check_goal(self, play: Play[Any]) -> None:
        terrain = play.terrain_under(self.actor)
        if terrain and not terrain.holds(self.goal):
            raise placing.off_the_map(terrain)
        if play.position_of(self.actor) == self.goal:
            raise Illegal("engine.plane.already_there", actor=play.actor(self.actor).who)

    def go(self, play: Play[Any]) -> None:
        body, metres = play.game.carrier(play, play.actor(self.actor)), self.metres(play)
        terrain = play.terrain_under(self.actor)
        areas = terrain.areas_at(self.goal) if terrain else []
        entered = [area for area in areas if not body.position.is_inside(area.corners)]
        said = msg("engine.plane.moves", actor=body.who, distance=metres)
        if entered:
            area = entered[-1].name
            said = msg("engine.plane.moves_into", actor=body.who, distance=metres, area=area)
        play.tell(said)
        placing.walk(play, body, self.goal)


def planned_path(world: World[Any], fighter: Fighter, viewer: Viewer | None = None) -> list[Point]:
    """Where it stands, then where each declared move would leave it. Empty if it would stay.

    A move towards somebody who is hidden from the viewer goes nowhere, as in a `KnownWorld`.
    """
    path = [world.position_of(fighter.actor)]
    for stored in fighter.intended:
        move = Move.read(world, stored)
        named = map(world.actor, move.actors_named())
        if viewer and not all(viewer.sees(actor.watchers) for actor in named):
            continue
        if (goal := move.destination(world, path[-1])) != path[-1]:
            path.append(goal)
    return path if len(path) > 1 else []
