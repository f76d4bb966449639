"""Copying what was played, in SQL: a chapter into a long campaign, or a campaign into many."""

import sqlite3
from contextlib import closing
from copy import copy
from functools import lru_cache

import sqlalchemy as sa

from tests.support.club import Group, Seat
from tirada.store import schema
from tirada.store.search.tokens import tokens
from tirada.table.commands.scenes import MOST_SCENES
from tirada.table.ids import new_id

SECONDS_APART = 60  # from one entry to the next

_TAG = 5  # the letters at the start of an id that say which copy it belongs to
_IDS = ("id", "action", "scene_id", "actor_id", "document_id", "item_id", "speaker_id")
_SHIFTED = {
    "serial": "serial + :shift",
    "position": "position + :shift",
    "created_at": "created_at + :seconds",
    "place": "place + (:seconds / 60 << 36) + (:shift << 9)",
    "text": "iif(text = '', '', text || ' ' || :shift)",
    "words": "words || :shift || ' '",
}
_CHAPTER = {  # the rows of each table that are the chapter's, and which of them a copy takes
    "entries": ("true", "serial <= :last"),
    "revisions": ("true", "serial <= :last"),
    "bookings": ("true", "serial <= :last"),
    "scenes": ("id IN own", ":tag = :home"),
    "documents": ("id IN own", ":tag = :home"),
    "characters": ("id IN own", ":tag = :home"),
    "search_texts": ("source = 'journal'", f"(place >> 9) % {2**27} <= :last"),
}
_tokens = lru_cache(2**12)(tokens)


def copy_chapter(group: Group, entries: int) -> None:
    """Repeat the journal so far until it has `entries` more. Only on SQLite.

    Each copy has its own ids, times and last word of each text. It has its own story scene and
    retired PNJs too, or shares them with its neighbours if a campaign can't have so many scenes.
    """
    retired = [each.id for each in group.director.reader().choices("retired")]
    group.club.database.close()  # or it couldn't do without a journal
    with closing(sqlite3.connect(str(group.club.database))) as file, file:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-500000"):
            file.execute(f"PRAGMA {pragma}")
        file.create_function("search_tokens", 4, _tokens_of_a_copy)
        _set_chapter_aside(file, group, retired)
        serials = [
            each for (each,) in file.execute("SELECT serial FROM chapter_entries ORDER BY 1")
        ]
        (span,) = file.execute("SELECT serial FROM campaigns WHERE id = ?", [group.id]).fetchone()
        lasts = [serials[:left][-1] for left in range(entries, 0, -len(serials))]
        seconds = len(serials) * SECONDS_APART
        tags = list({new_id(_TAG) for _ in range(2 * len(lasts))})
        sharing = len(lasts) // (MOST_SCENES - 10) + 1
        copies = [
            {"tag": tags[n], "home": tags[n - n % sharing], "last": last}
            | {"shift": (n + 1) * span, "seconds": (n + 1) * seconds}
            for n, last in enumerate(lasts)
        ]
        for table, (_, taken) in _CHAPTER.items():
            columns = schema.metadata.tables[table].c.keys()
            names = ", ".join(f'"{name}"' for name in columns)
            values = ", ".join(_copied(name, retired) for name in columns)
            rows = f"SELECT {values} FROM chapter_{table} WHERE {taken}"
            file.executemany(f"INSERT INTO {table} ({names}) {rows}", copies)
        raised = "UPDATE campaigns SET serial = serial + ? WHERE id = ?"
        file.execute(raised, [len(copies) * span, group.id])
    with group.club.table.transaction(group.id) as transaction:
        transaction.extended.update(transaction.campaign.scenes)
    group.club.clock.now += len(copies) * seconds


def _set_chapter_aside(file: sqlite3.Connection, group: Group, retired: list[str]) -> None:
    """`own` has the ids of its scene and its PNJs, and `told` those of its entries."""
    file.execute("CREATE TEMP TABLE own (id TEXT PRIMARY KEY)")
    file.executemany("INSERT INTO own VALUES (?)", [[each] for each in (group.scene, *retired)])
    for table, (belongs, _) in _CHAPTER.items():
        rows = f"SELECT * FROM {table} WHERE campaign_id = ? AND {belongs}"
        order = "place" if table == "search_texts" else "rowid"  # FTS5 is slow in any other
        file.execute(f"CREATE TEMP TABLE chapter_{table} AS {rows} ORDER BY {order}", [group.id])
    file.execute("CREATE TEMP TABLE told (id TEXT PRIMARY KEY)")
    file.execute(
        "INSERT INTO told SELECT id FROM chapter_entries UNION SELECT action FROM chapter_entries"
    )


def _copied(column: str, actors: list[str]) -> str:
    value = f'"{column}"'
    if column in _IDS:
        tag = f"CASE WHEN {value} IN told THEN :tag WHEN {value} IN own THEN :home END"
        return f"coalesce({tag} || substr({value}, {_TAG + 1}), {value})"
    for actor in actors if column in ("facts", "body") else ():
        value = f"replace({value}, '{actor}', :home || '{actor[_TAG:]}')"
    return _SHIFTED.get(column, value)


def _tokens_of_a_copy(shelf: str, words: str, scene_id: str, speaker_id: str) -> str:
    """Hashing is most of indexing, and the copies of a text differ only in their last word."""
    same, _, last = words.rstrip().rpartition(" ")
    return f"{_tokens(shelf, same, '', speaker_id)} {_tokens(shelf, last, scene_id, '')}"


def copy_campaign(group: Group) -> Group:
    """The same campaign with other people. Its ids stay, being unique only within it."""
    twin, tag = copy(group), new_id()
    twin.id = tag
    accounts, campaigns = schema.accounts, schema.campaigns
    seats = [group.director, *group.players]
    with group.club.database.write() as connection:

        def again(table: sa.Table, which: sa.ColumnElement[bool], **changed: object) -> None:
            values = [changed.get(column.name, column) for column in table.c]
            connection.execute(table.insert().from_select(table.c, sa.select(*values).where(which)))

        people = accounts.c.id.in_([seat.account.id for seat in seats])
        again(accounts, people, **{c: accounts.c[c] + tag for c in ("id", "name", "folded_name")})
        again(campaigns, campaigns.c.id == group.id, id=sa.literal(tag))
        for table in schema.metadata.sorted_tables:
            if "campaign_id" in table.primary_key.c and table is not schema.invitations:
                account = table.c.get("account_id", sa.null())
                theirs = sa.case((account == "", ""), else_=account + tag)
                own = table.c.campaign_id == group.id
                again(table, own, campaign_id=sa.literal(tag), account_id=theirs)
    twin.director, *twin.players = (_seat_in(twin, seat) for seat in seats)
    return twin


def _seat_in(twin: Group, seat: Seat) -> Seat:
    other = Seat(twin, twin.club.table.accounts.by_name(seat.account.name + twin.id))
    other.character = seat.character
    return other
