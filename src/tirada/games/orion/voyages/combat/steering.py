"""A vehicle's own moves on the plane."""

from tirada.engine.actions.play import Play
from tirada.engine.plane import reach
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.games.orion.combat import distances
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.combat.helm import pilots_of
from tirada.games.orion.voyages.ships.duties import check_works
from tirada.games.orion.voyages.ships.vehicle import Vehicle


def metres_a_round(world: World[Rulebook], vehicle: Vehicle) -> int:
    return vehicle.move * reach.vehicle_step(world, vehicle.id)


def ramming_reach(world: World[Rulebook], vehicle: Vehicle) -> int:
    return max(0 if vehicle.bout.round.moved else metres_a_round(world, vehicle), reach.ARMS_REACH)


def can_steer(world: World[Rulebook], vehicle: Vehicle, actor: Actor) -> bool:
    """As far as a viewer can tell who may not know every pilot."""
    at_the_helm = actor is vehicle or vehicle.crew.get(actor.id) == "pilot"
    pilots = [key for key, post in vehicle.crew.items() if post == "pilot"]
    relieves = all(
        (each := world.find(Actor, key)) and world.game.is_out(world, each) for key in pilots
    )
    return (at_the_helm or relieves) and vehicle.works("steering") and not vehicle.bout.round.moved


def check_gets_there(play: Play[Rulebook], vehicle: Vehicle, distance: int) -> None:
    if vehicle.bout.round.moved:
        play.forbid("orion.voyages.errors.already_moved", ship=vehicle.who)
    if distance > (most := metres_a_round(play, vehicle)):
        play.forbid("orion.voyages.errors.too_far", ship=vehicle.who, distance=distance, most=most)


class MoveTo(distances.Walk):
    """Go to a point, in metres, within Movimiento. On foot it is the turn's action.

    A pilot takes the vehicle there, once a round, and it is no action: send `keep_turn`.
    """

    def check(self, play: Play[Rulebook]) -> None:
        actor = play.actor(self.actor)
        if (vehicle := bridge.vehicle_of(play, actor)) is None:
            super().check(play)
            return
        self.check_goal(play)
        if actor not in (vehicle, *pilots_of(play, vehicle)):
            play.forbid("orion.voyages.errors.not_the_pilot", ship=vehicle.who)
        if vehicle.wrecked:
            play.forbid("orion.voyages.errors.ship_wrecked", ship=vehicle.who)
        check_works(play, vehicle, "steering")
        check_gets_there(play, vehicle, self.metres(play))

    def run(self, play: Play[Rulebook]) -> None:
        if vehicle := bridge.vehicle_of(play, play.actor(self.actor)):
            vehicle.bout.round.moved = True
            self.go(play)
        else:
            super().run(play)
