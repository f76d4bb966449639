"""The second pass: a block's words, cut into text and the marks that may style it."""

import re
import unicodedata

from tirada.text.markup.looks import colour_named, size_named
from tirada.text.markup.marks import Mark
from tirada.text.markup.nodes import Node, Style
from tirada.text.markup.passages import SHOWN

Token = str | Node | Mark  # a string is plain text

CODE = r"(?<![\w`])`(?=\S)[^`\n]++(?<=\S)`(?!`)"
NAME = rf"\[\[(?=[^\[\]\n]{{0,119}}?[^\W_])(?P<name>[^{SHOWN}\[\]\n]{{1,120}}+)\]\]"
_IN_ADDRESS = rf"[^{SHOWN}\s<>()\[\]|`—«»“”\"\\]"
_REST_OF_ADDRESS = rf"(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*+\)){{1,2000}}"
_ADDRESS = rf"(?:https?://|mailto:|/(?!/)|\.\.?/){_REST_OF_ADDRESS}+"
_TOKEN = re.compile(
    r"(?=[\\`\[*_~|h])(?:"  # spares trying each of the rest at every letter
    rf"(?P<code>\\?{CODE})"
    rf"|(?P<named>\\?{NAME})"
    rf"|(?P<link>\\?\[(?P<label>[^\[\]\n]++)\]\((?P<target>{_ADDRESS})\))"
    rf"|(?P<address>\\?\[(?P<around>url|img)\] ?(?P<shown>{_ADDRESS}) ?\[/(?P=around)\])"
    r"|(?P<tag>\\?\[(?:/?(?:[bius]|spoiler)|/(?:url|color|size)|spoiler=[^\[\]\n]{1,120}"
    rf"|url=\"?{_ADDRESS}\"?(?!\]\[/url)|(?:color|size)=\"?[#\w]{{1,24}}%?\"?)\])"
    rf"|(?P<bare>(?<![^\W_])https?://{_REST_OF_ADDRESS}(?<![.,:;!?*_~'…]))"
    r"|(?P<sign>(?:\\\*)++|\*++|\\_|_++|(?:\\?~){2,}+|(?:\\?\|){2,}+))",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]|[\u2190-\U0010ffff]")  # or a pictograph
_TAGS: dict[str, Style] = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "s": "struck",
    "spoiler": "spoiler",
    "url": "link",
    "color": "colour",
    "size": "size",
}
_SIGNS: dict[str, Style] = {"*": "italic", "**": "bold", "_": "italic", "~~": "struck"}


def read_tokens(typed: str) -> list[Token]:
    tokens: list[Token] = []
    position = words = 0
    for found in _TOKEN.finditer(typed):
        start, end = found.span()
        before, position = typed[position:start], end
        tokens.append(before)
        if _WORD.search(before):
            words += 1
        if found.lastgroup == "sign":
            tokens += _signs(found[0], typed[start - 1 : start], typed[end : end + 1], words)
        elif found.lastgroup == "tag":
            tokens.append(_tag(found[0]))
        else:
            tokens += _whole(found)
            words += 1
    return [*tokens, typed[position:]]


def _whole(found: re.Match[str]) -> list[Token]:
    """Markup that needs no partner."""
    if found[0].startswith("\\"):
        return [found[0][1:]]
    if found["code"]:
        return [Node("code", found[0][1:-1])]
    if found["name"]:
        return [Node("name", found["name"].strip())]
    address = found["target"] or found["shown"] or found[0]
    label = read_tokens(found["label"]) if found["label"] else [address]
    opener = Mark("", "link", opens=True, closes=False, style="link", value=address)
    return [opener, *label, Mark("", "link", opens=False, closes=True)]


def _tag(typed: str) -> Mark:
    name, _, value = typed.lstrip("\\")[1:-1].partition("=")
    closes, name, value = name.startswith("/"), name.lstrip("/").casefold(), value.strip('"')
    style = _TAGS.get(name)
    if value and style == "spoiler":
        return Mark(typed, f"[{name}]", True, False, style, title=f"{value} ")
    if value and style != "link":
        value = colour_named(value) if style == "colour" else size_named(value)
    return Mark(typed, f"[{name}]", not closes, closes, style, value)


def _signs(typed: str, before: str, after: str, words: int) -> list[Token]:
    signs, before, after = typed.replace("\\", ""), before or " ", after or " "
    opens = not (after.isspace() or after in ")]»”,;" or _is_inside_a_word(before, after))
    closes = not (before.isspace() or before in "([«“¿¡")
    is_a_face = signs == "_" and before == after and not before.isalnum()  # -_-
    if signs == "||":
        return [Mark(typed, signs, opens=True, closes=True, style="spoiler")]
    if typed == "***":
        return [Mark(s, s, opens, closes, _SIGNS[s], words_before=words) for s in ("*", "**")]
    if signs in _SIGNS and not is_a_face:
        return [Mark(typed, signs, opens, closes, _SIGNS[signs], words_before=words)]
    return [typed]


def _is_inside_a_word(before: str, after: str) -> bool:
    if before == " ":
        return False
    is_a_sum = before == ")" and (after.isdigit() or after == "(")
    # Accents count as letters, even those that stand alone: ¯\_(ツ)_/¯
    is_accent = before != "`" and unicodedata.category(before) in ("Mn", "Sk")
    return before.isalnum() or is_accent or is_a_sum
