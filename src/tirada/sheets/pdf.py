"""A sheet as a one-page PDF. The template is fixed, and the sheet reaches it as data."""

import json
from pathlib import Path
from typing import Any

from tirada import games
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.layout import Item
from tirada.engine.sheets.sheet import Sheet
from tirada.errors import Unavailable
from tirada.sheets.forms import layout
from tirada.text import Language, Voice

_TEMPLATE = Path(__file__).parent / "template" / "sheet.typ"
_MOST_BOXES = 60
_MOST_NOTES = 6000  # characters; a page can't hold more
_LONGEST_WORDS = 240


def write_pdf(game: str, book: Rulebook, sheet: Sheet, language: Language = "es") -> bytes:
    try:
        import typst
    except ImportError:
        raise Unavailable("sheets.layout.no_typst") from None
    data = json.dumps(_data(game, book, sheet, Voice(language)))
    pdf: bytes = typst.compile(str(_TEMPLATE), sys_inputs={"sheet": data})
    return pdf


def _data(game: str, book: Rulebook, sheet: Sheet, voice: Voice) -> dict[str, Any]:
    laid_out = layout(game, book, sheet)
    return {
        "language": voice.language,
        "game": voice.say(games.TITLES[game]),
        "accent": laid_out.accent,
        "name": _one_line(laid_out.name),
        "identity": [_item(item, voice) for item in laid_out.identity],
        "sections": [
            {
                "id": section.id,
                "title": voice.say(section.title),
                "items": [_item(item, voice) for item in section.items],
            }
            for section in laid_out.sections
        ],
        "tracks": [
            {"name": voice.say(t.name), "boxes": min(t.boxes, _MOST_BOXES), "ticked": t.ticked}
            for t in laid_out.tracks
            if t.boxes > 0
        ],
        "notes": laid_out.notes[:_MOST_NOTES].strip(),
        "notes_are_cut": len(laid_out.notes) > _MOST_NOTES,
        "words": {word: voice(f"sheets.layout.{word}") for word in ("notes", "notes_go_on")},
    }


def _item(item: Item, voice: Voice) -> dict[str, Any]:
    return {
        "name": _one_line(voice.say(item.name)),
        "value": _one_line(item.words if item.value is None else voice.say(item.value)),
        "remark": _one_line(", ".join(voice.say(remark) for remark in item.remarks)),
        "gloss": _one_line(voice.say(item.gloss or "")),
        "items": [_item(inner, voice) for inner in item.items],
    }


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_WORDS else f"{line[:_LONGEST_WORDS]}…"
