"""The odds of dice in notation, within limits that a shared server can afford."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pydantic import Field

from tirada.analysis.forecasts import can_forecast
from tirada.dice.costs import Limits
from tirada.dice.distribution import Distribution
from tirada.dice.histogram import bars
from tirada.dice.odds import notation_odds
from tirada.engine.fights.fight import Side
from tirada.errors import Error, TooLarge
from tirada.table.views import forecasts
from tirada.table.views.models import View
from tirada.table.views.scope import ViewScope

SERVER_LIMITS = Limits(totals=2_500, digits=500_000, steps=100_000_000)
LARGEST_TOTAL = 1_000_000_000


class BarView(View):
    low: int
    high: int
    chance: float = Field(description="Of a total from `low` to `high`.")
    at_least: float = Field(description="Of `low` or more.")


class CurveView(View):
    least: int
    most: int
    mean: float
    bars: list[BarView]


def totals_of(notation: str) -> Distribution:
    totals = notation_odds(notation, SERVER_LIMITS)
    if max(-totals.min, totals.max) > LARGEST_TOTAL:
        raise TooLarge("table.odds.totals_too_large", limit=LARGEST_TOTAL)
    return totals


def curve_of(totals: Distribution) -> CurveView:
    return CurveView(
        least=totals.min,
        most=totals.max,
        mean=float(totals.mean),
        bars=[
            BarView(low=b.low, high=b.high, chance=float(b.chance), at_least=float(b.at_least))
            for b in bars(totals, most=60)
        ],
    )


class Odds:
    def __init__(self, scope: ViewScope) -> None:
        self._scope = scope

    def forecast(
        self, sides: Mapping[Side, Sequence[str]], weapons: Sequence[str] = ()
    ) -> forecasts.ForecastView:
        """How a fight would go between these actors. It takes a while, so ration it.

        Each of `weapons` is "<actor>/<weapon's key>". Whoever isn't named takes their best.
        """
        self._scope.require_director()
        return forecasts.of_sides(self._scope, sides, weapons)

    def forecast_fight(self, scene_id: str, weapons: Sequence[str] = ()) -> forecasts.ForecastView:
        """The same, for a scene's fight as it stands."""
        self._scope.require_director()
        return forecasts.of_fight(self._scope, scene_id, weapons)

    def can_forecast(self, scene_id: str) -> bool:
        fight = self._scope.world.fight_in(scene_id)
        return (
            self._scope.viewer.director
            and fight is not None
            and can_forecast(self._scope.world, fight)
        )

    def of_dice(self, notation: str) -> CurveView | None:
        """For a form as it is typed: None if odds are off, or can't be given for this."""
        with suppress(Error):
            return curve_of(totals_of(notation)) if self._scope.campaign.heading.show_odds else None
        return None
