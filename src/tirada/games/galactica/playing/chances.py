"""The odds that go with a question about Puntos de Trama: one for each number, from 0 up."""

from tirada.errors import TooLarge
from tirada.games.galactica.odds import Points, bare, check_odds, totals
from tirada.games.galactica.playing.rolls import Roll
from tirada.games.galactica.plot_points import bought_dice
from tirada.games.galactica.rulebook import Settings

MOST_STEPS = 100_000


def of_succeeding(settings: Settings, roll: Roll, difficulty: int, most: int) -> list[float]:
    """With the die that the points buy before the roll."""
    needed = difficulty - sum(each.value for each in roll.modifiers)
    try:
        odds = [
            check_odds(settings, roll.pool, needed, points=Points(points), most_steps=MOST_STEPS)
            for points in range(most + 1)
        ]
    except TooLarge:
        return []
    return [float(each.success) for each in odds]


def of_lessening(settings: Settings, by: int, most: int) -> list[float]:
    """That the die which the points buy takes at least this much off a hit."""
    dice = (totals(bare(bought_dice(points)), settings) for points in range(most + 1))
    return [
        sum(ways for total, ways in die.items() if total.value >= by) / sum(die.values())
        for die in dice
    ]
