"""An entry and its parts, in the viewer's words."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from tirada.engine.state.facts import Style, Tone
from tirada.table.pictures.model import Picture
from tirada.table.views.models import Choice, Phrase, Speaker, View
from tirada.text.markup import Annotations

JUST_NOW = 60  # seconds


class DieView(View):
    sides: int
    face: int
    counts: int
    added: bool
    against: bool
    fresh: bool = Field(description="Newly rolled in an action that was done again after an undo.")
    source: Phrase | None


class ModifierView(View):
    value: int
    source: Phrase


class FinalVerdict(View):
    outcome: str
    text: str
    tone: Tone


class RollView(View):
    fact: Literal["roll"] = "roll"
    roller: str | None
    title: str
    dice: list[DieView]
    modifiers: list[ModifierView]
    total: int | None
    plus: str | None = Field(None, description="What has yet to be added to the total.")
    target: int | None = None
    target_label: str | None = None
    margin: int | None = None
    outcome: str | None = None
    verdict: str | None = None
    tone: Tone = "neutral"
    final: FinalVerdict | None = Field(None, description="After any ruling or second chance.")
    secret: bool = Field(description="Whether it, or a part of it, is hidden from others.")


class PageCard(View):
    id: str
    title: str
    extract: str
    picture: Picture | None


class LineView(View):
    fact: Literal["line"] = "line"
    code: str
    text: str
    rule: str | None
    style: Style
    secret: bool
    entry: str | None = Field(None, description="Another entry that it speaks of.")
    page: PageCard | None = Field(None, description="A page that it shows.")


class BookingView(View):
    fact: Literal["booking"] = "booking"
    owner: str
    unit: str
    amount: int
    balance: int
    reason: str
    secret: bool
    explained: bool = Field(False, description="The line before it gave its owner and reason.")


FactView = RollView | LineView | BookingView


class Clause(View):
    who: str = ""
    text: str
    means: str = ""
    total: str = ""
    verdict: str = ""
    style: Style | Literal["effect", "dice"] = "plain"
    tone: Tone = "neutral"
    secret: bool = False


class Gist(View):
    clauses: list[Clause] = Field(description="An entry in one line; none if it is that short.")
    chore: bool
    declarers: list[str]
    round_mark: int | None = Field(description="The round that it begins; 0 ends the fight.")
    struck: list[str]
    fallen: list[str]
    # For the scene's page alone.
    retold: list[int] = Field([], exclude=True)  # the places of the facts that the clauses repeat
    losses: dict[str, int] = Field({}, exclude=True)  # by group; 0 if its numbers are hidden


class PassageView(View):
    id: str
    field: str
    text: str
    recipients: list[Choice]
    readers: list[str] = Field(description="The players who read it, by member.")


class LinkView(View):
    name: str  # folded
    kind: Literal["page", "character"]
    id: str
    title: str


class WordsView(View):
    """What one reader gets of a post. Each text is shown with its annotations."""

    text: str = ""
    notes: str = ""
    passages: list[PassageView] = []
    links: list[LinkView] = []
    in_text: Annotations | None = None
    in_notes: Annotations | None = None

    @property
    def mentions(self) -> set[str]:
        """The ids of the characters and members whom it mentions, for this reader."""
        both = filter(None, (self.in_text, self.in_notes))
        return {key for annotations in both for key in annotations.names.values()}


class ChanceView(Choice):
    odds: str | None = Field(description="Its chances, in words.")


class SecondChanceView(View):
    """What the roller of a check may still do about it."""

    id: str
    actor: str
    options: list[ChanceView]


class EntryView(WordsView):
    id: str
    scene: str
    kind: Literal["post", "play", "note"]
    at: datetime
    author: str | None = Field(description="Null when it happened by itself.")
    speaker: Speaker | None
    narration: bool
    stand_in: bool = Field(description="The Director did it for a player's character.")
    recipients: list[Choice] | None = Field(description="Null is everyone; empty, the Director.")
    readers: list[str] | None = Field(description="By member, unless the whole scene reads it.")
    whisper: bool = Field(description="Not just older than a part of its scene's cast.")
    pictures: list[Picture]
    facts: list[FactView]
    offers: list[SecondChanceView] = []
    gist: Gist
    played_at: float | None = Field(description="When the reader last had a hand in it.")
    carried: bool = Field(description="Whether it came with the post just before it.")
    round_account: int | None = Field(description="The declared round that it is a part of.")
    edited: bool
    withdrawn: bool
    undone: bool
    held: bool
    revealed: bool
    imported: bool
    imported_name: str | None
    can_see_versions: bool
    can_edit: bool
    can_undo: bool
    can_reveal: bool

    def is_just_made(self, now: float) -> bool:
        """Whether it is a roll of the reader's own, of a moment ago."""
        if self.played_at is None or now - self.played_at > JUST_NOW:
            return False
        has_dice = any(fact.fact == "roll" for fact in self.facts)
        return has_dice and self.gist.round_mark is None and not self.undone

    @property
    def card(self) -> PageCard | None:
        return next((each.page for each in self.facts if each.fact == "line"), None)

    @property
    def picture(self) -> str | None:
        return self.pictures[0].id if self.pictures else None


class EntryPage(View):
    entries: list[EntryView]
    has_earlier: bool
    has_later: bool


class LedgerLine(View):
    entry: str
    at: datetime
    booking: BookingView
