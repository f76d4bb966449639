"""Who serves on which vehicle, and who may command it."""

from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from tirada.engine.actions.action import Task
from tirada.engine.actions.commands import ActorCommand, Command, Pick, kind_of
from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Style
from tirada.engine.state.world import World
from tirada.errors import BadInput, Conflict, Forbidden, NotFound
from tirada.games.orion.play.character import Character
from tirada.games.orion.play.picks import CharacterId
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.jumps.sector import Planet, Sector
from tirada.games.orion.voyages.ships.vehicle import Post, Stop, Vehicle
from tirada.text import Message, msg
from tirada.text.names import fold
from tirada.text.voice import translations

ShipId = Annotated[str, Pick("ships")]

_POST_SKILLS: dict[Post, str] = {
    "pilot": "piloting",
    "gunner": "gunnery",
    "engineer": "engineering",
    "captain": "command",
    "navigator": "navigation",
}


def post_name(post: Post) -> Message:
    return msg(f"orion.voyages.choices.{post}")


def ships_of(world: World[Rulebook], actor: Actor) -> list[Vehicle]:
    """The vehicles that an actor may command, those that can jump first."""
    if isinstance(actor, Vehicle):
        return [actor]
    crewed = [vehicle for vehicle in world.active(Vehicle) if actor.id in vehicle.crew]
    return sorted(crewed, key=lambda vehicle: not vehicle.jump_range)


def named_ship(play: Play[Rulebook], ship_id: str) -> Vehicle:
    ship, issuer = play.find(Vehicle, ship_id), play.occasion.issuer
    if not ship or ship.stage != "active" or (issuer and not issuer.sees(ship.watchers)):
        raise NotFound("orion.voyages.errors.no_such_ship")
    return ship


def docked(world: World[Rulebook], ship: Vehicle) -> tuple[Stop, Planet]:
    planet = world.single(Sector).planet(ship.stop.planet) if ship.stop else None
    if ship.stop is None or planet is None:
        raise Conflict("orion.voyages.errors.nowhere", ship=ship.who)
    return ship.stop, planet


def refuse_if_rolling(world: World[Rulebook], ship: Vehicle) -> None:
    """A paused roll counts on the ship being as it left it."""
    if any(frame.body.get("ship") == ship.id for task in world.all(Task) for frame in task.agenda):
        raise Conflict("orion.voyages.errors.ship_busy", ship=ship.who)


class CrewCommand(ActorCommand, labels="orion.voyages"):
    """Given to a ship by one of its crew. The Director may also act as the ship itself."""

    needs_calm: ClassVar[bool] = True

    ship: ShipId | None = Field(None, description="Needed only by the crew of several vehicles.")

    def conflicts_with(self, other: type[Command], doer: str | None) -> bool:
        """The ship is the whole crew's, and its prices and distances are those of where it is."""
        moved = kind_of(other) in ("jump", "resume_jump", "call_tow", "place_ship")
        return moved or other is type(self) or super().conflicts_with(other, doer)

    def ship_in(self, play: Play[Rulebook]) -> Vehicle:
        actor = play.actor(self.actor)
        own = ships_of(play, actor)
        if not self.ship and not own:
            raise BadInput("orion.voyages.errors.no_ship", actor=actor.who)
        ship = named_ship(play, self.ship) if self.ship else own[0]
        if ship not in own and not play.by_director:
            raise Forbidden("orion.voyages.errors.not_crew", actor=actor.who, ship=ship.who)
        return ship

    def check(self, play: Play[Rulebook]) -> None:
        ship, actor = self.ship_in(play), play.actor(self.actor)
        if self.needs_calm and play.fight_of(ship.id):
            play.forbid("orion.voyages.errors.ship_fighting", ship=ship.who)
        elif play.fight_of(actor.id) and bridge.vehicle_of(play, actor) is not ship:
            play.forbid("orion.voyages.errors.fighting_ashore", actor=actor.who)
        if actor is not ship and play.game.is_out(play, actor):
            play.forbid("engine.errors.is_out", actor=actor.who)


def _tell_of_crew(
    play: Play[Rulebook], ship: Vehicle, member: Actor, said: Message, style: Style = "plain"
) -> None:
    play.tell(said, ship.knowers if member.watchers.everyone else member.watchers, style)


class AssignCrew(Command, labels="orion.voyages"):
    """Put characters in a vehicle's crew: in one post, or each in the one that suits them."""

    kind: Literal["assign_crew"] = "assign_crew"
    ship: ShipId
    subjects: Annotated[list[CharacterId], Field(min_length=1, max_length=30)]
    post: Post | None = None

    def run(self, play: Play[Rulebook]) -> None:
        ship = named_ship(play, self.ship)
        for member in map(play.actor, self.subjects):
            enlist(play, ship, member, self.post)


def enlist(
    play: Play[Rulebook],
    ship: Vehicle,
    member: Actor,
    post: Post | None = None,
    style: Style = "plain",
) -> None:
    if not isinstance(member, Character):
        raise BadInput("orion.voyages.errors.cannot_crew", actor=member.who)
    ship.crew[member.id] = post or _post_on_sheet(member) or _best_post(play.book, member)
    name = post_name(ship.crew[member.id])
    said = msg("orion.voyages.lines.takes_post", actor=member.who, ship=ship.who, post=name)
    _tell_of_crew(play, ship, member, said, style)
    if fight := play.fight_of(ship.id):
        bridge.embark(play, ship, member)
        bridge.rank_crews(play, fight)


def _post_on_sheet(member: Character) -> Post | None:
    """Its first letters are enough, so that "Artillera" is a gunner and "Capitana" a captain."""
    written = fold(member.sheet.post or member.sheet.profession)[:5]
    posts: tuple[Post, ...] = get_args(Post)
    for post in posts:
        if any(fold(name)[:5] == written for name in translations(post_name(post))):
            return post
    return None


def _best_post(book: Rulebook, member: Character) -> Post:
    levels = {post: member.sheet.level(book, skill) for post, skill in _POST_SKILLS.items()}
    best = max(levels, key=levels.__getitem__)
    return best if levels[best] else "hand"


class DismissCrew(Command, labels="orion.voyages"):
    """Take a character out of a vehicle's crew."""

    kind: Literal["dismiss_crew"] = "dismiss_crew"
    ship: ShipId
    subject: Annotated[str, Pick("everyone")]

    def run(self, play: Play[Rulebook]) -> None:
        ship, member = named_ship(play, self.ship), play.actor(self.subject)
        if member.id not in ship.crew:
            raise BadInput("orion.voyages.errors.not_crew", actor=member.who, ship=ship.who)
        said = msg("orion.voyages.lines.leaves_crew", actor=member.who, ship=ship.who)
        _tell_of_crew(play, ship, member, said)
        member.position = play.position_of(member.id)  # they get out where it is
        del ship.crew[member.id]


class TakePost(CrewCommand):
    """Change one's own post aboard."""

    kind: Literal["take_post"] = "take_post"
    post: Post

    def run(self, play: Play[Rulebook]) -> None:
        enlist(play, self.ship_in(play), play.actor(self.actor), self.post)
