"""The harm that somebody carries: changing it, and what state it leaves them in."""

from tirada.games.galactica.play.characters import Character, Craft, GalacticaPlay
from tirada.games.galactica.rules import damage
from tirada.games.galactica.rules.damage import Harm
from tirada.games.galactica.rules.rulebook import Rulebook
from tirada.games.galactica.sheets.sheet import MOST_TALLIED
from tirada.text import Message, Value, msg


def in_words(harm: Harm) -> Value:
    parts = [msg(f"galactica.terms.n_{name}", count=n) for name, n in harm._asdict().items() if n]
    return parts or msg("galactica.terms.no_damage")


def condition(book: Rulebook, actor: Character) -> Message | None:
    """Why somebody is out of the fight."""
    if not actor.is_down(book):
        return None
    harm, life = actor.harm, actor.life
    if actor.sheet.machine or isinstance(actor, Craft):
        return msg("galactica.terms.wrecked")
    if actor.dead:
        return msg("galactica.terms.dead")
    if damage.is_dying(harm, life):
        return msg("galactica.terms.stable" if actor.stable else "galactica.terms.dying")
    in_coma = damage.is_in_coma(harm, life)
    return msg("galactica.terms.coma" if in_coma else "galactica.terms.unconscious")


def set_harm(play: GalacticaPlay, actor: Character, harm: Harm) -> None:
    """Everyone sees somebody fall or get up. Only those who know the numbers learn more."""
    was, sheet = condition(play.book, actor), actor.sheet
    actor.stable = actor.stable and actor.life < harm.wounds <= sheet.wounds
    sheet.stun, sheet.wounds, sheet.shock = (min(points, MOST_TALLIED) for points in harm)
    now = condition(play.book, actor)
    if now == was:
        return
    if was is None:
        actor.fell_at = play.clock.hours
    if now is None:
        play.tell(msg("galactica.lines.gets_up", actor=actor.who))
    elif was is None and actor.knowers.everyone:
        play.tell(msg("galactica.lines.falls_as", actor=actor.who, condition=now), style="blow")
    else:
        if was is None:
            play.tell(msg("galactica.lines.falls", actor=actor.who), style="blow")
        play.tell(msg("galactica.lines.is_now", actor=actor.who, condition=now), actor.knowers)


def mend(play: GalacticaPlay, actor: Character, by: Harm) -> None:
    healed = Harm(*map(min, actor.harm, by))
    if any(healed):
        line = msg("galactica.lines.recovers", actor=actor.who, damage=in_words(healed))
        play.tell(line, actor.knowers)
        set_harm(play, actor, Harm(*(a - b for a, b in zip(actor.harm, healed, strict=True))))


def needs_first_aid(actor: Character) -> bool:
    past_help = actor.dead or actor.sheet.machine
    return damage.is_dying(actor.harm, actor.life) and not (actor.stable or past_help)
