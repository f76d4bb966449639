"""Checking a sheet against the rules for making a character."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tirada.engine.rulebook.book import Table
from tirada.engine.sheets.sheet import Report
from tirada.games.orion.advancement import experience
from tirada.games.orion.advancement.experience import ATTRIBUTE_POINTS, SKILL_POINTS
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Armor, Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.sheet import Sheet, id_in
from tirada.text import Message, msg
from tirada.text.names import nearest

CREDITS_PER_PIP = 100  # starting money is 1d6 times this
SKILLS_FROM_EACH_LIST = 2
MOST_GOALS = 3

Faults = Iterator[Message]


def check_sheet(book: Rulebook, sheet: Sheet, *, npc: bool = False) -> Report:
    """Every fault at once. No budget or list binds a PNJ."""
    errors = list(_impossible_values(book, sheet))
    warnings = [*_unknown_names(book, sheet), *_armor(book, sheet)]
    if not npc:
        errors += [*_caps(book, sheet), *_budgets(sheet), *_psychic(book, sheet)]
        warnings += [*_unspent(sheet), *_race_spread(book, sheet), *_belongings(book, sheet)]
        (errors if book.settings.strict_lists else warnings).extend(_lists(book, sheet))
    return Report(errors, warnings, figures(book, sheet))


def check_new(book: Rulebook, sheet: Sheet) -> Report:
    """Nobody joins a campaign with experience, unless its Director sees it and agrees."""
    report = check_sheet(book, sheet)
    if earned := sheet.experience + sheet.experience_spent:
        report.errors.insert(0, msg("orion.creation.brings_experience", experience=earned))
    if (held := sheet.hero_points or 0) > (usual := book.settings.hero_points):
        report.warnings.append(msg("orion.creation.extra_points", held=held, usual=usual))
    return report


def figures(book: Rulebook, sheet: Sheet) -> dict[str, dict[str, Any]]:
    return {
        "attributes": {a: sheet.score(a) for a in ATTRIBUTES if a != "psychic" or sheet.psychic},
        "derived": {
            "life": derived.life(sheet),
            "defense": derived.defense(book, sheet),
            "move": derived.move(book, sheet),
        },
        "spent": {"attributes": _attribute_points(sheet), "skills": _skill_points(sheet)},
    }


def outlay(book: Rulebook, sheet: Sheet) -> int:
    """The least that the sheet's gear costs."""
    return sum(row.price * item.count for item in sheet.gear if (row := item.ware(book)))


def worth(book: Rulebook, sheet: Sheet) -> int:
    """Créditos and gear together."""
    return outlay(book, sheet) + sheet.credits


def _attribute_points(sheet: Sheet) -> int:
    return sum(map(sheet.score, ATTRIBUTES))


def _skill_points(sheet: Sheet) -> int:
    return sum(max(skill.level, 0) for skill in sheet.skills)


def _impossible_values(book: Rulebook, sheet: Sheet) -> Faults:
    for attribute in ATTRIBUTES:
        least = 0 if attribute == "psychic" else 1
        if (score := sheet.score(attribute)) < least:
            name = book.attributes.name_of(attribute)
            yield msg("orion.low.attribute_range", attribute=name, score=score, least=least)
    for skill in sheet.skills:
        if skill.level < 0:
            yield msg("orion.low.skill_level", skill=skill.label(book), level=skill.level)
    times: Counter[tuple[str, str]] = Counter()
    for skill in sheet.skills:
        times[skill.identity(book)] += 1
        if times[skill.identity(book)] == 2:
            yield msg("orion.creation.repeated_skill", skill=skill.label(book))


def _caps(book: Rulebook, sheet: Sheet) -> Faults:
    for attribute in ATTRIBUTES:
        if (score := sheet.score(attribute)) > experience.TOP_SCORE:
            name, most = book.attributes.name_of(attribute), experience.TOP_SCORE
            yield msg("orion.creation.attribute_range", attribute=name, score=score, most=most)
    most = experience.TOP_LEVEL if sheet.experience_spent else experience.STARTING_LEVEL
    for skill in sheet.skills:
        if skill.level > most:
            label = skill.label(book)
            yield msg("orion.creation.skill_level", skill=label, level=skill.level, most=most)


def _budgets(sheet: Sheet) -> Faults:
    if spent := sheet.experience_spent:
        attributes = experience.needed_for_attributes(sheet)
        skills, left = experience.needed_for_skills(sheet), max(spent - attributes, 0)
        if attributes > spent:
            yield msg("orion.veteran.attribute_budget", needed=attributes, spent=spent)
        if skills > left:
            yield msg("orion.veteran.skill_budget", needed=skills, left=left)
        return
    if (points := _attribute_points(sheet)) > ATTRIBUTE_POINTS:
        yield msg("orion.creation.attribute_budget", spent=points, budget=ATTRIBUTE_POINTS)
    if (points := _skill_points(sheet)) > SKILL_POINTS:
        yield msg("orion.creation.skill_budget", spent=points, budget=SKILL_POINTS)


def _psychic(book: Rulebook, sheet: Sheet) -> Faults:
    race = book.races.recall(sheet.race)
    if race and not race.psychic and (sheet.psychic > 0 or sheet.powers):
        gifted = [row.term for row in book.races if row.psychic]
        yield msg("orion.creation.not_psychic", race=race.term, races=gifted)
    elif len(sheet.powers) > max(sheet.psychic, 0):
        yield msg("orion.creation.power_count", powers=len(sheet.powers), psychic=sheet.psychic)


def _unspent(sheet: Sheet) -> Faults:
    unspent = {
        "orion.terms.attributes": ATTRIBUTE_POINTS - _attribute_points(sheet),
        "orion.terms.skills": SKILL_POINTS - _skill_points(sheet),
    }
    for where, count in unspent.items():
        if count > 0:
            yield msg("orion.creation.unspent_points", count=count, where=msg(where))
    if (count := sheet.psychic - len(set(sheet.powers))) > 0:
        yield msg("orion.creation.unchosen_powers", count=count)


def _unknown_names(book: Rulebook, sheet: Sheet) -> Faults:
    named: list[tuple[Table[Any], str, list[str]]] = [
        (book.races, "orion.tables.races", [sheet.race]),
        (book.professions, "orion.tables.professions", [sheet.profession]),
        (book.skills, "orion.tables.skills", [skill.skill for skill in sheet.skills]),
        (book.powers, "orion.tables.powers", sheet.powers),
    ]
    for table, kind, names in named:
        for name in names:
            if not name or table.recall(name):
                continue
            if meant := nearest(name, [s for row in table for s in row.spellings], cutoff=0.75):
                yield msg("orion.near.unknown_name", typed=name, kind=msg(kind), meant=meant)
            else:
                yield msg("orion.creation.unknown_name", typed=name, kind=msg(kind))


def _race_spread(book: Rulebook, sheet: Sheet) -> Faults:
    race = book.races.recall(sheet.race)
    if race is None or sheet.experience_spent:
        return
    usual = {"strong": race.strong, "smart": race.smart, "quick": race.quick}
    # A psychic moves points out of the usual spread, so only a higher score departs from it.
    if any(getattr(sheet, attribute) > score for attribute, score in usual.items()):
        yield msg("orion.creation.race_attributes", race=race.term, **usual)


def _lists(book: Rulebook, sheet: Sheet) -> Faults:
    race, profession = book.races.recall(sheet.race), book.professions.recall(sheet.profession)
    known = {id_in(book.skills, skill.skill) for skill in sheet.skills if skill.level > 0}
    lists = {"orion.creation.race_skills": race, "orion.creation.profession_skills": profession}
    for key, row in lists.items():
        listed = {id_in(book.skills, skill) for skill in row.skills} if row else set()
        if row and len(known & listed) < min(SKILLS_FROM_EACH_LIST, len(listed)):
            yield msg(key, row=row.term, skills=[book.skills.name_of(s) for s in row.skills])
    usual = race.professions if race else ()
    if race and profession and usual and profession.id not in usual:
        names = [book.professions.name_of(each) for each in usual]
        yield msg("orion.creation.race_profession", race=race.term, professions=names)


def _armor(book: Rulebook, sheet: Sheet) -> Faults:
    worn = derived.worn(book, sheet)
    for item, row in derived.heavy_armor(book, sheet):
        values = {"needs": row.defense, "penalty": row.quick_penalty}
        yield msg("orion.creation.heavy_armor", armor=item.label(book), **values)
    pieces = [i for i in sheet.gear if i.equipped and isinstance(i.ware(book), Armor)]
    if len(pieces) > len(worn):
        yield msg("orion.creation.layered_armor", worn=[item.label(book) for item, _ in worn])


def _belongings(book: Rulebook, sheet: Sheet) -> Faults:
    owned, most = worth(book, sheet), 6 * CREDITS_PER_PIP
    if owned > most and not (sheet.experience or sheet.experience_spent):
        yield msg("orion.creation.starting_money", worth=owned, most=most)
    if sheet.credits < 0:
        yield msg("orion.creation.in_debt", count=-sheet.credits)
    if len(sheet.goals) > MOST_GOALS:
        yield msg("orion.creation.many_goals", most=MOST_GOALS)
