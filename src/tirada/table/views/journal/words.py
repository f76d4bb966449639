"""A post's words as one viewer reads them: their passages, and the names that they may know."""

from __future__ import annotations

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from tirada.caching import cached_property
from tirada.engine.state.audience import EVERYONE, Audience, only
from tirada.store.schema import links
from tirada.table.journal.audiences import unpack
from tirada.table.journal.post_words import PostWords
from tirada.table.journal.versions import earlier
from tirada.table.passages.addressing import Addresser
from tirada.table.passages.model import Passage, Reading, read_by
from tirada.table.passages.names import Names
from tirada.table.views.journal.models import LinkView, PassageView, WordsView
from tirada.table.views.models import Choice, moment
from tirada.table.views.scope import ViewScope
from tirada.table.wiki.links import PITCH
from tirada.table.wiki.targets import Targets
from tirada.text.markup import Annotations, Span, Target, link_names, linked, mentioned


class VersionView(WordsView):
    replaced_by: str
    replaced_at: datetime


class WordsReader:
    def __init__(self, scope: ViewScope) -> None:
        self._scope = scope

    @cached_property
    def names(self) -> Names:
        return Names(self._scope.campaign, self._scope.world, self._scope.viewer)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.names)

    @property
    def mentionable(self) -> list[str]:
        return self.names.offered

    def of(self, row: sa.Row[Any], people: Audience, source: str) -> WordsView:
        """A post's, or an earlier version's."""
        typed = row.text + row.notes
        if row.passages or "@" in typed or "[[" in typed:
            return self.view(PostWords.of(row), people, source)
        return WordsView(text=row.text, notes=row.notes, passages=[], links=[])

    def view(self, words: PostWords, people: Audience, source: str) -> WordsView:
        """`people` are those who read the post or the page, and `source` is its id."""
        text, notes = words.read_by(self._scope.person, self.names if words.passages else None)
        passages = [
            PassageView(
                id=each.id,
                field=field,
                text=each.words,
                recipients=self._named(each, people),
                readers=self._scope.players_in(each.readers & people),
            )
            for field, reading in (("text", text), ("notes", notes))
            for _, _, each in reading.passages
        ]
        in_text, in_notes = (self.annotate(each, people, source) for each in (text, notes))
        leads = {n: to for each in (in_text, in_notes) if each for n, to in each.links.items()}
        return WordsView(
            text=text.text,
            notes=notes.text,
            passages=passages,
            links=[
                LinkView(name=n, kind=to.kind, id=to.id, title=to.title) for n, to in leads.items()
            ],
            in_text=in_text,
            in_notes=in_notes,
        )

    def _named(self, passage: Passage, people: Audience) -> list[Choice]:
        named = only(*(each.key for each in passage.to))
        return self._scope.named(named, passage.writer, people=passage.readers & people) or []

    def annotate(
        self, reading: Reading, people: Audience = EVERYONE, source: str = ""
    ) -> Annotations | None:
        def label(passage: Passage) -> str:
            names = [each.label for each in self._named(passage, people)]
            key = "web.scene.for" if names else "web.scene.director_only"
            return self._scope.voice(key, names=names)

        spans = tuple(Span(start, end, label(each)) for start, end, each in reading.passages)
        names = {}
        if "@" in reading.text:
            names = mentioned(reading.text, Annotations(spans, self.names.unambiguous))
        leads = self._links(reading.text, source)
        leads = leads and linked(reading.text, Annotations(spans, links=leads))
        return Annotations(spans, names, leads) if spans or names or leads else None

    def links_in(self, text: str, source: str) -> Annotations | None:
        """For a text that can have no passages: a character's, or the pitch."""
        leads = self._links(text, source)
        return Annotations(links=linked(text, Annotations(links=leads))) if leads else None

    @property
    def in_pitch(self) -> Annotations | None:
        return self.links_in(self._scope.campaign.heading.pitch, PITCH)

    def _links(self, text: str, source: str) -> dict[str, Target]:
        if "[[" not in text:
            return {}
        query = sa.select(links).filter_by(campaign_id=self._scope.campaign.id, source=source)
        with self._scope.database.read() as connection:
            bound = {row.name: row.targets.split() for row in connection.execute(query)}
        found = ((n, self.targets.meant_by(n, bound.get(n, ()))) for n in link_names(text))
        return {name: target for name, target in found if target}

    def preview(self, typed: str) -> tuple[str, Annotations | None]:
        """What its writer would read. It is refused for a tag or a name, as saving it would be."""
        writer = self._scope.member.id if self._scope.member else "nobody"
        (parts,) = Addresser(self.names, writer).parts([typed])
        reading = read_by(parts, self._scope.person)
        return reading.text, self.annotate(reading)

    def versions(self, post: sa.Row[Any]) -> list[VersionView]:
        """The latest first, without those that differ only in what this viewer can't read."""
        campaign, people = self._scope.campaign, unpack(post.people)
        with self._scope.database.read() as connection:
            rows = earlier(connection, campaign.id, post.id, self._scope.person)
        return [
            VersionView(
                **dict(self.of(row, people, post.id)),
                replaced_by=campaign.members[row.replaced_by].name,
                replaced_at=moment(row.replaced_at),
            )
            for row in rows
        ]
