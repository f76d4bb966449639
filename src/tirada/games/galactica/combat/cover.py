"""Taking cover, and going prone."""

from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.commands import Command, Move, Pick
from tirada.games.galactica.play.characters import (
    Character,
    GalacticaPlay,
    GalacticaWorld,
    Subjects,
    unit_of,
)
from tirada.games.galactica.rules import attacks
from tirada.games.galactica.rules.rulebook import CoverRow, Rulebook
from tirada.text import Message, Term, msg

CoverId = Annotated[str, Pick("covers")]


def cover_id(book: Rulebook, name: str) -> str:
    return book.covers.find(name, msg("galactica.terms.covers")).id if name else ""


def _take_cover(play: GalacticaPlay, actor_id: str, cover: str, prone: bool) -> None:
    unit = unit_of(play, actor_id)
    body = unit.body
    body.cover, body.prone = cover_id(play.book, cover), prone and not unit.is_craft
    stance = stance_of(play, body)
    key = "galactica.lines.takes_stance" if stance else "galactica.lines.in_the_open"
    play.tell(msg(key, actor=body.who, stance=stance))


def cover_of(world: GalacticaWorld, body: Character) -> CoverRow | None:
    """The best of that which was taken and that of the revealed areas in which it stands."""
    terrain = world.terrain_under(body.id)
    areas = terrain.areas_at(body.position) if terrain else []
    rows = map(world.book.covers.get, [body.cover, *(area.cover for area in areas)])
    return max(filter(None, rows), key=lambda row: row.defense, default=None)


def shelter_of(world: GalacticaWorld, body: Character) -> CoverRow | None:
    """The same, or what lying prone is worth."""
    cover = cover_of(world, body)
    return attacks.shelter(world.book, cover.id if cover else None, prone=body.prone)


def stance_of(world: GalacticaWorld, actor: Character) -> list[Term | Message]:
    cover = cover_of(world, actor) if unit_of(world, actor.id).body is actor else None
    stance: list[Term | Message] = [cover.term] if cover else []
    stance += [msg("galactica.terms.prone")] if actor.prone else []
    return [*stance, msg("galactica.terms.still")] if actor.still else stance


class TakeCover(Move, labels="galactica"):
    """Get behind cover, go prone, or leave either. It takes no action, so the turn goes on."""

    kind: Literal["take_cover"] = "take_cover"
    cover: CoverId = ""
    prone: bool = False
    keep_turn: bool = True

    def describe(self, world: GalacticaWorld) -> Message:
        cover = world.book.covers.match(self.cover) if self.cover else None
        stance: list[Term | Message] = [cover.term] if cover else []
        stance += [msg("galactica.terms.prone")] if self.prone else []
        key = "galactica.lines.to_take_stance" if stance else "galactica.lines.to_leave_cover"
        return msg(key, stance=stance)

    def check(self, play: GalacticaPlay) -> None:
        cover_id(play.book, self.cover)

    def run(self, play: GalacticaPlay) -> None:
        _take_cover(play, self.actor, self.cover, self.prone)


class SetCover(Command, labels="galactica"):
    """Change anybody's cover, at any time."""

    kind: Literal["set_cover"] = "set_cover"
    subjects: Subjects
    cover: CoverId = ""
    prone: bool = False
    still: bool = Field(False, description="They can't move, and so can't defend.")

    def run(self, play: GalacticaPlay) -> None:
        for subject in self.subjects:
            unit_of(play, subject).body.still = self.still
            _take_cover(play, subject, self.cover, self.prone)
