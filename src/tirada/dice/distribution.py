"""The exact chance of each total, kept as whole numbers of ways."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from operator import itemgetter
from types import MappingProxyType

from tirada.dice.costs import Bounds, packed_cost, pairwise_cost
from tirada.dice.weights import combined, through


class Distribution:
    """The totals that some dice can give, each with its exact chance."""

    __slots__ = ("_ways", "_weights")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self._weights = dict(filter(itemgetter(1), sorted(weights.items())))
        self._ways = sum(self._weights.values())

    @classmethod
    def _unbroken(cls, least: int, weights: list[int], ways: int) -> Distribution:
        """Of consecutive totals, none impossible. It spares a pool its sorting and adding."""
        made = cls({})
        made._weights, made._ways = dict(enumerate(weights, least)), ways
        return made

    @property
    def weights(self) -> Mapping[int, int]:
        """In how many of the `ways` each total comes up, from the lowest total to the highest."""
        return MappingProxyType(self._weights)

    @property
    def ways(self) -> int:
        return self._ways

    @property
    def min(self) -> int:
        return next(iter(self._weights))

    @property
    def max(self) -> int:
        return next(reversed(self._weights))

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self._weights.items()), self._ways)

    def chance(self, total: int) -> Fraction:
        """The chance of exactly this total."""
        return Fraction(self._weights.get(total, 0), self._ways)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more."""
        return Fraction(sum(w for t, w in self._weights.items() if t >= total), self._ways)

    def at_most(self, total: int) -> Fraction:
        """The chance of this total or less."""
        return Fraction(sum(w for t, w in self._weights.items() if t <= total), self._ways)

    def chances(self) -> dict[int, Fraction]:
        """Every possible total with its chance, from the lowest to the highest."""
        return {total: Fraction(weight, self._ways) for total, weight in self._weights.items()}

    def map(self, rule: Callable[[int], int]) -> Distribution:
        return Distribution(through(self._weights, rule))

    def combine(self, other: Distribution, rule: Callable[[int, int], int]) -> Distribution:
        """The distribution of `rule` over two independent rolls."""
        return Distribution(combined(self._weights, other._weights, rule))

    def __add__(self, other: Distribution) -> Distribution:
        """The sum of two independent rolls.

        Written as the digits of two huge numbers, the weights of a sum are the digits of their
        product, which Python finds far sooner than a loop over every pair of totals would.
        """
        bounds = self._bounds(), other._bounds()
        if pairwise_cost(*bounds) <= packed_cost(*bounds):
            return self.combine(other, int.__add__)
        width = (self._ways * other._ways).bit_length() // 8 + 1
        totals = range(self.min + other.min, self.max + other.max + 1)
        digits = (self._packed(width) * other._packed(width)).to_bytes(
            width * len(totals), "little"
        )
        starts = range(0, len(digits), width)
        weights = (int.from_bytes(digits[start : start + width], "little") for start in starts)
        return Distribution(dict(zip(totals, weights, strict=True)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.chances() == other.chances()

    def __hash__(self) -> int:
        return hash(tuple(self.chances().items()))

    def __repr__(self) -> str:
        return f"<Distribution from {self.min} to {self.max}>"

    def _packed(self, width: int) -> int:
        weights = (self._weights.get(total, 0) for total in range(self.min, self.max + 1))
        return int.from_bytes(b"".join(w.to_bytes(width, "little") for w in weights), "little")

    def _bounds(self) -> Bounds:
        return Bounds(self.min, self.max, len(self._weights), self._ways.bit_length())
