"""Galáctica's rolls for a program or the terminal, away from any table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from tirada.dice.sources import Dice
from tirada.games import calls
from tirada.games.calls import Character, Plan, Rules, Settings, rollable
from tirada.games.galactica.gear.equipment import Weapon
from tirada.games.galactica.library.arguments import (
    RollersDice,
    attempt_of,
    difficulty_of,
    points_of,
    target_of,
    weapon_of,
)
from tirada.games.galactica.library.results import AttackResult, CheckResult, Working
from tirada.games.galactica.odds import exact as odds
from tirada.games.galactica.rules import damage
from tirada.games.galactica.rules.attacks import Blow, attack_difficulty, reduced, strike
from tirada.games.galactica.rules.checks import grade
from tirada.games.galactica.rules.plot_points import bought_dice, saved
from tirada.games.galactica.rules.pools import PoolDie, Rolled, Total, roll_pool, total_of
from tirada.games.galactica.rules.rulebook import Rulebook
from tirada.games.galactica.sheets.sheet import Sheet

_book = partial(calls.book_for, Rulebook, "galactica")
_sheet = partial(calls.sheet_for, Sheet, "galactica")


@rollable
def check(
    *pool: str,
    vs: int | str | None = None,
    plot: int = 0,
    save: int = 0,
    plot_bonus: bool = False,
    against: str | Iterable[str] = (),
    action: int = 1,
    sheet: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[CheckResult]:
    """Roll an attribute, a skill and any trait dice against a difficulty; with no `vs`, it's open.

    `pool` is steps such as "d8" and "d12+2", or with a `sheet`, the names of what it has.
    `plot` is Puntos de Trama spent before the roll, and `save` those spent after it.
    """
    book = _book(rules, settings, sheet)
    points = points_of(plot, save, bonus=plot_bonus)
    attempt = attempt_of(book, _sheet(sheet), pool, against, action, points)
    base, name = difficulty_of(book, vs)

    def roll(source: Dice) -> tuple[CheckResult, Working]:
        rolled, total = _roll_attempt(book, attempt, source)
        opposing = roll_pool(attempt.against, book.settings, source)
        difficulty = None if base is None else base + total_of(opposing).value
        result = CheckResult(
            total=total.value,
            difficulty=difficulty,
            margin=None if difficulty is None else total.value - difficulty,
            outcome=grade(total, difficulty),
        )
        return result, Working(rolled, opposing, name)

    weigh = partial(odds.check_odds, against=attempt.against, points=attempt.points)
    return Plan(roll, lambda: weigh(book.settings, attempt.pool, base), seed, dice)


@rollable
def attack(
    *pool: str,
    defense: str | Iterable[str] = (),
    cover: str | None = None,
    prone: bool = False,
    weapon: str | None = None,
    explosive: bool = False,
    armor: int | None = None,
    soak: int = 0,
    plot: int = 0,
    save: int = 0,
    plot_bonus: bool = False,
    against: str | Iterable[str] = (),
    action: int = 1,
    sheet: Character | None = None,
    target: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[AttackResult]:
    """Attack, and work out the damage that gets through. With no `defense` the target is still.

    `weapon` is a name, or dice such as "d6L". `soak` is the target's Puntos de Trama against the
    damage. With the `target`'s sheet, `defense` may be "innate", "dodge", "block" or "none".
    """
    book, attacker = _book(rules, settings, sheet), _sheet(sheet)
    arm = weapon_of(book, attacker, weapon)
    arm = replace(arm, explosive=arm.explosive or explosive)
    points = points_of(plot, save, bonus=plot_bonus)
    attempt = attempt_of(book, attacker, pool, against, action, points, arm)
    aim = target_of(book, _sheet(target), defense, cover, armor, soak, prone=prone)
    weigh = partial(
        odds.attack_odds, against=attempt.against, points=attempt.points, explosive=arm.explosive
    )
    roll = partial(_roll_attack, book, attempt, arm, aim)
    return Plan(roll, lambda: weigh(book.settings, attempt.pool, arm.damage, aim), seed, dice)


def _roll_attempt(book: Rulebook, attempt: RollersDice, dice: Dice) -> tuple[list[Rolled], Total]:
    plot, save, bonus = attempt.points
    rolled = roll_pool([*attempt.pool, *bought_dice(plot, bonus=bonus)], book.settings, dice)
    return rolled, saved(total_of(rolled), save, bonus=bonus and not plot)


def _roll_attack(
    book: Rulebook, attempt: RollersDice, weapon: Weapon, target: odds.Target, dice: Dice
) -> tuple[AttackResult, Working]:
    """Rolls the dice in the order that a table does."""

    def roll(pool: Iterable[PoolDie]) -> list[Rolled]:
        return roll_pool(pool, book.settings, dice)

    assert not isinstance(target.defense, int)  # only a table keeps a defence secret
    rolled, total = _roll_attempt(book, attempt, dice)
    defense, opposing = roll(target.defense), roll(attempt.against)
    defended = total_of(defense).value if defense else None
    difficulty = attack_difficulty(defended, target.cover, total_of(opposing).value)
    outcome, margin = strike(total, difficulty, book.settings)
    working, taken = Working(rolled, opposing, target=target, defense=defense), damage.Damage()
    if outcome.succeeded:
        blow = Blow.of(weapon.damage, weapon.explosive, target.cover, target.armor)
        struck = roll(damage.weapon_pool(weapon.damage, weapon.label))
        added = blow.weapon_total(die.value for die in struck)
        taken = blow.past_armor(margin, added)
        soaked = roll(bought_dice(target.soak) if taken.points else [])
        taken = reduced(taken, total_of(soaked).value)
        working = replace(working, weapon=struck, dealt=blow.dealt(margin, added), soak=soaked)
    result = AttackResult(
        total=total.value,
        difficulty=difficulty,
        margin=margin,
        outcome=outcome,
        hit=outcome.succeeded,
        stun=taken.stun,
        wounds=taken.wounds,
    )
    return result, working
