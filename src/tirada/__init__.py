"""Tirada: a game table for Orión and Galáctica.

What `__all__` lists here, in `tirada.games.orion` and in `tirada.games.galactica` is public.
Every other module is internal.
"""

from typing import TYPE_CHECKING

# Both are light, and importing them puts `tirada.games.orion` at hand after `import tirada`.
import tirada.games.galactica
import tirada.games.orion  # noqa: F401
from tirada.dice.distribution import Distribution
from tirada.dice.library import Roll, odds, roll
from tirada.errors import Error

__all__ = [
    "Character",
    "Distribution",
    "Duel",
    "Error",
    "Finding",
    "Roll",
    "duel",
    "odds",
    "read_sheet",
    "roll",
]

if TYPE_CHECKING:
    from tirada.analysis import Duel, duel
    from tirada.sheets import Character, Finding, read_sheet
else:
    from tirada.lazy import exports

    # These bring in pydantic and numpy, which a roll shouldn't wait for.
    __getattr__, __dir__ = exports(
        __name__,
        {
            "tirada.analysis": ["Duel", "duel"],
            "tirada.sheets": ["Character", "Finding", "read_sheet"],
        },
    )
