"""What a `CampaignReader` returns, in the viewer's words."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tirada.engine.actions.waiting import WaitKind
from tirada.engine.fights.fight import Mode, Side
from tirada.engine.plane.points import Point
from tirada.engine.state.actors import Secrecy, Stage
from tirada.table.campaigns.campaign import Role, SceneKind


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


class View(BaseModel):
    model_config = ConfigDict(frozen=True)


class Phrase(View):
    text: str
    rule: str | None = Field(None, description="Its place in the rules reference.")


class Choice(View):
    id: str
    label: str


class CampaignView(View):
    id: str
    game: str
    title: str
    pitch: str
    show_odds: bool
    open_to_readers: bool
    deadline_hours: int
    demo: bool
    chapter: int
    game_hours: int
    role: Literal["director", "player", "reader"]
    member: str | None


class MemberView(View):
    id: str
    name: str
    role: Role
    away: bool
    vacant: bool
    application: str | None = None
    last_visit: datetime | None = None


class InvitationView(View):
    code: str
    seat: str | None
    created_at: datetime


class SceneView(View):
    id: str
    title: str
    purpose: SceneKind
    closed: bool
    cast: list[Choice] | None = Field(description="Null when the scene is open to everyone.")
    fighting: bool
    left: bool = Field(False, description="The viewer is out of it, and reads what they could.")
    unread: int | None = Field(None, description="Counted up to 100.")
    first_unread: str | None = None


class GaugeView(View):
    label: str
    size: int
    wounds: int
    stun: int
    reading: str
    apart: bool = False
    warning: str | None = None


class PipsView(View):
    label: str
    held: int
    most: int


class FigureView(View):
    label: Phrase
    value: str


class NumbersView(View):
    gauges: list[GaugeView]
    pips: list[PipsView]
    figures: list[FigureView]


class Speaker(View):
    id: str | None = Field(description="Null for somebody whom the reader may not know.")
    name: str
    portrait: str | None = None


class ActorView(View):
    id: str
    name: str
    portrait: str | None
    npc: bool
    shared: str | None = Field(description="What it is, if the players have it in common.")
    stage: Stage
    player: str | None = Field(description="The id of the member who plays it.")
    mine: bool
    returned: bool
    secrecy: Secrecy
    folder: str = ""  # for a Director
    condition: str
    tags: list[Phrase]
    out: bool
    numbers: NumbersView | None


class Fault(View):
    code: str
    message: str
    rule: str | None = None


class CharacterView(View):
    actor: ActorView
    description: str | None = None
    description_shown: bool | None = None
    sheet: dict[str, Any] | None = Field(None, description="As `tirada sheet show` gives it.")
    errors: list[Fault] = []
    warnings: list[Fault] = []
    private_notes: str | None = None
    typed: str | None = None
    comment: str | None = None
    orders: dict[str, Any] | None = None


class AmountView(View):
    label: str
    least: int
    most: int
    usual: int
    chances: list[float] = Field([], description="Of success with each amount, if they are known.")


class PromptView(View):
    id: str
    code: str
    text: str
    options: list[Choice]
    default: str
    likeliest: str
    odds: str | None = Field(None, description="The chances of its options, in words.")
    amount: AmountView | None
    toggles: list[Choice]
    can_remember: bool = Field(False, description="The answer can become a standing order.")
    ticked: list[str] = Field([], description="The toggles that a form starts with.")
    unlikely: list[str] = Field([], description="The toggles that a form folds away.")


class WaitView(View):
    kind: WaitKind | Literal["director"]
    scene: str | None
    actor: str | None
    name: str = Field(description="Who is waited for.")
    mine: bool
    since: datetime | None
    due_at: datetime | None
    prompt: PromptView | None
    away: list[str]
    late: list[str]


class FighterView(View):
    actor: ActorView
    side: Side
    position: Point
    distance: str | None = None  # from the viewer's own character, in words
    path: list[Point] = []  # of its declared moves, from where it stands
    initiative: int | None
    surprised: bool
    can_be_moved: bool  # by this viewer: not somebody else's, nor a vehicle whose crew acts for it
    on_turn: bool
    done: bool
    declared: list[str] | None
    lingers: bool = False  # it has had its action, and is offered another
    can_declare_more: bool = False


class FightView(View):
    scene: str
    round: int
    phase: Literal["acting", "declaring", "resolving"]
    mode: Mode
    resolve_when_ready: bool
    review: bool | None = Field(description="Given to the Director.")
    fighters: list[FighterView]
    waiting: list[WaitView]

    def waits_for(self, actor_id: str) -> list[WaitView]:
        return [wait for wait in self.waiting if wait.actor == actor_id]

    def fighter(self, actor_id: str) -> FighterView | None:
        return next((each for each in self.fighters if each.actor.id == actor_id), None)

    def enemies_of(self, actor_id: str) -> list[ActorView]:
        """Those who are standing, and in the viewer's sight."""
        own = self.fighter(actor_id)
        others = (each.actor for each in self.fighters if own and each.side != own.side)
        return [actor for actor in others if not actor.out]
