"""How a fight is likely to go, with what that assumes and leaves out.

A forecast reads everybody's numbers, so it is for the Director alone. It changes no document and
rolls none of the campaign's dice.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, get_args

from tirada import games
from tirada.analysis.limits import WEB_LIMITS
from tirada.analysis.simulation import Simulation, Trial, simulate
from tirada.analysis.tracks import fighting_of
from tirada.analysis.weapons import Armoury
from tirada.engine.fights.analysis import Combatant, Tactics
from tirada.engine.fights.fight import Fight, Side
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.errors import BadInput
from tirada.text import Message, Value, msg

# Seeded, so that asking twice about one situation gives one answer.
AT_THE_TABLE = Trial(fights=4000, seed=0, most_rounds=WEB_LIMITS.rounds, limits=WEB_LIMITS)


@dataclass(frozen=True)
class Forecast:
    """The simulation's sides and fighters are in the order of `sides`."""

    sides: list[list[Actor]]
    weapons: list[list[Value]]
    at_hand: Mapping[str, Mapping[str, Value]]  # by actor: the label of each weapon's key
    chosen: Mapping[str, str]  # by actor: a weapon's key
    simulation: Simulation
    notes: list[Message]


def forecast(
    world: World[Any],
    sides: Sequence[Sequence[Actor]],
    trial: Trial = AT_THE_TABLE,
    progress: Callable[[int], None] | None = None,
    weapons: Mapping[str, str] | None = None,
) -> Forecast:
    """For actors as they stand, in a fight or not yet. Those who are out are not counted.

    `weapons` has a weapon's key by an actor's id. Everybody else takes their best.
    """
    trial.check(sum(map(len, sides)))
    fighting = fighting_of(world.game.id)
    plain = {a.id: fighting.combatant(world, a, Tactics()) for side in sides for a in side}
    left_out = [actor.name for side in sides for actor in side if plain[actor.id] is None]
    standing = {key: c for key, c in plain.items() if c and c.stance(c.harm) is not None}
    kept = [[actor for actor in side if actor.id in standing] for side in sides]
    if sum(map(bool, kept)) < 2:
        raise BadInput("analysis.errors.needs_two_sides")
    armoury, chosen = Armoury(fighting, world), dict(weapons or {})
    at_hand = {actor.id: fighting.weapons(world, actor) for side in kept for actor in side}
    combatants: list[list[Combatant]] = [[] for _ in kept]
    for armed, side in zip(combatants, kept, strict=True):
        foes = [standing[a.id] for other in kept if other is not side for a in other]
        for actor in side:
            if actor.id not in chosen:
                chosen[actor.id], combatant = armoury.best(actor, foes)
            elif chosen[actor.id] in at_hand[actor.id]:
                combatant = armoury.armed(actor, chosen[actor.id])
            else:
                raise BadInput("analysis.errors.no_such_weapon", name=actor.name)
            armed.append(_in_its_place(world, actor, combatant))
    notes = [
        msg(f"analysis.notes.targets_{trial.targeting}"),
        *fighting.assumptions(),
        msg("analysis.notes.cut_off", count=trial.most_rounds),
    ]
    if left_out:
        notes.append(msg("analysis.notes.left_out", names=left_out))
    return Forecast(
        sides=kept,
        at_hand=at_hand,
        chosen=chosen,
        weapons=[[combatant.weapon for combatant in side] for side in combatants],
        simulation=simulate(combatants, armoury.blows, trial, progress),
        notes=notes,
    )


def forecast_fight(
    world: World[Any],
    fight: Fight,
    trial: Trial = AT_THE_TABLE,
    weapons: Mapping[str, str] | None = None,
) -> tuple[list[Side], Forecast]:
    """A fight from this moment on, with the names of its sides. The present round counts as 1."""
    names: list[Side] = [s for s in get_args(Side) if any(f.side == s for f in fight.fighters)]
    sides = [[world.actor(f.actor) for f in fight.fighters if f.side == name] for name in names]
    return names, forecast(world, sides, trial, weapons=weapons)


def can_forecast(world: World[Any], fight: Fight) -> bool:
    """A forecast leaves vehicles out, so it needs somebody on foot on two sides."""
    if games.manifest(world.game.id).fighting is None:
        return False
    fighting, sides = fighting_of(world.game.id), set[Side]()
    for fighter in world.standing(fight):
        actor = world.actor(fighter.actor)
        if fighter.side not in sides and fighting.combatant(world, actor, Tactics()):
            sides.add(fighter.side)
    return len(sides) > 1


def _in_its_place(world: World[Any], actor: Actor, combatant: Combatant) -> Combatant:
    """Initiative that has been rolled is not rolled again."""
    fight, fighter = world.fight_of(actor.id), world.fighter(actor.id)
    if fight is None or fighter is None or fighter.initiative is None:
        return combatant
    rank = fighter.rank
    if all(other.initiative is not None for other in fight.fighters):
        order = sorted(fight.fighters, key=lambda other: other.rank, reverse=True)
        rank = (-order.index(fighter),)
    return replace(combatant, initiative={rank: Fraction(1)})
