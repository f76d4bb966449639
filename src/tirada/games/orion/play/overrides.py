"""What follows when the Director sets a value or rewrites a sheet."""

from typing import Any

from tirada.engine.actions.play import Play
from tirada.games.orion.health import wounds
from tirada.games.orion.play.character import Character
from tirada.text import msg


def follow_through(play: Play[Any], before: Character, after: Character, reason: str) -> None:
    """The ledger gets a line for each balance that moved, and Salud decides who is standing."""
    balances = {
        "orion.terms.credits": (before.sheet.credits, after.sheet.credits),
        "orion.terms.experience": (before.sheet.experience, after.sheet.experience),
        "orion.terms.hero_points": (before.hero_points(play.book), after.hero_points(play.book)),
    }
    for unit, (was, now) in balances.items():
        play.record(after, msg(unit), now - was, now, reason)
    if after.name != before.name:
        after.sheet.name = after.name
    if after.fate == "dying" and before.fate != "dying":
        after.rounds_left = after.rounds_left or wounds.DYING_ROUNDS
    if after.is_down and not before.is_down:
        after.fell_at = play.clock.hours
    wounds.fall_if_spent(play, after)
    if after.life > before.life:
        wounds.wake_if_healed(play, after)
