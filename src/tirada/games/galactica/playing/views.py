"""What the table shows of a character, and which of its values the Director can set."""

from collections.abc import Iterator

from tirada.engine.actors import Gauge, Looks, Numbers, Pips, Settable
from tirada.games.galactica import abilities, damage, gear
from tirada.games.galactica.ladder import LADDER, Step
from tirada.games.galactica.playing.characters import Character, Craft, GalacticaWorld, unit_of
from tirada.games.galactica.playing.combat_commands import stance_of
from tirada.games.galactica.playing.hits import condition, in_words
from tirada.games.galactica.playing.ledger import EXPERIENCE, PLOT_POINTS
from tirada.games.galactica.rulebook import ATTRIBUTES, name_of
from tirada.games.galactica.sheet import MOST_POINTS, move
from tirada.games.galactica.traits import uses_an_episode
from tirada.text import Value, msg

Choices = list[tuple[str, Value]]

STEPS: Choices = [(str(step), str(step)) for step in LADDER]
YES_OR_NO: Choices = [("true", msg("common.yes")), ("false", msg("common.no"))]


def looks(world: GalacticaWorld, actor: Character) -> Looks:
    """With hidden numbers, no more shows than whether somebody is hurt or has fallen."""
    state = condition(world.book, actor)
    if state and not (actor.knowers.everyone or actor.dead):
        state = msg("galactica.terms.down")
    hurt = "galactica.terms.damaged" if actor.sheet.machine else "galactica.terms.hurt"
    tags: list[Value] = [*stance_of(world, actor)]
    mind, body = unit_of(world, actor.id)
    if mind is not body and mind.watchers.everyone and body.watchers.everyone:
        key = "galactica.terms.flying" if actor is mind else "galactica.terms.flown_by"
        tags.append(msg(key, actor=mind.who, craft=body.who))
    unhurt = "galactica.terms.unhurt"
    return Looks(condition=state or msg(hurt if any(actor.harm) else unhurt), tags=tags)


def numbers(world: GalacticaWorld, actor: Character) -> Numbers:
    sheet, life = actor.sheet, actor.life
    harm = damage.Harm(sheet.stun, sheet.wounds)
    reading = (
        msg("galactica.terms.life_reading", life=life, harm=in_words(harm)) if any(harm) else life
    )
    bar = Gauge(
        label=msg("galactica.terms.life"),
        size=life,
        lost={"wounds": sheet.wounds, "stun": sheet.stun},
        reading=reading,
    )
    has_points = sheet.plot_points or not actor.npc
    pips = [Pips(label=PLOT_POINTS, held=sheet.plot_points, most=MOST_POINTS)] if has_points else []
    figures = [*_figures(world, actor), *_trait_figures(world, actor)]
    return Numbers(gauges=[bar], pips=pips, figures=figures)


def _figures(world: GalacticaWorld, actor: Character) -> Iterator[tuple[Value, Value]]:
    sheet = actor.sheet
    counts = {
        "galactica.fields.shock": sheet.shock,
        "galactica.fields.armor": gear.armor(world.book, sheet),
        "galactica.terms.actions": actor.actions,
        "galactica.terms.experience": sheet.experience,
    }
    yield from ((msg(key), count) for key, count in counts.items() if count)
    if not isinstance(actor, Craft):
        yield msg("galactica.terms.move"), msg("galactica.terms.metres", metres=move(sheet))
    if damage.is_hampered(sheet.wounds, actor.life, world.book.settings):
        yield world.book.rules["wound_penalty"].term, msg("galactica.terms.two_steps")
    for project in actor.projects:
        yield project.goal, f"{project.progress}/{project.threshold}"


def _trait_figures(world: GalacticaWorld, actor: Character) -> Iterator[tuple[Value, Value]]:
    rows, sheet = world.book.traits, actor.sheet
    for trait_id, most in _counted(actor).items():
        left = msg("galactica.terms.uses_left", left=actor.uses_left(trait_id), most=most)
        yield rows[trait_id].term, left
    if sheet.has("athlete", Step.D8):
        wait = actor.athlete_ready_at - world.clock.hours
        key = "galactica.terms.ready_in" if wait > 0 else "galactica.terms.ready"
        yield rows["athlete"].term, msg(key, count=wait)
    if sheet.has("overconfident"):
        used = msg("galactica.terms.scenes_used", count=len(actor.overconfident_in))
        yield rows["overconfident"].term, used
    if actor.shaken:
        yield rows["cool_under_fire"].term, msg("galactica.terms.shaken")


def _counted(actor: Character) -> dict[str, int]:
    """The uses an episode of each trait that has any."""
    by_die = sorted(actor.sheet.traits, key=lambda trait: trait.die)
    return {trait.id: uses for trait in by_die if (uses := uses_an_episode(trait))}


def settables(world: GalacticaWorld, actor: Character) -> list[Settable]:
    sheet, book = actor.sheet, world.book
    covers: Choices = [("", msg("galactica.terms.in_the_open"))]
    covers += [(row.id, row.term) for row in book.covers]
    points: Choices = [(str(n), n) for n in range(MOST_POINTS + 1)]
    found = [
        _settable("sheet.stun", msg("galactica.fields.stun"), sheet.stun),
        _settable("sheet.wounds", msg("galactica.fields.wounds"), sheet.wounds),
        _settable("sheet.shock", msg("galactica.fields.shock"), sheet.shock),
        _settable("sheet.plot_points", PLOT_POINTS, sheet.plot_points, points),
        _settable("sheet.experience", EXPERIENCE, sheet.experience),
        _settable("sheet.experience_spent", msg("galactica.terms.spent"), sheet.experience_spent),
        _settable("actions", msg("galactica.terms.actions"), actor.actions),
        _settable("cover", msg("galactica.fields.cover"), actor.cover, covers),
        _settable("prone", msg("galactica.terms.prone"), actor.prone),
        _settable("still", msg("galactica.terms.still"), actor.still),
        _settable("stable", msg("galactica.terms.stable"), actor.stable),
        _settable("dead", msg("galactica.terms.dead"), actor.dead),
        _settable("sheet.machine", book.rules["machines"].term, sheet.machine),
    ]
    if isinstance(actor, Craft):
        found.append(_settable("hull", msg("galactica.terms.life"), actor.hull))
    return [*found, *_dice(world, actor), *_tallies(world, actor)]


def _settable(path: str, label: Value, current: object, choices: Choices | None = None) -> Settable:
    if isinstance(current, bool):
        current, choices = str(current).lower(), YES_OR_NO
    return Settable(path=path, label=label, current=str(current), choices=choices or [])


def _dice(world: GalacticaWorld, actor: Character) -> Iterator[Settable]:
    sheet, book = actor.sheet, world.book
    for name in ATTRIBUTES:
        label = book.attributes[name].term
        yield _settable(f"sheet.attributes.{name}", label, sheet.die(name), STEPS)
    for at, skill in enumerate(sheet.skills):
        path = f"sheet.skills.{at}"
        yield _settable(f"{path}.die", name_of(book.skills, skill.id), skill.die or "", STEPS)
        for inner, own in enumerate(skill.specialties):
            own_name = book.specialty_name(skill.id, own.name)
            yield _settable(f"{path}.specialties.{inner}.die", own_name, own.die, STEPS)
    for at, trait in enumerate(sheet.traits):
        trait_name = abilities.trait_label(book, trait)
        yield _settable(f"sheet.traits.{at}.die", trait_name, trait.die, STEPS)


def _tallies(world: GalacticaWorld, actor: Character) -> Iterator[Settable]:
    book = world.book
    for trait_id in _counted(actor):
        label = msg("galactica.terms.uses_of", what=book.traits[trait_id].term)
        yield _settable(f"uses.{trait_id}", label, actor.uses.get(trait_id, 0))
    if actor.sheet.has("athlete", Step.D8):
        label = msg("galactica.terms.athlete_ready_at")
        yield _settable("athlete_ready_at", label, actor.athlete_ready_at)
    for at, project in enumerate(actor.projects):
        yield _settable(f"projects.{at}.progress", project.goal, project.progress)
    for at, item in enumerate(actor.sheet.gear):
        name, weapon = gear.item_label(book, item), gear.as_weapon(book, item)
        values: dict[str, object] = {"quantity": item.quantity}
        values |= {"damage": weapon.damage} if weapon and weapon.damage else {}
        values |= {"armor": armor} if (armor := gear.armor_value(book, item)) else {}
        for field, current in values.items():
            label = msg(
                "galactica.terms.about", what=name, subject=msg(f"galactica.fields.{field}")
            )
            yield _settable(f"sheet.gear.{at}.{field}", label, current)
