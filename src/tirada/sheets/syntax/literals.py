"""Keeping users' text as text.

A backslash before a sign makes it a plain character, as in Markdown. BBCode has no escapes, so
there an invisible joiner after the sign does the same, and also stops a forum seeing a tag.
Words that would be taken for a rule's name or a value go «in angle quotes».

While a line is read, each escaped sign is hidden in a private-use character.
"""

import re

_JOINER = "\u2060"
_HIDDEN = 0xF0000
HIDDEN_SIGNS = f"{chr(_HIDDEN)}-{chr(_HIDDEN + 0xFF)}"

_SIGN = r"[!-/:-@\[-`{-~«»]"
_ESCAPED = re.compile(rf"({_SIGN}){_JOINER}|\\({_SIGN})")
_MARKUP = re.compile(r"""[\\*_\[\]<>&`~#|«»"]""")
_LIST_MARK = re.compile(r"^(\s*\d*)([-+=.)])")
_SHOWN = {_HIDDEN + code: code for code in range(0x100)}


def hide_escapes(text: str) -> str:
    return _ESCAPED.sub(lambda sign: chr(_HIDDEN + ord(sign[1] or sign[2])), text)


def shown(text: str) -> str:
    return text.translate(_SHOWN)


def unquoted(text: str) -> str:
    """What the user wrote, from a piece of a line."""
    text = " ".join(text.split())
    if text[:1] == "«" and text.find("»") == len(text) - 1:
        text = text[1:-1]
    return shown(text)


def with_backslashes(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def for_markdown(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", with_backslashes(text))


def with_joiners(text: str) -> str:
    return _MARKUP.sub(rf"\g<0>{_JOINER}", text)


def without_escapes(text: str) -> str:
    """For text that is read verbatim, where only what looks like an escape needs one."""
    return re.sub(rf"\\(?={_SIGN})", r"\\\\", text)
