"""The cast: bringing actors in, naming, hiding and retiring them, and their orders."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, Generic, Literal

from pydantic import Field

from tirada.engine.actions.commands import (
    ActorCommand,
    ActorId,
    Choices,
    Command,
    Pick,
    check_idle,
)
from tirada.engine.actions.play import Play
from tirada.engine.fights.moves import leave
from tirada.engine.plane.points import ORIGIN
from tirada.engine.rulebook.book import Row
from tirada.engine.state.actors import Actor, Secrecy
from tirada.engine.state.audience import DIRECTOR, only
from tirada.engine.state.world import OrdersT, World
from tirada.errors import NotFound, unknown_name
from tirada.text import msg

Name = Annotated[str, Field(max_length=80)]


def shelf(world: World[Any], rows: Iterable[Row]) -> Choices:
    """What `AddFromShelf` can bring in: the Director's own first."""
    saved = [actor for actor in world.all(Actor) if actor.stage == "shelved"]
    own: Choices = [(actor.id, actor.name) for actor in saved]
    return own + [(row.address, row.term) for row in rows]


class AddFromShelf(Command):
    """Bring in one or several copies of a ready PNJ, or of one that the Director saved."""

    kind: Literal["add_from_shelf"] = "add_from_shelf"
    model: Annotated[str, Pick("shelf")]
    count: Annotated[int, Field(ge=1, le=20)] = 1
    name: Name = ""
    secrecy: Secrecy = "numbers"

    def run(self, play: Play[Any]) -> None:
        for _ in range(self.count):
            self.bring_one(play, numbered=self.count > 1)

    def bring_one(self, play: Play[Any], *, numbered: bool) -> Actor:
        actor = self._copy(play)
        actor.name = self._free_name(play, self.name or actor.name, numbered)
        actor.stage, actor.secrecy = "active", self.secrecy
        play.add(actor)
        play.tell(msg("engine.lines.enters", actor=actor.who), DIRECTOR, "aside")
        play.game.after_entering(play, actor)
        return actor

    def _copy(self, play: Play[Any]) -> Actor:
        saved = play.find(Actor, self.model)
        if saved and saved.stage == "shelved":
            copy = saved.model_copy(update={"id": play.new_id()}, deep=True)
            play.set_orders(copy.id, play.orders(play.game.orders, saved.id))
            return copy
        rows = {row.address: row for row in play.game.shelf(play.book)}
        if self.model not in rows:
            raise unknown_name(self.model, msg("engine.tables.shelf"), rows)
        return play.game.from_shelf(
            play.book, rows[self.model], play.new_id(), play.occasion.language
        )

    def _free_name(self, play: Play[Any], name: str, numbered: bool) -> str:
        taken = play.names_taken(hidden=self.secrecy == "hidden")
        if not numbered and name not in taken:
            return name
        first = 2 if name in taken else 1  # the one with no number is the first
        names = (f"{name} {number}" for number in range(first, len(taken) + 3))
        return next(free for free in names if free not in taken)


class OpenLedger(Command):
    """What the table does for a character that it has just brought into play."""

    kind: Literal["open_ledger"] = "open_ledger"
    subject: ActorId

    def run(self, play: Play[Any]) -> None:
        play.game.after_entering(play, play.actor(self.subject))


class SaveToShelf(Command):
    """Keep a copy of a PNJ as it is now, for reuse."""

    kind: Literal["save_to_shelf"] = "save_to_shelf"
    subject: ActorId

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.subject)
        shelved = {"id": play.new_id(), "stage": "shelved", "npc": True, "position": ORIGIN}
        copy = play.add(actor.model_copy(update=shelved, deep=True))
        play.set_orders(copy.id, play.orders(play.game.orders, actor.id))
        play.game.leave_fight(play, copy)
        play.tell(msg("engine.lines.shelved", actor=actor.who), DIRECTOR, "aside")


class Rename(Command):
    """Give an actor another name, which its earlier posts and rolls then bear too."""

    kind: Literal["rename"] = "rename"
    subject: ActorId
    name: Annotated[Name, Field(min_length=1)]

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.subject)
        was, actor.name = actor.name, self.name
        play.tell(msg("engine.lines.renamed", actor=actor.who, before=was), DIRECTOR, "aside")


class SetSecrecy(Command):
    """Hide or reveal a PNJ, or only its numbers."""

    kind: Literal["set_secrecy"] = "set_secrecy"
    subject: ActorId
    secrecy: Secrecy

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.subject)
        appears = actor.secrecy == "hidden" and self.secrecy != "hidden"
        actor.secrecy = self.secrecy
        if appears:
            play.tell(msg("engine.lines.appears", actor=actor.who))
        now = msg(f"engine.choices.{self.secrecy}")
        play.tell(msg("engine.lines.secrecy_set", actor=actor.who, now=now), DIRECTOR, "aside")


class KeepPrivate(ActorCommand):
    """Hide a player character's sheet from the other players, or show it again."""

    kind: Literal["keep_private"] = "keep_private"
    private: bool = True

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.actor)
        if actor.secrecy != "hidden":
            actor.secrecy = "numbers" if self.private else "open"
        key = "engine.lines.sheet_private" if self.private else "engine.lines.sheet_public"
        play.tell(msg(key, actor=actor.who), style="aside")


class Retire(Command):
    """Take an actor out of play, or off the shelf. Its posts and rolls stay."""

    kind: Literal["retire"] = "retire"
    subject: Annotated[str, Pick("everyone")]

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.subject)
        check_idle(play, actor)
        leave(play, actor)
        play.tell(msg("engine.lines.retired", actor=actor.who), style="aside")
        if actor.stage != "active" and actor.stage != "retired":
            actor.secrecy = "hidden"  # the players never met it
        actor.stage = "retired"


class Reinstate(Command):
    """Bring a retired actor back."""

    kind: Literal["reinstate"] = "reinstate"
    subject: Annotated[str, Pick("retired")]

    def run(self, play: Play[Any]) -> None:
        actor = play.actor(self.subject)
        if actor.stage != "retired":
            raise NotFound("engine.errors.not_at_the_table")
        actor.stage = "active"
        play.tell(msg("engine.lines.reinstated", actor=actor.who), style="aside")


class GiveOrders(ActorCommand, Generic[OrdersT]):
    """Set an actor's standing orders. Each game lists a subclass with its own kind of orders."""

    undoable = False
    reads_actors = False

    kind: Literal["give_orders"] = "give_orders"
    orders: OrdersT

    def run(self, play: Play[Any]) -> None:
        play.set_orders(self.actor, self.orders)
        changed = msg("engine.lines.orders_set", actor=play.actor(self.actor).who)
        play.tell(changed, only(self.actor), "aside")


COMMANDS: list[type[Command]] = [
    AddFromShelf,
    SaveToShelf,
    Rename,
    SetSecrecy,
    KeepPrivate,
    Retire,
    Reinstate,
]
