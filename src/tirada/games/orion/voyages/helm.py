"""What the pilot does in a fight: manoeuvring, and getting the vehicle out of it."""

from typing import Any, Literal

from tirada.engine import moves
from tirada.engine.actors import Actor
from tirada.engine.play import Play
from tirada.engine.world import World
from tirada.errors import Illegal
from tirada.games.orion.character import Character
from tirada.games.orion.rulebook import Rulebook
from tirada.games.orion.voyages import bridge
from tirada.games.orion.voyages.duties import Duty, check_works
from tirada.games.orion.voyages.vehicle import Vehicle
from tirada.text import Message, msg


def check_helm(play: Play[Rulebook], vehicle: Vehicle) -> None:
    check_works(play, vehicle, "steering")
    if vehicle.bout.round.steered:
        play.forbid("orion.voyages.errors.already_steered", ship=vehicle.who)


def helm_level(book: Rulebook, pilot: Character, vehicle: Vehicle) -> int:
    return max(pilot.sheet.level(book, each) for each in vehicle.helm_skills)


class Maneuver(Duty):
    """Add Pilotar to Defensa until the crew's next turn, or to next round's initiative."""

    kind: Literal["maneuver"] = "maneuver"
    tactic: Literal["evade", "lead"] = "evade"

    def describe(self, world: World[Any]) -> Message:
        return msg(f"orion.voyages.choices.{self.tactic}")

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        if not play.find(Character, self.actor):
            raise Illegal("orion.voyages.errors.needs_a_person")
        check_helm(play, self.vehicle(play))

    def run(self, play: Play[Rulebook]) -> None:
        super().run(play)
        vehicle, pilot = self.vehicle(play), play.get(Character, self.actor)
        skill = helm_level(play.book, pilot, vehicle)
        vehicle.bout.round.steered = True
        if self.tactic == "evade":
            vehicle.bout.evasion = skill
        else:
            vehicle.bout.next_lead = skill
        play.tell(msg("orion.voyages.lines.manoeuvres", actor=pilot.who, ship=vehicle.who))
        gain = msg(f"orion.voyages.lines.gain_{self.tactic}", ship=vehicle.who, bonus=skill)
        play.tell(gain, vehicle.knowers, "aside")


def getaway_vehicle(world: World[Rulebook], actor: Actor) -> Vehicle | None:
    """From an open vehicle that can't be steered, one flees on foot."""
    vehicle = bridge.vehicle_of(world, actor)
    stalled = (
        vehicle and vehicle is not actor and vehicle.open_top and not vehicle.works("steering")
    )
    return None if stalled else vehicle


class Flee(moves.Flee):
    """Leave the fight: from a vehicle, with it and all aboard. The Director may bring them back."""

    def check(self, play: Play[Rulebook]) -> None:
        if vehicle := getaway_vehicle(play, play.actor(self.actor)):
            check_helm(play, vehicle)

    def run(self, play: Play[Rulebook]) -> None:
        vehicle = getaway_vehicle(play, play.actor(self.actor))
        moves.Flee(actor=vehicle.id if vehicle else self.actor, how=self.how).run(play)
