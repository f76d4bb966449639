"""The options that several commands share, and the kinds of value that they take."""

import re
import sys
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import click
from click.shell_completion import CompletionItem

from tirada import games
from tirada.engine.files import bytes_of
from tirada.errors import BadInput

F = TypeVar("F", bound=Callable[..., Any])

_WHOLE = re.compile(r"[+-]?[0-9]{1,40}")


def whole_number(typed: str) -> int | None:
    """The number that was typed, if it is one. Unlike `int`, it reads a typographic minus."""
    plain = re.sub("[−–—]", "-", typed.strip())
    return int(plain) if _WHOLE.fullmatch(plain) else None


class Number(click.ParamType[int]):
    """A whole number, within bounds if it has any."""

    name = "n"

    def __init__(self, bounds: tuple[int, int] | None = None) -> None:
        self.bounds = bounds

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        option = param.opts[0] if param else ""
        number = whole_number(str(value))
        if number is None:
            raise BadInput("cli.usage.not_a_number", option=option, typed=str(value)[:40])
        if self.bounds and not self.bounds[0] <= number <= self.bounds[1]:
            least, most = self.bounds
            raise BadInput("cli.usage.out_of_range", option=option, least=least, most=most)
        return number


class _NumberOrName(click.ParamType[int | str]):
    name = "n|name"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> int | str:
        number = whole_number(str(value))
        return str(value) if number is None else number


class _Faces(click.ParamType[list[int]]):
    name = "4,6"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> list[int]:
        typed = str(value).strip()
        parts = re.split(r"\s*,\s*|\s+", typed) if typed else []
        faces = [face for part in parts if (face := whole_number(part)) is not None]
        if len(faces) < len(parts):
            raise BadInput("cli.usage.not_faces", typed=typed[:40])
        return faces


class _Path(click.ParamType[str]):
    """The shell completes it, and whoever opens it says what is wrong with it."""

    def __init__(self, name: Literal["file", "dir"]) -> None:
        self.name = name

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(incomplete, type=self.name)]


FILE, FOLDER = _Path("file"), _Path("dir")
NUMBER = Number()
NUMBER_OR_NAME = _NumberOrName()


def contents_of(path: str, limit: int) -> bytes:
    """Of a `FILE`, or of standard input for "-"."""
    if path != "-":
        return bytes_of(path, limit)
    return sys.stdin.buffer.read(limit + 1) if sys.stdin else b""


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator, listed in the help in this order."""

    def decorate(function: F) -> F:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def game_option(*, required: bool = False) -> Callable[[F], F]:
    return click.option(
        "--game",
        metavar="|".join(games.TITLES),
        required=required,
        shell_complete=lambda _, __, typed: [g for g in games.TITLES if g.startswith(typed)],
        help="cli.frame.game" if required else "cli.frame.game_if_unclear",
    )


seed_option = together(click.option("--seed", type=NUMBER, help="cli.frame.seed"))
dice_options = together(click.option("--dice", type=_Faces(), help="cli.frame.dice"), seed_option)
rules_options = together(
    click.option("--rules", type=FILE, metavar="PRESET|FILE", help="cli.frame.rules"),
    click.option("--set", "sets", multiple=True, metavar="KEY=VALUE", help="cli.frame.set"),
)
output_option = together(click.option("--output", "-o", type=FILE, help="cli.frame.output"))
new_file_options = together(
    output_option, click.option("--replace", is_flag=True, help="cli.frame.replace")
)
