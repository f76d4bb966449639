"""Who is at the table, as far as one viewer knows."""

from tirada.errors import BadInput, Forbidden, NotFound
from tirada.games.orion import healing
from tirada.games.orion.character import Character, Person
from tirada.games.orion.playing.distances import Positions
from tirada.games.orion.rulebook import Rulebook
from tirada.table.picture import Picture
from tirada.table.picture.views import ActorView


def known_person(picture: Picture, actor_id: str | None) -> Person | None:
    """None for a vehicle, and for anyone whose numbers are hidden from this viewer."""
    actor = picture.known(actor_id) if actor_id else None
    return actor if isinstance(actor, Person) else None


def known_character(picture: Picture, actor_id: str | None) -> Character | None:
    actor = known_person(picture, actor_id)
    return actor if isinstance(actor, Character) else None


def own_character(picture: Picture, actor_id: str) -> Character:
    """A character whom this viewer plays. Any other actor is refused."""
    actor = picture.known(actor_id)
    if actor is None or not picture.plays(actor_id):
        raise Forbidden("engine.errors.not_yours")
    if not isinstance(actor, Character):
        raise BadInput("web.orion.has_no_sheet", name=actor.name)
    return actor


def in_play(picture: Picture) -> list[ActorView]:
    return [actor for actor in picture.cast if actor.stage == "active"]


def metres_from(picture: Picture, person: Person) -> dict[str, int]:
    """How far off each person is. Vehicles have no place on the line."""
    positions = picture.boards()["positions"]
    assert isinstance(positions, Positions)
    return {key: abs(metres - person.position) for key, metres in positions.metres.items()}


def sides(picture: Picture, actor_id: str) -> tuple[list[ActorView], list[ActorView]]:
    """Foes and friends who are standing. Out of a fight, PJs and PNJs are the two sides."""
    if fight := picture.fight_of(actor_id):
        everyone = [(each.actor, str(each.side)) for each in fight.fighters]
    else:
        everyone = [(actor, str(actor.npc and not actor.shared)) for actor in in_play(picture)]
    own = next((side for actor, side in everyone if actor.id == actor_id), "")
    others = [(actor, side) for actor, side in everyone if actor.id != actor_id and not actor.out]
    return [a for a, side in others if side != own], [a for a, side in others if side == own]


def listed(picture: Picture, source: str) -> list[ActorView]:
    """Those on one of the game's lists of people, such as "patients" or "dying"."""
    return [picture.actor(each.id) for each in picture.choices(source)]


def hours_until_treatable(picture: Picture, actor_id: str) -> int:
    """0 if Medicina can be tried now, as far as this viewer knows."""
    patient = known_character(picture, actor_id)
    return healing.hours_to_wait(patient.treated_at, picture.heading.game_hours) if patient else 0


def treatable(picture: Picture, source: str) -> list[ActorView]:
    return [each for each in listed(picture, source) if not hours_until_treatable(picture, each.id)]


def book_of(picture: Picture) -> Rulebook:
    """Orión's pages don't exist in another game's campaign."""
    if not isinstance(picture.book, Rulebook):
        raise NotFound("web.errors.no_such_page")
    return picture.book
