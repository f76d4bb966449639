"""The table as one viewer knows it, in the shape that the rules' own functions read."""

from tirada.engine.fights import Fight, Fighter
from tirada.engine.world import World
from tirada.games.galactica.playing.characters import GalacticaWorld
from tirada.games.galactica.rulebook import Rulebook
from tirada.table.picture import Picture
from tirada.table.picture.views import ActorView, FightView


def book_of(picture: Picture) -> Rulebook:
    assert isinstance(picture.book, Rulebook)
    return picture.book


def fight_of(picture: Picture, actor_id: str | None) -> FightView | None:
    fights = (picture.fight(scene.id) for scene in picture.scenes if scene.fighting)
    return next((f for f in fights if f and any(x.actor.id == actor_id for x in f.fighters)), None)


def standing_enemies(fight: FightView | None, actor_id: str | None) -> list[ActorView]:
    fighters = fight.fighters if fight else []
    side = next((each.side for each in fighters if each.actor.id == actor_id), None)
    return [each.actor for each in fighters if each.side != side and not each.actor.out]


def known_world(picture: Picture, fight: FightView | None = None) -> GalacticaWorld:
    """Copies of the actors whose numbers the viewer may know. It holds nobody's orders."""
    world = World(picture.game, book_of(picture), {})
    world.clock.hours = picture.heading.game_hours
    for choice in picture.choices("actors"):
        if actor := picture.known(choice.id):
            world.add(actor)
    if fight:
        fighters = [
            Fighter(actor=each.actor.id, side=each.side, surprised=each.surprised)
            for each in fight.fighters
        ]
        world.add(Fight(id=fight.scene, scene=fight.scene, fighters=fighters))
    return world
