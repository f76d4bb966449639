"""What the table shows of a character."""

from collections.abc import Iterator

from tirada.engine.state.actors import Gauge, Looks, Numbers, Pips
from tirada.games.galactica.combat.cover import shelter_of, stance_of
from tirada.games.galactica.gear import equipment
from tirada.games.galactica.health.conditions import condition, in_words
from tirada.games.galactica.play.characters import Character, Craft, GalacticaWorld, unit_of
from tirada.games.galactica.play.ledger import PLOT_POINTS
from tirada.games.galactica.rules import damage
from tirada.games.galactica.rules.traits import counted_traits
from tirada.games.galactica.sheets.sheet import MOST_POINTS, move
from tirada.text import Value, msg


def looks(world: GalacticaWorld, actor: Character) -> Looks:
    """With hidden numbers, no more shows than whether somebody is hurt or has fallen."""
    state = condition(world.book, actor)
    if state and not (actor.knowers.everyone or actor.dead):
        state = msg("galactica.terms.down")
    hurt = "galactica.terms.damaged" if actor.sheet.machine else "galactica.terms.hurt"
    tags: list[Value] = [*stance_of(world, actor)]
    mind, body = unit_of(world, actor.id)
    seen_aboard = mind is not body and mind.watchers.everyone and body.watchers.everyone
    if seen_aboard:
        key = "galactica.terms.flying" if actor is mind else "galactica.terms.flown_by"
        tags.append(msg(key, actor=mind.who, craft=body.who))
    players_craft = seen_aboard and actor is body and not mind.npc
    shelter = shelter_of(world, actor) if actor is body else None
    return Looks(
        condition=state or msg(hurt if any(actor.harm) else "galactica.terms.unhurt"),
        tags=tags,
        hurt=1 if state else 0.5 if any(actor.harm) else 0,
        cover=shelter.term if shelter else None,
        shared=msg("galactica.terms.craft") if players_craft else None,
        partner=(body if actor is mind else mind).id if seen_aboard else None,
    )


def _life_bar(world: GalacticaWorld, actor: Character) -> Gauge:
    """Unless the table adds them up, wounds and stun each have the whole of life to use up."""
    harm, life = damage.Harm(actor.sheet.stun, actor.sheet.wounds), actor.life
    apart = world.book.settings.knockout == "stun"
    harmed = any(harm)
    return Gauge(
        label=msg("galactica.terms.life_of", life=life) if harmed else msg("galactica.terms.life"),
        size=life,
        lost={"wounds": harm.wounds, "stun": harm.stun},
        reading=in_words(harm) if harmed else life,
        apart=apart and bool(harm.wounds and harm.stun),
        warning=_near_the_end(world, actor) if harmed else None,
    )


def _near_the_end(world: GalacticaWorld, actor: Character) -> Value | None:
    """How little more it takes to fell somebody, once that is half their life or less."""
    if actor.is_down(world.book):
        return None
    (stun, wounds, shock), life, settings = actor.harm, actor.life, world.book.settings
    for more in range(1, life // 2 + 1):
        if damage.is_out(damage.Harm(stun, wounds + more, shock), life, settings):
            return msg("galactica.terms.falls_to_wounds", count=more)
        if damage.is_out(damage.Harm(stun + more, wounds, shock), life, settings):
            return msg("galactica.terms.falls_to_stun", count=more)
    return None


def numbers(world: GalacticaWorld, actor: Character) -> Numbers:
    sheet = actor.sheet
    has_points = sheet.plot_points or not actor.npc
    pips = [Pips(label=PLOT_POINTS, held=sheet.plot_points, most=MOST_POINTS)] if has_points else []
    figures = [*_figures(world, actor), *_trait_figures(world, actor)]
    return Numbers(gauges=[_life_bar(world, actor)], pips=pips, figures=figures)


def _figures(world: GalacticaWorld, actor: Character) -> Iterator[tuple[Value, Value]]:
    sheet = actor.sheet
    counts = {
        "galactica.fields.shock": sheet.shock,
        "galactica.fields.armor": equipment.armor(world.book, sheet),
        "galactica.terms.actions": actor.actions,
    }
    yield from ((msg(key), count) for key, count in counts.items() if count)
    if sheet.experience or not actor.npc:
        yield msg("galactica.terms.experience"), sheet.experience
    if not isinstance(actor, Craft):
        yield msg("galactica.terms.move"), msg("galactica.terms.metres", metres=move(sheet))
    if damage.is_hampered(sheet.wounds, actor.life, world.book.settings):
        yield world.book.rules["wound_penalty"].term, msg("galactica.terms.two_steps")


def _trait_figures(world: GalacticaWorld, actor: Character) -> Iterator[tuple[Value, Value]]:
    """Only of traits that have been used: the rest are as the sheet has them."""
    rows, sheet = world.book.traits, actor.sheet
    for trait_id, most in counted_traits(sheet).items():
        if (left := actor.uses_left(trait_id)) < most:
            yield rows[trait_id].term, msg("galactica.terms.uses_left", left=left, most=most)
    if (wait := actor.athlete_ready_at - world.clock.hours) > 0:
        yield rows["athlete"].term, msg("galactica.terms.ready_in", count=wait)
    if actor.overconfident_in:
        used = msg("galactica.terms.scenes_used", count=len(actor.overconfident_in))
        yield rows["overconfident"].term, used
    if actor.shaken:
        yield rows["cool_under_fire"].term, msg("galactica.terms.shaken")
