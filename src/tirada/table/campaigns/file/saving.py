"""Writing a campaign's file, from one moment of the database."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any

import sqlalchemy as sa

from tirada.engine.state.documents import Stored
from tirada.errors import Forbidden, Unavailable
from tirada.store.schema import (
    bookmarks,
    entries,
    links,
    pages,
    pictures,
    post_versions,
    read_marks,
    revisions,
)
from tirada.table.accounts.people import Account
from tirada.table.campaigns.campaign import Campaign, load, load_heading
from tirada.table.campaigns.file import lines, records
from tirada.table.journal.audiences import unpack
from tirada.table.journal.marks import Mark
from tirada.table.journal.post_words import PostWords
from tirada.table.maps.pictures import OF_A_MAP
from tirada.table.pictures.model import load_pictures
from tirada.table.service import GameTable
from tirada.table.views.models import moment
from tirada.table.wiki.pages import Content

_BATCH = 500


def save(table: GameTable, account: Account, campaign_id: str) -> Iterator[bytes]:
    """It goes to a temporary file first, so that a slow download holds no connection."""
    reader = table.reader(account, campaign_id, account.language)
    reader.require_director()
    if reader.heading.demo:
        raise Forbidden("table.errors.not_in_demo")
    assert reader.heading.member
    try:
        with ExitStack() as unless_kept, table.database.read() as connection:
            file = unless_kept.enter_context(tempfile.TemporaryFile())
            campaign = load(connection, load_heading(connection, campaign_id), table.cache)
            saving = _Saving(connection, campaign)
            lines.write(file, saving.everything(reader.heading.member, table.now()))
            file.seek(0)
            unless_kept.pop_all()
    except OSError as error:
        raise Unavailable("table.campaign_file.no_room") from error
    return _contents(file)


def _contents(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(256 * 1024):
            yield chunk


def _readers(packed: str) -> list[str] | None:
    audience = unpack(packed)
    return None if audience.everyone else list(audience.keys)


def _content(stored: Stored) -> records.Content:
    return records.Content(kind=stored.kind, version=stored.version, body=json.loads(stored.body))


class _Saving:
    def __init__(self, connection: sa.Connection, campaign: Campaign) -> None:
        self.connection = connection
        self.campaign = campaign

    def _own(self, table: sa.Table) -> sa.Select[Any]:
        return sa.select(table).where(table.c.campaign_id == self.campaign.id)

    def everything(self, saved_by: str, now: float) -> Iterator[records.Record]:
        campaign, heading = self.campaign, self.campaign.heading
        yield records.Campaign(
            game=heading.game,
            title=heading.title,
            pitch=heading.pitch,
            language=heading.language,
            house_rules=json.loads(heading.house_rules),
            show_odds=heading.show_odds,
            open_to_readers=heading.open_to_readers,
            deadline_hours=heading.deadline_hours,
            saved_by=saved_by,
            saved_at=moment(now),
        )
        for scene in campaign.scenes.values():
            yield records.Scene(
                id=scene.id,
                title=scene.title,
                purpose=scene.kind,
                cast=_readers(scene.cast),
                closed=scene.closed,
            )
        yield from self._seats(saved_by)
        for key, stored in campaign.state.items():
            yield records.Document(id=key, content=_content(stored))
        for character in campaign.characters.values():
            yield records.Character(
                id=character.id,
                seat=character.member_id,
                portrait=character.portrait,
                description=character.description,
                private_notes=character.private_notes,
                sheet_as_typed=character.typed,
                directors_comment=character.comment,
                folder=character.folder,
                description_shown=character.description_shown,
            )
        yield from self._journal()
        yield from self._pages()
        yield from self._versions()
        yield from self._links()
        yield from self._pictures()

    def _seats(self, saved_by: str) -> Iterator[records.Seat]:
        """Without those who only ever applied, and without anybody else's bookmarks."""
        own = self._own(bookmarks).where(bookmarks.c.member_id == saved_by)
        kept = sorted(row.entry_id for row in self.connection.execute(own))
        members = self.campaign.members.values()
        applicants = {each.id for each in members if each.role in ("applicant", "declined")}
        if applicants:  # a former player may have applied again
            applicants = applicants.difference(self._named())
        for member in members:
            if member.id not in applicants:
                own = self._own(read_marks).where(read_marks.c.member_id == member.id)
                marks = {row.scene_id: Mark.of(row) for row in self.connection.execute(own)}
                yield records.Seat(
                    id=member.id,
                    name=member.name,
                    role=member.role if member.role in ("director", "player") else "former",
                    away=member.away,
                    read_up_to={key: mark.position for key, mark in marks.items()},
                    read_beyond={key: list(m.beyond) for key, m in marks.items() if m.beyond},
                    changed_since_read={k: list(m.changed) for k, m in marks.items() if m.changed},
                    bookmarks=kept if member.id == saved_by else [],
                )

    def _named(self) -> Iterator[str]:
        """The members who have written anything, or been given a passage."""
        for writer in (entries.c.member_id, pages.c.member_id, post_versions.c.replaced_by):
            table = writer.table
            yield from self.connection.scalars(
                self._own(table).with_only_columns(writer).distinct()
            )
            private = self._own(table).with_only_columns(table.c.passages)
            private = private.where(table.c.passages != "").execution_options(yield_per=_BATCH)
            for words in map(PostWords.model_validate_json, self.connection.scalars(private)):
                yield from (key for passage in words.passages for key in passage.readers.keys)

    def _journal(self) -> Iterator[records.Record]:
        query, last = self._own(entries).order_by(entries.c.serial).limit(_BATCH), -1
        while rows := self.connection.execute(query.where(entries.c.serial > last)).all():
            last = rows[-1].serial
            earlier = self._own(revisions).where(revisions.c.serial.between(rows[0].serial, last))
            before: dict[int, dict[str, records.Content | None]] = {}
            for each in self.connection.execute(earlier):
                content = each.kind and _content(Stored(each.kind, each.version, each.body))
                before.setdefault(each.serial, {})[each.document_id] = content
            for row in rows:
                record = _entry(row, before.get(row.serial, {}))
                awaited = {t.actor: t.state for t in self.campaign.turns if t.post == row.id}
                yield record.model_copy(update={"waiting_for": awaited}) if awaited else record

    def _pages(self) -> Iterator[records.Page]:
        query = self._own(pages).order_by(pages.c.serial)
        for row in self.connection.execute(query.execution_options(yield_per=_BATCH)):
            words, readers = Content.of(row).words, _readers(row.readers)
            yield records.Page(
                id=row.id,
                title=row.title,
                folder=row.folder,
                seat=row.member_id,
                at=moment(row.created_at),
                recipients=_readers(row.audience),
                read_by="everyone" if readers is None else readers,
                shared=row.shared,
                on_front=row.on_front,
                pinned_to=row.pinned_to.split(),
                text="" if row.passages else row.text,
                with_passages=words if row.passages else None,
                pictures=[each.id for each in load_pictures(row.pictures)],
            )

    def _links(self) -> Iterator[records.Link]:
        query = self._own(links).order_by(links.c.source, links.c.name)
        for row in self.connection.execute(query.execution_options(yield_per=_BATCH)):
            seat, targets = row.member_id or None, row.targets.split()
            yield records.Link(source=row.source, name=row.name, seat=seat, targets=targets)

    def _versions(self) -> Iterator[records.PostVersion]:
        query = self._own(post_versions).order_by(post_versions.c.serial)
        for row in self.connection.execute(query.execution_options(yield_per=_BATCH)):
            yield records.PostVersion(
                **_words(row),
                post=row.entry_id,
                title=row.title,
                replaced_by=row.replaced_by,
                replaced_at=moment(row.replaced_at),
            )

    def _pictures(self) -> Iterator[records.Picture]:
        ids = (
            self._own(pictures)
            .with_only_columns(pictures.c.id)
            .where(pictures.c.uploader.is_(None))
        )
        for picture_id in self.connection.scalars(ids).all():
            one = self._own(pictures).where(pictures.c.id == picture_id)
            row = self.connection.execute(one).one()
            yield records.Picture(id=picture_id, webp=row.data, map=row.entry_id == OF_A_MAP)


def _words(row: sa.Row[Any]) -> dict[str, Any]:
    whole = (
        {"with_passages": PostWords.of(row)}
        if row.passages
        else {"text": row.text, "notes": row.notes}
    )
    return whole | {"edited_for": _readers(row.edited_for or "*")}


def _entry(row: sa.Row[Any], before: dict[str, records.Content | None]) -> records.Record:
    shared: dict[str, Any] = {
        "id": row.id,
        "scene": row.scene_id,
        "place": row.position,
        "at": moment(row.created_at),
        "seat": row.member_id,
        "character": row.actor_id,
        "by_director": row.by_director,
        "recipients": _readers(row.audience),
        "read_by": "everyone" if unpack(row.people).everyone else _readers(row.people),
        "revealed": row.revealed,
    }
    if row.kind == "post":
        return records.Post(
            **shared,
            **_words(row),
            pictures=[each.id for each in load_pictures(row.pictures)],
            edited_at=row.edited_at and moment(row.edited_at),
            withdrawn=row.withdrawn,
            imported=row.import_key and records.Imported(key=row.import_key, name=row.import_name),
            unpublished=row.held,
        )
    shared |= {"facts_version": row.facts_version, "facts": json.loads(row.facts)}
    if row.kind == "note":
        return records.Note(**shared)
    return records.Action(
        **shared,
        action=row.action,
        command=row.command,
        with_post=row.post_id,
        faces=json.loads(row.faces),
        before=before,
        fight=row.fight_id,
        round=row.round,
        in_declared_round=row.in_account,
        unpublished=row.held,
        undoable=row.undoable,
        undone=row.undone,
    )
