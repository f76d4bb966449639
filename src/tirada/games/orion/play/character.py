"""The people at the table: characters, who have a sheet, and groups of mooks, who don't."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.errors import BadInput
from tirada.games.orion.rules.mooks import USUAL_RANGE
from tirada.games.orion.rules.rulebook import Amount, Metres, Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.sheet import MOST_CREDITS, Sheet
from tirada.text import Value, msg

MOST_MOOKS = 999

# "overdue" is a dying character whose rounds have run out, until the Director rules on it.
Fate = Literal["alive", "dying", "stable", "overdue", "dead"]
Headcount = Annotated[int, Field(ge=0, le=MOST_MOOKS)]


class Person(Actor):
    """What a fight does to characters and mooks alike."""

    version = 2

    exposed: bool = False  # by an action that wasn't an attack, until the next turn
    total_defense: bool = False  # until the next turn
    preparation: Literal["none", "begun", "complete"] = "none"
    actions_taken: Amount = 0  # this turn
    shield: Amount = 0  # Defensa from a psychic power, until a hit breaks it
    held: bool = False  # a psychic power takes away the next action
    hurried: bool = False  # acts first next round

    @classmethod
    def upgrade(cls, body: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 1 had everybody on one line, so many metres from the rest."""
        return body | {"position": {"x": body.get("position", 0), "y": 0}}

    @property
    def is_down(self) -> bool:
        raise NotImplementedError

    @property
    def condition(self) -> str:
        """How they look, even to those who don't know their numbers."""
        raise NotImplementedError


class Character(Person):
    kind = "orion.character"

    sheet: Sheet
    fate: Fate = "alive"
    rounds_left: Amount = 0  # while dying
    fell_at: int = 0  # the hour at which a PNJ went down
    just_fell: bool = False  # the round of the fall doesn't count
    unloaded: list[str] = []  # keys of weapons
    hero_point_used: bool = False  # this round
    treated_at: int | None = None  # the hour of the last Medicina roll
    hours_rested: Amount = 0  # towards the next point
    starting_money_due: bool = False

    @property
    def life(self) -> int:
        return derived.life_left(self.sheet)

    @property
    def is_down(self) -> bool:
        return self.life == 0 or self.fate == "dead"

    @property
    def is_hurt(self) -> bool:
        return self.is_down or self.sheet.damage > 0

    @property
    def condition(self) -> str:
        if self.is_down:
            return "stable" if self.fate == "alive" else self.fate
        if self.sheet.damage == 0:
            return "unhurt"
        return "hurt" if self.life > self.sheet.damage else "badly_hurt"

    def hero_points(self, book: Rulebook) -> int:
        if self.sheet.hero_points is not None:
            return self.sheet.hero_points
        return 0 if self.npc else book.settings.hero_points


class Mooks(Person):
    kind = "orion.mooks"

    combat: Amount = 3
    everything_else: Amount = 3
    range: Metres = USUAL_RANGE  # 0 is hand to hand
    standing: Headcount = 1
    fallen: Headcount = 0

    @property
    def is_down(self) -> bool:
        return self.standing == 0

    @property
    def condition(self) -> str:
        return "wiped_out" if self.is_down else "thinned" if self.fallen else "whole"


def person(world: World[Any], actor_id: str) -> Person:
    """A character or a group of mooks. Any other actor is refused."""
    actor = world.actor(actor_id)
    if not isinstance(actor, Person):
        raise BadInput("orion.errors.not_a_person", actor=actor.who)
    return actor


def character(world: World[Any], actor_id: str) -> Character:
    """An actor with a sheet. Any other is refused."""
    actor = world.actor(actor_id)
    if not isinstance(actor, Character):
        raise BadInput("orion.errors.has_no_sheet", actor=actor.who)
    return actor


def add_credits(play: Play[Any], owner: Character, amount: int, reason: Value) -> None:
    """The only way in which créditos come and go, so that the ledger always adds up."""
    balance = owner.sheet.credits + amount
    if abs(balance) > MOST_CREDITS:
        raise BadInput("orion.errors.too_many_credits", most=MOST_CREDITS)
    owner.sheet.credits = balance
    play.record(owner, msg("orion.terms.credits"), amount, balance, reason)
