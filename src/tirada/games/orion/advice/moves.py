"""What makes sense for a fighter to do just now, on foot or aboard."""

from collections.abc import Sequence
from dataclasses import replace

from tirada.engine.advice.known_world import Seen
from tirada.engine.advice.offers import MOST_QUICK_ATTACKS, Offer, Stride
from tirada.engine.state.actors import Actor
from tirada.games.orion.advice import company
from tirada.games.orion.advice.company import Known
from tirada.games.orion.combat import deeds, distances
from tirada.games.orion.combat.attack_commands import is_loaded
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Character, Person
from tirada.games.orion.rolls import hero_points
from tirada.games.orion.rules import healing
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.derived import Arm
from tirada.games.orion.voyages.combat import bridge, helm, steering
from tirada.games.orion.voyages.ships.vehicle import Post, Vehicle
from tirada.text import msg

_ICONS = {
    "attack": "crosshair",
    "reload": "undo-2",
    "total_defense": "shield",
    "heal": "heart-pulse",
    "stop_bleeding": "heart-pulse",
    "use_power": "brain",
    "move": "footprints",
    "prepare": "hourglass",
    "act_first": "zap",
}
_NO_QUESTIONS = ("reload", "total_defense", "prepare", "act_first")
# No use inside a closed vehicle.
_IN_THE_OPEN = ("attack", "total_defense", "reload", "move", "move_to")
# By a declaration's turn its target may have fallen, or have come to whoever was closing.
_OR_ELSE_ATTACK = {"fallback": "attack_first"}
# What comes first for each post. Anyone aboard may do any job.
_USUAL: dict[Post | None, Sequence[str]] = {
    "captain": ("rally", "fire"),
    "pilot": ("maneuver",),
    "engineer": ("mend_system", "restore_screens"),
}


def offers(known: Known, actor: Actor) -> list[Offer]:
    """A vehicle's duties, and then those of a person's own moves that still make sense."""
    vehicle = bridge.vehicle_of(known, actor)
    duties = _duties(known, vehicle, actor) if vehicle else []
    if not isinstance(actor, Person):
        return duties
    own, has_point = _deeds(known, actor), hero_points.can_spend(known.book, actor)
    if vehicle:
        useless = ("move_to",) if vehicle.open_top else _IN_THE_OPEN
        own = [each for each in own if each.kind not in useless]
    if deeds.is_second(known, actor):
        done = Offer("pass", msg("orion.advice.end_turn"), "check", at_once=True)
        moves = [each for each in (*duties[:1], *own, *duties[1:]) if each.kind != "prepare"]
        extra = [_for_a_point(each) for each in moves if has_point]
        return extra if known.is_declaring(actor.id) else [*extra[:1], done, *extra[1:]]
    if has_point and not actor.hurried:
        own.append(replace(_for_a_point(_offer("act_first")), fields={}))
    return duties + own + ([] if vehicle else _quick_attacks(known, actor))


def _offer(kind: str) -> Offer:
    label = msg("orion.advice.prepare" if kind == "prepare" else f"orion.commands.{kind}")
    return Offer(kind, label, _ICONS[kind], at_once=kind in _NO_QUESTIONS)


def _for_a_point(move: Offer) -> Offer:
    label = msg("orion.advice.for_a_point", move=move.label)
    return replace(move, label=label, fields={**move.fields, "extra_action": "true"})


def _deeds(known: Known, person: Person) -> list[Offer]:
    """The likeliest first."""
    arms, foes = profiles.arms(known.book, person), company.sides(known, person.id)[0]
    loaded = [is_loaded(person, arm) for arm in arms]
    stranded = bool(foes) and not any(_in_reach(known, person, arm, foes) for arm in arms)
    urgent = bool(company.can_be_saved(known))
    sheet = person.sheet if isinstance(person, Character) else None
    doctor = sheet is not None and derived.may_attempt(known.book, sheet, healing.MEDICINE)
    powers = derived.powers(known.book, sheet) if sheet else []
    can_attack = not company.is_surprised(known, person.id)
    wanted = [
        ("reload", not loaded[0]),
        ("move", stranded),
        ("attack", can_attack and foes),
        ("heal", doctor and urgent),
        ("total_defense", True),
        ("reload", loaded[0] and not all(loaded)),
        ("use_power", any(power.effect != "attack" for power in powers)),
        ("heal", doctor and not urgent and known.choices("patients")),
        ("stop_bleeding", known.book.settings.stop_bleeding and known.choices("dying")),
        ("move", not stranded),
        ("prepare", True),
        ("attack", can_attack and not foes),
    ]
    # With a tier, a heal needs only its patient, whom a tap on the map gives.
    usual = {"heal": {"tier": next((tier.id for tier in known.book.healing), "")}}
    moves = [replace(_offer(kind), fields=usual.get(kind, {})) for kind, fits in wanted if fits]
    if known.map_of(known.fight_of(person.id)):
        at = next(place for place, each in enumerate(moves) if each.kind == "move")
        moves.insert(at + 1, _to_a_point(known, person, profiles.move(known.book, person)))
    if not known.is_declaring(person.id):
        return moves
    eager = ("attack",) if person.npc else ("attack", "move")
    return [replace(each, fields=_OR_ELSE_ATTACK) if each.kind in eager else each for each in moves]


def _to_a_point(known: Known, actor: Actor, most: int) -> Offer:
    stride = Stride(known.setting_out(actor.id), most, most)
    return Offer("move_to", msg("engine.commands.move_to"), "footprints", stride=stride)


def _in_reach(known: Known, person: Person, arm: Arm, foes: list[Seen]) -> list[Seen]:
    return known.within(person.id, foes, distances.reach_of(known.book, person, arm))


def _quick_attacks(known: Known, person: Person) -> list[Offer]:
    """With a PNJ's usual weapon, at each person whom it can reach."""
    arm = profiles.arms(known.book, person)[0]
    ready = person.npc and is_loaded(person, arm) and not person.actions_taken
    if not ready or company.is_surprised(known, person.id):
        return []
    near = _in_reach(known, person, arm, company.sides(known, person.id)[0])
    people = [foe for foe in near if not company.is_vehicle(known, foe.id)]
    return [
        Offer("attack", foe.name, fields={"target": foe.id}, at_once=True, role="quick_attack")
        for foe in people[:MOST_QUICK_ATTACKS]
    ]


def _duties(known: Known, vehicle: Vehicle, actor: Actor) -> list[Offer]:
    """What can't be done now, or would do nothing, is left out."""
    bout, pilot = vehicle.bout, known.find(Character, actor.id)
    level = helm.helm_level(known.book, pilot, vehicle) if pilot else 0
    attacks = known.fighter(actor.id) and not company.is_surprised(known, actor.id)
    steers = vehicle.works("steering") and not bout.round.steered
    drained = vehicle.screens < vehicle.full_screens and not bout.screens_restored
    can_fire = attacks and vehicle.ready_mounts and not (pilot and actor.id in bout.round.gunners)

    gaps = [known.metres_to(actor.id, foe.id) for foe in company.ship_targets(known, vehicle)]
    near = min(gaps, default=0) <= steering.ramming_reach(known, vehicle)
    can_ram = attacks and steers and (near or known.is_declaring(actor.id))  # it may come closer

    def offer(kind: str, icon: str, tactic: str | None = None) -> Offer:
        label = msg(f"orion.advice.move_{tactic or kind}", bonus=level)
        return Offer(kind, label, icon, {"tactic": tactic} if tactic else {}, at_once=bool(tactic))

    possible = [
        (replace(offer("fire", "crosshair"), fields=_OR_ELSE_ATTACK), can_fire),
        (offer("maneuver", "shield", "evade"), steers and level),
        (offer("mend_system", "wrench"), vehicle.faults),
        (offer("restore_screens", "shield"), drained and vehicle.works("screens")),
        (offer("rally", "message-circle"), company.shipmates(known, vehicle, actor.id)),
        (offer("maneuver", "zap", "lead"), steers and level),
        (offer("ram", "rocket"), can_ram),
    ]
    usual = _USUAL.get(vehicle.crew.get(actor.id), ("fire",))
    offered = [each for each, able in possible if able]
    if known.map_of(known.fight_of(actor.id)) and steering.can_steer(known, vehicle, actor):
        most = steering.metres_a_round(known, vehicle)
        going = _to_a_point(known, actor, most)
        offered.append(replace(going, fields={"keep_turn": "true"}))
    return sorted(offered, key=lambda each: (*usual, each.kind).index(each.kind))
