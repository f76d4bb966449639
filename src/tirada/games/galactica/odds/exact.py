"""Exact odds of checks and attacks: the rules' own functions, run one stage at a time.

Each stage is collapsed to what the next one reads, and remembered, so a form that asks again
with one more Punto de Trama, or another modifier, redoes only the last of them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from operator import itemgetter
from typing import NamedTuple

from tirada.dice.weights import Weights, combined, through, weigh
from tirada.engine.odds import Odds
from tirada.errors import TooLarge
from tirada.games.galactica.rules.attacks import Blow, attack_difficulty, reduced, strike
from tirada.games.galactica.rules.checks import Outcome, grade, standing
from tirada.games.galactica.rules.damage import Damage, weapon_pool
from tirada.games.galactica.rules.ladder import WeaponDice
from tirada.games.galactica.rules.plot_points import bought_dice, saved
from tirada.games.galactica.rules.pools import NO_DICE, PoolDie, Total, roll_die
from tirada.games.galactica.rules.rulebook import CoverRow, Settings

MOST_STEPS = 1_000_000  # about a second's work

Pool = tuple[PoolDie, ...]


class Points(NamedTuple):
    """The roller's Puntos de Trama: spent before the roll, after it, and with a trait's +2."""

    plot: int = 0
    save: int = 0
    bonus: bool = False


NO_POINTS = Points()


@dataclass(frozen=True)
class Target:
    """`defense` is its pool (none if still), or a number to stand in for one that is secret."""

    defense: Sequence[PoolDie] | int = ()
    cover: CoverRow | None = None
    armor: int = 0
    soak: int = 0  # Puntos de Trama against the damage


def check_odds(
    settings: Settings,
    pool: Sequence[PoolDie],
    difficulty: int | None,
    *,
    against: Sequence[PoolDie] = (),
    points: Points = NO_POINTS,
    most_steps: int = MOST_STEPS,
) -> Odds:
    _refuse_if_over(_spread([*pool, *against]) ** 2, most_steps)
    margins = _spent(bare(pool), bare(against), points, settings)
    return _odds(through(margins, lambda margin: grade(margin, difficulty)), {})


def opposed_odds(
    settings: Settings,
    pool: Sequence[PoolDie],
    other: Sequence[PoolDie],
    *,
    against: Sequence[PoolDie] = (),
    points: Points = NO_POINTS,
    modifier: int = 0,
    most_steps: int = MOST_STEPS,
) -> Odds:
    """Success is winning outright: a tie is the Director's."""

    def contest(mine: Total, theirs: Total) -> Outcome:
        wins = standing(mine.modified(modifier)) > standing(theirs)
        return Outcome.FUMBLE if mine.all_ones else Outcome.SUCCESS if wins else Outcome.FAILURE

    _refuse_if_over(_spread([*pool, *other, *against]) ** 2, most_steps)
    rolls = _spent(bare(pool), bare(against), points, settings)
    return _odds(combined(rolls, totals(bare(other), settings), contest), {})


def attack_odds(
    settings: Settings,
    pool: Sequence[PoolDie],
    weapon: WeaponDice | None,
    target: Target,
    *,
    against: Sequence[PoolDie] = (),
    points: Points = NO_POINTS,
    modifier: int = 0,
    explosive: bool = False,
    most_steps: int = MOST_STEPS,
) -> Odds:
    """The means are of the damage that gets through, with a miss counting as none."""
    blow = Blow.of(weapon, explosive, target.cover, target.armor)
    _refuse_if_over(_steps([*pool, *bought_dice(points.plot)], blow, target, against), most_steps)
    rolls = _graded(settings, pool, target, against, points, modifier)
    summed, stun, wounds = _summed_damage(blow, target.soak, settings), 0, 0
    for (outcome, margin), weight in rolls.items():
        if outcome.succeeded:
            total = summed(margin)
            stun, wounds = stun + weight * total.stun, wounds + weight * total.wounds
    ways = sum(rolls.values()) * sum(_damage(blow, 0, target.soak, settings).values())
    means = {"stun": Fraction(stun, ways), "wounds": Fraction(wounds, ways)}
    return _odds(through(rolls, itemgetter(0)), means)


def damage_chances(
    settings: Settings,
    pool: Sequence[PoolDie],
    weapon: WeaponDice | None,
    target: Target,
    *,
    explosive: bool = False,
) -> dict[Damage, float]:
    """What gets through from an attack that spends nothing. The rest of the chance is a miss."""
    blow = Blow.of(weapon, explosive, target.cover, target.armor)
    _refuse_if_over(_steps(pool, blow, target, ()), MOST_STEPS)
    rolls = _graded(settings, pool, target, (), NO_POINTS)
    weights: dict[Damage, int] = {}
    for (outcome, margin), weight in rolls.items():
        if outcome.succeeded:
            for damage, ways in _damage(blow, margin, target.soak, settings).items():
                weights[damage] = weights.get(damage, 0) + weight * ways
    ways = sum(rolls.values()) * sum(_damage(blow, 0, target.soak, settings).values())
    return {damage: weight / ways for damage, weight in weights.items()}


def bare(pool: Iterable[PoolDie]) -> Pool:
    """A pool without its labels, so that equal dice are worked out once."""
    return tuple(PoolDie(die.step, floor=die.floor, maxed=die.maxed) for die in pool)


@lru_cache(maxsize=512)
def totals(pool: Pool, settings: Settings) -> Weights[Total]:
    if len(pool) == 1:
        return weigh(lambda dice: roll_die(pool[0], settings, dice).total)
    weights: Weights[Total] = {NO_DICE: 1}
    for die in pool:
        weights = combined(weights, totals((die,), settings), Total.plus)
    return weights


def values(pool: Pool, settings: Settings) -> Weights[int]:
    """The totals of a roll that can't fumble."""
    return through(totals(pool, settings), lambda total: total.value)


@lru_cache(maxsize=256)
def _less(pool: Pool, opposing: Pool, settings: Settings) -> Weights[Total]:
    """Dice that are added to a difficulty may as well come off the total: grades go by margin."""
    mine, theirs = totals(pool, settings), values(opposing, settings)
    return combined(mine, theirs, lambda total, value: total.modified(-value))


@lru_cache(maxsize=256)
def _spent(pool: Pool, opposing: Pool, points: Points, settings: Settings) -> Weights[Total]:
    rolls = _less(pool, opposing, settings)
    if bought := bare(bought_dice(points.plot, bonus=points.bonus)):
        rolls = combined(rolls, totals(bought, settings), Total.plus)
    if points.save:
        bonus = points.bonus and not bought
        rolls = through(rolls, lambda total: saved(total, points.save, bonus=bonus))
    return rolls


def _graded(
    settings: Settings,
    pool: Sequence[PoolDie],
    target: Target,
    against: Sequence[PoolDie],
    points: Points,
    modifier: int = 0,
) -> Weights[tuple[Outcome, int]]:
    """Each outcome of an attack roll, with its margin."""
    if isinstance(target.defense, int):
        opposing, fixed = bare(against), attack_difficulty(target.defense, target.cover)
    else:
        opposing = bare([*target.defense, *against])
        fixed = attack_difficulty(0 if target.defense else None, target.cover)
    fixed -= modifier
    rolls = _spent(bare(pool), opposing, points, settings)
    return through(rolls, lambda total: strike(total, fixed, settings))


def _steps(pool: Sequence[PoolDie], blow: Blow, target: Target, against: Sequence[PoolDie]) -> int:
    """An estimate of an attack's work, from the sizes of the dice."""
    defense = () if isinstance(target.defense, int) else target.defense
    rolls, dice = _spread([*pool, *defense, *against]), weapon_pool(blow.weapon)
    damage = _spread(pool) * _spread(dice) * _spread(bought_dice(target.soak))
    size = dice[0].step.size if dice and blow.dice_stopped else 0
    return rolls**2 + damage + size * comb(size + len(dice), len(dice))


@lru_cache(maxsize=256)
def _weapon_totals(blow: Blow, settings: Settings) -> Weights[int]:
    pool = bare(weapon_pool(blow.weapon))
    if not blow.dice_stopped:
        return values(pool, settings)
    faces: Weights[tuple[int, ...]] = {(): 1}
    for die in pool:
        faces = combined(faces, values((die,), settings), lambda r, v: (*sorted((*r, v)),))
    return through(faces, blow.weapon_total)


@lru_cache(maxsize=1024)
def _damage(blow: Blow, margin: int, soak: int, settings: Settings) -> Weights[Damage]:
    left = through(_weapon_totals(blow, settings), lambda total: blow.past_armor(margin, total))
    return combined(left, values(bare(bought_dice(soak)), settings), reduced) if soak else left


@lru_cache(maxsize=32)
def _summed_damage(blow: Blow, soak: int, settings: Settings) -> Callable[[int], Damage]:
    """By margin, so that the slow key is looked up once for an attack."""

    @lru_cache(maxsize=128)
    def summed(margin: int) -> Damage:
        weights = _damage(blow, margin, soak, settings).items()
        return Damage(sum(d.stun * w for d, w in weights), sum(d.wounds * w for d, w in weights))

    return summed


def _odds(weights: Weights[Outcome], means: dict[str, Fraction]) -> Odds:
    ways = sum(weights.values())
    success = sum(weight for outcome, weight in weights.items() if outcome.succeeded)
    outcomes: dict[str, Fraction] = {
        outcome: Fraction(weights[outcome], ways) for outcome in Outcome if outcome in weights
    }
    return Odds(outcomes, means, Fraction(success, ways))


def _spread(pool: Sequence[PoolDie]) -> int:
    return 1 + sum(die.step.size for die in pool)


def _refuse_if_over(steps: int, most_steps: int) -> None:
    if steps > most_steps:
        raise TooLarge("analysis.errors.too_many_dice", asked=steps, limit=most_steps)
