"""The records of a campaign file. Their names are the format: no column decides them.

Whatever can be worked out again is left out, so that a file can't contradict itself about it.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from tirada.table.campaigns.campaign import SceneKind
from tirada.table.campaigns.post_turns import TurnState
from tirada.table.commands.base import LONGEST_POST, LONGEST_TITLE
from tirada.table.commands.bookmarks import MOST_BOOKMARKS
from tirada.table.commands.cast.characters import LARGEST_SHEET
from tirada.table.commands.members import LONGEST_PITCH
from tirada.table.commands.scenes import MOST_SCENES
from tirada.table.folders import LONGEST_FOLDER
from tirada.table.journal.post_words import PostWords
from tirada.table.pictures.model import MOST_PICTURES
from tirada.text import Language

FORMAT = "tirada-campaign"
VERSION = 2

ID = r"[a-z0-9][a-z0-9-]{0,39}"  # nothing that means anything in an address or a query

Prose = Annotated[str, Field(max_length=LONGEST_POST)]  # whatever its markup: it was once stored
Title = Annotated[str, Field(min_length=1, max_length=LONGEST_TITLE)]  # likewise
Id = Annotated[str, Field(pattern=f"^{ID}$")]
Name = Annotated[str, Field(pattern=r"^[a-z0-9_.:-]{1,100}$")]  # one that the code gives
Version = Annotated[int, Field(ge=1)]
Place = Annotated[int, Field(ge=0, le=10**9)]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(3000, 1, 1, tzinfo=UTC))
]
# Seats and characters. Null is everyone; empty, the Director alone.
Readers = Annotated[list[Id], Field(max_length=1000)] | None


class _Model(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"
    )


class Header(BaseModel):
    """The first line. Every version keeps `format` and `version`, so any release can tell."""

    format: Literal["tirada-campaign"]
    version: Version


class Campaign(_Model):
    record: Literal["campaign"] = "campaign"
    game: Name
    title: Title
    pitch: Annotated[str, Field(max_length=LONGEST_PITCH)]
    language: Language
    house_rules: dict[str, Any]
    show_odds: bool
    open_to_readers: bool
    deadline_hours: Annotated[int, Field(ge=0, le=720)]
    saved_by: Id  # a Director's seat, which whoever loads the file takes
    saved_at: Moment


class Scene(_Model):
    record: Literal["scene"] = "scene"
    id: Id
    title: Annotated[str, Field(max_length=120)]
    purpose: SceneKind
    cast: Readers = None
    closed: bool = False


class Seat(_Model):
    record: Literal["seat"] = "seat"
    id: Id
    name: Title
    role: Literal["director", "player", "former"]
    away: bool = False
    read_up_to: dict[Id, Place] = {}  # by scene, like the next two
    read_beyond: dict[Id, Annotated[list[tuple[Place, Place]], Field(max_length=100)]] = {}
    changed_since_read: dict[Id, Annotated[list[Place], Field(max_length=100)]] = {}
    bookmarks: Annotated[list[Id], Field(max_length=MOST_BOOKMARKS)] = []  # posts


class Content(_Model):
    """A document's body, in the shape that its own kind and version give it."""

    kind: Name
    version: Version
    body: dict[str, Any]


class Document(_Model):
    record: Literal["document"] = "document"
    id: Name
    content: Content


class Character(_Model):
    """What the table keeps about the document of the same id."""

    record: Literal["character"] = "character"
    id: Id
    seat: Id | None = None
    portrait: Id | None = None
    description: Annotated[str, Field(max_length=2 * LARGEST_SHEET)] = ""
    private_notes: Prose = ""
    sheet_as_typed: Annotated[str, Field(max_length=LARGEST_SHEET)] = ""
    directors_comment: Prose = ""
    folder: Annotated[str, Field(max_length=LONGEST_FOLDER)] = ""
    description_shown: bool = False


class Entry(_Model):
    """Entries come in the order in which they happened, and are read in the order of `place`."""

    id: Id
    scene: Id
    place: Place
    at: Moment
    seat: Id | None = None
    character: Id | None = None
    by_director: bool = False
    recipients: Readers = None  # as they were chosen
    # The seats that it reached. Version 1 left that to whoever held its recipients and its cast.
    read_by: Literal["everyone"] | Readers = None
    revealed: bool = False


class Words(_Model):
    text: Prose = ""
    notes: Prose = ""
    with_passages: PostWords | None = None  # in place of those two, whose tags are only text


class Imported(_Model):
    key: Name  # by which it is known if it is imported again
    name: Annotated[str, Field(max_length=120)]  # of its speaker on the other site


class Post(Entry, Words):
    record: Literal["post"] = "post"
    place: Annotated[int, Field(ge=-(2**53), le=10**9)]  # below zero if it is `imported`
    seat: Id
    imported: Imported | None = None
    pictures: Annotated[list[Id], Field(max_length=MOST_PICTURES)] = []
    picture: Id | None = Field(None, exclude=True)  # version 1 had one at most
    edited_at: Moment | None = None
    edited_for: Readers = None  # the seats for which an edit changed something
    withdrawn: bool = False
    unpublished: bool = False  # narration that waits for a held round
    waiting_for: Annotated[dict[Id, TurnState], Field(max_length=1000)] = {}  # by character


class Happening(Entry):
    facts_version: Version
    facts: list[dict[str, Any]]


class Note(Happening):
    """Something that was done to the campaign, not played in it."""

    record: Literal["note"] = "note"


class Face(_Model):
    role: str
    sides: int
    face: int


class Action(Happening):
    """One part of an action."""

    record: Literal["play"] = "play"
    action: Id
    command: Name
    with_post: Id | None = None
    faces: list[Face] = []
    before: dict[Name, Content | None] = {}  # the documents that it changed; null if it made one
    fight: Id | None = None
    round: Place = 0
    in_declared_round: bool = False
    unpublished: bool = False
    undoable: bool = True
    undone: bool = False


class Page(Words):
    """A page of the library. It has no notes."""

    record: Literal["page"] = "page"
    id: Id
    title: Title
    folder: Annotated[str, Field(max_length=LONGEST_FOLDER)] = ""
    seat: Id
    at: Moment
    recipients: Readers = None  # as they were chosen
    read_by: Literal["everyone"] | Annotated[list[Id], Field(max_length=1000)]
    shared: bool = False
    on_front: bool = False
    pinned_to: Annotated[list[Id], Field(max_length=MOST_SCENES)] = []
    pictures: Annotated[list[Id], Field(max_length=MOST_PICTURES)] = []


class Link(_Model):
    """A `[[name]]` in a post, a page, a character's texts or the pitch."""

    record: Literal["link"] = "link"
    source: Name
    name: Annotated[str, Field(max_length=2400)]  # folded, which can lengthen it
    seat: Id | None = None
    targets: list[Id] = []


class PostVersion(Words):
    """A post's or a page's words before an edit. Its versions come in the order of its edits."""

    record: Literal["version"] = "version"
    post: Id
    title: Title | None = None  # a page's
    edited_for: Readers = None
    replaced_by: Id
    replaced_at: Moment


class Picture(_Model):
    record: Literal["picture"] = "picture"
    id: Id
    webp: bytes
    map: bool = False


class End(_Model):
    record: Literal["end"] = "end"
    records: int  # how many came between the header and this


Record: TypeAlias = (
    Campaign
    | Scene
    | Seat
    | Document
    | Character
    | Post
    | Note
    | Action
    | Page
    | PostVersion
    | Link
    | Picture
    | End
)
