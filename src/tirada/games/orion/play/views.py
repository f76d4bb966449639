"""What the table shows of a person, and which of their values the Director can set."""

from collections.abc import Iterable
from typing import Self, get_args

from pydantic import BaseModel

from tirada.engine.actions.commands import Choices
from tirada.engine.state.actors import Gauge, Looks, Numbers, Pips, Settable
from tirada.engine.state.audience import Viewer
from tirada.engine.state.world import World
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Character, Fate, Mooks, Person
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Rulebook
from tirada.games.orion.sheets import derived
from tirada.text import Value, msg

_HURT = {"hurt": 0.3, "thinned": 0.5, "badly_hurt": 0.7}


def looks(person: Person) -> Looks:
    visible = {
        "orion.looks.exposed": person.exposed,
        "orion.looks.total_defense": person.total_defense,
        "orion.looks.prepared": person.preparation != "none",
        "orion.looks.held": person.held,
        "orion.looks.hurried": person.hurried,
    }
    tags: list[Value] = [msg(key) for key, shows in visible.items() if shows and not person.is_down]
    if isinstance(person, Character) and person.fate == "dying":
        tags.append(msg("orion.looks.rounds_left", count=person.rounds_left))
    return Looks(
        condition=msg(f"orion.looks.{person.condition}"),
        tags=tags,
        hurt=1 if person.is_down else _HURT.get(person.condition, 0),
        count=person.standing if isinstance(person, Mooks) and person.knowers.everyone else None,
    )


def numbers(book: Rulebook, person: Person) -> Numbers:
    figures: list[tuple[Value, Value]] = [
        (msg("orion.terms.defense"), profiles.defense(book, person))
    ]
    if isinstance(person, Mooks):
        figures += [(msg("orion.terms.combat"), person.combat)]
        figures += [(msg("orion.terms.everything_else"), person.everything_else)]
        figures += [(msg("orion.terms.move"), profiles.move(book, person))]
        if person.range:
            figures += [(msg("orion.terms.range"), person.range)]
        size = person.standing + person.fallen
        return Numbers(
            gauges=[gauge(msg("orion.terms.standing"), person.standing, size)],
            figures=figures,
            count=person.standing,
        )
    assert isinstance(person, Character)
    sheet, held = person.sheet, person.hero_points(book)
    figures += [(msg("orion.terms.move"), derived.move(book, sheet))]
    figures += [
        (msg("orion.terms.initiative"), f"1d6{derived.total(profiles.initiative(book, person)):+}")
    ]
    figures += [(msg("orion.terms.credits"), sheet.credits)]
    if sheet.experience:
        figures += [(msg("orion.terms.experience"), sheet.experience)]
    if empty := [arm.label for arm in derived.arms(book, sheet) if arm.key in person.unloaded]:
        figures += [(msg("orion.terms.unloaded"), label) for label in empty]
    most = held if person.npc else max(held, book.settings.hero_points)
    return Numbers(
        gauges=[gauge(msg("orion.terms.life"), person.life, max(derived.life(sheet), 0))],
        pips=[Pips(label=msg("orion.terms.hero_points"), held=held, most=most)] if most else [],
        figures=figures,
    )


def gauge(label: Value, left: int, size: int) -> Gauge:
    return Gauge(label=label, size=size, lost={"wounds": size - left}, reading=f"{left}/{size}")


def settables(book: Rulebook, person: Person) -> list[Settable]:
    found = [_field(person, "name")]
    if isinstance(person, Character):
        found += _on_the_sheet(book, person)
        found += [_field(person, "fate", _fixed(get_args(Fate), "orion.looks"))]
        own = ("rounds_left", "hero_point_used", "treated_at", "hours_rested", "starting_money_due")
        found += [_field(person, name) for name in own]
    else:
        figures = ("standing", "fallen", "combat", "everything_else", "range")
        found += [_field(person, name) for name in figures]
    stages = _fixed(("none", "begun", "complete"), "orion.looks")
    in_a_fight = ("exposed", "total_defense", "actions_taken", "shield", "held", "hurried")
    return [*found, _field(person, "preparation", stages), *(_field(person, n) for n in in_a_fight)]


def _on_the_sheet(book: Rulebook, character: Character) -> list[Settable]:
    sheet = character.sheet
    held = character.hero_points(book)
    found = [Settable.of("sheet.hero_points", msg("orion.terms.hero_points"), held)]
    for name in ("damage", "credits", "experience", "experience_spent"):
        found.append(Settable.of(f"sheet.{name}", msg(f"orion.terms.{name}"), getattr(sheet, name)))
    for attribute in ATTRIBUTES:
        label = book.attributes.name_of(attribute)
        found.append(Settable.of(f"sheet.{attribute}", label, sheet.score(attribute)))
    for place, skill in enumerate(sheet.skills):
        found.append(Settable.of(f"sheet.skills.{place}.level", skill.label(book), skill.level))
    for place, item in enumerate(sheet.gear):
        count = msg("orion.values.item_count", item=item.label(book))
        found.append(Settable.of(f"sheet.gear.{place}.count", count, item.count))
    for name, table in (("race", "races"), ("profession", "professions")):
        rows: Choices = [(row.id, row.term) for row in book.table(table)]
        label_ = msg(f"orion.values.{name}")
        found.append(Settable.of(f"sheet.{name}", label_, getattr(sheet, name), rows))
    return found


def _fixed(values: tuple[str, ...], area: str) -> Choices:
    return [(value, msg(f"{area}.{value}")) for value in values]


def _field(person: Person, name: str, choices: Iterable[tuple[str, Value]] = ()) -> Settable:
    return Settable.of(name, msg(f"orion.values.{name}"), getattr(person, name), choices)


class People(BaseModel):
    """Which of the actors that a viewer sees are people, even if their numbers are hidden."""

    ids: list[str]

    @classmethod
    def seen_by(cls, world: World[Rulebook], viewer: Viewer) -> Self:
        return cls(ids=[each.id for each in world.active(Person) if viewer.sees(each.watchers)])
