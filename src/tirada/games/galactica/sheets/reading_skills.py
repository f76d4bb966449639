"""Reading a sheet's skills, and telling whose each specialty is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tirada.engine.sheets.found import Account, Found, Rating
from tirada.engine.sheets.vocabulary import Topic
from tirada.games.galactica.rules.ladder import BY_SIZE, Step
from tirada.games.galactica.rules.rulebook import Rulebook
from tirada.games.galactica.sheets.creation import HIGHEST_GENERAL
from tirada.games.galactica.sheets.sheet import Skill, Specialty
from tirada.text import Value, msg
from tirada.text.names import fold

_AND = re.compile(r" (?:y|e|and|&) ", re.IGNORECASE)
_MOST_WITHOUT_DIE = 10  # more skills than this with no die are a blank form's list
_GENERAL = "general"  # in brackets, it settles that a die above d6 is no specialty


def step_of(found: Found, name: Value, account: Account) -> Step | None:
    """Its die. A bare 8 is taken for d8, and a second, different die is a warning."""
    first = next(iter(found.dice or found.ratings), None)
    step = BY_SIZE.get(first.size) if first and first.dice < 2 else None
    if first is None or step is None:
        account.give_up(found)
        if first:
            account.warn(found, "sheets.galactica.not_on_the_ladder", name=name, typed=first.text)
        return None
    if not first.dice or first.doubtful:
        account.assume(found, name, str(step))
    after_sign = first.start + len(first.text) + 1  # "d8+2" is no step either
    added = [
        rating for rating in found.ratings if rating.after == "+" and rating.start == after_sign
    ]
    times = [rating for rating in found.ratings if rating.after == "x" and not rating.dice]
    for other in found.dice[1:2] or added or times:
        values = {"name": name, "kept": str(step), "other": other.after + other.text}
        account.warn(found, "sheets.reading.two_values", kept_line=found.lines[0], **values)
    return step


def read_skills(book: Rulebook, found: Sequence[Found], account: Account) -> list[Skill]:
    items = [part for item in found for part in _unfolded(book, item)]
    items = [each for item in items for each in _sharing_a_die(book, item)]
    return _SkillReader(book, items, account).read()


def _unfolded(book: Rulebook, item: Found) -> list[Found]:
    """Part the skill from its specialty in "Armas (Pistolas) d8" and "Esquivar (Atléticas) d8"."""
    size = _size(item.dice[-1:])
    if size <= HIGHEST_GENERAL.size or not item.remark or fold(item.remark) == _GENERAL:
        return [item]
    own = replace(item, topic=Topic.SPECIALTY, remark="", nested=True, misspelt=False)
    own = replace(own, ratings=tuple(item.dice[-1:]))
    if row := book.skills.match(item.remark):
        return [Found(Topic.SKILL, row.id, item.remark, item.lines), own]
    if item.topic is Topic.SKILL and item.id:
        skill = replace(item, ratings=tuple(item.dice[:-1]), remark="")
        return [skill, *(replace(own, name=name.strip()) for name in item.remark.split(","))]
    return [item]


def _sharing_a_die(book: Rulebook, item: Found) -> list[Found]:
    """ "Viper y Raptor d10" is two specialties."""
    names = _AND.split(item.name)
    if len(names) < 2 or not _is_high(item) or not all(map(book.specialties.match, names)):
        return [item]
    ratings = tuple(replace(rating, doubtful=True) for rating in item.ratings)
    return [replace(item, name=name, ratings=ratings) for name in names]


def _size(ratings: Sequence[Rating]) -> int:
    return ratings[0].size if ratings else 0


class _SkillReader:
    def __init__(self, book: Rulebook, items: list[Found], account: Account) -> None:
        self.book, self.items, self.account = book, items, account
        self.skills: dict[str, Skill] = {}
        self.named: list[tuple[Found, Skill]] = []  # each general skill, whenever it is named
        self.specialties: list[tuple[Found, int]] = []  # with how many of those came before it
        self.left_blank: set[str] = set()

    def read(self) -> list[Skill]:
        marks_specialties = any(map(self._is_marked, range(len(self.items))))
        for index, item in enumerate(self.items):
            if self._is_specialty(item, self._is_marked(index), marks_specialties):
                self.specialties.append((item, len(self.named)))
            elif item.topic is Topic.SPECIALTY and not item.ratings:
                self.account.give_up(item)
            elif item.topic is Topic.SPECIALTY and not _rated(item):
                self.account.read(item, item.name, msg("sheets.galactica.no_die"))
            else:
                self._add_general(item)
        for item, before in self.specialties:
            self._add_specialty(item, self._owner(item, before))
        bare = [item for item, skill in self.named if not (item.ratings or skill.die)]
        for item in bare if len(bare) <= _MOST_WITHOUT_DIE else []:
            self.account.warn(item, "sheets.galactica.no_die_of_its_own", name=item.name)
        return [skill for skill in self.skills.values() if skill.die or skill.specialties]

    def _is_marked(self, index: int) -> bool:
        """Whether it is set out as a specialty: indented, in brackets or on its skill's line."""
        item = self.items[index]
        set_apart = item.nested or item.under == "specialties"
        return _is_high(item) and (set_apart or self._is_beside(index))

    def _is_beside(self, index: int) -> bool:
        return index > 0 and self.items[index - 1].lines == self.items[index].lines

    def _is_specialty(self, item: Found, marked: bool, marks_specialties: bool) -> bool:
        last = self.named[-1][1] if self.named else None
        is_general_name = item.topic is Topic.SKILL and item.id and not item.misspelt
        if not _rated(item) or fold(item.remark) == _GENERAL:
            return False
        if last is None:
            return item.topic is Topic.SPECIALTY and bool(item.id) and _is_high(item)
        suggested = self.book.specialty(last.id, item.name)
        belongs = suggested is not None and suggested.skill == last.id
        if not _is_high(item):
            return not is_general_name and (belongs or (item.nested and not item.misspelt))
        if not is_general_name or belongs or item.nested or item.under == "specialties":
            return True
        if last.die != HIGHEST_GENERAL:
            return False
        given = self.skills.get(str(item.id))
        if not (given and given.die):
            if marks_specialties and not marked:
                return False
            skill = self.book.skills.name_of(last.id)
            self.account.warn(item, "sheets.galactica.general_name", name=item.name, skill=skill)
        return True

    def _add_general(self, item: Found) -> None:
        row = self.book.skills.get(item.id) if item.topic is Topic.SKILL else None
        row = row or self.book.skills.match(item.name)
        skill = self._skill(row.id if row else item.name)
        name = row.term if row else item.name
        self.named.append((item, skill))
        if not _rated(item):
            self.account.read(item, name, msg("sheets.galactica.no_die") if item.ratings else None)
            self.left_blank.update([skill.id] if item.ratings else [])
        else:
            die = step_of(item, name, self.account)
            if die and self.account.read_once((Topic.SKILL, fold(skill.id)), item, name, str(die)):
                skill.die = die
        if fold(item.remark) != _GENERAL:
            self.account.keep_remark(item)

    def _skill(self, skill_id: str) -> Skill:
        return self.skills.setdefault(skill_id, Skill(id=skill_id))

    def _owner(self, item: Found, before: int) -> Skill:
        """The skill above it, unless the sheet's layout says nothing and its name says more."""
        usual = self.book.specialties.recall(item.name) or self.book.specialties.get(item.id)
        if not before:
            return self._skill(usual.skill if usual else item.name)
        heading, last = self.named[before - 1]
        in_columns = heading.lines != item.lines and any(
            other.lines == heading.lines and usual and skill.id == usual.skill
            for other, skill in self.named[max(before - 4, 0) : before]
        )
        listed_apart = before == len(self.named) or item.under == "specialties"
        loose = not item.nested and (listed_apart or last.die != HIGHEST_GENERAL)
        suggested = self.book.specialty(last.id, item.name)
        home = self.skills.get(usual.skill) if usual else None
        if home and home.die == HIGHEST_GENERAL and (loose or in_columns):
            return home
        if item.under == "specialties" and not item.nested and heading.lines != item.lines:
            ready = [skill for _, skill in self.named[:before] if skill.die == HIGHEST_GENERAL]
            last = home or (ready[-1] if ready else last)
        elif item.nested or not usual or (suggested and suggested.skill == last.id):
            return last
        skill = self.book.skills.name_of(last.id)
        self.account.warn(item, "sheets.galactica.whose", name=item.name, skill=skill)
        return last

    def _add_specialty(self, item: Found, skill: Skill) -> None:
        item = replace(item, misspelt=False)
        typed = f"{item.name} ({item.remark})" if item.remark else item.name
        row = self.book.specialty(skill.id, typed)
        own = row if row and row.is_own_name(typed) else None
        general = self.book.skills.name_of(skill.id)
        name = msg("sheets.galactica.specialty", skill=general, name=own.term if own else typed)
        specialty = own.id if own else typed
        die = step_of(item, name, self.account)
        if die and self.account.read_once((skill.id, fold(specialty)), item, name, str(die)):
            skill.specialties.append(Specialty(name=specialty, die=die))
            # "Armas/Pistolas d8" takes the d6 for granted.
            named = any(named is skill for _, named in self.named)
            if skill.die is None and named and skill.id not in self.left_blank:
                skill.die = HIGHEST_GENERAL
                self.account.assume(item, general, str(HIGHEST_GENERAL))


def _rated(item: Found) -> bool:
    return _size(item.dice or item.ratings) > 0


def _is_high(item: Found) -> bool:
    return _size(item.dice or item.ratings) > HIGHEST_GENERAL.size
