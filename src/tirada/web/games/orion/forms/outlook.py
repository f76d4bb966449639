"""What a roll form holds, as a command, and the preview that the game gives of it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel

from tirada.engine.actions.commands import Command
from tirada.engine.actions.validation import validated
from tirada.engine.advice.previews import Preview
from tirada.engine.state.actors import Actor
from tirada.errors import Error
from tirada.games.orion.combat.deeds import is_second
from tirada.games.orion.play.character import Person
from tirada.games.orion.rolls.hero_points import can_spend
from tirada.games.orion.rolls.options import Circumstances
from tirada.web.forms.command_form import CommandForm
from tirada.web.forms.fields import read_form
from tirada.web.games.orion.company import book_of

View = dict[str, Any]
PartT = TypeVar("PartT", bound=BaseModel)


def chosen(form: CommandForm, name: str, ids: Sequence[str]) -> str:
    """What the form holds, if that is on offer; or else the first."""
    return form.get(name) if form.get(name) in ids else next(iter(ids), "")


def part_of(form: CommandForm, part: type[PartT]) -> PartT:
    """Some of the form's fields, or their defaults while what is typed makes no sense."""
    with suppress(Error):
        return validated(part, read_form(part, form.values))
    return part()


def draft(form: CommandForm, **picked: Any) -> Command:
    """The command as the form is drawn: with its typed modifier, and what it has `picked`."""
    fields = {"actor": form.actor, **dict(part_of(form, Circumstances)), **picked}
    return form.reader.game.command_type(form.kind).model_construct(**fields)


def points(form: CommandForm, roller: Actor) -> View:
    """Whether they have a Punto Héroe to spend, and whether this very action takes it."""
    second = isinstance(roller, Person) and is_second(form.reader.advice.world(), roller)
    return {"has_point": can_spend(book_of(form.reader), roller), "second_action": second}


def outlook(form: CommandForm, **picked: Any) -> Preview | None:
    return next(iter(form.reader.advice.preview(draft(form, **picked))), None)
