"""Every change of Puntos de Trama or experience, each with its line in the ledger."""

from tirada.games.galactica.play.characters import Character, GalacticaPlay
from tirada.games.galactica.sheets.sheet import MOST_POINTS, MOST_TALLIED
from tirada.text import Value, msg

PLOT_POINTS = msg("galactica.terms.plot_points")
EXPERIENCE = msg("galactica.terms.experience")


def check_points(play: GalacticaPlay, actor: Character, points: int) -> None:
    if points > (held := actor.sheet.plot_points):
        play.forbid("galactica.errors.not_enough_points", actor=actor.who, held=held, wanted=points)


def change_points(play: GalacticaPlay, actor: Character, amount: int, reason: Value) -> int:
    """Nobody holds fewer than 0 or more than 12. Gives the change that was really made."""
    before = actor.sheet.plot_points
    actor.sheet.plot_points = after = min(max(before + amount, 0), MOST_POINTS)
    play.record(actor, PLOT_POINTS, after - before, after, reason)
    return after - before


def change_experience(play: GalacticaPlay, actor: Character, amount: int, reason: Value) -> None:
    before = actor.sheet.experience
    actor.sheet.experience = after = min(max(before + amount, 0), MOST_TALLIED)
    play.record(actor, EXPERIENCE, after - before, after, reason)


def after_override(play: GalacticaPlay, before: Character, after: Character, reason: str) -> None:
    after.sheet.plot_points = min(after.sheet.plot_points, MOST_POINTS)
    if after.is_down(play.book) and not before.is_down(play.book):
        after.fell_at = play.clock.hours
    for unit, was, now in (
        (PLOT_POINTS, before.sheet.plot_points, after.sheet.plot_points),
        (EXPERIENCE, before.sheet.experience, after.sheet.experience),
    ):
        play.record(after, unit, now - was, now, reason)
