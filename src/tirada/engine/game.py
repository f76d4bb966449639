"""What a game must offer the table. Whatever isn't abstract has a plain default."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic

from pydantic import BaseModel

from tirada.caching import cached_property
from tirada.engine.actions import cast_commands, common_commands, overrides
from tirada.engine.actions.action import Action, Rewind, Task
from tirada.engine.actions.commands import Choices, Command, Move, kind_of
from tirada.engine.actions.play import Play
from tirada.engine.actions.second_chances import OpenRoll
from tirada.engine.actions.validation import validated
from tirada.engine.advice.known_world import KnownWorld
from tirada.engine.advice.offers import Offer
from tirada.engine.advice.previews import Preview
from tirada.engine.encounters import launching
from tirada.engine.encounters.encounter import Encounter
from tirada.engine.fights import commands as fight_commands
from tirada.engine.fights import turns
from tirada.engine.fights.fight import Fight
from tirada.engine.labels import label
from tirada.engine.plane import commands as plane_commands
from tirada.engine.plane import groups
from tirada.engine.plane.terrain import BattleMap
from tirada.engine.rulebook.book import BookT, Row
from tirada.engine.sheets.sheet import Report, Sheet
from tirada.engine.state.actors import Actor, KeptOrders, Looks, Numbers, Orders, Settable
from tirada.engine.state.audience import Viewer
from tirada.engine.state.documents import Clock, Document
from tirada.engine.state.meanings import Meaning
from tirada.engine.state.world import World
from tirada.errors import BadInput, unknown_name
from tirada.text import Language, Message, msg


class Game(ABC, Generic[BookT]):
    id: str
    rulebook: type[BookT]
    sheet: type[Sheet]
    orders: type[Orders] = Orders
    documents: Sequence[type[Document]]
    commands: Sequence[type[Command]]
    actions: Sequence[type[Action]] = ()

    @cached_property
    def document_types(self) -> dict[str, type[Document]]:
        shared: list[type[Document]]
        shared = [BattleMap, Clock, Encounter, Fight, KeptOrders, OpenRoll, Rewind, Task]
        return {document.kind: document for document in (*shared, *self.documents)}

    @cached_property
    def command_types(self) -> dict[str, type[Command]]:
        shared = (
            *common_commands.COMMANDS,
            *cast_commands.COMMANDS,
            *overrides.COMMANDS,
            *fight_commands.COMMANDS,
            *plane_commands.COMMANDS,
            *groups.COMMANDS,
            *launching.COMMANDS,
        )
        types = {kind_of(command): command for command in (*shared, *self.commands)}
        types.setdefault("give_orders", cast_commands.GiveOrders[Orders])
        return types

    @cached_property
    def action_types(self) -> dict[str, type[Action]]:
        return {action.kind: action for action in (*turns.ACTIONS, *self.actions)}

    def command(self, fields: Mapping[str, Any]) -> Command:
        return validated(self.command_type(str(fields.get("kind", ""))), fields)

    def command_type(self, kind: str) -> type[Command]:
        if kind not in self.command_types:
            raise unknown_name(kind, msg("engine.tables.commands"), self.command_types)
        return self.command_types[kind]

    # Sheets

    def check(self, book: BookT, sheet: Any, *, npc: bool = False) -> Report:
        """No budget binds a PNJ."""
        return Report()

    def check_new(self, book: BookT, sheet: Any) -> Report:
        """For a PC who isn't in a campaign yet: whatever the sheet claims, all start alike."""
        return self.check(book, sheet)

    def as_new(self, book: BookT, sheet: Any) -> Any:
        """The sheet with what the campaign gives every new PC."""
        return sheet

    def plain_sheet(self, book: BookT) -> Sheet:
        """An unremarkable person: where the builder starts, and a PNJ who is just a name."""
        return self.sheet()

    def random_sheet(self, book: BookT, random: Random, language: Language) -> Sheet:
        """A legal, plausible character."""
        return self.plain_sheet(book)

    @abstractmethod
    def make_actor(self, book: BookT, actor_id: str, sheet: Any, *, npc: bool) -> Actor: ...

    def sheet_of(self, actor: Actor) -> Sheet | None:
        """The actor's `sheet` field, if it is the kind of actor that has one."""
        return getattr(actor, "sheet", None)

    def shelf(self, book: BookT) -> Sequence[Row]:
        """Ready PNJs, creatures and vehicles."""
        return []

    def from_shelf(self, book: BookT, row: Row, actor_id: str, language: Language) -> Actor:
        raise NotImplementedError

    # What the table shows

    @abstractmethod
    def looks(self, world: World[BookT], actor: Actor) -> Looks: ...

    @abstractmethod
    def numbers(self, world: World[BookT], actor: Actor) -> Numbers: ...

    def meaning(self, message: Message) -> Meaning | None:
        """What one of the game's own lines or card titles means. With none, it is told whole."""
        return None

    def settables(self, world: World[BookT], actor: Actor) -> list[Settable]:
        return []

    def choices(
        self, world: World[BookT], viewer: Viewer, source: str, actor: Actor | None
    ) -> Choices:
        """Ids and labels for a command's field that is marked `Pick(source)`."""
        if source in self.rulebook.table_names():
            return [(row.id, row.term) for row in world.book.table(source)]
        return []

    def boards(self, world: World[BookT], viewer: Viewer) -> dict[str, BaseModel]:
        """What else this viewer may see, such as a map or a market: views, never documents."""
        return {}

    def after_entering(self, play: Play[BookT], actor: Actor) -> None:
        """An actor has come into play: open its ledger."""

    def after_override(self, play: Play[BookT], before: Actor, after: Actor, reason: str) -> None:
        """The Director set a value or rewrote a sheet: keep the ledger true."""

    # Advice, from what one viewer knows

    def offers(self, known: KnownWorld[BookT], actor_id: str | None) -> list[Offer]:
        """The moves of an actor whom the viewer plays; or, with none, the viewer's reminders."""
        moves = {kind_of(each): each for each in self.commands if issubclass(each, Move)}
        names = {kind: msg(label(move, "commands", kind)) for kind, move in moves.items()}
        return [Offer(kind, name) for kind, name in names.items() if actor_id]

    def preview(self, known: KnownWorld[BookT], command: Command) -> list[Preview]:
        """One for each who would roll. It may refuse a command that makes no sense."""
        return []

    def idle_orders(self, known: KnownWorld[BookT], actor_id: str) -> set[str]:
        """The standing orders that can do nothing for this actor now: `field` or `field=choice`."""
        return set()

    # Fights. The engine keeps the turns; the game ranks the fighters and says who is out.

    @abstractmethod
    def is_out(self, world: World[BookT], actor: Actor) -> bool: ...

    @abstractmethod
    def roll_initiative(self, play: Play[BookT], fight: Fight) -> None:
        """Rank the fighters whose `initiative` is None. Called as a round begins or one joins."""

    @abstractmethod
    def plain_attack(self, world: World[BookT], actor: Actor, enemies: list[Actor]) -> Move | None:
        """Attack the first of `enemies` that it can, spending nothing, or get ready to."""

    def takes_turns(self, world: World[BookT], actor: Actor) -> bool:
        """False for a fighter that can be hit but doesn't act, like a ship that has a crew."""
        return True

    def carrier(self, world: World[BookT], actor: Actor) -> Actor:
        """Whose position is the actor's: the craft that it is aboard, or else its own."""
        return actor

    def farthest(self, world: World[BookT], actor: Actor) -> int | None:
        """The metres that it can cover in a round, if a rule says."""
        return None

    def cover_id(self, book: BookT, typed: str) -> str:
        """The row of the cover that an area of a map is to give."""
        raise BadInput("engine.plane.no_cover")

    def give_cover(self, play: Play[BookT], actor: Actor, cover: str) -> None:
        """Put somebody behind the cover of that row, as an encounter begins."""

    def life_at_stake(self, world: World[BookT], fight: Fight) -> bool:
        """Whether passing rounds can kill a player's character, so that no deadline may run."""
        return False

    def begin_round(self, play: Play[BookT], fight: Fight) -> None:
        """Called before `roll_initiative`."""

    def begin_turn(self, play: Play[BookT], actor: Actor) -> None:
        """Called when the turn comes to a standing fighter."""

    def end_turn(self, play: Play[BookT], actor: Actor) -> None:
        """Called when the turn passes from a fighter, whether or not they acted."""

    def can_act_again(self, world: World[BookT], actor: Actor, declared: int = 0) -> bool:
        """Whether another action may follow this round's, and so many that are only declared."""
        return False

    def check_other_action(self, play: Play[BookT], actor: Actor) -> None:
        """Refuse a move that is told in free text, if the fighter has no action left."""

    def other_action(self, play: Play[BookT], actor: Actor) -> None:
        """Charge for a move that is told in free text."""

    def leave_fight(self, play: Play[BookT], actor: Actor) -> None:
        """Clear what only lasts for a fight. Called for everyone when it ends."""
