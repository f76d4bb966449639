"""What the builder shows of a sheet in the making: each step's choices, and the running totals."""

from dataclasses import dataclass
from typing import get_args

from tirada.caching import cached_property
from tirada.engine.rulebook.book import Row
from tirada.engine.rulebook.links import split_subject
from tirada.games.orion.advancement import experience
from tirada.games.orion.gear.belongings import counted, price_label
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Profession, Race, SkillRow
from tirada.games.orion.sheets import creation, derived
from tirada.games.orion.sheets.sheet import Sheet, Skill, id_in, read_skill
from tirada.games.orion.voyages.ships.crews import post_name
from tirada.games.orion.voyages.ships.vehicle import Post
from tirada.table.views.models import Choice
from tirada.table.views.reader import CampaignReader
from tirada.text import Value
from tirada.web.games.orion import company, shop, words
from tirada.web.games.orion.sheet import armor_notes

HIGHEST_STARTING_SCORE = experience.ATTRIBUTE_POINTS - 2  # the other two keep a point each


@dataclass(frozen=True)
class Option:
    id: str
    name: str
    chosen: bool
    about: str = ""
    figures: str = ""
    skills: str = ""
    tag: str = ""


@dataclass(frozen=True)
class Dial:
    """An attribute or a skill, and the values that it can be set to."""

    id: str
    name: str
    about: str
    value: int
    values: list[int]
    subject: str = ""
    takes_subject: bool = False
    tags: tuple[str, ...] = ()


class BuilderView:
    def __init__(self, reader: CampaignReader, sheet: Sheet) -> None:
        self.sheet, self._t = sheet, reader.voice
        self._book = company.book_of(reader)
        self._race = self._book.races.recall(sheet.race)
        self._profession = self._book.professions.recall(sheet.profession)

    @property
    def armor_notes(self) -> list[str]:
        return armor_notes(self._t, self._book, self.sheet)

    # Race and profession

    @property
    def races(self) -> list[Option]:
        t = self._t
        options = [
            self._calling(
                row,
                self._race,
                t("web.orion_builder.spread", strong=row.strong, smart=row.smart, quick=row.quick),
                t("web.orion_builder.may_be_psychic") if row.psychic else "",
            )
            for row in self._book.races
        ]
        return self._with_own(options, self.sheet.race, self._race)

    @property
    def professions(self) -> list[Option]:
        """Those that are usual for the race come first."""
        usual = self._race.professions if self._race else ()
        tag = self._t("web.orion_builder.usual")
        rows = sorted(self._book.professions, key=lambda row: row.id not in usual)
        options = [self._calling(r, self._profession, "", tag * (r.id in usual)) for r in rows]
        return self._with_own(options, self.sheet.profession, self._profession)

    def _calling(self, row: Race | Profession, own: Row | None, figures: str, tag: str) -> Option:
        t, book = self._t, self._book
        skills = ", ".join(t.say(read_skill(book, skill).label(book)) for skill in row.skills)
        return Option(
            row.id, t.say(row.term), row is own, words.about(t, row), figures, skills, tag
        )

    def _with_own(self, options: list[Option], typed: str, row: Row | None) -> list[Option]:
        """One that was typed or pasted may be in no list."""
        if not typed or any(option.chosen for option in options):
            return options
        return [*options, Option(typed, self._t.say(row.term) if row else typed, True)]

    # Attributes and powers

    @cached_property
    def psychic(self) -> bool:
        """Whether a race that is in no list has psychics is for the Director to say."""
        has_the_gift = self._race.psychic if self._race else bool(self.sheet.race)
        return has_the_gift or bool(self.sheet.psychic or self.sheet.powers)

    @property
    def attributes(self) -> list[Dial]:
        t, dials = self._t, []
        for each in ATTRIBUTES if self.psychic else ATTRIBUTES[:-1]:
            score, table = self.sheet.score(each), self._book.attributes
            usual = range(HIGHEST_STARTING_SCORE)
            values = sorted({score, *(n if each == "psychic" else n + 1 for n in usual)})
            about = words.about(t, table.get(each))
            dials.append(Dial(each, t.say(table.name_of(each)), about, score, values))
        return dials

    @property
    def powers(self) -> list[Option]:
        t, table = self._t, self._book.powers
        known = derived.powers(self._book, self.sheet)
        listed = [Option(r.id, t.say(r.term), r in known, words.about(t, r)) for r in table]
        unlisted = [p for p in self.sheet.powers if table.recall(p) not in list(table)]
        return listed + [Option(power, t.say(table.name_of(power)), True) for power in unlisted]

    # Skills

    @property
    def skills(self) -> list[Dial]:
        """The suggested ones, the others, and those of no list."""
        table = self._book.skills
        open_to_them = [row for row in table if self.psychic or row.attribute != "psychic"]
        learnt = {id_in(table, skill.skill) for skill in self.sheet.skills}
        rows = [row for row in table if row in open_to_them or row.id in learnt]
        rows.sort(key=lambda row: (not self._suggesters(row), self._t.sort_key(row.term)))
        listed = {row.id for row in rows}
        own = [skill for skill in self.sheet.skills if id_in(table, skill.skill) not in listed]
        dials = [dial for row in rows for dial in self._dials(row)]
        return dials + [self._dial(skill, None) for skill in own]

    def _suggesters(self, row: SkillRow) -> tuple[str, ...]:
        return tuple(
            self._t.say(calling.term)
            for calling in (self._race, self._profession)
            if calling and row.id in (split_subject(skill)[0] for skill in calling.skills)
        )

    def _dials(self, row: SkillRow) -> list[Dial]:
        """A skill that takes a subject can be learnt again, for another."""
        learnt = [s for s in self.sheet.skills if id_in(self._book.skills, s.skill) == row.id]
        more = not learnt or (row.takes_subject and all(skill.subject for skill in learnt))
        return [self._dial(s, row) for s in [*learnt, *[Skill(skill=row.id, level=0)] * more]]

    def _dial(self, skill: Skill, row: SkillRow | None) -> Dial:
        t, book = self._t, self._book
        attribute = t.say(book.attributes.name_of(row.attribute if row else "smart"))
        return Dial(
            id=row.id if row else skill.skill,
            name=t.say(book.skills.name_of(skill.skill)),
            about=" · ".join(filter(None, [attribute, words.about(t, row)])),
            value=skill.level,
            values=sorted({skill.level, *range(experience.STARTING_LEVEL + 1)}),
            subject=t.say(book.subjects.name_of(skill.subject)) if skill.subject else "",
            takes_subject=bool(skill.subject or (row and row.takes_subject and skill.level)),
            tags=self._suggesters(row) if row else (),
        )

    @property
    def subjects(self) -> list[str]:
        return [self._t.say(row.term) for row in self._book.subjects]

    # Gear and story

    @property
    def worth(self) -> int:
        return creation.worth(self._book, self.sheet)

    @cached_property
    def shelves(self) -> dict[str, list[shop.Article]]:
        return shop.shelves(self._t, self._book, self.sheet)

    @cached_property
    def carried(self) -> dict[str, int]:
        return {item.key: item.count for item in self.sheet.gear}

    @property
    def own_items(self) -> list[Option]:
        """What is carried that isn't simply an article of the shop, with the price of its row."""
        t, book = self._t, self._book
        sold = {article.address for shelf in self.shelves.values() for article in shelf}
        return [
            Option(
                item.key,
                t.say(item.label(book)),
                True,
                about=t.say(row.term) if (row := item.ware(book)) else "",
                figures=t.say(price_label(row)) if row and row.sold else "",
            )
            for item in self.sheet.gear
            if item.key not in sold
        ]

    @property
    def posts(self) -> list[Choice]:
        """A sheet keeps its post in words, which may be the player's own."""
        names = [*(self._t.say(post_name(post)) for post in get_args(Post)), self.sheet.post]
        listed = [Choice(id=name, label=name) for name in dict.fromkeys(names) if name]
        return [Choice(id="", label=self._t("web.orion_builder.any_post")), *listed]

    @property
    def goals(self) -> list[str]:
        return self.sheet.goals + [""] * (creation.MOST_GOALS - len(self.sheet.goals))

    @property
    def summary(self) -> str:
        """Who the earlier steps, or chance, have made."""
        book, sheet = self._book, self.sheet
        parts: list[Value] = [
            book.races.name_of(sheet.race),
            book.professions.name_of(sheet.profession),
            [self._t.say(skill.label(book)) for skill in sheet.skills],
            [self._t.say(counted(book, item)) for item in sheet.gear],
        ]
        return " · ".join(self._t.say(part) for part in parts if part)
