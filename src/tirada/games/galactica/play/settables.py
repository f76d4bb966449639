"""The values of a character that the Director can set."""

from collections.abc import Iterator

from tirada.engine.actions.commands import Choices
from tirada.engine.state.actors import Settable
from tirada.games.galactica.gear import equipment
from tirada.games.galactica.play.characters import Character, Craft, GalacticaWorld
from tirada.games.galactica.play.ledger import EXPERIENCE, PLOT_POINTS
from tirada.games.galactica.rules import abilities
from tirada.games.galactica.rules.ladder import LADDER, Step
from tirada.games.galactica.rules.rulebook import ATTRIBUTES
from tirada.games.galactica.rules.traits import counted_traits
from tirada.games.galactica.sheets.sheet import MOST_POINTS
from tirada.text import msg

STEPS: Choices = [(str(step), str(step)) for step in LADDER]


def settables(world: GalacticaWorld, actor: Character) -> list[Settable]:
    sheet, book = actor.sheet, world.book
    covers: Choices = [("", msg("galactica.terms.in_the_open"))]
    covers += [(row.id, row.term) for row in book.covers]
    points: Choices = [(str(n), n) for n in range(MOST_POINTS + 1)]
    found = [
        Settable.of("sheet.stun", msg("galactica.fields.stun"), sheet.stun),
        Settable.of("sheet.wounds", msg("galactica.fields.wounds"), sheet.wounds),
        Settable.of("sheet.shock", msg("galactica.fields.shock"), sheet.shock),
        Settable.of("sheet.plot_points", PLOT_POINTS, sheet.plot_points, points),
        Settable.of("sheet.experience", EXPERIENCE, sheet.experience),
        Settable.of("sheet.experience_spent", msg("galactica.terms.spent"), sheet.experience_spent),
        Settable.of("actions", msg("galactica.terms.actions"), actor.actions),
        Settable.of("cover", msg("galactica.fields.cover"), actor.cover, covers),
        Settable.of("prone", msg("galactica.terms.prone"), actor.prone),
        Settable.of("still", msg("galactica.terms.still"), actor.still),
        Settable.of("stable", msg("galactica.terms.stable"), actor.stable),
        Settable.of("dead", msg("galactica.terms.dead"), actor.dead),
        Settable.of("sheet.machine", book.rules["machines"].term, sheet.machine),
    ]
    if isinstance(actor, Craft):
        found.append(Settable.of("hull", msg("galactica.terms.life"), actor.hull))
    return [*found, *_dice(world, actor), *_tallies(world, actor)]


def _dice(world: GalacticaWorld, actor: Character) -> Iterator[Settable]:
    sheet, book = actor.sheet, world.book
    for name in ATTRIBUTES:
        label = book.attributes[name].term
        yield Settable.of(f"sheet.attributes.{name}", label, sheet.die(name), STEPS)
    for at, skill in enumerate(sheet.skills):
        path = f"sheet.skills.{at}"
        yield Settable.of(f"{path}.die", book.skills.name_of(skill.id), skill.die or "", STEPS)
        for inner, own in enumerate(skill.specialties):
            own_name = book.specialty_name(skill.id, own.name)
            yield Settable.of(f"{path}.specialties.{inner}.die", own_name, own.die, STEPS)
    for at, trait in enumerate(sheet.traits):
        trait_name = abilities.trait_label(book, trait)
        yield Settable.of(f"sheet.traits.{at}.die", trait_name, trait.die, STEPS)


def _tallies(world: GalacticaWorld, actor: Character) -> Iterator[Settable]:
    book = world.book
    for trait_id in counted_traits(actor.sheet):
        label = msg("galactica.terms.uses_of", what=book.traits[trait_id].term)
        yield Settable.of(f"uses.{trait_id}", label, actor.uses.get(trait_id, 0))
    if actor.sheet.has("athlete", Step.D8):
        label = msg("galactica.terms.athlete_ready_at")
        yield Settable.of("athlete_ready_at", label, actor.athlete_ready_at)
    for at, project in enumerate(actor.projects):
        yield Settable.of(f"projects.{at}.progress", project.goal, project.progress)
    for at, item in enumerate(actor.sheet.gear):
        name, weapon = equipment.item_label(book, item), equipment.as_weapon(book, item)
        values: dict[str, object] = {"quantity": item.quantity}
        values |= {"damage": weapon.damage} if weapon and weapon.damage else {}
        values |= {"armor": armor} if (armor := equipment.armor_value(book, item)) else {}
        for field, current in values.items():
            label = msg(
                "galactica.terms.about", what=name, subject=msg(f"galactica.fields.{field}")
            )
            yield Settable.of(f"sheet.gear.{at}.{field}", label, current)
