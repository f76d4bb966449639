"""What a person can ask of a game. Forms and the API are both made from these models."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from tirada.engine.actions.action import Frame, Task
from tirada.engine.actions.play import Play
from tirada.engine.labels import Labelled, label
from tirada.engine.plane.points import Point
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import Viewer
from tirada.engine.state.world import World
from tirada.errors import Conflict
from tirada.text import Message, Value, msg


@dataclass(frozen=True)
class Pick:
    """Marks an id chosen from a list: "actors", a rulebook table or one of `Game.choices`."""

    source: str
    of_actors: bool = False  # so the issuer must be able to see whoever is named

    def __get_pydantic_json_schema__(self, core: Any, describe: Any) -> dict[str, Any]:
        return {**describe(core), "x-pick": self.source}


Choices = list[tuple[str, Value]]  # ids, with their labels


class ByName(Choices):
    """Choices that each reader gets in their own alphabetical order, below the `first` ones."""

    def __init__(self, choices: Choices, first: Choices | None = None) -> None:
        super().__init__([*(first or []), *choices])
        self.sorted_from = len(first or [])


ActorId = Annotated[str, Pick("actors", of_actors=True)]
Small = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=999)]
Label = Annotated[str, Field(max_length=200)]
Reason = Annotated[str, Field(min_length=1, max_length=500)]


class Input(Labelled):
    """Something that a person typed: a command, or a part of one."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, str_max_length=2000
    )

    def actors_named(self) -> Iterator[str]:
        return _actors_in(self)

    def picked(self) -> Iterator[tuple[str, str, str]]:
        """Each id in a field of its own that is marked `Pick`: the field, the source and the id."""
        for name, pick, item in _own_parts(self):
            if pick and item:
                yield name, pick.source, item


@cache
def _picks(model: type[BaseModel]) -> dict[str, Pick | None]:
    fields = model.model_fields.items()
    return {name: pick_of(field.annotation, *field.metadata) for name, field in fields}


def _own_parts(model: BaseModel) -> Iterator[tuple[str, Pick | None, Any]]:
    for name, pick in _picks(type(model)).items():
        value = getattr(model, name)
        for item in value if isinstance(value, list | tuple) else [value]:
            yield name, pick, item


def _parts(model: BaseModel) -> Iterator[tuple[Pick | None, Any]]:
    """Every value within a model, however deep, with its field's mark."""
    for _, pick, item in _own_parts(model):
        yield pick, item
        if isinstance(item, BaseModel):
            yield from _parts(item)


def _actors_in(model: BaseModel) -> Iterator[str]:
    return (item for pick, item in _parts(model) if pick and pick.of_actors and item is not None)


def check_idle(play: Play[Any], actor: Actor) -> None:
    """Refuse if a paused action is the actor's, asks it, or holds it in an `ActorId` field."""

    def held(frames: list[Frame]) -> Iterator[str]:
        for frame in frames:
            action = play.game.action_types[frame.kind].model_validate(frame.body)
            yield from _actors_in(action)
            yield from held([item for _, item in _parts(action) if isinstance(item, Frame)])

    for task in play.all(Task):
        asked = (prompt.question.actor for prompt in task.prompts)
        if actor.id in (task.actor, *asked, *held(task.agenda)):
            raise Conflict("engine.errors.actor_busy", actor=actor.who)


def pick_of(*annotations: object) -> Pick | None:
    for annotation in annotations:
        if isinstance(annotation, Pick):
            return annotation
        if found := pick_of(*get_args(annotation)):
            return found
    return None


def kind_of(command: type[BaseModel]) -> str:
    return str(command.model_fields["kind"].default)


class Command(Input):
    """The Director's, unless a subclass says otherwise. Each has `kind: Literal["x"] = "x"`."""

    undoable: ClassVar[bool] = True
    reads_actors: ClassVar[bool] = True  # whether it may depend on their harm, points or gear
    of_the_round: ClassVar[bool] = False  # whether it is meant for one round of one fight

    kind: str

    @property
    def doer(self) -> str | None:
        return None

    def permits(self, issuer: Viewer) -> bool:
        return issuer.director

    def conflicts_with(self, other: type[Command], doer: str | None) -> bool:
        """Whether its issuer must know of that other command before this one is carried out."""
        return other is type(self) and doer == self.doer

    @property
    def overwrites(self) -> str | None:
        """The document in which it sets values outright, whatever they have come to be."""
        return None

    def check(self, play: Play[Any]) -> None:
        """Refuse, with `play.forbid` where a rule is the cause. Changes and rolls nothing."""

    def run(self, play: Play[Any]) -> None:
        raise NotImplementedError


class ActorCommand(Command):
    """Done by an actor: its player's to give, or the Director's."""

    actor: ActorId

    @property
    def doer(self) -> str | None:
        return self.actor

    def permits(self, issuer: Viewer) -> bool:
        return issuer.plays(self.actor)


class Move(ActorCommand):
    """In a fight it takes the actor's turn; in a declared round it is their declaration."""

    of_the_round = True
    needs_fight: ClassVar[bool] = True
    repeats: ClassVar[bool] = True  # whether a PNJ with no declaration makes it again

    keep_turn: bool = Field(False, description="Another move will follow this round.")
    offer_more: bool = Field(
        False, description="In live turns, keep the turn if the rules then allow another action."
    )
    fallback: Literal["skip", "attack_first"] = Field(
        "skip", description="In a declared round, what to do if this has become impossible."
    )
    as_fallback: bool = Field(False, description="Declare this as the fallback, not the action.")

    def conflicts_with(self, other: type[Command], doer: str | None) -> bool:
        return issubclass(other, Move) and doer == self.actor

    def stored(self) -> dict[str, Any]:
        """Without its defaults, since a fight is written whole, with every move, at each turn."""
        fields = type(self).model_fields
        given = {name for name, value in self if value != fields[name].default}
        return self.model_dump(mode="json", include={"kind", *given})

    @staticmethod
    def read(world: World[Any], stored: Mapping[str, Any]) -> Move:
        move = world.game.command(stored)
        assert isinstance(move, Move)
        return move

    def describe(self, world: World[Any]) -> Message:
        """The move in a few words, for its declaration. It must not raise."""
        return msg(label(type(self), "commands", self.kind))

    def destination(self, world: World[Any], start: Point) -> Point:
        """Where it would leave an actor who set out from `start`. It must not raise."""
        return start
