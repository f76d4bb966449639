"""The entries that one viewer may read. Every query starts from `queries.addressed_to`."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice, starmap
from operator import attrgetter
from typing import Any, Literal

import sqlalchemy as sa

from tirada.engine.actions.second_chances import OpenRoll
from tirada.engine.state.audience import only
from tirada.engine.state.facts import Booking
from tirada.errors import Forbidden, NotFound
from tirada.store.schema import bookings, entries, pictures
from tirada.table.journal.audiences import covers, unpack
from tirada.table.journal.writing import read_facts
from tirada.table.pictures.model import load_pictures
from tirada.table.views.journal import queries, second_chances
from tirada.table.views.journal.facts import FactReader
from tirada.table.views.journal.models import EntryPage, EntryView, LedgerLine, WordsView
from tirada.table.views.journal.queries import Query
from tirada.table.views.journal.words import VersionView, WordsReader
from tirada.table.views.models import Choice, Speaker, moment
from tirada.table.views.scope import ViewScope
from tirada.table.views.wiki.pages import Wiki
from tirada.text import Who

PAGE = 30
LONGEST_PAGE = 300

Row = sa.Row[Any]
Parts = tuple[Sequence[Row], bool]  # an entry's rows, and whether the post before it carries it

_FAR = 2**62  # beyond any position
_NO_WORDS = WordsView()
_ACTION = attrgetter("action")
# A view reads some fifty columns, and each takes ten times as long from a `Row`.
_as_tuple: Any = namedtuple("_as_tuple", entries.c.keys())  # type: ignore[misc]


def _grouped(rows: Iterable[Row]) -> Iterator[Parts]:
    """The parts of an action read as one, which also hides where it paused for the Director."""
    posts: tuple[str, ...] = ()
    for _, group in groupby(rows, _ACTION):
        first, *_ = parts = tuple(group)
        yield parts, first.post_id is not None and first.post_id in posts
        posts = first.id, first.post_id


def _size_of_view(entry: Parts, _: EntryView) -> int:
    return sum(
        4500 + 2 * len(part.passages or part.text + part.notes) + 8 * len(part.facts)
        for part in entry[0]
    )


def _first_actions(rows: Iterable[Row], most: int) -> tuple[list[Row], bool]:
    """Their rows, and whether more follow. A page that counted parts would show the pauses."""
    actions = groupby(rows, _ACTION)
    taken = [row for _, parts in islice(actions, most) for row in parts]
    return taken, next(actions, None) is not None


class Journal:
    def __init__(self, scope: ViewScope) -> None:
        self.scope = scope
        self.words = WordsReader(scope)
        self.wiki = Wiki(scope, self.words)
        self.member_id = scope.member.id if scope.member else ""
        self.paged: dict[str, list[Sequence[Row]]] = {}  # each entry's rows, in a scene's last page

    def readable(self, scene_id: str | None = None) -> Query:
        campaign, scope = self.scope.campaign, self.scope
        if scene_id is None:
            return queries.addressed_to(campaign.id, scope.person)
        return queries.in_scene(
            campaign.id, scope.person, campaign.scene_for(scope.viewer, scene_id).id
        )

    def _with(self, column: Literal["id", "action"], value: str, scene_id: str | None) -> list[Row]:
        if scene_id is not None:
            self.scope.campaign.scene_for(self.scope.viewer, scene_id)
        rows = self._rows(
            queries.by(self.scope.campaign.id, self.scope.person, column), value=value
        )
        return [row for row in rows if scene_id in (None, row.scene_id)]

    def _rows(self, query: Query, **values: object) -> Sequence[Row]:
        with self.scope.database.read() as connection:
            return connection.execute(query, values).all()

    def _in_order(self, query: Query, beyond: int, batch: int) -> Iterator[Row]:
        """Of an `onwards` or `backwards` query: a batch at a time, while they are wanted."""
        while rows := self._rows(query, beyond=beyond, most=batch):
            yield from map(_as_tuple._make, rows)
            if len(rows) < batch:
                return
            beyond = rows[-1].position

    def _row(self, entry_id: str, scene_id: str | None = None) -> Row:
        """An entry by its id, or the first part of an action by the action's."""
        rows = self._with("action", entry_id, scene_id) or self._with("id", entry_id, scene_id)
        if not rows:
            raise NotFound("table.errors.no_such_entry")
        return min(rows, key=lambda row: int(row.position))

    def entry(self, entry_id: str) -> EntryView:
        parts = self._with("action", self._row(entry_id).action, None)
        return self._view(sorted(parts, key=lambda part: int(part.position)))

    def post(self, row: Row) -> EntryView:
        """The view of a post that a query of this journal has found."""
        return self._view([row])

    def views_of(self, outlines: Sequence[Sequence[Row]]) -> list[EntryView]:
        """Given the outline of each entry's rows."""
        ids = [part.id for parts in outlines for part in parts]
        found = self._rows(queries.named(self.readable()), ids=ids)
        rows: dict[str, Any] = {row.id: _as_tuple._make(row) for row in found}
        return [self._view([rows[part.id] for part in parts], gists=False) for parts in outlines]

    def last_in(self, scene_id: str) -> str:
        """The id of a scene's last entry, if it has any."""
        rows = self._in_order(queries.backwards(self.readable(scene_id)), _FAR, 2)
        parts, _ = _first_actions(rows, 1)
        return str(parts[-1].id) if parts else ""

    def page(
        self,
        scene_id: str,
        *,
        start: str | None = None,
        before: str | None = None,
        size: int = PAGE,
    ) -> EntryPage:
        """The latest entries; or those from `start` on; or those that come `before` one."""
        scene, size = self.readable(scene_id), max(1, min(size, LONGEST_PAGE))
        if start:
            first = self._row(start, scene_id).position
            rows = self._in_order(queries.onwards(scene), first - 1, size + 1)
            shown, has_later = _first_actions(rows, size)
            has_earlier = bool(self._rows(queries.backwards(scene), beyond=first, most=1))
        else:
            end = self._row(before, scene_id).position if before else _FAR
            rows = self._in_order(queries.backwards(scene), end, size + 1)
            latest, has_earlier = _first_actions(rows, size)
            shown, has_later = latest[::-1], bool(before)
        grouped = list(_grouped(shown))
        self.paged[scene_id] = [parts for parts, _ in grouped]
        views = self._kept_views((scene_id, has_later and (start or before)), grouped)
        return EntryPage(entries=views, has_earlier=has_earlier, has_later=has_later)

    def latest(self, scene_id: str, commands: Iterable[str]) -> EntryView | None:
        """What one of these commands last did in a scene, unless it has been undone."""
        query = self.readable(scene_id).where(entries.c.command.in_(commands), ~entries.c.undone)
        for last in self._rows(query.order_by(entries.c.position.desc()).limit(1)):
            parts = query.where(entries.c.action == last.action).order_by(entries.c.position)
            return self._view(list(self._rows(parts)))
        return None

    def last_play_of(self, actor_id: str) -> EntryView | None:
        """An actor's last action, if it is among the latest entries and hasn't been undone."""
        rows = self._rows(self.readable().order_by(entries.c.serial.desc()).limit(PAGE))
        own = (row for row in rows if row.actor_id == actor_id and row.kind == "play")
        last = next((row for row in own if not row.undone), None)
        return self.entry(last.id) if last else None

    def everything(self, scene_id: str, *, gists: bool = True) -> Iterator[EntryView]:
        """A whole scene, a little at a time, so that memory doesn't grow with it."""
        rows = self._in_order(queries.onwards(self.readable(scene_id)), -_FAR, 500)
        return starmap(partial(self._view, gists=gists), _grouped(rows))

    def versions(self, entry_id: str) -> list[VersionView]:
        post = self._row(entry_id)
        if not self._is_own(post):
            raise Forbidden("table.errors.not_your_post")
        return self.words.versions(post)

    def ledger(self, actor_id: str, limit: int = 200) -> list[LedgerLine]:
        """The latest lines first. Like any entry, each is for those who could read it."""
        if not self.scope.sees(self.scope.actor(actor_id).knowers):
            return []
        booked = sa.select(bookings.c.serial).filter_by(
            campaign_id=self.scope.campaign.id, actor_id=actor_id
        )
        query = self.readable().where(entries.c.serial.in_(booked), ~entries.c.undone)
        query = query.order_by(entries.c.serial.desc()).limit(limit)
        return [
            LedgerLine(
                entry=row.id,
                at=moment(row.created_at),
                booking=FactReader(self.scope, revealed=row.revealed).booking(fact),
            )
            for row in self._rows(query)
            for fact in reversed(read_facts(row.facts, row.facts_version))
            if isinstance(fact, Booking) and fact.account == actor_id
            if row.revealed or self.scope.person.sees(fact.audience)
        ]

    def picture(self, picture_id: str, *, preview: bool = False) -> bytes:
        """An upload, which is as secret as its draft, its post, its page or its character."""
        campaign, member = self.scope.campaign, None if self.scope.borrowed else self.scope.member
        data = sa.func.coalesce(pictures.c.preview, pictures.c.data) if preview else pictures.c.data
        query = sa.select(pictures.c.entry_id, pictures.c.uploader, data.label("data"))
        query = query.where(pictures.c.campaign_id == campaign.id)
        for row in self._rows(query.where(pictures.c.id == picture_id)):
            if row.uploader:
                visible = member is not None and member.account_id == row.uploader
            elif row.entry_id in campaign.pages:
                visible = self.scope.sees(campaign.pages[row.entry_id].known_to)
            elif row.entry_id:
                posts = self._rows(self.readable().where(entries.c.id == row.entry_id))
                visible = any(self._has_words(post) for post in posts)
            else:
                owners = [c.id for c in campaign.characters.values() if c.portrait == picture_id]
                visible = any(owner in self.scope.voice.names for owner in owners)
            if visible:
                return bytes(row.data)
        raise NotFound("table.errors.no_such_picture")

    def end_of(self, scene_id: str, entry_id: str) -> int:
        """The position of the last part of an entry's action."""
        parts = self._with("action", self._row(entry_id, scene_id).action, scene_id)
        return max(int(part.position) for part in parts)

    def last_id(self) -> str:
        """The id of the last entry that this viewer could read when the reader was made."""
        campaign = self.scope.campaign

        def find() -> str:
            for page in self.paged.values():
                if page and page[-1][-1].serial == campaign.heading.serial:
                    return str(page[-1][-1].id)
            query = queries.last(campaign.id, self.scope.person)
            with self.scope.database.read() as connection:
                return connection.scalar(query, {"serial": campaign.heading.serial}) or ""

        return self.scope.keep("last", find, len, about=campaign.heading.serial)

    def _kept_views(self, page: Hashable, grouped: list[Parts]) -> list[EntryView]:
        """A live page reads the same rows again at every post and every turn."""
        scope = self.scope
        roster, edition = scope.roster, scope.campaign.editions.whole
        # The offers of a second chance follow the state of play.
        still_open = {roll.task.id for roll in scope.world.all(OpenRoll)}

        stamped: dict[Hashable, Parts] = {
            (edition if each[0][0].action in still_open else roster, hash(each)): each
            for each in grouped
        }
        return scope.keep_each(
            ("entries", page), stamped, lambda each: self._view(*each), _size_of_view
        )

    def _has_words(self, row: Row) -> bool:
        return not row.withdrawn or self._is_own(row)

    def _is_own(self, row: Row) -> bool:
        return self.scope.viewer.director or row.member_id == self.member_id

    def _view(self, parts: Sequence[Row], carried: bool = False, gists: bool = True) -> EntryView:
        row, scope = parts[0], self.scope
        campaign, director = scope.campaign, scope.viewer.director
        facts = [fact for part in parts for fact in read_facts(part.facts, part.facts_version)]
        reader = FactReader(scope, revealed=row.revealed, card=self.wiki.card)
        views, gist = reader.read(facts, gist=gists)
        own_parts = [part.created_at for part in parts if part.member_id == self.member_id]
        speaker = self._speaker(row)
        player = campaign.player_of(speaker.id) if speaker and speaker.id else None
        # Whether a PNJ was played by hand or by its orders is the Director's business.
        signed = row.member_id and (director or row.kind != "play" or not row.by_director or player)
        recipients, has_words = self._recipients(row), self._has_words(row)
        is_open = campaign.scenes[row.scene_id].is_open_to(scope.viewer)
        edited = row.edited_at is not None and scope.person.sees(unpack(row.edited_for or "*"))
        written = has_words and row.kind == "post"
        return EntryView(
            **vars(self.words.of(row, unpack(row.people), row.id) if written else _NO_WORDS),
            id=row.id,
            scene=row.scene_id,
            kind=row.kind,
            at=moment(row.created_at),
            author=campaign.members[row.member_id].name if signed else None,
            speaker=speaker,
            narration=row.kind == "post"
            and row.by_director
            and not row.actor_id
            and campaign.scenes[row.scene_id].kind == "story",
            stand_in=bool(row.by_director and player and player.id != row.member_id),
            recipients=recipients,
            readers=None if recipients is None else scope.players_in(unpack(row.people)),
            whisper=recipients is not None and not unpack(row.audience).everyone,
            pictures=load_pictures(row.pictures) if has_words else [],
            facts=views,
            offers=list(second_chances.offers(scope, row.action, facts)),
            gist=gist,
            played_at=max(own_parts, default=None),
            carried=carried,
            round_account=row.round if row.in_account else None,
            edited=edited,
            withdrawn=row.withdrawn,
            undone=row.undone,
            held=row.held,
            revealed=row.revealed,
            imported=row.import_key is not None,
            imported_name=row.import_name if director else None,
            can_see_versions=edited and self._is_own(row),
            can_edit=row.kind == "post"
            and is_open
            and (director or row.member_id == self.member_id),
            can_undo=director
            and row.undoable
            and not row.undone
            and row.command in campaign.game.command_types,
            can_reveal=director
            and not any(each.fact == "line" and each.page for each in views)  # it is shown again
            and (recipients is not None or any(v.secret for v in views)),
        )

    def _recipients(self, row: Row) -> list[Choice] | None:
        """None for what the whole scene reads, as far as this viewer may know its cast."""
        scope, chosen, people = self.scope, unpack(row.audience), unpack(row.people)
        if chosen.everyone and people.everyone:
            return None
        cast = scope.campaign.scenes[row.scene_id].audience
        whole = people.everyone or covers(people, scope.campaign.people(cast))
        if not scope.sees(cast):
            whole = chosen.everyone
        if whole and (chosen.everyone or (row.kind == "note" and people.keys)):
            return None
        if chosen.everyone:
            return scope.named(only(*cast.keys), people=people)
        player = scope.campaign.player_of(row.actor_id)
        changed_hands = player and not row.by_director and row.member_id not in (None, player.id)
        speaker = None if changed_hands else row.actor_id
        return scope.named(chosen, row.member_id, speaker, people=people)

    def _speaker(self, row: Row) -> Speaker | None:
        if row.import_name and not (row.by_director or row.actor_id in self.scope.voice.names):
            return Speaker(id=None, name=row.import_name)  # whether it is nobody's, or a secret
        if row.actor_id is None:
            return None
        name = self.scope.voice.names.get(row.actor_id)
        if name is None:
            return (
                Speaker(id=None, name=self.scope.voice.say(Who(""))) if row.kind == "post" else None
            )
        portrait = self.scope.campaign.character(row.actor_id).portrait
        return Speaker(id=row.actor_id, name=name, portrait=portrait)
