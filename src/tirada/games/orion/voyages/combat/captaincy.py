"""What the captain does in a fight: giving orders."""

from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.action import step
from tirada.engine.actions.commands import ActorId
from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Modifier
from tirada.errors import Illegal
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.ships.duties import Duty
from tirada.games.orion.voyages.ships.rolls import CrewRoll, Job
from tirada.text import msg

CAPTAINS_ORDERS = Modifier(value=1, source=msg("orion.voyages.words.captains_orders"))
TARGET_PER_FURTHER_LISTENER = 2


def rally_target(book: Rulebook, listeners: int) -> int:
    return book.figure("captain_target") + TARGET_PER_FURTHER_LISTENER * (listeners - 1)


class Rally(Job, Duty, labels="orion.voyages"):
    """Give orders, for +1 on the next roll of each crew member addressed."""

    skill = "command"

    kind: Literal["rally"] = "rally"
    targets: Annotated[list[ActorId], Field(min_length=1, max_length=30)]

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        vehicle = self.vehicle(play)
        for member in map(play.actor, self.targets):
            if member.id == self.actor or member not in bridge.aboard(play, vehicle):
                raise Illegal(
                    "orion.voyages.errors.not_shipmate", actor=member.who, ship=vehicle.who
                )

    def run(self, play: Play[Rulebook]) -> None:
        super().run(play)
        vehicle, members = self.vehicle(play), list(dict.fromkeys(self.targets))
        title = msg("orion.voyages.lines.rallying", crew=[play.actor(each).who for each in members])
        roll = self.crew_roll(play, vehicle, title, rally_target(play.book, len(members)))
        play.start(Rallying(roll=roll, ship=vehicle.id, members=members))


class Rallying(CrewRoll):
    kind = "orion.rallying"

    members: list[ActorId]

    @step
    def hearten(self, play: Play[Rulebook]) -> None:
        for member in map(play.actor, self.members if self.roll.succeeded else []):
            if CAPTAINS_ORDERS not in member.next_roll:
                member.next_roll.append(CAPTAINS_ORDERS)
            play.tell(
                msg("orion.voyages.lines.heartened", actor=member.who), member.onlookers, "aside"
            )


def forget_orders(member: Actor) -> None:
    """A captain's orders don't outlast the fight."""
    member.next_roll = [modifier for modifier in member.next_roll if modifier != CAPTAINS_ORDERS]
