"""The newest texts that have some words. The index proposes rows, and their columns decide."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY

from tirada.store.schema.search import INDEX, search_texts
from tirada.store.search.tokens import SCENE, SPEAKER, token

Row = sa.Row[int, str, str]  # its place, item and speaker
Rows = Sequence[Row]

_STRETCH = 500  # the rows that PostgreSQL reads in order at a time
_DENSE = 10  # with this many hits in a stretch, reading on is quicker than its index

# A text's `words` may begin with a name that its speaker goes by for those who don't know them.
# Both parts are between spaces, so two spaces part them.
_AFTER_AN_ALIAS = "%  "

_texts = search_texts.c
_FTS = sa.table(INDEX, sa.column("rowid"), sa.column(INDEX))
_FOUND = sa.select(_texts.place, _texts.item_id, _texts.speaker_id)
# The expression that the migration indexed.
_VECTOR = sa.literal_column(
    "array_to_tsvector(string_to_array(ltrim(replace(words || '#' || scene_id || ' @' ||"
    " speaker_id, ' ', ' ' || campaign_id || source || ':')), ' '))",
    sa.Text,
)


class Term(NamedTuple):
    """The start of a word, or a phrase of whole words. A text by one of `speakers` has it too."""

    words: tuple[str, ...]
    whole: bool = False
    speakers: tuple[str, ...] = ()

    @property
    def needle(self) -> str:
        """What a text's `words` contain if they have it."""
        return f" {' '.join(self.words)}{' ' if self.whole else ''}"


@dataclass(frozen=True)
class Wanted:
    campaign_id: str
    source: str
    terms: Sequence[Term]
    allowed: sa.ColumnElement[bool]
    scene_id: str = ""
    speaker_id: str = ""
    known: Collection[str] = ()  # speakers, whose aliases count for nothing

    @property
    def shelf(self) -> str:
        return self.campaign_id + self.source

    @property
    def on_shelf(self) -> sa.ColumnElement[bool]:
        return sa.and_(_texts.campaign_id == self.campaign_id, _texts.source == self.source)

    @property
    def exactly(self) -> sa.ColumnElement[bool]:
        filters = (_texts.scene_id, self.scene_id), (_texts.speaker_id, self.speaker_id)
        chosen = (column == value for column, value in filters if value)
        return sa.and_(self.allowed, *chosen, *map(_has, self.terms), self._beyond_an_alias)

    @property
    def _beyond_an_alias(self) -> sa.ColumnElement[bool]:
        def has(term: Term) -> sa.ColumnElement[bool]:  # no word has a wildcard
            first, later = _AFTER_AN_ALIAS + term.needle[1:], f"{_AFTER_AN_ALIAS}%{term.needle}"
            written = _texts.words.like(f"{first}%") | _texts.words.like(f"{later}%")
            return written | _said_by(term.speakers)

        aliased = _texts.words.like(f"{_AFTER_AN_ALIAS}%")
        # As one text and tested last, since a long campaign has thousands.
        known = sa.literal(" ".join(["", *self.known, ""])).contains(" " + _texts.speaker_id + " ")
        return ~aliased | sa.and_(sa.true(), *map(has, self.terms)) | ~known

    def expression(self, name: Callable[[str, bool], str], both: str, either: str) -> str:
        """In an index's own syntax, given its `name` for a word's start or for all of it."""
        filters = (SCENE, self.scene_id), (SPEAKER, self.speaker_id)
        parts = [name(mark + value, True) for mark, value in filters if value]
        for term in self.terms:
            words = both.join(name(word, term.whole) for word in term.words)
            speakers = (name(SPEAKER + each, True) for each in term.speakers)
            parts.append(f"({either.join([f'({words})', *speakers])})")
        return both.join(parts)


def _has(term: Term) -> sa.ColumnElement[bool]:
    return _texts.words.contains(term.needle, autoescape=True) | _said_by(term.speakers)


def _said_by(speakers: Collection[str]) -> sa.ColumnElement[bool]:
    if not speakers:
        return sa.false()
    # Not as parameters, of which older SQLite takes 999.
    return _texts.speaker_id.in_(sa.bindparam(None, list(speakers), sa.Text, literal_execute=True))


def newest(connection: sa.Connection, wanted: Wanted, most: int) -> Rows:
    find = _in_sqlite if connection.dialect.name == "sqlite" else _in_postgres
    return find(connection, wanted, most)


def _in_sqlite(connection: sa.Connection, wanted: Wanted, most: int) -> Rows:
    match = wanted.expression(lambda term, _: token(wanted.shelf, term), " AND ", " OR ")
    # An outer join, so that the index leads whatever the planner guesses.
    same = sa.and_(wanted.on_shelf, _texts.place == _FTS.c.rowid + 0)
    query = _FOUND.select_from(_FTS.outerjoin(search_texts, same))
    query = query.where(_FTS.c[INDEX].op("MATCH")(match), wanted.exactly)
    return connection.execute(query.order_by(_FTS.c.rowid.desc()).limit(most)).all()


def _in_postgres(connection: sa.Connection, wanted: Wanted, most: int) -> Rows:
    """Its index gives all of a word's rows or none, so a common word is sought without it."""
    found: list[Row] = []
    older: sa.ColumnElement[bool] = sa.true()
    newest_first = _texts.place.desc()
    while True:
        stretch = sa.select(_texts.place).where(wanted.on_shelf, older).order_by(newest_first)
        end = connection.scalar(stretch.offset(_STRETCH).limit(1))
        query = _FOUND.where(wanted.on_shelf, older, _texts.place >= (end or 0), wanted.exactly)
        rows = connection.execute(query.order_by(newest_first).limit(most - len(found))).all()
        found += rows
        if end is None or len(found) == most:
            return found
        older = _texts.place < end
        if len(rows) < _DENSE:
            return [*found, *_by_tsvector(connection, wanted, end, most - len(found))]


def _by_tsvector(connection: sa.Connection, wanted: Wanted, before: int, most: int) -> Rows:
    def lexeme(term: str, whole: bool) -> str:
        quoted = f"{wanted.shelf}:{term}".replace("\\", "\\\\").replace("'", "''")
        return f"'{quoted}'" if whole else f"'{quoted}':*"

    match = _VECTOR.op("@@")(sa.cast(wanted.expression(lexeme, " & ", " | "), TSQUERY))
    # The offset keeps the outer order from tempting the planner away from the index.
    rows = _FOUND.where(match, wanted.exactly).offset(0).subquery()
    query = sa.select(rows).where(rows.c.place < before).order_by(rows.c.place.desc())
    return connection.execute(query.limit(most)).all()
