"""Telling which game a text is a sheet of, if any."""

import html
import re

from tirada import games
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.vocabulary import Topic
from tirada.errors import BadInput
from tirada.sheets.forms import form_of, lexicon_of
from tirada.sheets.scanning.scanner import MOST_THINGS, Scan, scan
from tirada.text.names import fold

_WORD = re.compile(r"(?:(?![dD]\d)[^\W\d_])+")
_FEWEST_ATTRIBUTES = 2


def recognise(text: str, game: str | None, book: Rulebook | None) -> tuple[str, Scan]:
    """The game and what its vocabulary finds. `book` is the rulebook of `game`."""
    words = set(_WORD.findall(html.unescape(text)))
    scans: dict[str, Scan] = {}
    for candidate in sorted(games.TITLES, key=lambda each: each != game):
        rules = book if book and candidate == game else form_of(candidate).rulebook.load()
        lexicon = lexicon_of(candidate, rules)
        worth_it = lexicon.attributes_among(words) >= _FEWEST_ATTRIBUTES
        worth_it = worth_it or lexicon.implies_attributes(words)
        found = scans[candidate] = scan(text, lexicon) if worth_it else Scan()
        if len(found.found) > MOST_THINGS:
            raise BadInput("sheets.reading.too_many", limit=MOST_THINGS)
        if found.count(Topic.ATTRIBUTE) >= len(lexicon.attributes):
            break  # no other game can do better
    best = max(scans, key=lambda each: (_says_it_is(each, scans[each]), _likeness(scans[each])))
    if not _is_a_sheet(scans[best]):
        raise BadInput("sheets.reading.not_a_sheet")
    if game and best != game:
        raise BadInput(
            "sheets.reading.other_game", found=games.TITLES[best], wanted=games.TITLES[game]
        )
    return best, scans[best]


def game_named(words: str) -> str | None:
    return next((game for game in games.TITLES if game in fold(words).split()), None)


def _is_a_sheet(found: Scan) -> bool:
    if found.implies_attributes and any(f.topic is Topic.SKILL and f.id for f in found.found):
        return True
    return found.count(Topic.ATTRIBUTE) >= _FEWEST_ATTRIBUTES


def _says_it_is(game: str, found: Scan) -> bool:
    named = [game_named(item.name) for item in found.found if item.id == "game"]
    return game in named and _is_a_sheet(found)


def _likeness(found: Scan) -> int:
    return 3 * found.count(Topic.ATTRIBUTE) + found.count(Topic.SKILL, Topic.TRAIT)
