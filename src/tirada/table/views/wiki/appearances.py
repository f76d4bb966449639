"""Where a page or a character is linked from, or speaks, in the texts that one viewer may read."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any, Literal

import sqlalchemy as sa

from tirada.errors import NotFound
from tirada.store import schema
from tirada.store.schema import entries, links
from tirada.table.views.actors import Actors
from tirada.table.views.journal.entries import Journal
from tirada.table.views.journal.models import EntryView, WordsView
from tirada.table.views.journal.queries import Query
from tirada.table.views.models import SceneView, View
from tirada.table.views.scenes import Scenes
from tirada.table.wiki.links import PITCH
from tirada.text.markup import Target, extract
from tirada.text.names import fold

FEW = 10
MANY = 50

_PLACE = entries.c.position, entries.c.id


class Appearance(View):
    kind: Literal["page", "character", "pitch", "post"]
    id: str
    title: str  # of a post, its scene's
    extract: str
    speaker: str | None = None
    at: datetime | None = None


class Appearances(View):
    """Pages and characters, and then posts, the latest first."""

    target: str
    title: str
    address: str
    found: list[Appearance]
    has_more: bool


def about_post(post: EntryView, scenes: Scenes) -> dict[str, Any]:
    """An `Appearance`'s fields, but for its extract."""
    speaker = post.speaker.name if post.speaker else None if post.narration else post.author
    place = {"title": scenes.get(post.scene).title, "speaker": speaker, "at": post.at}
    return {"kind": "post", "id": post.id, **place}


def opening(words: WordsView) -> str:
    return extract(words.text, words.in_text, 160) or extract(words.notes, words.in_notes, 160)


class Backlinks:
    """The index only suggests. Each text is then read as this viewer reads it."""

    def __init__(self, journal: Journal, actors: Actors, scenes: Scenes) -> None:
        self._journal, self._actors, self._scenes = journal, actors, scenes
        self._scope = journal.scope

    def to(self, key: str, skip: int = 0, most: int = FEW) -> Appearances:
        if (target := self._journal.words.targets.get(key)) is None:
            raise NotFound("table.wiki.no_such_page")
        found = list(islice(self._all(target, skip + most + 1), skip, skip + most + 1))
        return Appearances(
            target=key,
            title=target.title,
            address=target.address,
            found=found[:most],
            has_more=len(found) > most,
        )

    def scenes_of(self, actor_id: str) -> list[SceneView]:
        """Those in which a character has spoken, the latest first."""
        spoken = self._spoken(self._scope.actor(actor_id).id)
        scenes = schema.scenes
        here = spoken.with_only_columns(entries.c.position).where(entries.c.scene_id == scenes.c.id)
        last = here.order_by(entries.c.position.desc()).limit(1).scalar_subquery()
        query = sa.select(last, scenes.c.id).where(scenes.c.campaign_id == self._scope.campaign.id)
        with self._scope.database.read() as connection:
            found = [row for row in connection.execute(query) if row[0] is not None]
        return [self._scenes.get(key) for _, key in sorted(found, reverse=True)]

    def _spoken(self, actor_id: str) -> Query:
        return self._journal.readable().where(
            entries.c.actor_id == actor_id, entries.c.kind == "post", ~entries.c.withdrawn
        )

    def _all(self, target: Target, most: int) -> Iterator[Appearance]:
        name = fold(target.title)
        names = [name, name.partition(" ")[0]] if target.kind == "character" else [name]
        suggested = sa.select(links.c.source).where(
            links.c.campaign_id == self._scope.campaign.id,
            links.c.name.in_(names) | links.c.targets.contains(target.id),
        )
        posts = self._journal.readable().where(entries.c.id.in_(suggested), ~entries.c.withdrawn)
        with self._scope.database.read() as connection:
            sources = set(connection.scalars(suggested)) - {target.id}
            # Sorted here: to save itself a sort, SQLite would read the whole journal in order.
            linking = connection.execute(posts.with_only_columns(*_PLACE)).all()
            latest = self._spoken(target.id).order_by(entries.c.position.desc()).limit(most)
            spoken = connection.execute(latest.with_only_columns(*_PLACE)).all()
        own = {row.id for row in spoken}
        ids = [row.id for row in sorted({*linking, *spoken}, reverse=True)]
        for words, about in self._texts(sources, ids):
            if about["id"] in own:
                yield Appearance(**about, extract=opening(words))
                continue
            for text, known in ((words.text, words.in_text), (words.notes, words.in_notes)):
                if known and target in known.links.values():
                    yield Appearance(**about, extract=extract(text, known, 160, target.address))
                    break

    def _texts(
        self, sources: set[str], posts: list[str]
    ) -> Iterator[tuple[WordsView, dict[str, Any]]]:
        journal, scope = self._journal, self._scope
        for page in (each for each in journal.wiki.all if each.id in sources):
            yield journal.wiki.page(page.id), {"kind": "page", "id": page.id, "title": page.title}
        names = scope.voice.names
        for name, key in sorted((names[key], key) for key in sources if key in names):
            character = self._actors.character(key)
            words = self._unsplit(key, character.description, character.private_notes)
            yield words, {"kind": "character", "id": key, "title": name}
        if PITCH in sources:
            heading = scope.campaign.heading
            about = {"kind": "pitch", "id": heading.id, "title": heading.title}
            yield self._unsplit(PITCH, heading.pitch, ""), about
        for post in map(journal.entry, posts):
            yield post, about_post(post, self._scenes)

    def _unsplit(self, source: str, text: str | None, notes: str | None) -> WordsView:
        text, notes, read = text or "", notes or "", self._journal.words.links_in
        return WordsView(
            text=text, notes=notes, in_text=read(text, source), in_notes=read(notes, source)
        )
