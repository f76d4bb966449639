"""Prose as HTML that can do nothing but be read: every tag and attribute is written here."""

import re
from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from tirada.text.markup.annotations import Annotations, read
from tirada.text.markup.blocks import read_blocks
from tirada.text.markup.nodes import Node
from tirada.text.markup.parser import SPEECH
from tirada.text.markup.passages import SHOWN

_ELEMENTS = {
    "paragraph": "<p>{inner}</p>",
    "separator": "<hr>",
    "preformatted": "<pre>{inner}</pre>",
    "center": '<div class="center">{inner}</div>',
    "bullets": "<ul>{inner}</ul>",
    "numbers": "<ol>{inner}</ol>",
    "row": "<tr>{inner}</tr>",
    "bold": "<strong>{inner}</strong>",
    "italic": "<em>{inner}</em>",
    "underline": "<u>{inner}</u>",
    "struck": "<s>{inner}</s>",
    # A checkbox, so that it opens without scripts, in an export too.
    "spoiler": '<label class="spoiler"><input type="checkbox" aria-label="Spoiler">'
    "<span>{inner}</span></label>",
    "link": '<a href="{value}" rel="noopener noreferrer nofollow">{inner}</a>',
    "colour": '<span class="ink-{value}">{inner}</span>',
    "size": '<span class="size-{value}">{inner}</span>',
    "private": '<div class="passage"><b class="for">{value}</b>{inner}</div>',
    "passage": '<span class="passage"><b class="for">{value}</b> {inner}</span>',
    "mention": '<span class="mention">{value}</span>',
    "reference": '<a class="reference" href="{value}">{inner}</a>',
    "code": "<code>{value}</code>",
    "break": "<br>\n",
    "speech": '<span class="speech"></span>',
}
# A book never parts a dash from its word, and a browser would.
_ASIDE = re.compile(r"(?<= )[—–]\w{1,24}\b|\b\w{1,24}[—–][.,;:]?(?=[ <]|$)")
_OTHER_SIGNS = re.compile(rf"[\\`\[_~|/{SHOWN}]")  # any markup within a line but stars
# Stars that can only be each other's partners, in HTML. Any that are left over call for the tree.
_STARRED = re.compile(
    r"\*(?<![^\s>—(¿¡«]\*)(\*?+)([¿¡]?\w[^*<]*+)(?<=[\w.!?…])\1\*(?!(?:<br>\n)?\*|(?<!\w\*)\w)"
)


def to_html(text: str, annotations: Annotations | None = None) -> Markup:
    simple = None if annotations or _OTHER_SIGNS.search(text) else _simple_prose(text)
    return Markup(simple or "\n".join(map(_element, read(text, annotations))))


def _simple_prose(text: str) -> str | None:
    """Most posts are only paragraphs with a few starred words, and are far quicker with no tree."""
    paragraphs = []
    for block in read_blocks(text):
        if block.kind != "paragraph":
            return None
        lines = [
            _ELEMENTS["speech"] * bool(SPEECH.match(line.partition("*")[0])) + escape(line)
            for line in block.children[0].value.split("\n")
        ]
        paragraphs.append(f"<p>{_ELEMENTS['break'].join(lines)}</p>")
    html = _STARRED.sub(_starred, "\n".join(paragraphs))
    return None if "*" in html else _tied(html)


def _starred(found: re.Match[str]) -> str:
    return f"<strong>{found[2]}</strong>" if found[1] else f"<em>{found[2]}</em>"


def _tied(html: str) -> str:
    has_dash = "—" in html or "–" in html
    return _ASIDE.sub(r'<span class="tied">\g<0></span>', html) if has_dash else html


def _inner(nodes: Iterable[Node]) -> str:
    return "".join(map(_element, nodes))


def _element(node: Node) -> str:
    value = node.value and escape(node.value)
    if node.kind == "text":
        return _tied(value)
    if node.kind == "table":
        header, *rows = node.children
        cells = "".join(_cell(cell, "th") for cell in header.children)
        return f'<table tabindex="0"><tr>{cells}</tr>{_inner(rows)}</table>'
    if node.kind == "cell":
        return _cell(node, "td")
    inner = _inner(node.children)
    match node.kind:
        case "paragraph" if not inner:
            return ""
        case "heading":
            level = int(value) + 2  # below the page's own headings
            return f"<h{level}>{inner}</h{level}>"
        case "quote":
            return f"<blockquote>{value and f'<cite>{value}</cite>'}{inner}</blockquote>"
        case "item":
            return f'<li value="{value}">{inner}</li>' if value else f"<li>{inner}</li>"
    return _ELEMENTS[node.kind].format(inner=inner, value=value)


def _cell(cell: Node, tag: str) -> str:
    alignment = cell.value and f' class="{cell.value}"'
    return f"<{tag}{alignment}>{_inner(cell.children)}</{tag}>"
