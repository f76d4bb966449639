"""Matching names whatever their case, accents and punctuation."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_NOT_A_WORD = re.compile(r"[\W_]+")
_LONGEST_NAME = 80


def unaccented(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return _NOT_A_WORD.sub(" ", unaccented(name)).strip()


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The name that was probably meant, for a "did you mean"."""
    spellings = {fold(name): name for name in reversed(list(names))}
    close = difflib.get_close_matches(fold(typed[:_LONGEST_NAME]), spellings, 1, cutoff)
    return spellings[close[0]] if close else None
