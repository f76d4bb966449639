"""What somebody rolls for a vehicle: a character's skill, or the rating of a nameless crew."""

from collections.abc import Sequence
from typing import ClassVar

from tirada.engine.actions.commands import ActorId
from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Modifier
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Person
from tirada.games.orion.rolls.options import OwnRoll
from tirada.games.orion.rolls.roll import Roll, Rolling
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.voyages.ships.vehicle import Vehicle
from tirada.text import Message, msg


def best_bonuses(book: Rulebook, actor: Actor, *skills: str) -> list[Modifier]:
    """Of the skills that a rule allows, the one at which the actor is best."""
    if isinstance(actor, Vehicle):
        return [Modifier(value=actor.crew_rating, source=msg("orion.voyages.words.crew_rating"))]
    assert isinstance(actor, Person)
    return max((profiles.bonuses(book, actor, skill) for skill in skills), key=derived.total)


class Job(OwnRoll):
    """A command that is rolled for a vehicle."""

    skill: ClassVar[str]

    actor: ActorId

    def skills(self, book: Rulebook, ship: Vehicle) -> Sequence[str]:
        return (self.skill,)

    def crew_roll(
        self, play: Play[Rulebook], ship: Vehicle, title: Message, target: int | None = None
    ) -> Roll:
        actor = play.actor(self.actor)
        bonuses = best_bonuses(play.book, actor, *self.skills(play.book, ship))
        roll = self.new_roll(actor, title, bonuses)
        roll.target = target
        return roll


class CrewRoll(Rolling):
    """A check whose outcome a subclass's steps apply to a ship."""

    ship: ActorId
