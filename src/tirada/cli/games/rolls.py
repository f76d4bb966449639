"""What both games' commands share: calling the public function, and printing a roll or its odds."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import click

from tirada.cli.options.books import book_of
from tirada.cli.options.common import FILE, NUMBER, dice_options, rules_options, together
from tirada.cli.output.charts import drawn, with_fraction
from tirada.cli.output.printing import Line, Output, Strong
from tirada.engine.odds import Odds
from tirada.games.calls import Result, Rollable, planner
from tirada.text import Value, msg

R = TypeVar("R", bound=Result)

_COLOURS = {
    "critical": "green",
    "extraordinary": "green",
    "success": "green",
    "graze": "yellow",
    "failure": "red",
    "fumble": "red",
}

target_option = together(click.option("--target", type=FILE, help="cli.rolls.target"))
roll_options = together(
    click.option("--sheet", type=FILE, help="cli.rolls.sheet"),
    click.option("--odds", is_flag=True, help="cli.frame.odds"),
    dice_options,
    rules_options,
)


def number_option(name: str, key: str, default: int | None = None) -> Callable[[Any], Any]:
    return click.option(name, type=NUMBER, default=default, help=key)


class Row(NamedTuple):
    """One line of a roll's card: what counts, the die if it is one, and its number."""

    label: Value
    value: int | str
    die: str = ""


def card(out: Output, rows: Iterable[Row]) -> list[str]:
    return out.columns(([row.label, row.die, str(row.value)] for row in rows), "<<>")


def verdict(outcome: str, margin: int | None = None) -> Strong:
    words = msg(f"cli.outcomes.{outcome}")
    if margin is not None and outcome != "fumble":
        words = msg("cli.rolls.with_margin", outcome=words, margin=margin)
    return Strong(words, _COLOURS.get(outcome))


def answer(
    out: Output,
    game: str,
    function: Rollable[..., R],
    describe: Callable[[Output, R, Any], Iterable[Line]],
    *words: str,
    odds: bool,
    rules: str | None,
    sets: tuple[str, ...],
    **given: Any,
) -> None:
    """Each remaining option is the function's keyword of the same name."""
    book = book_of(game, rules, sets)
    for option in ("sheet", "target"):
        if given.get(option) is not None:
            # A roll from numbers needn't wait for these to load.
            from tirada.cli.options.sheet_files import read_file
            from tirada.sheets import Character

            given[option] = Character(read_file(given[option], game, rules, sets))
    plan = planner(function)(*words, rules=book, **given)
    if odds:
        found = plan.weigh()
        out.show(vars(found), _odds_lines(out, found))
    else:
        result, working = plan.make()
        out.show(vars(result), describe(out, result, working))


def _odds_lines(out: Output, odds: Odds) -> Iterator[Line]:
    pictures = drawn(list(odds.outcomes.values()))
    rows = [
        [out.voice(f"cli.outcomes.{outcome}"), with_fraction(out.percent(chance), chance), picture]
        for (outcome, chance), picture in zip(odds.outcomes.items(), pictures, strict=True)
    ]
    yield from out.columns(rows, "<<<")
    if odds.outcomes and "open" not in odds.outcomes:
        chance = with_fraction(out.percent(odds.success), odds.success)
        yield Strong(msg("cli.rolls.succeeds", chance=chance))
    for name, mean in odds.means.items():
        yield msg(f"cli.means.{name}", mean=with_fraction(out.decimal(mean), mean))
