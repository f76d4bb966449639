"""Orión's rolls for a program or the terminal, away from any table."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from tirada.dice.sources import Dice
from tirada.engine.odds import Odds
from tirada.engine.state.facts import Modifier
from tirada.errors import BadInput
from tirada.games import calls
from tirada.games.calls import LARGEST_NUMBER, Character, Plan, Rules, Settings, rollable, whole
from tirada.games.orion.library.arguments import (
    arm_for,
    market_modifiers,
    named_bonuses,
    target_of,
    with_bonus,
)
from tirada.games.orion.library.results import (
    AttackResult,
    CheckResult,
    HealResult,
    JumpResult,
    Problem,
    TradeResult,
    Working,
)
from tirada.games.orion.odds import exact as odds
from tirada.games.orion.rules import healing
from tirada.games.orion.rules import mooks as mook_rules
from tirada.games.orion.rules.attacks import EXPOSED_DEFENSE, roll_attack
from tirada.games.orion.rules.checks import Outcome, roll_check
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.sheet import MOST_CREDITS, Sheet
from tirada.games.orion.voyages.jumps import problems
from tirada.games.orion.voyages.trade import prices
from tirada.text import Message, msg

_book = partial(calls.book_for, Rulebook, "orion")
_sheet = partial(calls.sheet_for, Sheet, "orion")


@rollable
def check(
    *names: str,
    bonus: int | None = None,
    vs: int | str | None = None,
    npc: bool = False,
    sheet: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[CheckResult]:
    """Roll 1d6 + `bonus` against a number or a band; with no `vs`, the outcome is open.

    With a `sheet`, `names` are an attribute, a skill or both, and `bonus` is added to them.
    """
    book = _book(rules, settings, sheet)
    bonuses = with_bonus(named_bonuses(book, _sheet(sheet), names), bonus)
    roll, weigh = _check(book, bonuses, vs, npc=npc)
    return Plan(roll, weigh, seed, dice)


@rollable
def attack(
    *,
    bonus: int | None = None,
    defense: int | None = None,
    weapon: int | str | None = None,
    npc: bool = False,
    group: int | None = None,
    mooks: int | None = None,
    sheet: Character | None = None,
    target: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[AttackResult]:
    """Attack a Defensa, or the `target`'s. `weapon` is a name or a damage bonus.

    `group` is how many mooks attack, with `bonus` as their Combate; `mooks`, how many are attacked.
    """
    book = _book(rules, settings, sheet)
    arm = arm_for(book, _sheet(sheet), weapon)
    bonuses = with_bonus(arm.bonuses, bonus)
    if group is not None:
        together = mook_rules.group_bonus(whole("--group", group, 1))
        bonuses.append(Modifier(value=together, source=msg("orion.terms.group", count=group)))
    if (defender := _sheet(target)) and defense is None:
        defense = derived.defense(book, defender)
    needed = whole("--defense", defense, EXPOSED_DEFENSE)
    standing = None if mooks is None else whole("--mooks", mooks, 1)
    numbers = derived.total(bonuses), needed, arm.damage
    again = book.settings.confirms(npc=npc or group is not None)
    least = book.settings.minimum_damage

    def roll(source: Dice) -> tuple[AttackResult, Working]:
        made, blow = roll_attack(*numbers, source, confirms=again, minimum_damage=least)
        result = AttackResult(
            total=made.total,
            defense=needed,
            outcome=blow.outcome,
            hit=blow.hit,
            damage=blow.damage,
            mooks_out=standing and (mook_rules.felled(blow.damage, standing) if blow.hit else 0),
        )
        return result, Working(bonuses, made, arm.label)

    weigh = partial(odds.attack_odds, *numbers, confirms=again, minimum_damage=least, mooks=mooks)
    return Plan(roll, weigh, seed, dice)


@rollable
def heal(
    *,
    bonus: int | None = None,
    tier: int | str,
    facilities: bool = False,
    medkit: bool = False,
    alien: bool = False,
    npc: bool = False,
    sheet: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[HealResult]:
    """Roll Medicina for a `tier`, by its target or its name. A sheet's own Botiquín counts."""
    book, doctor = _book(rules, settings, sheet), _sheet(sheet)
    if isinstance(tier, str):
        treatment = book.healing.find(tier, msg("orion.tables.healing"))
    else:
        treatment = healing.tier_at(book, whole("--tier", tier, -LARGEST_NUMBER))
    equipped = medkit or bool(doctor and derived.has_medkit(book, doctor))
    bonuses = with_bonus(named_bonuses(book, doctor, (), [healing.MEDICINE]), bonus)
    bonuses += healing.circumstances(facilities=facilities, medkit=equipped, alien=alien)
    added, again = derived.total(bonuses), book.settings.confirms(npc=npc)

    def roll(source: Dice) -> tuple[HealResult, Working]:
        made, cure = healing.roll_healing(added, treatment, source, confirms=again)
        result = HealResult(
            total=made.total,
            target=treatment.target,
            outcome=made.outcome,
            healed=cure.healed,
        )
        return result, Working(bonuses, made, treatment.term, (cure.die,) if cure.die else ())

    return Plan(roll, partial(odds.heal_odds, added, treatment, confirms=again), seed, dice)


@rollable
def trade(
    *,
    deal: prices.Deal,
    bonus: int | None = None,
    price: int | None = None,
    modifier: int | Iterable[int] = (),
    good: str | None = None,
    planet: str | Iterable[str] = (),
    sheet: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[TradeResult]:
    """Roll an agent's offer to "buy" or "sell" a ton. Only the highest modifier counts.

    A `good` brings its base price, and its modifiers for each of the `planet`'s types.
    """
    book = _book(rules, settings, sheet)
    if deal not in ("buy", "sell"):
        raise BadInput("calls.buy_or_sell")
    bonuses = with_bonus(named_bonuses(book, _sheet(sheet), (), ["trading", "swindling"]), bonus)
    row = None if good is None else book.goods.find(str(good), msg("calls.goods"))
    if price is None and row is None:
        raise BadInput("calls.one_of", first="--price", second="--good")
    base = whole("--price", row.price if row and price is None else price, 1, MOST_CREDITS)
    market = market_modifiers(book, row, planet, deal, modifier)
    terms = derived.total(bonuses), base, deal, market

    def roll(source: Dice) -> tuple[TradeResult, Working]:
        offer = prices.roll_offer(source, *terms)
        best = [Modifier(value=prices.highest(market), source=msg("calls.market"))]
        shown = bonuses + best if market else bonuses
        result = TradeResult(
            total=offer.total,
            base=base,
            percent=offer.percent,
            price=offer.price,
        )
        return result, Working(shown, None, row.term if row else None, offer.dice)

    return Plan(roll, partial(odds.trade_odds, *terms), seed, dice)


@rollable
def jump(
    *,
    bonus: int | None = None,
    vs: int | str | None = None,
    parsecs: int | None = None,
    npc: bool = False,
    sheet: Character | None = None,
    rules: Rules = None,
    settings: Settings = None,
    seed: int | None = None,
    dice: Iterable[int] | None = None,
) -> Plan[JumpResult]:
    """Roll Navegación against `vs`, or the target for some `parsecs`, and any problems after it."""
    book = _book(rules, settings, sheet)
    bonuses = with_bonus(named_bonuses(book, _sheet(sheet), (), ["navigation"]), bonus)
    if (vs is None) == (parsecs is None):
        raise BadInput("calls.one_of", first="--vs", second="--parsecs")
    if parsecs is not None:
        vs = problems.route(book, whole("--parsecs", parsecs, 1)).target
    navigate, weigh = _check(book, bonuses, vs, npc=npc)

    def roll(source: Dice) -> tuple[JumpResult, Working]:
        made, working = navigate(source)
        met = [] if made.outcome.succeeded else problems.roll_problems(source)
        result = JumpResult(**vars(made), problems=tuple(map(_problem, met)))
        return result, replace(working, problems=tuple(_in_words(book, each) for each in met))

    return Plan(roll, weigh, seed, dice)


def _problem(met: problems.Problem) -> Problem:
    fields: dict[str, Any] = met.as_json()
    return Problem(**fields)


def _in_words(book: Rulebook, met: problems.Problem) -> Message:
    system = book.ship_systems[met.system].term if met.system else ""
    return msg(f"orion.voyages.problems.{met.kind}", count=met.amount, system=system)


def _check(
    book: Rulebook, bonuses: list[Modifier], vs: int | str | None, *, npc: bool
) -> tuple[Callable[[Dice], tuple[CheckResult, Working]], Callable[[], Odds]]:
    """How to roll a plain check, and how to weigh it."""
    target, band = target_of(book, vs)
    added, again = derived.total(bonuses), book.settings.confirms(npc=npc)
    if band and target is None:
        routine = CheckResult(total=None, target=None, margin=None, outcome=Outcome.SUCCESS)
        return lambda _: (routine, Working([], subject=band.term)), odds.routine_odds

    def roll(source: Dice) -> tuple[CheckResult, Working]:
        made = roll_check(added, target, source, confirms=again)
        result = CheckResult(
            total=made.total,
            target=target,
            margin=made.margin,
            outcome=made.outcome,
        )
        return result, Working(bonuses, made, band.term if band else None)

    return roll, partial(odds.check_odds, added, target, confirms=again)
