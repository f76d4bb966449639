"""What was plainly meant as a private tag and is not one. Sent as it is, it would be public."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from tirada.text.names import fold, unaccented

_SHAPE = re.compile(
    r"(?P<escape>\\)?(?P<bracket>[\[{<(［【])[ \t\xa0*_]{0,8}+(?P<closes>[/\\][ \t]*+)?"
    r"(?:(?:en|in|mensaje|pasaje|texto)[ _-])?(?P<word>[^\W\d_]{2,16}+)"
    r"(?P<rest>(?:[^\[\]{}<>()［］【】\n\\]){0,80}+)(?P<end>[\]}>)］】])?",
    re.IGNORECASE,
)
_TO_SOMEBODY = re.compile(r"[ \t]++(?:s[oó]lo |only )?(?:para|a|al|for|to) ", re.IGNORECASE)
_OF_SOMETHING = re.compile(r" (?:de|del|of) ", re.IGNORECASE)
THE_DIRECTOR = r"(?:(?:el|la|the) )?(?:directora?|narradora?|narrator|master|dj|gm|dm)"
_TAG_OF_TWO_WORDS = re.compile(
    rf"(?:(?:solo|only|aparte|aside) )?(?:solo|only|para|al|for|to) {THE_DIRECTOR}"
    rf"|{THE_DIRECTOR} only|(?:nota|note) (?:privada|secreta|oculta)\b.*"
)

_PRIVATE = ("privado", "privada", "private", "privadamente", "privately", "priv", "pv")
_SECRET = (
    *("secreto", "secreta", "secret", "susurro", "whisper", "confidencial", "confidential"),
    *("oculto", "oculta", "ocultar", "hidden", "hide"),
)
_STAGE_DIRECTIONS = (
    *("susurra", "susurrar", "susurrando", "susurros", "whispers", "whispering", "whispered"),
)
# These say nothing by themselves: "[Nota: es de noche]", "[Director]: Tirad".
_ADDRESSING = (
    *("nota", "notas", "note", "notes", "solo", "only", "para", "aparte", "aside"),
    *("director", "master", "dj", "gm", "dm", "mp", "pm"),
)
_OTHER_WORDS = (
    *("primado", "primada", "primate", "secretario", "secretaria", "secretary", "sector"),
    *("confidence", "confident", "confidente", "whimper"),
)
_SHORTEST_MISSPELT = 6


def near_misses(typed: str) -> Iterator[re.Match[str]]:
    """Well-formed tags may be among them."""
    return filter(_is_meant_as_a_tag, _SHAPE.finditer(typed))


def _meant(word: str) -> str:
    if len(word) < _SHORTEST_MISSPELT:
        return word
    words = (*_PRIVATE, *_SECRET, *_STAGE_DIRECTIONS, *_OTHER_WORDS)
    known = [each for each in words if each[0] == word[0]]
    return next(iter(get_close_matches(word, known, 1, 0.8)), word)


def _is_meant_as_a_tag(found: re.Match[str]) -> bool:
    word, rest = _meant(unaccented(found["word"])), found["rest"]
    if found["bracket"] != "(" and _TAG_OF_TWO_WORDS.fullmatch(fold(found["word"] + rest)):
        return True
    if word not in (*_PRIVATE, *_SECRET, *_STAGE_DIRECTIONS, *_ADDRESSING):
        return False
    after = found.string[found.end() : found.end() + 2]
    if found["closes"]:
        return bool(found["end"]) or not rest.strip()
    if rest.lstrip().startswith("="):
        return True
    is_a_link = after == "(h" or after == "(/" or after.startswith("]")
    if found["bracket"] == "(" or is_a_link:
        return False
    if _TO_SOMEBODY.match(rest):
        return word in (*_PRIVATE, *_SECRET, *_STAGE_DIRECTIONS, "nota", "note", "solo", "only")
    is_a_speaker = after.startswith(":") and rest[:1] == " " and rest[1:2].isalpha()
    if word in _PRIVATE:
        return not (_OF_SOMETHING.match(rest) or (is_a_speaker and word == "private"))
    next_letter = rest.lstrip()[:1]
    if word in _SECRET:  # "[Secreto]", "[Secreto: Ysa]" or "[Secreto Ysa]"; not "[Hidden door]"
        closed = found.string.find("]", found.end("word"), found.end() + 200) >= 0
        left_open = found["bracket"] == "[" and not closed
        return left_open or not (next_letter.islower() or is_a_speaker)
    # "[Susurra] Ven" is a stage direction. A tag hugs its words.
    hugs = after[:1].isalnum() or after.startswith(tuple("¿¡«—*"))
    return word in _STAGE_DIRECTIONS and hugs and next_letter in ("", ":")
