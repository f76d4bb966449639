"""A sheet that a command names, read under --rules and --set."""

from collections.abc import Sequence
from functools import partial

from tirada.cli.options.books import book_of
from tirada.cli.options.common import contents_of
from tirada.sheets import Reading, read_under
from tirada.sheets.decoding import MOST_BYTES


def read_file(
    path: str, game: str | None, rules: str | None, sets: Sequence[str], *, npc: bool = False
) -> Reading:
    chosen = partial(book_of, rules=rules or None, sets=sets) if rules or sets else None
    return read_under(contents_of(path, MOST_BYTES), game, chosen, npc=npc)
