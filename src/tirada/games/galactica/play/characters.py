"""Characters and craft in play, and who is at whose controls."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import AfterValidator, Field

from tirada.engine.actions.commands import ActorId
from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import Audience
from tirada.engine.state.documents import Part
from tirada.engine.state.world import World
from tirada.games.galactica.rules import damage
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import Amount, Attribute, Rulebook
from tirada.games.galactica.rules.traits import uses_an_episode
from tirada.games.galactica.sheets import sheet
from tirada.games.galactica.sheets.sheet import Sheet, Tally

GalacticaWorld: TypeAlias = World[Rulebook]
GalacticaPlay: TypeAlias = Play[Rulebook]

# Those whom a Director's command is about. Naming somebody twice counts once.
Subjects = Annotated[
    list[ActorId],
    Field(min_length=1, max_length=100),
    AfterValidator(lambda ids: list(dict.fromkeys(ids))),
]

ATHLETE_REST_HOURS = 12


class Project(Part):
    """A complex action that is under way."""

    id: str
    goal: str
    attribute: Attribute
    skill: str
    specialty: str
    threshold: int
    minutes: int  # that each roll takes
    progress: Tally = 0
    seconds_spent: int = 0


class Character(Actor):
    kind = "character"

    sheet: Sheet
    dead: bool = False
    stable: bool = False  # first aid has ended the danger of death
    fell_at: int = 0  # the hour at which they last went down
    rested: Amount = 0  # hours towards the next roll to heal a wound
    projects: list[Project] = []

    # Traits
    uses: dict[str, Amount] = {}  # this episode's, by the trait's id
    overconfident_in: list[str] = []  # scenes
    athlete_ready_at: int = 0  # an hour of the game's clock
    shaken: bool = False  # Frío bajo del Fuego has failed, and a point would restore control
    bad_luck: Literal["never", "ask", "next"] = "never"  # the Director's plan for Desafortunado
    allowed_traits: list[str] = []  # the Director lets their dice count
    lent_dice: list[PoolDie] = []  # other people's, for the next check or attack

    # In a fight
    actions: Amount = 0  # this round's
    walked: Annotated[float, Field(ge=0)] = 0  # metres, likewise
    cover: str = ""  # that they have taken; an area of the map may give more
    prone: bool = False
    still: bool = False  # the Director says that they can't move: asleep, or tied up
    gave_first_aid: bool = False  # this round
    rerolled_initiative: bool = False

    @property
    def life(self) -> int:
        return sheet.life(self.sheet)

    @property
    def harm(self) -> damage.Harm:
        return damage.Harm(self.sheet.stun, self.sheet.wounds, self.sheet.shock)

    def is_down(self, book: Rulebook) -> bool:
        return self.dead or damage.is_out(self.harm, self.life, book.settings)

    def forget_the_fight(self) -> None:
        self.actions, self.walked, self.cover = 0, 0, ""
        self.prone = self.still = self.gave_first_aid = self.rerolled_initiative = False

    def uses_left(self, trait_id: str) -> int:
        trait = self.sheet.trait(trait_id)
        return max(uses_an_episode(trait) - self.uses.get(trait_id, 0), 0) if trait else 0

    def use(self, trait_id: str, times: int = 1) -> None:
        self.uses[trait_id] = min(max(self.uses.get(trait_id, 0) + times, 0), 999)


class Craft(Character):
    """With no pilot it flies by the Pilotaje on its own sheet."""

    kind = "craft"

    hull: Amount
    specialty: str = ""
    pilot: str | None = None

    @property
    def life(self) -> int:
        return self.hull


class Unit(NamedTuple):
    """Who decides and what gets hit: one character twice, or a pilot and a craft."""

    mind: Character
    body: Character

    @property
    def is_craft(self) -> bool:
        return isinstance(self.body, Craft)

    @property
    def onlookers(self) -> Audience:
        """Who sees its dice."""
        return self.mind.onlookers & self.body.onlookers

    def is_down(self, book: Rulebook) -> bool:
        return self.mind.is_down(book) or self.body.is_down(book)

    def knows(self, other: Unit) -> bool:
        return all(map(self.mind.knows, other))


def character(world: GalacticaWorld, actor_id: str) -> Character:
    return world.get(Character, actor_id)


def unit_of(world: GalacticaWorld, actor_id: str) -> Unit:
    """The same for a pilot's id as for the craft's."""
    actor = character(world, actor_id)
    if isinstance(actor, Craft):
        return Unit(_pilot_of(world, actor) or actor, actor)
    flown = (craft for craft in world.active(Craft) if craft.pilot == actor_id)
    return Unit(actor, next((craft for craft in flown if _pilot_of(world, craft)), actor))


def _pilot_of(world: GalacticaWorld, craft: Craft) -> Character | None:
    """A wreck holds its pilot only for as long as its fight lasts."""
    pilot = world.find(Character, craft.pilot)
    holds = not craft.is_down(world.book) or world.fight_of(craft.id)
    return pilot if pilot and pilot.stage == "active" and holds else None


def next_action(world: GalacticaWorld, actor: Character) -> int:
    """Which of the round's actions the next one is."""
    return actor.actions + 1 if world.fight_of(actor.id) else 1


def count_action(world: GalacticaWorld, actor: Character) -> None:
    if world.fight_of(actor.id):
        actor.actions = min(actor.actions + 1, 999)
