"""Checking a sheet against the rules of character creation."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from tirada.engine.sheets.sheet import Report
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.rulebook import ATTRIBUTES, LevelRow, Rulebook
from tirada.games.galactica.sheets.sheet import (
    MOST_POINTS,
    STARTING_POINTS,
    Sheet,
    Trait,
    kind_of_trait,
    life,
    move,
)
from tirada.text import Message, Value, msg
from tirada.text.names import fold

HIGHEST_GENERAL = Step.D6
HIGHEST_AT_CREATION = Step.D12_4
MOST_TRAIT_POINTS = 30

_BETWEEN_NAMES = re.compile(r"[,;/&+]|\s(?:y|e|and)\s", re.IGNORECASE)


class Points(NamedTuple):
    attributes: int
    skills: int
    advantages: int
    disadvantages: int


def specialty_cost(die: Step) -> int:
    return max(die.size - HIGHEST_GENERAL.size, 0)


def spent(book: Rulebook, sheet: Sheet) -> Points:
    general = sum(skill.die.size for skill in sheet.skills if skill.die)
    special = sum(specialty_cost(s.die) for skill in sheet.skills for s in skill.specialties)
    traits = [(kind_of_trait(book, trait), trait.die.size) for trait in sheet.traits]
    return Points(
        attributes=sum(die.size for die in sheet.attributes.values()),
        skills=general + special,
        advantages=sum(size for kind, size in traits if kind == "advantage"),
        disadvantages=sum(size for kind, size in traits if kind == "disadvantage"),
    )


def budget(book: Rulebook, sheet: Sheet) -> Points:
    """What there is to spend at creation. Disadvantages pay for advantages."""
    level = book.levels.recall(sheet.level) or book.levels["recruit"]
    free = level.free_advantages if book.settings.free_traits else 0
    own_attributes, own_skills = sheet.attribute_points, sheet.skill_points
    return Points(
        attributes=level.attribute_points if own_attributes is None else own_attributes,
        skills=level.skill_points if own_skills is None else own_skills,
        advantages=spent(book, sheet).disadvantages + free,
        disadvantages=MOST_TRAIT_POINTS,
    )


def highest_die(book: Rulebook, sheet: Sheet) -> Step:
    level = book.levels.recall(sheet.level)
    return level.highest_die if level and book.settings.level_caps else HIGHEST_AT_CREATION


def talents(trait: Trait) -> list[str]:
    """The specialties that a Habilidoso names."""
    return [name.strip() for name in _BETWEEN_NAMES.split(trait.subject) if name.strip()]


def check_sheet(book: Rulebook, sheet: Sheet, *, npc: bool = False) -> Report:
    """Every fault at once. Nothing binds a PNJ, so what is odd in one is only a warning."""
    faults = [*_skill_faults(book, sheet), *_trait_faults(book, sheet)]
    warnings = [*_unknown_names(book, sheet), *_doubts(book, sheet)]
    figures: dict[str, dict[str, Any]] = {
        "attributes": {a: str(sheet.attributes[a]) for a in ATTRIBUTES if a in sheet.attributes},
        "derived": {"life": life(sheet), "move": move(sheet)},
        "spent": spent(book, sheet)._asdict(),
    }
    if npc:
        return Report([], [*faults, *warnings], figures)
    errors = [*_overspending(book, sheet), *_out_of_range(book, sheet), *faults]
    return Report(errors, [*warnings, *_for_the_director(sheet), *_unspent(book, sheet)], figures)


def check_new(book: Rulebook, sheet: Sheet) -> Report:
    """By the campaign's level. Whatever the sheet brings beyond it is an error."""
    level = book.starting_level
    own = {"attribute_points": None, "skill_points": None}
    report = check_sheet(book, sheet.model_copy(update={"level": level.id, **own}))
    warnings = [*_unknown_level(book, sheet), *report.warnings]
    if STARTING_POINTS < sheet.plot_points <= MOST_POINTS:
        held = {"held": sheet.plot_points, "usual": STARTING_POINTS}
        warnings.append(msg("galactica.sheet.extra_points", **held))
    return Report([*_head_starts(book, sheet), *report.errors], warnings, report.figures)


def raised_to_level(book: Rulebook, sheet: Sheet) -> Sheet:
    """A higher level is left as it was written, for the Director to see."""
    own, level = book.levels.recall(sheet.level), book.starting_level
    if own is None or _gives_more(book, own, level):
        return sheet
    return sheet.model_copy(update={"level": level.id})


def without_head_start(book: Rulebook, sheet: Sheet) -> Sheet:
    own = {"attribute_points": None, "skill_points": None, "experience": 0, "experience_spent": 0}
    return sheet.model_copy(update={"level": book.starting_level.id, **own})


def _gives_more(book: Rulebook, own: LevelRow, level: LevelRow) -> bool:
    return (
        own.attribute_points > level.attribute_points
        or own.skill_points > level.skill_points
        or (book.settings.free_traits and own.free_advantages > level.free_advantages)
        or (book.settings.level_caps and own.highest_die > level.highest_die)
    )


def _head_starts(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    own, level = book.levels.recall(sheet.level), book.starting_level
    if own and _gives_more(book, own, level):
        yield msg("galactica.sheet.above_level", own=own.term, level=level.term)
    attributes, skills = sheet.attribute_points or 0, sheet.skill_points or 0
    if attributes > level.attribute_points or skills > level.skill_points:
        yield msg("galactica.sheet.above_budget", level=level.term)
    if experience := sheet.experience + sheet.experience_spent:
        yield msg("galactica.sheet.brings_experience", experience=experience)


def _bought(book: Rulebook, sheet: Sheet, advance: str) -> int:
    """The most points of one kind that the sheet's spent experience can have paid for."""
    return sheet.experience_spent // book.advances[advance].experience


def _overspending(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    used, allowed = spent(book, sheet), budget(book, sheet)
    experience = sheet.experience_spent
    for key, advance, points, most in (
        ("galactica.sheet.attribute_budget", "attribute", used.attributes, allowed.attributes),
        ("galactica.sheet.skill_budget", "skill", used.skills, allowed.skills),
        ("galactica.sheet.trait_balance", "trait", used.advantages, allowed.advantages),
    ):
        price = book.advances[advance].experience
        paid = min(max(points - most, 0), experience // price)
        experience -= paid * price
        if points > most + paid:
            yield msg(key, spent=points, budget=most + paid, over=points - most - paid)
    for kind, points in (("advantages", used.advantages), ("disadvantages", used.disadvantages)):
        if points > MOST_TRAIT_POINTS:
            what = msg(f"galactica.terms.{kind}")
            yield msg("galactica.sheet.trait_cap", what=what, spent=points, most=MOST_TRAIT_POINTS)


def _out_of_range(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    cap = highest_die(book, sheet).number
    most = Step.numbered(cap + _bought(book, sheet, "attribute") // 2)
    for attribute in ATTRIBUTES:
        die = sheet.attributes.get(attribute)
        if die is None or not Step.D4 <= die <= most:
            yield msg(
                "galactica.sheet.attribute_range",
                name=book.attributes[attribute].term,
                die=str(die) if die else msg("galactica.terms.blank"),
                most=str(most),
            )
    most = Step.numbered(cap + _bought(book, sheet, "skill") // 2)
    for skill in sheet.skills:
        for specialty in skill.specialties:
            if specialty.die > most:
                name = book.specialty_name(skill.id, specialty.name)
                yield _wrong_level(name, specialty.die, Step.D8, most)
    most = Step.numbered(cap + _bought(book, sheet, "trait") // 2)
    for trait in sheet.traits if book.settings.level_caps else []:
        row = book.traits.recall(trait.id)
        if row and trait.die in row.dice and trait.die > most:
            yield _wrong_die(row.term, trait.die, [die for die in row.dice if die <= most])


def _wrong_level(name: Value, die: Step, least: Step, most: Step) -> Message:
    limits = {"least": str(least), "most": str(most)}
    return msg("galactica.sheet.skill_level", name=name, die=str(die), **limits)


def _wrong_die(name: Value, die: Step, allowed: list[Step]) -> Message:
    dice = ", ".join(map(str, allowed))
    return msg("galactica.sheet.trait_die", name=name, die=str(die), allowed=dice)


def _skill_faults(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    for skill in sheet.skills:
        name = book.skills.name_of(skill.id)
        if skill.die and skill.die > HIGHEST_GENERAL:
            yield _wrong_level(name, skill.die, Step.D2, HIGHEST_GENERAL)
        for specialty in skill.specialties:
            own_name = book.specialty_name(skill.id, specialty.name)
            if not skill.die or skill.die < HIGHEST_GENERAL:
                yield msg("galactica.sheet.specialty_needs_d6", specialty=own_name, skill=name)
            if specialty.die <= HIGHEST_GENERAL:
                yield _wrong_level(own_name, specialty.die, Step.D8, highest_die(book, sheet))


def _trait_faults(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    for trait in sheet.traits:
        row = book.traits.recall(trait.id)
        if row and trait.die not in row.dice:
            yield _wrong_die(row.term, trait.die, list(row.dice))


def _unknown_level(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    if not book.levels.recall(sheet.level):
        levels = msg("galactica.terms.levels")
        yield msg("galactica.sheet.unknown_name", name=sheet.level, table=levels)


def _unknown_names(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    yield from _unknown_level(book, sheet)
    unknown = [(s.id, "skills") for s in sheet.skills if not book.skills.recall(s.id)]
    unknown += [(t.id, "traits") for t in sheet.traits if not book.traits.recall(t.id)]
    for name, table in unknown:
        if table == "skills" and (specialty := book.specialties.match(name)):
            skill = book.skills.name_of(specialty.skill)
            yield msg("galactica.sheet_specialty.unknown_name", name=name, skill=skill)
        else:
            among = msg(f"galactica.terms.{table}")
            yield msg("galactica.sheet.unknown_name", name=name, table=among)


def _doubts(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    entries = Counter((book.skills.name_of(skill.id), "") for skill in sheet.skills)
    entries.update((book.traits.name_of(t.id), fold(t.subject)) for t in sheet.traits)
    entries.update(
        (book.specialty_name(skill.id, specialty.name), skill.id)
        for skill in sheet.skills
        for specialty in skill.specialties
    )
    for (name, _), times in entries.items():
        if times > 1:
            yield msg("galactica.sheet.repeated", name=name)
    for trait in sheet.traits:
        if trait.id == "talented":
            names = talents(trait)
            general = [n for n in names if book.skills.match(n) and not book.specialties.match(n)]
            if len(names) != 2 or general:
                yield msg("galactica.sheet.two_specialties", name=book.traits[trait.id].term)


def _for_the_director(sheet: Sheet) -> Iterator[Message]:
    if sheet.attribute_points is not None or sheet.skill_points is not None:
        yield msg("galactica.sheet.own_budget")
    if sheet.machine:
        yield msg("galactica.sheet.is_machine")
    if sheet.plot_points > MOST_POINTS:
        yield msg("galactica.sheet.points_above_cap", held=sheet.plot_points, most=MOST_POINTS)


def _unspent(book: Rulebook, sheet: Sheet) -> Iterator[Message]:
    used, allowed = spent(book, sheet), budget(book, sheet)
    for what, left in (
        ("attributes", allowed.attributes - used.attributes),
        ("skills", allowed.skills - used.skills),
        ("advantages", min(allowed.advantages, MOST_TRAIT_POINTS) - used.advantages),
    ):
        if left > 0:
            named = msg(f"galactica.terms.{what}")
            yield msg("galactica.sheet.unspent_points", count=left, what=named)
