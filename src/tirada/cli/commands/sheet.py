"""`tirada sheet check`, `show` and `new`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from tirada import games, sheets
from tirada.cli.frame import Group, command
from tirada.cli.options.books import book_of
from tirada.cli.options.common import (
    FILE,
    game_option,
    new_file_options,
    output_option,
    rules_options,
    seed_option,
    together,
)
from tirada.cli.options.sheet_files import read_file
from tirada.cli.output.printing import Line, Output, Strong
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.sheet import Sheet
from tirada.errors import BadInput
from tirada.text import msg

_SUFFIXES = {".json": "json", ".md": "markdown", ".bbcode": "bbcode", ".pdf": "pdf"}
_MARKS = {"blank": " ", "placed": " ", "note": "·", "unread": "?"}

_sheet_file = together(click.argument("file", type=FILE), game_option())
_format_option = click.option(
    "--format", "form", type=click.Choice([*sheets.TEXT_FORMATS, "pdf"]), help="cli.sheet.format"
)


@command("cli.sheet.check")
@_sheet_file
@click.option("--npc", is_flag=True, help="cli.sheet.npc")
@click.option("--lines", is_flag=True, help="cli.sheet.lines")
@rules_options
def check(
    out: Output,
    file: str,
    game: str | None,
    npc: bool,
    lines: bool,
    rules: str | None,
    sets: tuple[str, ...],
) -> None:
    reading = read_file(file, game, rules, sets, npc=npc)
    character = sheets.Character(reading, out.language)
    data: dict[str, object] = {
        "game": character.game,
        "name": character.name,
        "valid": character.valid,
        "errors": character.errors,
        "warnings": character.warnings,
        **reading.report.figures,
    }
    if lines:
        data["lines"] = [
            {
                "number": line.number,
                "text": line.text,
                "status": line.status,
                "read": [out.voice.say(value) for value in line.read],
            }
            for line in reading.lines
        ]
    out.show(data, [*(_side_by_side(out, reading) if lines else []), *_verdict(out, reading)])
    if not character.valid:
        raise click.exceptions.Exit(1)


@command("cli.sheet.show")
@_sheet_file
@_format_option
@output_option
@rules_options
def show(
    out: Output,
    file: str,
    game: str | None,
    form: str | None,
    output: str | None,
    rules: str | None,
    sets: tuple[str, ...],
) -> None:
    reading = read_file(file, game, rules, sets)
    made, private = reading.parted()
    _deliver(out, reading.game, reading.book, made, form, output, private, replace=True)
    for line in reading.lines:
        for warning in line.warnings:
            out.warn(msg("cli.sheet.warning", message=warning))


@command("cli.sheet.new")
@game_option(required=True)
@click.option("--random", "at_random", is_flag=True, help="cli.sheet.random")
@seed_option
@_format_option
@new_file_options
@rules_options
def new(
    out: Output,
    game: str,
    at_random: bool,
    seed: int | None,
    form: str | None,
    output: str | None,
    replace: bool,
    rules: str | None,
    sets: tuple[str, ...],
) -> None:
    played = games.get(game)
    book = book_of(played.id, rules, sets)
    if at_random:
        made = played.random_sheet(book, Random(seed), out.language)
    else:
        made = played.plain_sheet(book)
    _deliver(out, played.id, book, made, form, output, replace=replace)


sheet = Group("sheet", "cli.main.sheet", [check, show, new])


def _verdict(out: Output, reading: sheets.Reading) -> Iterator[Line]:
    report, title = reading.report, games.TITLES[reading.game]
    name = reading.sheet.name or msg("cli.sheet.nameless")
    if report.valid:
        yield Strong(msg("cli.sheet.valid", name=name, game=title), "green")
    else:
        yield Strong(
            msg("cli.sheet.invalid", name=name, game=title, count=len(report.errors)), "red"
        )
    for section in sheets.layout(reading.game, reading.book, reading.sheet).sections:
        if section.id == "attributes" or section.derived:
            say = out.voice.say
            yield ", ".join(f"{say(item.name)} {say(item.value or 0)}" for item in section.items)
    spent = [
        f"{out.voice(f'cli.sheet.spent_{kind}')} {points}"
        for kind, points in report.figures["spent"].items()
    ]
    yield msg("cli.sheet.spent", spent=", ".join(spent))
    yield from (msg("cli.sheet.error", message=error) for error in report.errors)
    yield from (msg("cli.sheet.warning", message=warning) for warning in report.warnings)


def _side_by_side(out: Output, reading: sheets.Reading) -> Iterator[Line]:
    for line in reading.lines:
        if line.status != "blank":
            read = "; ".join(out.voice.say(value) for value in line.read)
            typed = " ".join(line.text.split())
            typed = typed if len(typed) <= 38 else f"{typed[:37]}…"
            said = read or (out.voice("cli.sheet.note") if line.status == "note" else "")
            yield f"{line.number:>3} {_MARKS[line.status]} {typed:<38}  {said}".rstrip()
    yield ""


def _deliver(
    out: Output,
    game: str,
    book: Rulebook,
    made: Sheet,
    form: str | None,
    output: str | None,
    private: str = "",
    *,
    replace: bool,
) -> None:
    output = None if output == "-" else output
    form = (
        form or _SUFFIXES.get(Path(output or "").suffix.lower()) or ("json" if out.json else "text")
    )
    text_form = next((each for each in sheets.TEXT_FORMATS if each == form), None)
    text = sheets.write(game, book, made, text_form, out.language, private) if text_form else None
    if text is not None and not output:
        data = (
            sheets.as_json(game, made, private) if form == "json" else {"game": game, "text": text}
        )
        out.show(data, [text.rstrip("\n")])
        return
    if not output and (out.json or sys.stdout.isatty()):
        raise BadInput("cli.sheet.pdf_needs_file")
    whole = made.model_copy(update={"notes": f"{made.notes}\n\n{private}".strip()})
    content = sheets.write_pdf(game, book, whole, out.language) if text is None else text.encode()
    if output:
        out.save(output, content, replace=replace, game=game)
    else:
        sys.stdout.buffer.write(content)
