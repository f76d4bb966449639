"""From a sheet as somebody typed it to a character, with an account of every line."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from tirada import games
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.found import Found
from tirada.engine.sheets.sheet import Report, Sheet
from tirada.engine.sheets.vocabulary import Topic
from tirada.errors import BadInput
from tirada.sheets import json_form
from tirada.sheets.audit import audit
from tirada.sheets.decoding import decode
from tirada.sheets.forms import form_of, lexicon_of
from tirada.sheets.recognition import game_named, recognise
from tirada.sheets.scanning.scanner import Scan
from tirada.sheets.syntax.corrections import Correction, bare, corrections_in, parts_of
from tirada.sheets.syntax.literals import shown
from tirada.sheets.syntax.markup import as_a_note
from tirada.text import Message, Value, msg
from tirada.text.names import fold

Status = Literal["blank", "placed", "note", "unread"]

_LONGEST_QUOTE = 80
_SHARED_FIELDS = ("name", "surname", "game")


@dataclass(frozen=True)
class Line:
    number: int
    text: str  # as typed
    status: Status  # an unread line is kept among the notes too
    read: Sequence[Value] = ()
    warnings: Sequence[Message] = ()
    notes: Sequence[str] = ()  # what of it is kept among the sheet's notes
    private: bool = True  # at a table, its notes are for its player and the Director
    secret: bool = False  # it says so itself, and can't be made public
    parts: Sequence[str] = ()  # its items, each of which can be corrected alone
    apart: Sequence[tuple[str, bool]] = ()  # parts said to be notes, and whether each is public

    @property
    def bare(self) -> str:
        return bare(self.text)

    @property
    def corrections(self) -> list[Correction]:
        return corrections_in(self.text)


@dataclass(frozen=True)
class Reading:
    game: str
    book: Rulebook
    sheet: Sheet
    report: Report  # the game's faults, and the reader's warnings
    lines: Sequence[Line] = ()  # none for JSON
    private_notes: str = ""  # JSON's, which has them apart

    def parted(self, public_lines: Collection[int] = ()) -> tuple[Sheet, str]:
        """The sheet as others may read it, and its private notes.

        `public_lines` are the numbers of those that its owner has chosen to show.
        """
        if not self.lines:
            return self.sheet, self.private_notes
        chosen = set(public_lines) - {line.number for line in self.lines if line.secret}
        seen = {line.number for line in self.lines if not line.private} | chosen
        public, private = (_notes(self.lines, seen, (side,)) for side in (True, False))
        return self.sheet.model_copy(update={"notes": public}), private


def read(
    source: str | bytes, game: str | None = None, book: Rulebook | None = None, *, npc: bool = False
) -> Reading:
    """Read a sheet in any form. `book` needs `game`; without it the built-in rules apply."""
    text = decode(source)
    game = games.game_id(game) if game else None
    if json_form.is_json(text):
        game, sheet, private_notes = json_form.read(text, game)
        book = book or form_of(game).rulebook.load()
        report = form_of(game).check(book, sheet, npc=npc)
        return Reading(game, book, sheet, report, private_notes=private_notes)

    game, scan = recognise(text, game, book)
    form, account = form_of(game), scan.account
    book = book or form.rulebook.load()
    name = _read_shared_fields(game, scan)
    left = {number: list(notes) for number, notes in account.notes.items()}
    sheet = form.build(book, [found for found in scan.found if _is_the_games(found)], account)
    audit(scan, lexicon_of(game, book), left)
    lines = [_line(number, typed, scan) for number, typed in enumerate(text.split("\n"), 1)]
    sheet.name, sheet.notes = name, _notes(lines)

    checked = form.check(book, sheet, npc=npc)
    doubts = [warning for line in lines for warning in line.warnings]
    report = Report(checked.errors, [*doubts, *checked.warnings], checked.figures)
    return Reading(game, book, sheet, report, lines)


def read_under(
    source: str | bytes, game: str | None, book_of: Callable[[str], Rulebook] | None, *, npc: bool
) -> Reading:
    """The same, under house rules that become a rulebook only once the game is known."""
    if book_of is None:
        return read(source, game, npc=npc)
    game = games.game_id(game) if game else _game_of(source, book_of)
    return read(source, game, book_of(game), npc=npc)


def _game_of(source: str | bytes, book_of: Callable[[str], Rulebook]) -> str:
    try:
        return read(source).game
    except BadInput as refusal:
        # The house rules may have renamed the attributes by which a sheet is known.
        for game in games.TITLES if refusal.code == "not_a_sheet" else ():
            with suppress(BadInput):
                return read(source, game, book_of(game)).game
        raise


def _is_the_games(found: Found) -> bool:
    return found.topic is not Topic.FIELD or (bool(found.name) and found.id not in _SHARED_FIELDS)


def _read_shared_fields(game: str, scan: Scan) -> str:
    """Returns the character's name."""
    name, account = "", scan.account
    for found in scan.found:
        if found.topic is not Topic.FIELD or not found.name:
            continue
        if found.id == "name":
            if account.read_once("name", found, msg("sheets.layout.name"), found.name):
                name = found.name
        elif found.id == "surname":
            name = name if name.endswith(found.name) else f"{name} {found.name}".strip()
            account.read(found, msg("sheets.layout.name"), name)
        elif found.id == "game" and game_named(found.name) == game:
            account.read(found, msg("sheets.layout.game"), games.TITLES[game])
        elif found.id == "game" and game_named(found.name):
            account.assume(found, msg("sheets.layout.game"), games.TITLES[game])
        elif found.id == "game":
            account.keep(found, f"{found.label}: {found.name}")
    return name or _name_in_title(scan)


def _name_in_title(scan: Scan) -> str:
    title, account = scan.title, scan.account
    if title is None:
        return ""
    account.read(title, msg("sheets.layout.name"), title.name)
    account.unread.difference_update(title.lines)
    if title.label:  # it is only part of a sentence
        account.warn(title, "sheets.reading.from_prose", name=title.name)
    notes = account.notes[title.lines[0]]
    notes[:] = [note for note in notes if fold(note) != fold(title.name)]
    return title.name


def _line(number: int, typed: str, scan: Scan) -> Line:
    account = scan.account
    read, warnings = account.readings.get(number, []), account.warned.get(number, [])
    if not typed.strip():
        return Line(number, typed, "blank")
    notes = account.notes.get(number, [])
    status: Status = "note" if notes and not read else "placed"
    rows = scan.rows.get(number, [])
    if number in account.unread:
        status, notes = "unread", notes or [as_a_note(text) for text in rows if text]
        if (read or not warnings) and number not in scan.joined:
            quoted = " ".join(notes if read else rows)[:_LONGEST_QUOTE]
            warnings = [
                *warnings,
                msg("sheets.reading.unread_line", line=number, text=shown(quoted)),
            ]
    is_secret = number in scan.secret
    parts = [] if is_secret else [part for text in rows for part in parts_of(text)]
    private, apart = number not in scan.public, scan.apart.get(number, [])
    return Line(number, typed, status, read, warnings, notes, private, is_secret, parts, apart)


def _notes(
    lines: Sequence[Line], public: Collection[int] = (), sides: Collection[bool] = (True, False)
) -> str:
    """Those that are public, or private, or both. A blank line after a note is kept."""
    kept: list[str] = []
    after_a_note = False
    for line in lines:
        kept += [part for part, is_public in line.apart if is_public in sides]
        if line.status == "blank":
            kept += [""] * after_a_note
            after_a_note = False
        elif (line.number in public) in sides:
            kept += line.notes
            after_a_note = line.status == "note"
    return "\n".join(kept).strip()
