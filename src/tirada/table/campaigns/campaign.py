"""A campaign at one moment, secrets and all: everything but its journal.

Nothing outside this package may hold one. The fronts get a `CampaignReader`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cache, partial
from typing import Any, Literal, TypeVar

import sqlalchemy as sa

from tirada import games
from tirada.caching import cached_property
from tirada.engine.actions.play import Draft
from tirada.engine.actions.waiting import Wait, waits
from tirada.engine.game import Game
from tirada.engine.rulebook.book import HouseRules, Rulebook
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR, Audience, Viewer
from tirada.engine.state.documents import Changes, Stored, changed
from tirada.engine.state.world import World
from tirada.errors import NotFound
from tirada.store import schema
from tirada.table.cache import Cache
from tirada.table.campaigns.editions import Editions
from tirada.table.campaigns.post_turns import PostTurn, load_turns, post_waits
from tirada.table.journal.audiences import People, unpack
from tirada.text import Language

Role = Literal["director", "player", "applicant", "declined", "gone"]
SceneKind = Literal["story", "talk", "notes", "log"]

LOG = "log"  # the scene of whatever happens outside any other


@dataclass(frozen=True)
class Heading:
    id: str
    game: str
    title: str
    pitch: str
    language: Language
    house_rules: str
    show_odds: bool
    open_to_readers: bool
    deadline_hours: int
    demo: bool
    serial: int


@dataclass(frozen=True)
class Member:
    id: str
    account_id: str | None
    name: str
    role: Role
    away: bool
    application: str

    @property
    def seated(self) -> bool:
        return self.role in ("director", "player")


def person(member: Member | None) -> Viewer:
    """A viewer without their characters, which is how the journal knows its readers."""
    if member is None or not member.seated:
        return Viewer()
    return Viewer(member.role == "director", frozenset({member.id}))


@dataclass(frozen=True)
class Scene:
    id: str
    title: str
    kind: SceneKind
    cast: str
    closed: bool
    readers: str

    @cached_property
    def audience(self) -> Audience:
        """Its cast, who get its new entries."""
        return DIRECTOR if self.kind == "notes" else unpack(self.cast)

    @cached_property
    def known_to(self) -> Audience:
        """Its cast, and whoever has ever had something to read in it."""
        return self.audience | unpack(self.readers)

    def is_open_to(self, viewer: Viewer) -> bool:
        """Whether they may write and play here."""
        return viewer.director or (not self.closed and viewer.sees(self.audience))


@dataclass(frozen=True)
class Profile:
    id: str
    member_id: str | None = None
    portrait: str | None = None
    description: str = ""
    private_notes: str = ""
    typed: str = ""
    comment: str = ""
    folder: str = ""
    description_shown: bool = False

    def described_to(self, actor: Actor) -> Audience:
        return actor.watchers if self.description_shown else actor.knowers


@dataclass(frozen=True)
class Page:
    """A page of the library, without its words."""

    id: str
    title: str
    folder: str
    member_id: str
    audience: str
    readers: str
    shared: bool
    on_front: bool
    pinned_to: str

    @cached_property
    def known_to(self) -> Audience:
        return unpack(self.readers)

    def is_kept_by(self, viewer: Viewer) -> bool:
        """Whether they decide who reads it."""
        return viewer.director or self.member_id in viewer.keys


@dataclass(frozen=True)
class Timing:
    since: float
    due_at: float | None


def _size_of(document: Stored | None) -> int:
    return 12 * len(document.body) + 1500 if document else 0


@dataclass(frozen=True)
class Campaign:
    heading: Heading
    members: dict[str, Member]
    scenes: dict[str, Scene]
    characters: dict[str, Profile]
    pages: dict[str, Page]
    state: dict[str, Stored]
    timings: dict[str, Timing]  # by the key of their wait
    turns: tuple[PostTurn, ...]
    cache: Cache  # its table's
    editions: Editions = field(default_factory=Editions, compare=False)

    @property
    def id(self) -> str:
        return self.heading.id

    @cached_property
    def game(self) -> Game[Any]:
        return games.get(self.heading.game)

    @cached_property
    def book(self) -> Rulebook:
        rulebook: type[Rulebook] = self.game.rulebook
        house = self.heading.house_rules
        return self.cache.keep(
            ("book", self.game.id, house),
            lambda: rulebook.load(HouseRules.model_validate_json(house)),
            lambda _: self.book_size,
        )

    @property
    def book_size(self) -> int:
        return 700_000 + 12 * len(self.heading.house_rules)

    @cached_property
    def world(self) -> World[Any]:
        return World(self.game, self.book, self.state)

    def working_copy(self) -> Draft[Any]:
        return Draft(self.game, self.book, self.state)

    @cached_property
    def waits(self) -> list[Wait]:
        return waits(self.world) + post_waits(self.turns)

    def turns_in(self, scene_id: str) -> list[PostTurn]:
        return [turn for turn in self.turns if turn.scene == scene_id and not turn.held]

    @cached_property
    def present(self) -> list[Actor]:
        return self.world.unretired(Actor)

    @cached_property
    def size(self) -> int:
        """Roughly, in bytes, once all its documents are open."""
        texts = sum(
            len(each.description) + len(each.private_notes) + len(each.typed) + len(each.comment)
            for each in self.characters.values()
        )
        records = len(self.members) + len(self.scenes) + len(self.characters) + len(self.pages)
        return sum(map(_size_of, self.state.values())) + 2 * texts + 1500 * records

    @cached_property
    def _played(self) -> list[Profile]:
        return [each for each in self.characters.values() if each.member_id]

    @cached_property
    def people(self) -> People:
        return People(self.members, {each.id: each.member_id or "" for each in self._played})

    def with_scene(self, scene: Scene) -> Campaign:
        later = replace(self, scenes=self.scenes | {scene.id: scene}, editions=Editions())
        return self._handing_on(later, "world", "waits", "present")

    def with_serial(self, serial: int) -> Campaign:
        later = replace(self, heading=replace(self.heading, serial=serial))
        return self._handing_on(later, "world", "waits", "present", "size")

    def with_timings(self, timings: dict[str, Timing]) -> Campaign:
        if timings == self.timings:
            return self
        later = replace(self, timings=timings, editions=self.editions.after_waits())
        return self._handing_on(later, "world", "waits", "present", "size")

    def with_turns(self, turns: tuple[PostTurn, ...]) -> Campaign:
        if turns == self.turns:
            return self
        later = replace(self, turns=turns, editions=self.editions.after_waits())
        return self._handing_on(later, "world", "present", "size")

    def with_changes(self, changes: Changes, state: dict[str, Stored] | None = None) -> Campaign:
        """`state` is what they lead to, if that is known."""
        if not changes:
            return self
        state = changed(self.state, changes) if state is None else state
        world = World(self.game, self.book, state)
        later = replace(self, state=state, editions=self.editions.after(changes, self.world, world))
        grown = sum(_size_of(new) - _size_of(self.state.get(key)) for key, new in changes.items())
        # A long campaign has thousands of sizes to add up.
        vars(later).update(world=world, size=self.size + grown)
        return self._handing_on(later)

    def _handing_on(self, later: Campaign, *still_true: str) -> Campaign:
        """Spare the next moment from working out again what this one has worked out."""
        known, names = vars(self), ("book", "_played", "people", *still_true)
        vars(later).update({name: known[name] for name in names if name in known})
        return later

    def description_of(self, actor_id: str) -> str:
        """A PNJ from the shelf has only its sheet's, until something else is said of it."""
        if actor_id in self.characters:
            return self.characters[actor_id].description
        actor = self.world.find(Actor, actor_id)
        sheet = self.game.sheet_of(actor) if actor else None
        return sheet.notes if sheet else ""

    def character(self, actor_id: str) -> Profile:
        return self.characters.get(actor_id) or Profile(actor_id)

    def member_of(self, account_id: str) -> Member | None:
        return next((m for m in self.members.values() if m.account_id == account_id), None)

    def seat_of(self, account_id: str) -> Member | None:
        member = self.member_of(account_id)
        return member if member and member.seated else None

    @property
    def directors(self) -> list[Member]:
        return [member for member in self.members.values() if member.role == "director"]

    def player_of(self, actor_id: str | None) -> Member | None:
        """Who plays an actor; None if it is the Director's to play."""
        member = self.members.get(self.character(actor_id or "").member_id or "")
        return member if member and member.seated else None

    def viewer(self, member: Member | None) -> Viewer:
        if member is None or not member.seated:
            return Viewer()
        own = (each.id for each in self._played if each.member_id == member.id)
        return Viewer(member.role == "director", frozenset({member.id, *own}))

    def scene_for(self, viewer: Viewer, scene_id: str) -> Scene:
        scene = self.scenes.get(scene_id)
        if scene is None or not viewer.sees(scene.known_to):
            raise NotFound("table.errors.no_such_scene")
        return scene

    def page_for(self, viewer: Viewer, page_id: str) -> Page:
        page = self.pages.get(page_id)
        if page is None or not viewer.sees(page.known_to):
            raise NotFound("table.wiki.no_such_page")
        return page

    def actor_for(self, viewer: Viewer, actor_id: str) -> Actor:
        actor = self.world.find(Actor, actor_id)
        if actor is None or not viewer.sees(actor.watchers):
            raise NotFound("table.errors.no_such_character")
        return actor

    def is_absent(self, actor_id: str | None) -> bool:
        """Whether standing orders play for an actor. Only a demo plays for its Director."""
        if player := self.player_of(actor_id):
            return player.away
        return self.heading.demo and all(director.away for director in self.directors)


RecordT = TypeVar("RecordT", Heading, Member, Scene, Profile, Page, Timing)

_HEADING = sa.select(schema.campaigns).where(schema.campaigns.c.id == sa.bindparam("id"))


def _record(shape: type[RecordT], row: sa.Row[Any]) -> RecordT:
    return shape(**{each.name: getattr(row, each.name) for each in fields(shape)})


def load_heading(connection: sa.Connection, campaign_id: str, *, lock: bool = False) -> Heading:
    query = _HEADING.with_for_update(key_share=True) if lock else _HEADING
    row = connection.execute(query, {"id": campaign_id}).first()
    if row is None:
        raise NotFound("table.errors.no_such_campaign")
    return _record(Heading, row)


def load(connection: sa.Connection, heading: Heading, cache: Cache) -> Campaign:
    rows = partial(_rows, connection, heading.id)
    return Campaign(
        heading,
        members={row.id: _record(Member, row) for row in rows(schema.members)},
        scenes={row.id: _record(Scene, row) for row in rows(schema.scenes)},
        characters={row.id: _record(Profile, row) for row in rows(schema.characters)},
        pages={row.id: _record(Page, row) for row in rows(schema.pages, "text", "passages")},
        state=_state(rows(schema.documents)),
        timings=_timings(rows(schema.waits)),
        turns=load_turns(connection, heading.id),
        cache=cache,
    )


def load_play(connection: sa.Connection, earlier: Campaign, serial: int) -> Campaign:
    """After another worker's change that has left the roster as it was."""
    rows = partial(_rows, connection, earlier.id)
    was, now = earlier.state, _state(rows(schema.documents))
    changes = {key: now.get(key) for key in {**was, **now} if was.get(key) != now.get(key)}
    parsed = {key: stored if key in changes else was[key] for key, stored in now.items()}
    return (
        earlier.with_changes(changes, parsed)
        .with_timings(_timings(rows(schema.waits)))
        .with_turns(load_turns(connection, earlier.id))
        .with_serial(serial)
    )


def _rows(
    connection: sa.Connection, campaign_id: str, table: sa.Table, *leaving_out: str
) -> Iterable[sa.Row[Any]]:
    return connection.execute(_all_of(table, leaving_out), {"id": campaign_id})


@cache
def _all_of(table: sa.Table, leaving_out: tuple[str, ...]) -> sa.Select[Any]:
    columns = (each for each in table.c if each.name not in leaving_out)
    query = sa.select(*columns).where(table.c.campaign_id == sa.bindparam("id"))
    return query.order_by(table.c.get("serial"))


def _state(rows: Iterable[sa.Row[Any]]) -> dict[str, Stored]:
    return {row.id: Stored(row.kind, row.version, row.body) for row in rows}


def _timings(rows: Iterable[sa.Row[Any]]) -> dict[str, Timing]:
    return {row.key: _record(Timing, row) for row in rows}
