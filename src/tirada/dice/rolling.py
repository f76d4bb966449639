"""Rolling an expression in dice notation."""

from dataclasses import dataclass

from tirada.dice.expressions import (
    OPERATIONS,
    TENS_AND_UNITS,
    Brackets,
    Chain,
    Expression,
    Negative,
    Pool,
)
from tirada.dice.notation import parse
from tirada.dice.sources import Dice, Die
from tirada.errors import BadInput


@dataclass(frozen=True)
class Throw:
    """An expression that has been rolled."""

    expression: str
    comment: str | None
    total: int
    dice: tuple[tuple[Die, bool], ...]  # each die, and whether it was kept
    working: str  # the sum with its faces, a dropped one in brackets: "2d6kh1 [(2) 5] + 1"


def roll_notation(text: str, dice: Dice) -> Throw:
    notation = parse(text)
    roller = _Roller(dice)
    total, working = roller.roll(notation.expression)
    return Throw(notation.text, notation.comment, total, tuple(roller.rolled), working)


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[tuple[Die, bool]] = []

    def roll(self, expression: Expression) -> tuple[int, str]:
        """An expression's total and its working."""
        match expression:
            case int():
                return expression, str(expression)
            case Pool():
                return self._pool(expression)
            case Negative(inner):
                total, working = self.roll(inner)
                return -total, f"-{working}"
            case Brackets(inner):
                total, working = self.roll(inner)
                return total, f"({working})"
            case Chain():
                return self._chain(expression)

    def _chain(self, chain: Chain) -> tuple[int, str]:
        total, working = self.roll(chain.first)
        for sign, operand in chain.rest:
            value, shown = self.roll(operand)
            if sign == "/" and value == 0:
                raise BadInput("dice.notation.division_by_zero")
            total = OPERATIONS[sign](total, value)
            working += f" {sign} {shown}"
        return total, working

    def _pool(self, pool: Pool) -> tuple[int, str]:
        throws = [self._throw(pool.sides) for _ in range(pool.count)]
        values = [value for value, _ in throws]
        best_first = sorted(range(pool.count), key=values.__getitem__, reverse=not pool.lowest)
        kept = set(best_first[: pool.keep])
        self.rolled += [(die, n in kept) for n, (_, dice) in enumerate(throws) for die in dice]
        shown = " ".join(str(v) if n in kept else f"({v})" for n, v in enumerate(values))
        return sum(values[n] for n in kept), f"{pool} [{shown}]"

    def _throw(self, sides: int) -> tuple[int, list[Die]]:
        if sides == TENS_AND_UNITS:
            tens, units = self._dice.roll(6), self._dice.roll(6)
            return 10 * tens.face + units.face, [tens, units]
        die = self._dice.roll(sides)
        return die.face, [die]
