"""From what a Director sends to posts that are ready to store, in a worker."""

import unicodedata
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from tirada.errors import TooLarge
from tirada.table.campaigns.workers import Worker
from tirada.table.imports import discord, umbria
from tirada.table.imports.copies import Copy
from tirada.table.imports.model import LARGEST_MB, ForeignPost, key_of
from tirada.table.zones import zone_named
from tirada.text.decoding import text_of
from tirada.text.markup.passages import has_tags

READER = Worker(megabytes=800, seconds=120, stays=True)


class Arrival(NamedTuple):
    key: str
    at: float
    speaker: str
    secret: bool
    text: str
    notes: str
    copy: Copy | None  # if it was pasted, and another copy of it may have another key


def refuse_too_large(size: int) -> None:
    if size > LARGEST_MB * 2**20:
        raise TooLarge("table.imports.too_large", most=LARGEST_MB)


def read_posts(campaign_id: str, text: str, time_zone: str, longest: int) -> list[Arrival]:
    """Each of them once, the oldest first, in pieces of up to `longest` characters."""
    refuse_too_large(len(text))
    with READER.turn(campaign_id):
        return READER.run(_read, text, time_zone, longest)


def _read(text: str, time_zone: str, longest: int) -> list[Arrival]:
    text = unicodedata.normalize("NFC", text_of(text) or "").rstrip()
    pasted = not text.lstrip().startswith("{")
    reader = umbria.read if pasted else discord.read
    posts = {post.key: post for post in reader(text, zone_named(time_zone) if time_zone else None)}
    in_order = sorted(posts.values(), key=lambda post: post.at)
    return [each for post in in_order for each in _arrivals(post, longest, pasted)]


def _arrivals(post: ForeignPost, longest: int, pasted: bool) -> Iterator[Arrival]:
    """One, unless it is too long for a post here."""
    # Its tags name nobody at this table, so they stay as text; but somebody meant them to hide.
    secret = post.secret or has_tags(post.text) or has_tags(post.notes)
    pieces = zip_longest(_pieces(post.text, longest), _pieces(post.notes, longest), fillvalue="")
    for number, (text, notes) in enumerate(pieces):
        key = key_of(post.key, number) if number else post.key
        copy = Copy(text, notes, post.ends_page) if pasted else None
        yield Arrival(key, post.at.timestamp(), post.speaker, secret, text, notes, copy)


def _pieces(text: str, longest: int) -> Iterator[str]:
    start = 0
    while len(text) - start > longest:
        late, limit = start + longest // 2, start + longest
        breaks = (text.rfind(gap, late, limit) for gap in ("\n\n", "\n", " "))
        end = next((at for at in breaks if at > 0), limit)
        yield text[start:end].strip()
        start = end
    yield text[start:].strip()
