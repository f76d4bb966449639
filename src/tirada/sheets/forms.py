"""Each game's sheet form, and the lexicon of each rulebook."""

from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from tirada import games
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.forms import SheetForm
from tirada.engine.sheets.layout import Layout
from tirada.engine.sheets.sheet import Sheet
from tirada.sheets.lexicon import Lexicon

_MOST_LEXICONS = 32


def form_of(game: str) -> SheetForm[Any, Any]:
    return games.manifest(game).sheet_form.value


def _rules_of(game: str, book: Rulebook) -> tuple[str, str]:
    return game, book.house.model_dump_json()


@cached(LRUCache(_MOST_LEXICONS), key=_rules_of, lock=Lock())
def lexicon_of(game: str, book: Rulebook) -> Lexicon:
    return Lexicon(form_of(game).vocabulary(book))


def layout(game: str, book: Rulebook, sheet: Sheet) -> Layout:
    """A sheet of any game as titled sections of rows."""
    return form_of(game).layout(book, sheet)
