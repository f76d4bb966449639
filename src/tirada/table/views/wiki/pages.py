"""The library as one viewer has it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from tirada.caching import cached_property
from tirada.engine.state.audience import EVERYONE, only
from tirada.errors import Forbidden, NotFound
from tirada.store.schema import read_marks
from tirada.table.campaigns.campaign import Page
from tirada.table.journal.audiences import unpack
from tirada.table.journal.versions import MOST_VERSIONS, earlier
from tirada.table.pictures.model import Picture, load_pictures
from tirada.table.views.journal.models import PageCard, WordsView
from tirada.table.views.journal.words import VersionView, WordsReader
from tirada.table.views.models import Choice, View, moment
from tirada.table.views.scope import ViewScope
from tirada.table.wiki import pages
from tirada.table.wiki.pages import Content
from tirada.text.markup import extract


class PageHeading(View):
    id: str
    title: str
    folder: str
    author: str
    by_player: bool
    recipients: list[Choice] | None  # None is everyone. A mere reader is told of nobody else
    shared: bool
    on_front: bool
    pinned_to: list[str]
    can_edit: bool
    can_show: bool


class PageView(PageHeading, WordsView):
    pictures: list[Picture]
    revision: str
    edited_at: datetime | None  # of the last edit that this viewer could see


class PageVersion(VersionView):
    title: str
    revision: str


class Wiki:
    def __init__(self, scope: ViewScope, words: WordsReader) -> None:
        self._scope, self._words, self._campaign = scope, words, scope.campaign

    @cached_property
    def _known(self) -> list[Page]:
        return [each for each in self._campaign.pages.values() if self._scope.sees(each.known_to)]

    @cached_property
    def all(self) -> list[PageHeading]:
        """By folder and then by title. Those in no folder come first."""
        key = self._scope.voice.sort_key
        ordered = sorted(
            self._known, key=lambda page: (key(page.folder), page.folder, key(page.title))
        )
        return list(map(self._heading, ordered))

    @property
    def folders(self) -> list[str]:
        return list(dict.fromkeys(each.folder for each in self.all if each.folder))

    @property
    def can_show_any(self) -> bool:
        return any(each.is_kept_by(self._scope.viewer) for each in self._known)

    def pinned(self, scene_id: str | None = None) -> list[PageHeading]:
        """To a scene, or to the front; the oldest first."""
        return [
            self._heading(page)
            for page in self._known
            if (scene_id in page.pinned_to.split() if scene_id else page.on_front)
        ]

    @property
    def greets(self) -> bool:
        """Whether the viewer is a newcomer, who has yet to read any of the story."""
        scope = self._scope
        if scope.viewer.director or scope.member is None:
            return not scope.viewer.director
        query = sa.select(read_marks.c.scene_id).filter_by(
            campaign_id=self._campaign.id, member_id=scope.member.id
        )
        with scope.database.read() as connection:
            read = connection.scalars(query).all()
        return not any(self._campaign.scenes[each].kind == "story" for each in read)

    def heading(self, page_id: str) -> PageHeading:
        return self._heading(self._campaign.page_for(self._scope.viewer, page_id))

    def page(self, page_id: str) -> PageView:
        heading, row = self.heading(page_id), self._row(page_id)
        content, last = Content.of(row), self._earlier(page_id, 1)
        return PageView(
            **dict(heading),
            **dict(self._words.view(content.words, EVERYONE, page_id)),
            pictures=load_pictures(row.pictures),
            revision=content.revision_for(self._words.names),
            edited_at=moment(last[0].replaced_at) if last else None,
        )

    def everything(self, headings: list[PageHeading] | None = None) -> Iterator[PageView]:
        """A page at a time."""
        for each in self.all if headings is None else headings:
            with suppress(NotFound):  # it has just been taken away
                yield self.page(each.id)

    def card(self, page_id: str) -> PageCard | None:
        try:
            page = self.page(page_id)
        except NotFound:
            return None
        return PageCard(
            id=page.id,
            title=page.title,
            extract=extract(page.text, page.in_text),
            picture=page.pictures[0] if page.pictures else None,
        )

    def versions(self, page_id: str) -> list[PageVersion]:
        """The latest first. None is from before the viewer could read the page."""
        if not self.heading(page_id).can_edit:
            raise Forbidden("table.wiki.not_your_page")
        return [
            PageVersion(
                **dict(self._words.view(content.words, EVERYONE, page_id)),
                title=content.title,
                revision=content.revision_for(self._words.names),
                replaced_by=self._campaign.members[row.replaced_by].name,
                replaced_at=moment(row.replaced_at),
            )
            for row in self._earlier(page_id)
            for content in [Content.of(row)]
        ]

    def _row(self, page_id: str) -> sa.Row[Any]:
        with self._scope.database.read() as connection:
            row = pages.row_of(connection, self._campaign.id, page_id)
        # Its readers may have changed, and its words with them, since this reader was made.
        if row is None or not self._scope.sees(unpack(row.readers)):
            raise NotFound("table.wiki.no_such_page")
        return row

    def _earlier(self, page_id: str, most: int = MOST_VERSIONS) -> Sequence[sa.Row[Any]]:
        scope = self._scope
        with scope.database.read() as connection:
            return earlier(connection, scope.campaign.id, page_id, scope.person, most)

    def _heading(self, page: Page) -> PageHeading:
        scope, scenes = self._scope, self._campaign.scenes
        author = self._campaign.members[page.member_id]
        keeps = page.is_kept_by(scope.viewer)
        edits = keeps or (page.shared and scope.member is not None)
        chosen, people = unpack(page.audience), page.known_to
        if not (edits or people.everyone):
            chosen, people = chosen & only(*scope.viewer.keys), only(*scope.person.keys)
        return PageHeading(
            id=page.id,
            title=page.title,
            folder=page.folder,
            author=author.name,
            by_player=author.role != "director",
            recipients=scope.named(chosen, page.member_id, people=people),
            shared=page.shared,
            on_front=page.on_front,
            pinned_to=[key for key in page.pinned_to.split() if scope.sees(scenes[key].known_to)],
            can_edit=edits,
            can_show=keeps,
        )
