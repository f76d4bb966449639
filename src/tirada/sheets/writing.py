"""A sheet as plain text, Markdown, BBCode or JSON. Each reads back to the same character."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from tirada import games
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.layout import Item, Layout
from tirada.engine.sheets.sheet import Sheet
from tirada.errors import Error
from tirada.sheets import json_form
from tirada.sheets.forms import layout
from tirada.sheets.reading import read
from tirada.sheets.syntax import literals
from tirada.sheets.syntax.secret_marks import is_marked
from tirada.text import Language, Value, Voice, msg

TextFormat = Literal["text", "json", "markdown", "bbcode"]
TEXT_FORMATS: tuple[TextFormat, ...] = get_args(TextFormat)

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PLAIN_WORDS = re.compile(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*")
# Which of the user's words go in quotes. The first of these that reads back is used.
_QUOTING: tuple[Callable[[str], bool], ...] = (
    lambda words: False,
    lambda words: not _PLAIN_WORDS.fullmatch(words),
    lambda words: True,
)


@dataclass(frozen=True)
class _Style:
    field: str
    heading: str
    item: str
    inner_item: str
    escape: Callable[[str], str]
    around_list: tuple[str, ...] = ()
    around_inner_list: tuple[str, ...] = ()
    is_bare: bool = False  # it has no markup, and leaves out what can be derived


_LIST = ("[list]", "[/list]")
_STYLES = {
    "text": _Style("{}: {}", "{}", "{}", "    {}", literals.with_backslashes, is_bare=True),
    "markdown": _Style("- **{}:** {}", "## {}\n", "- {}", "    - {}", literals.for_markdown),
    "bbcode": _Style(
        "[b]{}:[/b] {}", "[u][b]{}[/b][/u]", "[*]{}", "[*]{}", literals.with_joiners, _LIST, _LIST
    ),
}


def write(
    game: str,
    book: Rulebook,
    sheet: Sheet,
    format: TextFormat = "text",
    language: Language = "es",
    private_notes: str = "",
) -> str:
    """The sheet's own notes are its description, which is public."""
    if format == "json":
        fields = json_form.as_json(game, sheet, private_notes)
        return json.dumps(fields, ensure_ascii=False, indent=2) + "\n"
    laid_out = layout(game, book, sheet)
    for quotes in _QUOTING:
        writer = _Writer(_STYLES[format], Voice(language), quotes)
        text = writer.sheet(game, laid_out)
        if _reads_back(text, game, book, laid_out, language):
            break
    return text + writer.notes("sheets.layout.notes", private_notes)


def _reads_back(text: str, game: str, book: Rulebook, meant: Layout, language: Language) -> bool:
    try:
        read_back = layout(game, book, read(text, game, book).sheet)
    except Error:
        return False
    exact = _Writer(_STYLES["text"], Voice(language), _QUOTING[-1])
    return exact.sheet(game, read_back) == exact.sheet(game, meant)


@dataclass(frozen=True)
class _Writer:
    style: _Style
    voice: Voice
    quotes: Callable[[str], bool]

    def sheet(self, game: str, laid_out: Layout) -> str:
        name = Item(msg("sheets.layout.name"), words=laid_out.name)
        fields = [name, Item(msg("sheets.layout.game"), games.TITLES[game]), *laid_out.identity]
        lines = [self.style.field.format(self._name(f), self._value(f)).rstrip() for f in fields]
        for section in laid_out.sections:
            if not (section.derived and self.style.is_bare):
                lines += ["", self.style.heading.format(self.voice.say(section.title))]
                lines += self._list(section.items, self.style.item, self.style.around_list)
        return "\n".join(lines) + "\n" + self.notes("sheets.layout.description", laid_out.notes)

    def notes(self, heading: str, notes: str) -> str:
        escape = literals.without_escapes if self.style.is_bare else self.style.escape
        lines = [
            f"> «{escape(line.rstrip())}»" if is_marked(line) else f"> {escape(line)}".rstrip()
            for line in notes.strip().splitlines()
        ]
        title = self.style.heading.format(self.voice(heading))
        return "\n".join(["", title, *lines, ""]) if lines else ""

    def _list(self, items: Sequence[Item], pattern: str, around: tuple[str, ...]) -> Iterator[str]:
        yield from around[:1]
        for item in items:
            value = self._value(item)
            yield pattern.format(self._name(item) + (f": {value}" if value else ""))
            if item.items:
                yield from self._list(
                    item.items, self.style.inner_item, self.style.around_inner_list
                )
        yield from around[1:]

    def _name(self, item: Item) -> str:
        return self._say(item.name) + "".join(f" ({self._say(said)})" for said in item.remarks)

    def _value(self, item: Item) -> str:
        if isinstance(item.value, str | int):
            return str(item.value)
        return self._say(item.words if item.value is None else item.value)

    def _say(self, value: Value) -> str:
        """A Director's names are users' text too, but never quoted: they must be looked up."""
        words = " ".join(_CONTROL.sub(" ", self.voice.say(value)).split())
        if isinstance(value, str) and words and self.quotes(words):
            return f"«{self.style.escape(words)}»"
        return words if self.style.is_bare else self.style.escape(words)
