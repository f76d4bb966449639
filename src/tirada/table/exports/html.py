"""An export as one HTML file, with its pictures inside and no script."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from tirada.table.exports.html_entries import EntryWriter
from tirada.table.exports.story import Story
from tirada.text.markup import to_html


@cache
def _template() -> Template:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["prose"] = to_html
    return templates.get_template("story.html")


def write(story: Story) -> Iterator[str]:
    return _template().generate(story=story, t=story.voice, html=EntryWriter(story))
