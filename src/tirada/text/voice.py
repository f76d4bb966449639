"""Putting messages into one reader's words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tirada.text import catalogue
from tirada.text.messages import CAUSE_ONLY, LANGUAGES, Language, Message, Term, Value, Who
from tirada.text.names import unaccented

_SOUND_OF_I = re.compile(r"[ií]|h[ií](?![ae])|y[^\Waeiouáéíóú]")
_GROUPED_FROM = 10_000  # four digits take no mark in Spanish, and need none in English


class _LongNumber(int):
    """With its thousands marked, unless a sentence asks for its bare digits: "{seed:d}"."""

    mark = ","

    def __format__(self, spec: str) -> str:
        if spec.endswith("d"):
            return format(int(self), spec)
        return format(int(self), f"{spec},").replace(",", self.mark)


class _LongSpanishNumber(_LongNumber):
    mark = "."


_LONG_NUMBERS = {"es": _LongSpanishNumber, "en": _LongNumber}


@dataclass(frozen=True)
class Voice:
    """Speaks one language, and knows only the names that its reader may know."""

    language: Language
    names: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, key: str, /, **values: Value) -> str:
        pattern = catalogue.sentence(key, self.language, values.get("count"))
        if not values:
            return pattern.format()
        if CAUSE_ONLY in values:
            pattern = "".join(pattern.partition(". ")[:2]).rstrip()
        # Numbers stay numbers, so that a sentence can ask for a sign: "{bonus:+}".
        words = {
            gap: self._quantity(v) if isinstance(v, int) else self.say(v)
            for gap, v in values.items()
        }
        for gap, value in values.items():
            if isinstance(value, Who) and value.id not in self.names and _is_inside(pattern, gap):
                words[gap] = self("common.someone").lower()
        return pattern.format_map(words)

    def say(self, value: Value) -> str:
        match value:
            case str() | int():
                return str(value)
            case Message():
                return self(value.key, **value.values)
            case Term():
                return value.es if self.language == "es" else value.en
            case Who():
                return self.names.get(value.id) or self("common.someone")
        return self._join([self.say(item) for item in value])

    def number(self, value: int, sign: Literal["", "+"] = "") -> str:
        """A quantity that stands outside any sentence."""
        return format(self._quantity(value), sign)

    def _quantity(self, value: int) -> int:
        return value if abs(value) < _GROUPED_FROM else _LONG_NUMBERS[self.language](value)

    def sort_key(self, value: Value) -> str:
        """For a list in this reader's alphabetical order."""
        return unaccented(self.say(value))

    def _join(self, items: list[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        # Spanish "y" becomes "e" before the sound of an i.
        last = items[-1].lower()
        key = "common.and_before_i" if _SOUND_OF_I.match(last) else "common.and"
        return self(key, first=", ".join(items[:-1]), last=items[-1])


def translations(value: Value) -> list[str]:
    """As it is said in each language, for matching what somebody typed."""
    return [Voice(language).say(value) for language in LANGUAGES]


def _is_inside(pattern: str, gap: str) -> bool:
    """Whether a gap falls in the middle of a sentence."""
    return pattern.partition(f"{{{gap}}}")[0].rstrip(" ¡¿")[-1:] not in ("", ".", "!", "?")


def rule_behind(value: Value) -> str | None:
    """Where the rules reference explains a value, as "table/row"."""
    if isinstance(value, Term):
        return value.rule
    if isinstance(value, Message):
        inner = (v.rule for v in value.values.values() if isinstance(v, Term))
        return catalogue.rule_of(value.key) or next(filter(None, inner), None)
    return None
