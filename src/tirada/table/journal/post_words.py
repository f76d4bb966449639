"""A post's text and notes, and the columns that hold them.

`text` and `notes` have only what all its readers may read, so that code which
knows nothing of private passages can't give one away.
"""

from __future__ import annotations

from collections.abc import Callable, Container
from typing import Any

import sqlalchemy as sa

from tirada.engine.state.audience import EVERYONE, Audience, Viewer, only
from tirada.table.passages.model import (
    Parts,
    Passage,
    Reading,
    Stored,
    passages_in,
    read_by,
    with_each,
)
from tirada.table.passages.names import Names
from tirada.text.markup import Annotations, Span, mentioned

ANYBODY = Viewer()


class PostWords(Stored):
    text: Parts = ()
    notes: Parts = ()

    @classmethod
    def of(cls, row: sa.Row[Any]) -> PostWords:
        """From an entry, or from an earlier version of one."""
        if row.passages:
            return cls.model_validate_json(row.passages)
        return cls(text=(row.text,), notes=(row.notes,))

    @property
    def passages(self) -> list[Passage]:
        return passages_in((*self.text, *self.notes))

    def with_each(self, change: Callable[[Passage], str | Passage]) -> PostWords:
        return PostWords(text=with_each(self.text, change), notes=with_each(self.notes, change))

    def read_by(
        self, person: Viewer, known: Container[str] | None = None
    ) -> tuple[Reading, Reading]:
        return read_by(self.text, person, known), read_by(self.notes, person, known)

    def typed_for(self, person: Viewer, known: Container[str] | None = None) -> tuple[str, str]:
        text, notes = self.read_by(person, known)
        return text.text, notes.text

    def readers(self, pictures: object) -> Audience:
        """Those for whom there is anything in it, given whether it has `pictures`."""
        if pictures or not self.passages or any(self.typed_for(ANYBODY)):
            return EVERYONE
        return only(*(member for each in self.passages for member in each.readers.keys))

    def news_for(self, names: Names) -> set[str]:
        """The passages that one viewer reads, by id, and those of their own that it mentions."""
        viewer, found = names.viewer, set()
        for text, passages in self.read_by(viewer):
            found |= {each.passage.id for each in passages}
            if "@" in text:
                spans = tuple(Span(start, end, "") for start, end, _ in passages)
                named = mentioned(text, Annotations(spans, names.unambiguous))
                found |= viewer.keys.intersection(named.values())
        return found

    def length_for(self, person: Viewer) -> int:
        """It grows with each passage that they get to read, by its name or by its revealing."""
        return sum(
            len(part) if isinstance(part, str) else len(part.words) * person.sees(part.readers)
            for part in (*self.text, *self.notes)
        )

    def differs_for(self, other: PostWords) -> Audience:
        """Those who would read something else in the other."""

        def differs(*keys: str) -> bool:
            person = Viewer(keys=frozenset(keys))
            # By lines, since a browser and a program end them differently.
            was, now = ([*map(str.splitlines, each.typed_for(person))] for each in (self, other))
            return was != now

        members = {key for each in self.passages + other.passages for key in each.readers.keys}
        return EVERYONE if differs() else only(*filter(differs, members))

    def columns(self) -> dict[str, Any]:
        text, notes = self.typed_for(ANYBODY)
        passages = self.model_dump_json() if self.passages else ""
        return {"text": text, "notes": notes, "passages": passages}
