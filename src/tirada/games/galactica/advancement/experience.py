"""What experience can buy for a sheet, and at what price."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tirada.errors import BadInput
from tirada.games.galactica.rules.abilities import trait_label
from tirada.games.galactica.rules.ladder import LADDER, Step
from tirada.games.galactica.rules.rulebook import ATTRIBUTES, Rulebook
from tirada.games.galactica.rules.traits import trait_key
from tirada.games.galactica.sheets.creation import HIGHEST_GENERAL, MOST_TRAIT_POINTS, spent
from tirada.games.galactica.sheets.sheet import Sheet, Skill, Specialty, Trait, kind_of_trait
from tirada.text import Message, Value, msg

POINTS_A_STEP = 2

Kind = Literal["attribute", "skill", "specialty", "new_specialty", "trait", "new_trait", "buy_off"]


@dataclass(frozen=True)
class Improvement:
    kind: Kind
    of: str  # the attribute, skill, "skill/specialty" or trait
    name: Value
    to: Step | None  # None for a disadvantage that is bought off altogether
    cost: int

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.of}"

    @property
    def needs_consent(self) -> bool:
        """The Director's."""
        return self.kind == "buy_off" or self.key == "new_trait:talented"

    def result(self, named: str = "") -> Message:
        """`named` is a new specialty, or a new trait's subject."""
        what = self.name
        if named and self.kind == "new_specialty":
            what = named
        elif named and self.kind == "new_trait":
            what = msg("galactica.terms.about", what=what, subject=named)
        key = "galactica.terms.improvement" if self.to else "galactica.terms.bought_off"
        return msg(key, what=what, die=str(self.to))

    @property
    def label(self) -> Message:
        return msg("galactica.terms.for_experience", what=self.result(), cost=self.cost)


def improvements(book: Rulebook, sheet: Sheet) -> list[Improvement]:
    """Every next step that the rules allow, whether or not the sheet can afford it yet."""
    return [*_attributes(book, sheet), *_skills(book, sheet), *_traits(book, sheet)]


def _price(book: Rulebook, advance: str, steps: int = 1) -> int:
    return steps * POINTS_A_STEP * book.advances[advance].experience


def _above(die: Step | None) -> Step:
    return Step.numbered(die.number + 1 if die else 1)


def _attributes(book: Rulebook, sheet: Sheet) -> Iterator[Improvement]:
    for attribute in ATTRIBUTES:
        if (die := sheet.die(attribute)) < LADDER[-1]:
            name = book.attributes[attribute].term
            yield Improvement("attribute", attribute, name, _above(die), _price(book, "attribute"))


def _skills(book: Rulebook, sheet: Sheet) -> Iterator[Improvement]:
    cost = _price(book, "skill")
    untrained = [Skill(id=row.id) for row in book.skills if not sheet.skill(row.id)]
    for skill in [*sheet.skills, *untrained]:
        name = book.skills.name_of(skill.id)
        if skill.die is None or skill.die < HIGHEST_GENERAL:
            yield Improvement("skill", skill.id, name, _above(skill.die), cost)
            continue
        for own in skill.specialties:
            if own.die < LADDER[-1]:
                own_name = book.specialty_name(skill.id, own.name)
                key = _specialty_key(book, skill, own.name)
                yield Improvement("specialty", key, own_name, _above(own.die), cost)
        new = msg("galactica.terms.new_specialty", skill=name)
        yield Improvement("new_specialty", skill.id, new, Step.D8, cost)


def _specialty_key(book: Rulebook, skill: Skill, name: str) -> str:
    return f"{skill.id}/{book.specialty_key(skill.id, name)}"


def _traits(book: Rulebook, sheet: Sheet) -> Iterator[Improvement]:
    """A trait that skips dice pays for each step between."""
    room = MOST_TRAIT_POINTS - spent(book, sheet).advantages
    for trait in sheet.traits:
        row = book.traits.recall(trait.id)
        dice, key, name = row.dice if row else LADDER, trait_key(trait), trait_label(book, trait)
        if kind_of_trait(book, trait) == "disadvantage":
            to = max((die for die in dice if die < trait.die), default=None)
            steps = trait.die.number - (to.number if to else 0)
            yield Improvement("buy_off", key, name, to, _price(book, "trait", steps))
        elif to := min(
            (die for die in dice if 0 < die.size - trait.die.size <= room), default=None
        ):
            steps = to.number - trait.die.number
            yield Improvement("trait", key, name, to, _price(book, "trait", steps))
    for row in book.traits:
        least = min(row.dice)
        is_new = row.subject or not sheet.has(row.id)
        if row.kind == "advantage" and is_new and least.size <= room:
            cost = _price(book, "trait", least.number)
            yield Improvement("new_trait", row.id, row.term, least, cost)


def improved(book: Rulebook, sheet: Sheet, step: Improvement, name: str = "") -> Sheet:
    """A copy with the step taken, but not paid for. `name` is a new specialty or subject."""
    sheet = sheet.model_copy(deep=True)
    if step.to is None:
        sheet.traits.remove(_trait(sheet, step.of))
    elif step.kind == "attribute":
        sheet.attributes |= {each: step.to for each in ATTRIBUTES if each == step.of}
    elif step.kind in ("trait", "buy_off"):
        _trait(sheet, step.of).die = step.to
    elif step.kind == "new_trait":
        new = Trait(id=step.of, die=step.to, subject=name)
        if trait_key(new) in map(trait_key, sheet.traits):
            raise BadInput("galactica.errors.needs_new_name", what=step.name)
        sheet.traits.append(new)
    else:
        _train(book, sheet, step, step.to, name)
    return sheet


def _trait(sheet: Sheet, key: str) -> Trait:
    return next(trait for trait in sheet.traits if trait_key(trait) == key)


def _train(book: Rulebook, sheet: Sheet, step: Improvement, to: Step, name: str) -> None:
    held = {_specialty_key(book, s, own.name): own for s in sheet.skills for own in s.specialties}
    skill = sheet.skill(step.of)
    if step.kind == "specialty":
        held[step.of].die = to
    elif skill is None:
        sheet.skills.append(Skill(id=step.of, die=to))
    elif step.kind == "skill":
        skill.die = to
    elif not book.specialty_key(skill.id, name) or _specialty_key(book, skill, name) in held:
        raise BadInput("galactica.errors.needs_new_name", what=step.name)
    else:
        skill.specialties.append(Specialty(name=name, die=to))
