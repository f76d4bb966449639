"""A vehicle as the table sees it: its looks, its numbers and what the Director can set."""

from tirada.engine.actions.play import Play
from tirada.engine.state.actors import Actor, Looks, Numbers, Settable
from tirada.engine.state.world import World
from tirada.errors import BadInput
from tirada.games.orion.gear.money import MOST_AT_ONCE
from tirada.games.orion.play.character import Person
from tirada.games.orion.play.views import gauge
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.combat.damage import Wreck
from tirada.games.orion.voyages.ships import ledger
from tirada.games.orion.voyages.ships.crews import post_name
from tirada.games.orion.voyages.ships.vehicle import Vehicle
from tirada.text import Message, Value, msg

_SETTABLE = (
    "name",
    *("hull", "full_hull", "screens", "full_screens", "quick", "defense", "move", "crew_rating"),
    *("purse", "fuel", "tank", "hold", "jump_range", "days_ahead", "open_top"),
)


def _word(name: str) -> Message:
    return msg(f"orion.voyages.words.{name}")


def looks(world: World[Rulebook], vehicle: Vehicle) -> Looks:
    if vehicle.wrecked:
        condition = "wrecked"
    elif vehicle.hull == vehicle.full_hull:
        condition = "intact"
    else:
        condition = "damaged" if 3 * vehicle.hull > vehicle.full_hull else "crippled"
    shared = _word("crews_ship" if vehicle.jump_range else "crews_vehicle")
    return Looks(
        condition=_word(condition),
        shared=shared if vehicle.has_players(world) else None,
        hurt={"intact": 0, "damaged": 0.3, "crippled": 0.7, "wrecked": 1}[condition],
    )


def as_seen(world: World[Rulebook], actor: Actor) -> Person:
    """Lowering one's guard matters to nobody outside a closed vehicle, so it isn't shown."""
    assert isinstance(actor, Person)
    if bridge.is_sheltered(world, actor):
        return actor.model_copy(update={"exposed": False})
    return actor


def post_tags(world: World[Rulebook], actor: Actor) -> list[Value]:
    """The post from which a person fights, if the vehicle's crew is no secret."""
    vehicle = bridge.ridden_by(world, actor)
    if vehicle is None or not vehicle.knowers.everyone:
        return []
    return [msg("orion.voyages.words.aboard", post=post_name(vehicle.crew[actor.id]))]


def numbers(book: Rulebook, vehicle: Vehicle) -> Numbers:
    gauges = [gauge(_word("hull"), vehicle.hull, vehicle.full_hull)]
    if vehicle.full_screens:
        gauges.append(gauge(_word("screens"), vehicle.screens, vehicle.full_screens))
    figures: list[tuple[Value, Value]] = [(_word("defense"), vehicle.defense_now)]
    if vehicle.tank:
        figures.append((_word("fuel"), f"{vehicle.fuel}/{vehicle.tank}"))
    if vehicle.hold:
        figures.append((_word("hold"), f"{vehicle.cargo}/{vehicle.hold}"))
    if vehicle.purse or vehicle.jump_range:
        figures.append((_word("purse"), vehicle.purse))
    figures += [(_word("fault"), vehicle.name_of(book, fault)) for fault in vehicle.faults]
    return Numbers(gauges=gauges, figures=figures)


def settables(vehicle: Vehicle) -> list[Settable]:
    found = [Settable.of(name, _word(name), getattr(vehicle, name)) for name in _SETTABLE]
    for place, mount in enumerate(vehicle.mounts):
        label = msg("orion.voyages.words.damage_of", weapon=mount.name)
        found.append(Settable.of(f"mounts.{place}.damage", label, mount.damage))
    return found


def after_override(play: Play[Rulebook], before: Vehicle, after: Vehicle, reason: str) -> None:
    """Nothing may overflow, and the ledger stays true."""
    if not 0 < len(after.name) <= 80:
        raise BadInput("orion.voyages.errors.bad_name", most=80)
    for level, size in (("hull", "full_hull"), ("screens", "full_screens"), ("fuel", "tank")):
        most = getattr(after, size)
        if getattr(after, level) > max(most, getattr(before, level)):
            raise BadInput("orion.voyages.errors.over_capacity", what=_word(size), most=most)
        setattr(after, level, min(getattr(after, level), most))
    if after.room < 0:
        raise BadInput("orion.voyages.errors.hold_too_small", cargo=after.cargo)
    if after.purse != before.purse:
        if abs(after.purse) > MOST_AT_ONCE:
            raise BadInput(
                "orion.voyages.errors.over_capacity", what=_word("purse"), most=MOST_AT_ONCE
            )
        play.record(after, ledger.CREDITS, after.purse - before.purse, after.purse, reason)
    play.record(after, ledger.FUEL, after.fuel - before.fuel, after.fuel, reason)
    if after.wrecked and not before.wrecked:
        play.start(Wreck(vehicle=after.id))
