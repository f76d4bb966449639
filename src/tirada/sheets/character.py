"""What `tirada.read_sheet` gives."""

import os
from dataclasses import dataclass
from typing import Any

from tirada import games
from tirada.engine.files import bytes_of
from tirada.engine.rulebook.book import Rulebook
from tirada.errors import known_language, unknown_name
from tirada.games import calls
from tirada.sheets import pdf, writing
from tirada.sheets.decoding import MOST_BYTES
from tirada.sheets.reading import Reading, read_under
from tirada.text import Language, Message, Voice, msg


@dataclass(frozen=True, kw_only=True)
class Finding:
    """An error or a warning. `code` is stable."""

    code: str
    message: str


class Character(calls.Character):
    """A sheet that has been read and checked."""

    def __init__(self, reading: Reading, language: Language = "en") -> None:
        super().__init__(reading.book, reading.sheet)
        report = reading.report
        self._reading = reading
        self._language = known_language(language)
        self.game: str = reading.game
        self.name: str = reading.sheet.name
        self.notes: str = "\n".join(filter(None, (reading.sheet.notes, reading.private_notes)))
        self.valid: bool = report.valid
        self.errors: list[Finding] = self._findings(report.errors)
        self.warnings: list[Finding] = self._findings(report.warnings)
        self.attributes: dict[str, Any] = dict(report.figures["attributes"])
        self.derived: dict[str, int] = dict(report.figures["derived"])
        self.spent: dict[str, int] = dict(report.figures["spent"])

    def write(
        self, format: writing.TextFormat = "text", *, language: Language | None = None
    ) -> str:
        """The sheet as "text", "json", "markdown" or "bbcode"."""
        if format not in writing.TEXT_FORMATS:
            raise unknown_name(format, msg("sheets.layout.formats"), writing.TEXT_FORMATS)
        its, language = self._reading, known_language(language or self._language)
        sheet, private_notes = its.parted()
        return writing.write(its.game, its.book, sheet, format, language, private_notes)

    def pdf(self, *, language: Language | None = None) -> bytes:
        its, language = self._reading, known_language(language or self._language)
        return pdf.write_pdf(its.game, its.book, its.sheet, language)

    def __repr__(self) -> str:
        return f"Character(name={self.name!r}, game={self.game!r}, valid={self.valid})"

    def _findings(self, messages: list[Message]) -> list[Finding]:
        say = Voice(self._language).say
        return [Finding(code=message.code, message=say(message)) for message in messages]


def read_sheet(
    text: str | bytes | os.PathLike[str],
    game: str | None = None,
    *,
    npc: bool = False,
    rules: calls.Rules = None,
    settings: calls.Settings = None,
    language: Language = "en",
) -> Character:
    """Read a sheet as its player typed it, or from a `Path`. No budget binds an `npc`.

    A sheet that breaks the rules is returned with its `errors`; what isn't a sheet is refused.
    """

    def book_of(game: str) -> Rulebook:
        return calls.book_for(games.manifest(game).rulebook.value, game, rules, settings)

    source = bytes_of(text, MOST_BYTES) if isinstance(text, os.PathLike) else text
    built_in = rules is None and settings is None
    reading = read_under(source, game, None if built_in else book_of, npc=npc)
    return Character(reading, language)


def reading_of(character: Character) -> Reading:
    """The game's own sheet and rulebook, for the rest of the package."""
    return character._reading
