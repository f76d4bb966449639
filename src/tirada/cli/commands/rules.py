"""`tirada rules`: writing, importing and checking house rules, and looking a rule up."""

import sys
from pathlib import Path

import click

from tirada import games
from tirada.cli.frame import Group, command
from tirada.cli.options.books import book_of, books_that_fit, rulebook_type
from tirada.cli.options.common import (
    FILE,
    contents_of,
    game_option,
    new_file_options,
    rules_options,
)
from tirada.cli.output.printing import Output, Strong
from tirada.cli.output.reference import show_contents, show_entries
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.rulebook.house_rules import LARGEST_FILE, Fault, read_rules
from tirada.engine.rulebook.house_rules.changes import differences
from tirada.engine.rulebook.house_rules.faults import quote, unknown
from tirada.engine.rulebook.house_rules.labels import table_spellings
from tirada.engine.rulebook.house_rules.reading import game_named_in
from tirada.engine.rulebook.house_rules.writing import write_changes, write_rules
from tirada.engine.rulebook.reference import Reference
from tirada.engine.rulebook.spreadsheets.columns import columns_of
from tirada.engine.rulebook.spreadsheets.exporting import export_table
from tirada.engine.rulebook.spreadsheets.files import LARGEST_SPREADSHEET
from tirada.engine.rulebook.spreadsheets.importing import Request, import_table, with_rows
from tirada.errors import BadInput
from tirada.text import Voice, msg
from tirada.text.names import fold


@command("house.cli.export")
@game_option()
@rules_options
@click.option("--full", is_flag=True, help="house.cli.full")
@click.option("--table", metavar="NAME", help="house.cli.one_table")
@new_file_options
def export(
    out: Output,
    game: str | None,
    rules: str | None,
    sets: tuple[str, ...],
    full: bool,
    table: str | None,
    output: str | None,
    replace: bool,
) -> None:
    books = _books(game, rules, sets)
    if len(books) > 1:
        raise BadInput("house.cli.which_game", games=list(books))
    ((game_id, book),) = books.items()
    if table:
        extension = "xlsx" if (output or "").lower().endswith(".xlsx") else "csv"
        content = export_table(book, _table(book, table), out.language, extension)
    else:
        content = write_rules(book, game_id, out.language, full=full).encode()
    _deliver(out, game_id, content, output, replace)


@command("house.cli.import", name="import")
@click.argument("file", type=FILE)
@game_option(required=True)
@click.option("--table", metavar="NAME", required=True, help="house.cli.table")
@click.option("--column", "columns", multiple=True, metavar="KEY=VALUE", help="house.cli.column")
@click.option("--remove-others", is_flag=True, help="house.spreadsheets.remove_others")
@rules_options
@new_file_options
def import_(
    out: Output,
    file: str,
    game: str,
    table: str,
    columns: tuple[str, ...],
    remove_others: bool,
    rules: str | None,
    sets: tuple[str, ...],
    output: str | None,
    replace: bool,
) -> None:
    game_id, book = games.game_id(game), book_of(games.game_id(game), rules, sets)
    table, answers = _table(book, table), dict(pair.rpartition("=")[::2] for pair in columns)
    request = Request(type(book), game_id, book.house, table, out.language, answers, remove_others)
    found = import_table(request, contents_of(file, LARGEST_SPREADSHEET))
    if found.rows is None:
        fields = [each.heading(out.language) for each in columns_of(book, table, out.language)]
        asked = [
            msg("house.cli.unclear", letter=q.letter, heading=quote(q.heading), cells=q.samples)
            for q in found.questions
            if not q.answer
        ]
        if asked:
            asked.append(msg("house.cli.say_which", row=found.headings_row, fields=fields))
        problems = [fault.message for fault in found.faults] + asked
        raise BadInput("house.cli.not_imported", problems="\n".join(map(out.voice.say, problems)))
    text = write_changes(with_rows(book.house, table, found.rows), game_id)
    read_rules(type(book), game_id, text.encode()).sound()  # it may have outgrown a file
    _deliver(out, game_id, text.encode(), output, replace)


@command("house.cli.check")
@click.argument("file", type=FILE)
@game_option()
def check(out: Output, file: str, game: str | None) -> None:
    contents = contents_of(file, LARGEST_FILE)
    game_id = games.game_id(game or _game_of(contents))
    rulebook = rulebook_type(game_id)
    checked = read_rules(rulebook, game_id, contents)
    changes = differences(rulebook.load(), rulebook.load(checked.house)) if checked.house else []
    data = {
        "game": game_id,
        "valid": not checked.faults,
        "faults": [_fault_json(fault, out.voice) for fault in checked.faults],
        "changes": [{"rule": c.address, "text": out.voice.say(c.message)} for c in changes],
    }
    if checked.faults:
        verdict = Strong(msg("house.cli.faults", count=len(checked.faults)), "red")
    else:
        verdict = Strong(msg("house.cli.sound", count=len(changes)), "green")
    details = [fault.message for fault in checked.faults] + [change.message for change in changes]
    out.show(data, [verdict, *(f"  {out.voice.say(detail)}" for detail in details)])
    if checked.faults:
        raise click.exceptions.Exit(1)


@command("house.cli.show")
@click.argument("name", nargs=-1)
@game_option()
@rules_options
def show(
    out: Output, name: tuple[str, ...], game: str | None, rules: str | None, sets: tuple[str, ...]
) -> None:
    references = {key: Reference(book, key) for key, book in _books(game, rules, sets).items()}
    if name:
        show_entries(out, references, " ".join(name))
    else:
        show_contents(out, references)


rules = Group("rules", "cli.main.rules", [export, import_, check, show])


def _deliver(out: Output, game_id: str, content: bytes, output: str | None, replace: bool) -> None:
    if output and output != "-":
        out.save(output, content, replace=replace, game=game_id)
    elif not (out.json or sys.stdout.isatty()):
        click.echo(content, nl=False)  # a file on its way somewhere: the locale must not respell it
    else:
        text = content.decode("utf-8-sig")
        out.show({"game": game_id, "text": text}, [text.rstrip()])


def _table(book: Rulebook, name: str) -> str:
    for table in book.table_names():
        if fold(name) in table_spellings(table):
            return table
    problem = unknown("house.faults.unknown_table", name, book.table_names())
    raise BadInput("house.faults.unknown_rules", problem=problem)


def _game_of(contents: bytes) -> str:
    if named := game_named_in(contents):
        return named
    raise BadInput("house.faults.game_not_named", game=next(iter(games.TITLES)))


def _books(game: str | None, rules: str | None, sets: tuple[str, ...]) -> dict[str, Rulebook]:
    """The rulebook of each game that the options fit."""
    if not game and rules and Path(rules).is_file():
        game = _game_of(contents_of(rules, LARGEST_FILE))
    books, refusals = books_that_fit(game, rules, sets)
    if books:
        return books
    if game:
        raise refusals[games.game_id(game)]
    raise BadInput("house.cli.which_game", games=list(games.TITLES))


def _fault_json(fault: Fault, voice: Voice) -> dict[str, object]:
    return {
        "code": fault.code,
        "line": fault.line,
        "path": fault.path,
        "message": voice.say(fault.message),
    }
