"""Spending experience: everything that a character could improve next, with its cost."""

from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import APIRouter, Response

from tirada.games.orion.advancement import experience
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.sheet import Sheet, Skill
from tirada.text import Voice
from tirada.web.games.orion import company, words
from tirada.web.http.context import Context

router = APIRouter()


@dataclass(frozen=True)
class Step:
    label: str
    detail: str
    cost: int
    kind: str
    fields: Mapping[str, str]
    asks: bool = False  # for a subject, so it opens its form


def _attributes(t: Voice, book: Rulebook, sheet: Sheet) -> list[Step]:
    race = book.races.recall(sheet.race)
    gifted = race.psychic if race else sheet.psychic > 0
    return [
        Step(
            t.say(book.attributes.name_of(attribute)),
            f"{score} → {score + 1}",
            experience.score_cost(score + 1),
            "raise_attribute",
            {"attribute": attribute},
        )
        for attribute in ATTRIBUTES
        if (score := max(sheet.score(attribute), 0)) < experience.TOP_SCORE
        if gifted or attribute != "psychic"
    ]


def _skill(t: Voice, book: Rulebook, skill: Skill, *, asks: bool = False) -> Step:
    level = max(skill.level, 0)
    label, cost = t.say(skill.label(book)), experience.level_cost(level + 1)
    detail = f"{level} → {level + 1}" if level else words.about(t, book.skills.recall(skill.skill))
    return Step(label, detail, cost, "raise_skill", {"skill": skill.key}, asks)


def _powers(t: Voice, book: Rulebook, sheet: Sheet) -> list[Step]:
    known = derived.powers(book, sheet)
    return [
        Step(t.say(row.term), words.about(t, row), 0, "learn_power", {"power": row.id})
        for row in book.powers
        if row not in known and len(sheet.powers) < sheet.psychic
    ]


@router.get("/improve/{actor_id}")
def improve(ctx: Context, campaign: str, actor_id: str) -> Response:
    reader = ctx.reader(campaign)
    book, owner = company.book_of(reader), company.own_character(reader, actor_id)
    t, sheet = reader.voice, owner.sheet
    groups = {
        "web.orion.new_power": _powers(t, book, sheet),
        "orion.terms.skills": [
            _skill(t, book, skill) for skill in sheet.skills if skill.level < experience.TOP_LEVEL
        ],
        "orion.terms.attributes": _attributes(t, book, sheet),
        "web.orion.new_skills": [
            _skill(t, book, Skill(skill=row.id, level=0), asks=row.takes_subject)
            for row in sorted(book.skills, key=lambda row: t.sort_key(row.term))
            if row.takes_subject or not sheet.learnt(book, Skill(skill=row.id))
            if row.attribute != "psychic" or sheet.psychic
        ],
    }
    within_reach = [
        name for name, steps in groups.items() if any(s.cost <= sheet.experience for s in steps)
    ]
    only_new = within_reach == ["web.orion.new_skills"]
    return ctx.page("orion/improve.html", reader, owner=owner, groups=groups, only_new=only_new)
