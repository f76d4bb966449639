"""An Orión character in the making."""

from collections.abc import Iterator
from random import Random

from starlette.datastructures import FormData

from tirada.games.orion.advancement.experience import ATTRIBUTE_POINTS, SKILL_POINTS
from tirada.games.orion.advice.reminders import starting_money
from tirada.games.orion.sheets import creation, random_sheets
from tirada.games.orion.sheets.sheet import Sheet
from tirada.table.views.reader import CampaignReader
from tirada.text import Message
from tirada.web.games.building.draft import Draft, Role, Total
from tirada.web.games.building.pages import builder_pages
from tirada.web.games.orion import company
from tirada.web.games.orion.builder.steps import STEPS, after_step
from tirada.web.games.orion.builder.view import BuilderView

_STEP_OF_TABLE = {"races": "race", "professions": "profession", "skills": "skills"}


class OrionDraft(Draft[Sheet]):
    steps = tuple(STEPS)
    mended_in = {
        "profession": ("race_profession",),
        "attributes": (
            *("attribute_range", "attribute_budget", "race_attributes"),
            *("not_psychic", "power_count", "unchosen_powers"),
        ),
        "skills": (
            *("skill_level", "skill_budget", "repeated_skill"),
            *("race_skills", "profession_skills"),
        ),
        "gear": ("heavy_armor", "layered_armor", "starting_money", "in_debt"),
    }

    def __init__(self, reader: CampaignReader, character: str = "") -> None:
        super().__init__(reader, character)
        self.book = company.book_of(reader)
        self.money = starting_money(reader.advice.world(), self.member)
        if not self.sheet.credits and not creation.outlay(self.book, self.sheet):
            self.sheet.credits = self.money

    def ready_made(self, random: Random) -> Iterator[Role]:
        book, t = self.book, self.reader.voice
        for row in filter(None, map(book.professions.match, random_sheets.ROLES)):
            sheet = random_sheets.ready_sheet(book, row, random, t.language, self.money)
            best = [t.say(skill.label(book)) for skill in sheet.skills if skill.level > 1]
            parts = (t.say(book.races.name_of(sheet.race)), ", ".join(best))
            yield Role(row.id, t.say(row.term), " · ".join(filter(None, parts)), sheet)

    def surprise(self, random: Random) -> Sheet:
        return random_sheets.random_sheet(self.book, random, self.reader.voice.language, self.money)

    def without_head_start(self) -> Sheet:
        return self.sheet.model_copy(update={"experience": 0, "experience_spent": 0})

    def take(self, step: str, form: FormData) -> None:
        self.sheet = after_step(self.book, self.sheet, step, form)

    def step_of(self, fault: Message) -> str:
        table = fault.values.get("kind") or fault.values.get("where")
        if isinstance(table, Message):
            return _STEP_OF_TABLE.get(table.code, "attributes")
        return super().step_of(fault)

    def totals(self) -> list[Total]:
        t, figures, held = self.reader.voice, self.report.figures, self.sheet.credits
        return [
            *(Total(t(f"orion.terms.{k}"), str(v)) for k, v in figures["derived"].items()),
            Total.of(t("orion.terms.attributes"), figures["spent"]["attributes"], ATTRIBUTE_POINTS),
            Total.of(t("orion.terms.skills"), figures["spent"]["skills"], SKILL_POINTS),
            Total(t("orion.terms.credits"), str(held), "bad" if held < 0 else ""),
        ]

    def view(self) -> BuilderView:
        return BuilderView(self.reader, self.sheet)


router = builder_pages("orion", OrionDraft)
