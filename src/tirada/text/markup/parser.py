"""A text as a tree: its blocks, and in each the styles that its paired marks give."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tirada.text.markup.blocks import read_blocks
from tirada.text.markup.marks import Mark, pair
from tirada.text.markup.nodes import Node, Style
from tirada.text.markup.tokens import Token, read_tokens

# "- 1 por herida" is a minus sign; "- 20 créditos - dice." is said.
SPEECH = re.compile(r"—|[-–](?! ?[0-9][^-–—¿¡?!…]*+(?<!\.)\Z)")


def parse(text: str) -> list[Node]:
    blocks = read_blocks(text)
    leaves = [(leaf, _tokens(leaf)) for leaf in _leaves(blocks)]
    lasting: list[Mark] = []
    for _, tokens in leaves:
        own: list[Mark] = []
        for token in tokens:
            if isinstance(token, Mark):
                (lasting if _may_cross_blocks(token) else own).append(token)
        pair(own)
    pair(lasting)
    styles = _Styles()
    for leaf, tokens in leaves:
        _Filler(leaf, styles).fill(tokens)
    return blocks


def _leaves(blocks: list[Node]) -> Iterator[Node]:
    for block in blocks:
        if block.kind in ("paragraph", "heading", "item", "cell", "preformatted"):
            yield block
        else:
            yield from _leaves(block.children)


def _tokens(leaf: Node) -> list[Token]:
    typed = leaf.children[0]
    return [typed] if typed.kind == "code" else read_tokens(typed.value)


def _may_cross_blocks(mark: Mark) -> bool:
    """A forum's tags may, except a link: its address would be written again in each block."""
    return mark.name[0] == "[" and mark.name != "[url]"


class _Styles:
    """Those in force, outermost first. One inside itself adds nothing, so they are always few."""

    def __init__(self) -> None:
        self.in_force: list[tuple[Style, str]] = []
        self._depths: dict[tuple[Style, str], int] = defaultdict(int)

    def follow(self, mark: Mark, opener: Mark) -> None:
        if not opener.style or (opener.style in ("colour", "size") and not opener.value):
            return
        is_link = opener.style == "link"
        key = (opener.style, "" if is_link else opener.value)
        depth = self._depths[key] = self._depths[key] + (1 if mark.opens else -1)
        if mark.opens and depth == 1:
            self.in_force = [*self.in_force, (opener.style, opener.value)]
        elif depth == 0:
            self.in_force = [
                each
                for each in self.in_force
                if each != key and not (is_link and each[0] == "link")
            ]


class _Filler:
    """Gives a block its children. A style's node is made only when there are words for it."""

    def __init__(self, block: Node, styles: _Styles) -> None:
        block.children = []
        self._path = [block]
        self._open: list[tuple[Style, str]] = []  # the styles of the path's other nodes
        self._styles = styles
        self._starts_line = True
        self._text: list[str] = []

    def fill(self, tokens: list[Token]) -> None:
        for token in tokens:
            if isinstance(token, str):
                self._text.append(token)
            elif isinstance(token, Node):
                self._flush()
                self._add(token)
            elif token.partner:
                self._text.append(token.title)
                self._flush()
                self._styles.follow(token, token if token.opens else token.partner)
            else:
                self._text.append(token.typed)
        self._flush()

    def _flush(self) -> None:
        for number, line in enumerate("".join(self._text).split("\n")):
            self._starts_line |= number > 0
            if words := line.lstrip() if self._starts_line else line:
                self._add(Node("text", words))
        self._text = []

    def _add(self, leaf: Node) -> None:
        path, wanted = self._path, self._styles.in_force
        while self._open and self._open != wanted[: len(self._open)]:
            del path[-1], self._open[-1]
        if self._starts_line and path[0].children:
            path[-1].children.append(Node("break"))
        if self._starts_line and path[0].kind == "paragraph" and SPEECH.match(leaf.value):
            path[-1].children.append(Node("speech"))
        for style in wanted[len(self._open) :]:
            path[-1].children.append(styled := Node(*style))
            path.append(styled)
            self._open.append(style)
        path[-1].children.append(leaf)
        self._starts_line = False
