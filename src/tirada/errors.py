"""Every refusal: a code and its values. The sentence is in the catalogues."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from tirada.text import LANGUAGES, Language, Value, Voice, msg
from tirada.text.names import nearest


class Error(Exception):
    """The base of every refusal. `code` is stable; `explain` gives the cause and the mend."""

    def __init__(self, key: str, /, **values: Value) -> None:
        super().__init__(key)
        self.message = msg(key, **values)
        self.names: Mapping[str, str] = {}  # of the characters that its reader may know

    @property
    def code(self) -> str:
        return self.message.code

    def explain(self, language: Language = "en") -> str:
        return Voice(known_language(language), self.names).say(self.message)

    def __str__(self) -> str:
        return self.explain()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.message.key, **self.message.values), ()


class BadInput(Error):
    """It can't be understood."""


class Illegal(Error):
    """It is understood, and a rule of the game forbids it."""


class Forbidden(Error):
    """It is for somebody else to do."""


class NotFound(Error):
    """It doesn't exist, or is hidden from whoever asks: the two must look alike."""


class Conflict(Error):
    """Something else happened first."""


class TooLarge(Error):
    """It is past a stated limit of size."""


class TooOften(Error):
    """It is past a stated limit of rate."""


class Unavailable(Error):
    """The server can't do it now; the same request may work later."""


def unknown_name(typed: str, kind: Value, names: Iterable[str]) -> BadInput:
    """The refusal of a name that isn't among `names`, with a "did you mean" for a near miss."""
    known = list(dict.fromkeys(names))
    if meant := nearest(typed, known):
        return BadInput("common.near_miss", typed=typed[:80], kind=kind, meant=meant)
    return BadInput("common.unknown_name", typed=typed[:80], kind=kind, examples=known[:6])


def known_language(language: Language) -> Language:
    """Check one that a program gave."""
    if language not in LANGUAGES:
        raise BadInput("calls.bad_language", typed=str(language)[:40])
    return language
