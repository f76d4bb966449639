"""The sides of a fight as they are typed: sheets' files and ready PNJs' names, with counts."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import click

from tirada import games
from tirada.analysis.limits import LIMITS, within
from tirada.analysis.lineups import Lineup, game_of
from tirada.cli.frame import Command
from tirada.cli.options.books import books_that_fit, rulebook_type
from tirada.cli.options.sheet_files import read_file
from tirada.cli.output.printing import Output
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.errors import BadInput, Error, unknown_name
from tirada.sheets import Reading
from tirada.text import msg

SEPARATOR = "\0"  # no argument can hold one
MOST_OF_ONE_KIND = 999

_COUNTED = re.compile(r"([0-9]{1,9})(?:\s*[x×*]\s*|\s+)(.+)")


class SidesCommand(Command):
    """Lets `--side` take every word up to the next option, which click has no way to say."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        joined: list[str] = []
        for arg in args:
            in_a_side = bool(joined) and joined[-1].startswith("--side=")
            if in_a_side and (arg == "-" or not arg.startswith("-")):
                joined[-1] += arg if joined[-1] == "--side=" else SEPARATOR + arg
            else:
                joined.append("--side=" if arg == "--side" else arg)
        return super().parse_args(ctx, joined)


class _Wanted(NamedTuple):
    name: str
    number: int | None

    @property
    def is_file(self) -> bool:
        looks_like_one = re.search(r"[/\\]|\.\w+$|^-$", self.name)
        return bool(looks_like_one) or os.path.isfile(self.name)  # noqa: PTH113 - it never raises


def line_up(
    out: Output,
    typed: Sequence[Sequence[str]],
    game: str | None,
    rules: str | None,
    sets: Sequence[str],
) -> tuple[World[Any], list[list[Actor]]]:
    sides = [list(_wanted(words)) for words in typed]
    everyone = [wanted for side in sides for wanted in side]
    _check_size(len(everyone))
    paths = dict.fromkeys(wanted.name for wanted in everyone if wanted.is_file)
    sheets = {path: _read(out, path, game, rules, sets) for path in paths}
    if sheets:
        book = next(iter(sheets.values())).book
        lineup = Lineup(games.get(game_of(sheets.values())), book)
    else:
        lineup = _lineup_for([wanted.name for wanted in everyone], game, rules, sets)

    def actors(wanted: _Wanted) -> Iterable[Actor]:
        if wanted.is_file:
            sheet = sheets[wanted.name].sheet
            named = sheet.model_copy(update={"name": sheet.name or wanted.name})
            return (lineup.from_sheet(named) for _ in range(wanted.number or 1))
        if row := lineup.ready(wanted.name):
            return lineup.from_shelf(row, wanted.number, out.language)
        raise _unknown(wanted.name, [lineup])

    lined_up: list[list[Actor]] = [[] for _ in sides]
    for members, side in zip(lined_up, sides, strict=True):
        for wanted in side:
            members += actors(wanted)
            _check_size(sum(map(len, lined_up)))
    return lineup.world, lined_up


def _wanted(words: Sequence[str]) -> Iterator[_Wanted]:
    """A count goes in front: "3xmarine", or "3 marines" as one word or as two."""
    rest = iter(words)
    for word in rest:
        if os.path.isfile(word):  # noqa: PTH113
            yield _Wanted(word, None)
            continue
        if re.fullmatch(r"[0-9]+[x×]?", word):
            word = " ".join([word, *islice(rest, 1)])
        counted = _COUNTED.fullmatch(word)
        if counted and not 1 <= int(counted[1]) <= MOST_OF_ONE_KIND:
            raise BadInput("analysis.cli.bad_count", typed=word[:80], limit=MOST_OF_ONE_KIND)
        yield _Wanted(counted[2], int(counted[1])) if counted else _Wanted(word, None)


def _check_size(fighters: int) -> None:
    within("analysis.errors.too_many_fighters", fighters, LIMITS.fighters)


def _read(
    out: Output, path: str, game: str | None, rules: str | None, sets: Sequence[str]
) -> Reading:
    """A sheet that breaks the rules may fight, but a line that wasn't read may be its weapon."""
    try:
        reading = read_file(path, game, rules, sets)
    except Error as refusal:
        if "path" in refusal.message.values or refusal.message.key.startswith("house."):
            raise  # it names the file already, or is about the rules
        raise BadInput("analysis.cli.about_file", path=path, said=refusal.message) from None
    for warning in reading.report.warnings:
        if warning.code in ("unread_line", "unknown_name"):
            out.warn(msg("analysis.cli.about_file", path=path, said=warning))
    if reading.report.errors:
        out.warn(msg("analysis.cli.breaks_the_rules", path=path))
    return reading


def _lineup_for(
    names: list[str], game: str | None, rules: str | None, sets: Sequence[str]
) -> Lineup:
    """With no sheet to tell, the game is the one that has all these PNJs and these rules."""
    books, refusals = books_that_fit(game, rules, sets)
    lineups = [Lineup(games.get(each), book) for each, book in books.items()]
    fitting = [lineup for lineup in lineups if all(map(lineup.ready, names))]
    if len(fitting) == 1:
        return fitting[0]
    for each, refusal in refusals.items():
        if game or all(map(Lineup(games.get(each), rulebook_type(each).load()).ready, names)):
            raise refusal
    for name in names if lineups else ():
        if not any(lineup.ready(name) for lineup in lineups):
            raise _unknown(name, lineups)
    raise BadInput("house.cli.which_game", games=list(games.TITLES))


def _unknown(name: str, lineups: list[Lineup]) -> BadInput:
    rows = [row for lineup in lineups for row in reversed(lineup.shelf().values())]
    names = [*(row.name.es for row in rows), *(name for row in rows for name in row.spellings)]
    return unknown_name(name, msg("analysis.cli.files_or_shelf"), dict.fromkeys(names))
