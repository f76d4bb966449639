"""A row's words, values and marks."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from tirada.engine.sheets.found import Rating
from tirada.sheets.syntax.literals import HIDDEN_SIGNS
from tirada.sheets.syntax.words import CLOSERS, POINTS, SHORT_LEVEL
from tirada.text.names import fold


class Kind(Enum):
    WORD = auto()
    VALUE = auto()
    OPEN = auto()
    CLOSE = auto()
    MARK = auto()


# A mark's key says what it does, whichever sign was typed. The others are + - / = x and |.
BREAK = ","
STOP = "."
LINK = ":"
CELL = "|"
QUOTED = "«"  # the key of words in angle quotes, which match no name


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    key: str
    start: int
    end: int
    rating: Rating | None = None

    @classmethod
    def of(cls, rating: Rating, at: int) -> "Token":
        """A value that is put where it wasn't typed."""
        return cls(Kind.VALUE, "", at, at, rating)

    @property
    def is_die(self) -> bool:
        return self.rating is not None and self.rating.dice > 0

    @property
    def is_number(self) -> bool:
        return self.rating is not None and not self.rating.dice


_LETTER = rf"(?:(?![dD]\d)[^\W\d_]|[{HIDDEN_SIGNS}])"
_TOKEN = re.compile(
    rf"""
    (?P<quoted>«[^«»]*»|https?://\S+)
  | (?P<die>(?P<count>\d)?(?:(?<!\w)(?:[dD][ -]|[dD]ado\ de\ )(?=\d\d?\b)|[dD])
        (?P<sides>\d{{1,3}})(?!\d)
        (?:(?<=12)\ ?\+\ ?(?:1?[dD])?(?P<plus>1[02]|[2468])(?![\ddD]))?)
  | (?P<number>\d{{1,3}}(?:[.,]\d{{3}}){{1,2}}(?!\d)|\d{{1,9}}(?:[.,]0\b)?)
  | (?P<times>(?<![^\W\d])[x×*](?=\ ?\d)|(?<=\d)\ ?[x×*](?![^\W\d]))
  | (?P<pips>(?<=[^\W\d]\ |:\ )[●★]{{1,6}}[○☆]*(?=$|[,;]))
  | (?P<and>&)
  | (?P<with>\bw/)
  | (?P<word>{_LETTER}{{1,4}}\.(?=\ ?{_LETTER})|{_LETTER}+(?:['’]{_LETTER}+)*)
  | (?P<cell>[\t|│║¦]|\ {{3,}})
  | (?P<skip>[ "“”„'‘’¡¿]|(?<=[^\W\d])-(?=[^\W\d])(?![dD]\d))
  | (?P<open>[(\[{{]) | (?P<close>[)\]}}])
  | (?P<link>:|\.\.+|…+|_+|[-=]+>|[→⇒➔➜➤►>])
  | (?P<dash>[-‐-―−]) | (?P<stop>[.!?]) | (?P<sign>[+/=\\])
  | (?P<other>.)
    """,
    re.VERBOSE,
)
_MARKS = {"link": LINK, "dash": "-", "cell": CELL, "stop": STOP, "times": "x"}
_MARKS |= dict.fromkeys(("with", "other"), BREAK)
_word_key = lru_cache(maxsize=4096)(fold)


def tokens_of(text: str, units: Collection[str] = ()) -> list[Token]:
    """With each value next to its name, and its unit joined to it."""
    tokens = [_token(match) for match in _TOKEN.finditer(text) if match.lastgroup != "skip"]
    return _without_closers(_with_units(text, _with_blanks(_unboxed(text, tokens)), units))


def _token(match: re.Match[str]) -> Token:
    text, span = match[0], match.span()
    match match.lastgroup:
        case "word":
            return Token(Kind.WORD, _word_key(text), *span)
        case "and":
            return Token(Kind.WORD, "and", *span)
        case "quoted":
            return Token(Kind.WORD, QUOTED, *span)
        case "die":
            size = int(match["sides"]) + int(match["plus"] or 0)
            count = int(match["count"] or 1) or 1
            return Token(Kind.VALUE, "", *span, Rating(text, size, count, start=span[0]))
        case "number":
            digits = re.sub(r"[.,](?:0$)?", "", text)
            return Token(Kind.VALUE, "", *span, Rating(text, int(digits), start=span[0]))
        case "pips":
            return Token(Kind.VALUE, "", *span, Rating(text, len(text.rstrip("○☆")), start=span[0]))
        case "open":
            return Token(Kind.OPEN, "(", *span)
        case "close":
            return Token(Kind.CLOSE, ")", *span)
    return Token(Kind.MARK, _MARKS.get(match.lastgroup or "", text.replace("\\", "/")), *span)


def _unboxed(text: str, tokens: list[Token]) -> list[Token]:
    """Square brackets that begin a row only decorate it: "[Atributos]", "[Fuerte 4] [Listo 1]"."""
    kept: list[Token] = []
    depth, may_open = 0, True
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        holds_words = token.kind is Kind.OPEN and following and following.kind is Kind.WORD
        if may_open and holds_words and text[token.start] != "(":
            depth, may_open = 1, False
            continue
        inside = depth > 0
        depth += inside * ((token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE))
        may_open = inside and not depth
        kept.append(replace(token, kind=Kind.MARK, key=CELL) if may_open else token)
    return kept


def _with_blanks(tokens: list[Token]) -> list[Token]:
    """A dash in a cell of its own is a zero."""
    for index in range(1, len(tokens) - 1):
        before, token, after = tokens[index - 1 : index + 2]
        if token.key == "-" and before.key == after.key == CELL:
            zero = Rating("-", 0, start=token.start)
            tokens[index] = Token(Kind.VALUE, "", token.start, token.end, zero)
    return tokens


def _with_units(text: str, tokens: list[Token], units: Collection[str]) -> list[Token]:
    """Join "8 puntos" and "d6 L", but neither "d6 a las tiradas" nor "d6 Puntos de Vida"."""
    joined: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        rating = joined[-1].rating if joined else None
        if rating and not rating.unit and token.key in units:
            capital = len(token.key) == 1 and text[token.start : token.end].isupper()
            is_label = following and (following.rating or following.key == LINK)
            ends = following is None or (following.kind is not Kind.WORD and not is_label)
            if capital or ends or (is_label and token.key in POINTS):
                rating = replace(rating, unit=token.key)
                joined[-1] = replace(joined[-1], end=token.end, rating=rating)
                continue
        joined.append(token)
    return joined


def _without_closers(tokens: list[Token]) -> list[Token]:
    """ "Pelea a nivel 2" is "Pelea 2", and "8 de 12" is "8/12"."""
    kept: list[Token] = []
    for token in tokens:
        if token.rating and len(kept) > 2 and kept[-1].key == STOP and kept[-2].key in SHORT_LEVEL:
            kept.pop()
        while token.rating and len(kept) > 1 and kept[-1].key in CLOSERS:
            closer = kept.pop()
            if kept[-1].rating and closer.key in ("de", "of"):
                kept.append(Token(Kind.MARK, "/", closer.start, token.start))
        kept.append(token)
    return kept
