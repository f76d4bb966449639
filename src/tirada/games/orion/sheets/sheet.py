"""A character on paper, legal or not. Rows are named by id; what isn't a row is kept as typed."""

import re
from typing import Annotated

from pydantic import Field

from tirada.engine.rulebook.book import RowT, Table
from tirada.engine.sheets import sheet as sheets
from tirada.engine.state.documents import Part
from tirada.games.orion.rules.rulebook import Attribute, Rulebook, Ware
from tirada.text import Term, Value, msg
from tirada.text.names import fold

MOST_CREDITS = 10**12
MOST_OF_AN_ITEM = 9999
MOST_SCORE = 999
MOST_TALLY = 99_999

Score = Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]
Tally = Annotated[int, Field(ge=0, le=MOST_TALLY)]

_WITH_SUBJECT = re.compile(r"([^(]*)\((.*)\)")


class Skill(Part, labels="orion"):
    skill: str  # a row of `skills`, or the name as typed
    subject: str = ""  # as typed: "Razas Alienígenas"
    level: Score = 1

    @property
    def key(self) -> str:
        """How a command names it."""
        return f"{self.skill} ({self.subject})" if self.subject else self.skill

    def identity(self, book: Rulebook) -> tuple[str, str]:
        """Equal for two spellings of one skill."""
        return id_in(book.skills, self.skill), id_in(book.subjects, self.subject)

    def label(self, book: Rulebook) -> Value:
        name = book.skills.name_of(self.skill)
        if not self.subject:
            return name
        subject = book.subjects.name_of(self.subject)
        return msg("orion.terms.with_subject", skill=name, subject=subject)


class Item(Part, labels="orion"):
    row: str = ""  # "weapons/sword"; empty for free text
    name: str = ""  # its own, such as "Hacha"; empty to go by its row's
    count: Annotated[int, Field(ge=1, le=MOST_OF_AN_ITEM)] = 1
    equipped: bool = True

    @property
    def key(self) -> str:
        """How a command names it."""
        return self.name or self.row

    def ware(self, book: Rulebook) -> Ware | None:
        """Its row. Free text gets one as soon as house rules add a row of that name."""
        return book.ware(self.row) if self.row else book.match_ware(self.name)

    def label(self, book: Rulebook) -> Term | str:
        row = self.ware(book)
        if row and self.name:
            return Term(self.name, self.name, row.address)
        return row.term if row else self.key


class Sheet(sheets.Sheet, labels="orion"):
    race: str = ""
    profession: str = ""
    strong: Score = 0
    smart: Score = 0
    quick: Score = 0  # before armour
    psychic: Score = 0
    skills: list[Skill] = []
    powers: list[str] = []
    gear: list[Item] = []
    credits: Annotated[int, Field(ge=-MOST_CREDITS, le=MOST_CREDITS)] = 0
    goals: list[str] = []
    post: str = ""  # aboard the ship: a row of `posts`, or as typed
    damage: Tally = 0
    hero_points: Tally | None = None  # None is a whole chapter's
    experience: Tally = 0  # unspent
    experience_spent: Tally = 0

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def learnt(self, book: Rulebook, skill: Skill) -> Skill | None:
        """This sheet's own entry for a skill."""
        wanted = skill.identity(book)
        return next((own for own in self.skills if own.identity(book) == wanted), None)

    def level(self, book: Rulebook, skill: Skill | str) -> int:
        own = self.learnt(book, read_skill(book, skill) if isinstance(skill, str) else skill)
        return own.level if own else 0


def id_in(table: Table[RowT], id_or_name: str) -> str:
    row = table.recall(id_or_name)
    return row.id if row else fold(id_or_name)


def read_skill(book: Rulebook, typed: str, level: int = 1) -> Skill:
    """A skill from its id or name, with any subject in brackets."""
    name, subject = typed.strip(), ""
    if not book.skills.recall(name) and (parts := _WITH_SUBJECT.fullmatch(name)):
        name, subject = parts[1].strip(), parts[2].strip()
    row = book.skills.recall(name)
    return Skill(skill=row.id if row else name, subject=subject, level=level)


def read_item(book: Rulebook, typed: str) -> Item:
    """An item from its name. "Hacha" keeps that name beside the row that it shares with swords."""
    name = typed.strip()
    row = book.match_ware(name)
    if row is None:
        return Item(name=name)
    return Item(row=row.address, name="" if row.is_own_name(name) else name)
