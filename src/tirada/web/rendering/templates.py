"""Templates, and the few things that every one of them can use."""

from __future__ import annotations

import zlib
from collections.abc import Callable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from babel.dates import format_datetime
from babel.numbers import format_decimal
from jinja2 import Environment, StrictUndefined, Template
from jinja2.environment import TemplateModule

from tirada import games
from tirada.table.exports.story import signed
from tirada.table.pictures.model import MOST_PICTURES
from tirada.table.views.journal.rounds import stretches
from tirada.text.markup import to_html, to_plain
from tirada.web.rendering import boards
from tirada.web.rendering.assets import VersionedLoader
from tirada.web.rendering.fragments import kept, kept_entries
from tirada.web.rendering.pickers import LONG_LIST, arranged, enemies_to_pick
from tirada.web.rendering.sharing import blurb, qr_code

WEB = Path(__file__).parents[1]
HUES = 8


def initials(name: str) -> str:
    words = [word for word in name.split() if word[0].isalnum()] or ["?"]
    last = "".join(words[1:][-1:])
    is_numbered = last.isdecimal() and len(last) < 3  # "Marine 12" must not look like "Marine 1"
    return (words[0][0] + (last if is_numbered else last[:1])).upper()


def hue(name: str) -> int:
    return zlib.crc32(name.encode()) % HUES


def minus(number: object) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


@lru_cache(maxsize=4096)
def in_utc(moment: datetime, language: str) -> str:
    """The script puts this into the reader's own time zone."""
    return f"{format_datetime(moment, 'd MMM y, HH:mm', locale=language)} UTC"


class _Imported:
    """A template's macros, which are defined when the first is wanted."""

    def __init__(self, make: Callable[[], TemplateModule]) -> None:
        self._make = make

    def __getattr__(self, name: str) -> object:
        module = self._make()
        vars(self).update(vars(module))
        return getattr(module, name)


class _Template(Template):
    """An import "with context" is run anew for every page, though most draw only kept parts."""

    def make_module(self, *arguments: Any, **named: Any) -> Any:
        return _Imported(partial(super().make_module, *arguments, **named))


class _Environment(Environment):
    template_class = _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Every import and include copies them, and Jinja's own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}


@cache
def environment() -> Environment:
    folders = [WEB / "templates", *(game.templates for game in games.MANIFESTS.values())]
    templates = _Environment(
        loader=VersionedLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {
        "prose": to_html,
        "plain": to_plain,
        "decimal": format_decimal,
        "initials": initials,
        "hue": hue,
        "minus": minus,
        "signed": signed,
        "in_utc": in_utc,
        "qr_code": qr_code,
        "blurb": blurb,
    }
    templates.globals |= {
        "GAMES": games.TITLES,
        "LONG_LIST": LONG_LIST,
        "MANIFESTS": games.MANIFESTS,
        "MOST_PICTURES": MOST_PICTURES,
        "arranged": arranged,
        "enemies_to_pick": enemies_to_pick,
        "boards": boards,
        "kept": kept,
        "kept_entries": kept_entries,
        "stretches": stretches,
    }
    return templates


def render(template: str, context: dict[str, Any]) -> str:
    templates = environment()
    ui = templates.get_template("parts/ui.html").make_module(context)
    return templates.get_template(template).render(context, ui=ui)
