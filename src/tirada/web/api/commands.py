"""The one route that changes a campaign, and the lists that its commands pick from."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query
from pydantic import BaseModel, ValidationError

from tirada.engine.commands import Command
from tirada.engine.validation import refusal
from tirada.errors import BadInput, NotFound, unknown_name
from tirada.table.commands import COMMANDS
from tirada.table.commands.posts import Play
from tirada.table.picture import Picture, views
from tirada.text import msg
from tirada.web.api.callers import Caller, CommandKey, Own, Seen
from tirada.web.api.models.common import Choice, Done
from tirada.web.shapes import shapes
from tirada.web.visit import COMMANDS_RATE

router = APIRouter(prefix="/campaigns/{campaign}")

ModelT = TypeVar("ModelT", bound=BaseModel)

# A demo's guest has no token; and `save_character` is how a sheet is rewritten.
_UNPUBLISHED = ("switch_seat", "rewrite_sheet")


def published(commands: Mapping[str, type[ModelT]]) -> dict[str, type[ModelT]]:
    return {kind: model for kind, model in commands.items() if kind not in _UNPUBLISHED}


@router.post("/commands")
def give_command(visit: Caller, picture: Own, fields: dict[str, Any], key: CommandKey = "") -> Done:
    """Give one of the table's commands. A game's command goes inside `play`."""
    visit.rates.spend(COMMANDS_RATE, "commands", visit.me.id)
    if str(kind := fields.get("kind")) in picture.game.command_types.keys() - COMMANDS.keys():
        raise BadInput("web.api.goes_inside_play", kind=str(kind))
    command = _read(COMMANDS, fields)
    if isinstance(command, Play):  # the table reads it too, but would name fields as a form does
        read_game_command(picture, command.command)
    return Done(id=visit.table.do(visit.me, picture.heading.id, command, key))


@router.get("/choices/{source}", response_model=list[Choice])
def list_choices(
    picture: Seen,
    source: str,
    actor: Annotated[str, Query(description="Whom the command is about.")] = "",
) -> list[views.Choice]:
    """What you can put in a command's field whose `x-pick` is this source."""
    models = (*COMMANDS.values(), *picture.game.command_types.values())
    sources = {shape.source for model in models for shape in shapes(model) if shape.source}
    if source not in sources:
        raise NotFound("web.api.no_such_source", typed=source[:40], sources=sorted(sources))
    return picture.choices(source, actor or None)


def read_game_command(picture: Picture, fields: Mapping[str, Any]) -> Command:
    return _read(picture.game.command_types, fields, "command")


def _read(commands: Mapping[str, type[ModelT]], fields: Mapping[str, Any], *inside: str) -> ModelT:
    if "kind" not in fields:
        missing = msg("engine.invalid.missing", field=".".join([*inside, "kind"]))
        raise BadInput("engine.invalid.bad_fields", problems=[missing])
    kind, known = str(fields["kind"]), published(commands)
    if kind not in known:
        raise unknown_name(kind, msg("engine.tables.commands"), known)
    try:
        return known[kind].model_validate(fields)
    except ValidationError as error:
        problems = [each | {"loc": ("body", *inside, *each["loc"])} for each in error.errors()]
        raise refusal(None, problems) from None
