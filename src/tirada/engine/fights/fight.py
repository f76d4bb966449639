"""A fight as waiting: who is in it, in what order, and whose turn it is."""

from typing import Any, Literal

from tirada.engine.plane.points import Point
from tirada.engine.state.audience import EVERYONE, Audience
from tirada.engine.state.documents import Document, Part

Side = Literal["party", "enemies", "others"]
Mode = Literal["live", "declared"]
Phase = Literal[
    "opening",  # a round is about to begin
    "acting",  # live turns
    "declaring",
    "resolving",  # declarations are being played, in order
    "review",  # they have been, and the Director has yet to publish the account
]
StoredMove = dict[str, Any]


class Plan(Part):
    """A fighter's declaration."""

    moves: list[StoredMove] = []
    fallback: StoredMove | None = None
    complete: bool = False
    missed: Literal["away", "late"] | None = None  # why it was closed, if not by a person


class Fighter(Part):
    actor: str
    side: Side
    initiative: int | None = None
    rank: tuple[int, ...] = ()  # the initiative, then whatever the game settles ties with
    first: bool = False  # ahead of everyone else, whatever the rank
    surprised: bool = False  # until the end of the first round
    done: bool = False
    lingers: bool = False  # it has had its action this round, and is offered another
    plan: Plan | None = None
    last_moves: list[StoredMove] = []  # which a PNJ repeats in a declared round
    next_move: StoredMove | None = None  # an order of the Director's, for its next live turn
    audience: Audience = EVERYONE  # of the moves that a person last chose for it
    trail: list[Point] = []  # where it has been seen to go this round, from where it set out
    last_trail: list[Point] = []  # the same, in the round before

    @property
    def intended(self) -> list[StoredMove]:
        """What it has declared, or has been ordered to do."""
        return self.plan.moves if self.plan else [self.next_move] if self.next_move else []

    @property
    def last_move(self) -> StoredMove:
        return self.last_moves[-1] if self.last_moves else {}


def still_tied(fighters: list[Fighter]) -> list[Fighter]:
    """Those who owe a die to break a tie. A latecomer rolls against the dice that others have."""
    return [
        one
        for one in fighters
        if any(other is not one and other.rank[: len(one.rank)] == one.rank for other in fighters)
    ]


class Fight(Document):
    kind = "fight"

    scene: str
    fighters: list[Fighter]
    map: str | None = None  # the id of its `BattleMap`
    round: int = 0
    phase: Phase = "opening"
    turn: str | None = None
    mode: Mode = "live"  # of the next round to begin
    resolve_when_ready: bool = False
    review: bool = False
    # Nothing happens by itself in a halted fight: after an undo, or a round without a person.
    halted: bool = False
    person_acted: bool = True

    @property
    def order(self) -> list[Fighter]:
        return sorted(self.fighters, key=lambda f: (f.first, f.rank), reverse=True)

    @property
    def open_phase(self) -> Phase:
        """The phase in which a round at its pace waits for the fighters."""
        return "declaring" if self.mode == "declared" else "acting"

    @property
    def is_held(self) -> bool:
        """Whether a round is being, or has been, played that the players haven't been shown."""
        return self.review and self.phase in ("resolving", "review")

    def fighter(self, actor_id: str | None) -> Fighter | None:
        for fighter in self.fighters:  # a plain loop, since a turn asks this dozens of times
            if fighter.actor == actor_id:
                return fighter
        return None

    def wake(self) -> None:
        self.halted, self.person_acted = False, True
