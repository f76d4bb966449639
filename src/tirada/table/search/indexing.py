"""Keeping `search_texts` true to its sources: a row for each way in which an item is read.

So a query tests only its own reader's text.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import sqlalchemy as sa

from tirada.engine.state.audience import EVERYONE, Viewer, only
from tirada.store import sizes
from tirada.store.database import Database
from tirada.store.schema import search_backlog, search_texts, usage
from tirada.table.campaigns.campaign import load_heading
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal.audiences import pack
from tirada.table.search.journal import JOURNAL
from tirada.table.search.library import LIBRARY
from tirada.table.search.source import Item, Source, Text
from tirada.table.search.words import spaced
from tirada.text import Voice
from tirada.text.messages import LANGUAGES

SOURCES = (LIBRARY, JOURNAL)

_BATCH = 200
_DIRECTORS, _OTHERS = "@", "?"  # keys among those of members
_texts = search_texts.c


class _Nameless(dict[str, str]):
    """Names change and may be secret, so no text that is stored has one."""

    def get(self, key: str, default: Any = None, /) -> str:
        return "…"

    def __contains__(self, key: object) -> bool:
        return True


_VOICES = [Voice(language, _Nameless()) for language in LANGUAGES]


def read_by(person: Viewer, language: str) -> sa.ColumnElement[bool]:
    """Of each item's rows, the one that is this person's, if any."""
    key = f" {_DIRECTORS if person.director else min(person.keys, default=_OTHERS)} "
    return sa.and_(
        (_texts.readers == pack(EVERYONE)) | _texts.readers.contains(key, autoescape=True),
        ~_texts.excepted.contains(key, autoescape=True),
        (_texts.language == "") | (_texts.language == language),
    )


def _place(text: Text, number: int) -> int:
    """63 bits: its minute, its serial, and which of its item's rows it is."""
    minute = min(max(int(text.at // 60), 0), 2**27 - 1)
    return minute << 36 | text.serial % 2**27 << 9 | number


def _words(text: Text) -> str:
    if text.title and text.speaker_id:  # an imported post, under the name that it came with
        return spaced(text.title) + spaced(text.body)
    return spaced(f"{text.title} {text.body}")


def _rows(item: Item) -> Iterator[dict[str, Any]]:
    named = sorted({key for audience in item.audiences for key in audience.keys})
    people = {_OTHERS: Viewer(), _DIRECTORS: Viewer(director=True)}
    people |= {key: Viewer(keys=frozenset({key})) for key in named}
    ways: dict[tuple[Text, str], list[str]] = defaultdict(list)
    for key, person in people.items():
        texts = {voice.language: item.read(person, voice) for voice in _VOICES}
        for language, text in texts.items():
            if text:
                ways[text, language if len(set(texts.values())) > 1 else ""].append(key)
    for number, ((text, tongue), keys) in enumerate(ways.items()):
        for_all = _OTHERS in keys
        yield {
            "place": _place(text, number),
            "readers": pack(EVERYONE if for_all else only(*keys)),
            "excepted": pack(only(*people.keys() - keys)) if for_all else "",
            "language": tongue,
            "scene_id": text.scene_id,
            "speaker_id": text.speaker_id,
            "words": _words(text),
        }


def _size(rows: list[dict[str, Any]]) -> int:
    return sum(sizes.ROW_BYTES + sizes.of_values(row.values()) for row in rows)


def _refresh(
    connection: sa.Connection, campaign_id: str, source: Source, ids: Collection[str]
) -> int:
    """Gives the bytes by which the campaign has grown."""
    shelf = {"campaign_id": campaign_id, "source": source.name}
    due = [
        {**shelf, "item_id": key, **row}
        for key, item in source.load(connection, campaign_id, ids).items()
        for row in _rows(item)
    ]
    stored = sa.select(search_texts).filter_by(**shelf).where(_texts.item_id.in_(ids))
    held = {row["place"]: dict(row) for row in connection.execute(stored).mappings()}
    new = [row for row in due if held.get(row["place"]) != row]
    kept = {row["place"] for row in due} - {row["place"] for row in new}
    old = [row for place, row in held.items() if place not in kept]
    if old:
        gone = search_texts.delete().filter_by(**shelf, place=sa.bindparam("at"))
        connection.execute(gone, [{"at": row["place"]} for row in old])
    if new:
        connection.execute(search_texts.insert(), sorted(new, key=lambda row: int(row["place"])))
    return _size(new) - _size(old)


def settle(transaction: Transaction) -> None:
    """Index what a transaction has written so far."""
    connection, campaign_id = transaction.connection, transaction.campaign.id
    for source in SOURCES:
        ids = list(transaction.to_index.pop(source.table, ()))
        for at in range(0, len(ids), _BATCH):
            transaction.grown += _refresh(connection, campaign_id, source, ids[at : at + _BATCH])


def rebuild(database: Database, campaign_id: str) -> None:
    """Index rows that no `Transaction` wrote, in short transactions. It is safe to repeat."""
    for source in SOURCES:
        keys = sa.select(source.key).where(source.table.c.campaign_id == campaign_id)
        with database.read() as connection:
            ids = list(dict.fromkeys(connection.scalars(keys.order_by(source.table.c.serial))))
        for at in range(0, len(ids), _BATCH):
            with database.write() as connection:
                load_heading(connection, campaign_id, lock=True)
                grown = _refresh(connection, campaign_id, source, ids[at : at + _BATCH])
                nobodys = usage.update().filter_by(campaign_id=campaign_id, account_id="")
                connection.execute(nobodys.values(bytes=usage.c.bytes + grown))


def catch_up(database: Database) -> None:
    """Index the campaigns that a migration has put in the backlog."""
    with database.read() as connection:
        waiting = connection.scalars(sa.select(search_backlog)).all()
    for campaign_id in waiting:
        rebuild(database, campaign_id)
        with database.write() as connection:
            connection.execute(search_backlog.delete().filter_by(campaign_id=campaign_id))
