"""A Galáctica character in the making."""

from collections.abc import Iterator
from random import Random

from starlette.datastructures import FormData

from tirada.games.galactica.sheets import creation, random_sheets
from tirada.games.galactica.sheets.sheet import Sheet, kind_of_trait, life
from tirada.table.views.reader import CampaignReader
from tirada.text import Message
from tirada.web.forms.fields import texts_in
from tirada.web.games.building.draft import Draft, Role, Total
from tirada.web.games.building.pages import builder_pages
from tirada.web.games.galactica.builder.fields import Fields, fields_of, sheet_from
from tirada.web.games.galactica.builder.view import BuilderView
from tirada.web.games.galactica.forms.table import book_of


class GalacticaDraft(Draft[Sheet]):
    # Disadvantages come first, since they pay for the advantages.
    steps = ("attributes", "skills", "disadvantages", "advantages", "gear", "story")
    mended_in = {
        "attributes": ("attribute_budget", "attribute_range"),
        "skills": ("skill_budget", "skill_level", "specialty_needs_d6", "repeated", "unknown_name"),
        "advantages": ("trait_balance",),
    }

    def __init__(self, reader: CampaignReader, character: str = "") -> None:
        super().__init__(reader, character)
        self.book = book_of(reader)
        self._typed: Fields | None = None

    @property
    def level(self) -> str:
        row = self.book.starting_level
        points = {"attributes": row.attribute_points, "skills": row.skill_points}
        return self.reader.voice("web.galactica_builder.level", level=row.term, **points)

    def ready_made(self, random: Random) -> Iterator[Role]:
        t = self.reader.voice
        for name, calling in random_sheets.CALLINGS.items():
            sheet = random_sheets.ready_sheet(self.book, calling, random, t.language)
            best = [each for skill in sheet.skills for each in skill.specialties]
            best.sort(key=lambda each: each.die, reverse=True)
            summary = ", ".join(f"{each.name}\N{NO-BREAK SPACE}{each.die}" for each in best)
            yield Role(name, t(f"web.galactica_builder.role_{name}"), summary, sheet)

    def surprise(self, random: Random) -> Sheet:
        return random_sheets.random_sheet(self.book, random, self.reader.voice.language)

    def without_head_start(self) -> Sheet:
        return creation.without_head_start(self.book, self.sheet)

    def take(self, step: str, form: FormData) -> None:
        self._typed = Fields({name: text for name, text in form.items() if isinstance(text, str)})
        self._typed.add_traits(self.book, texts_in(form, "add"))
        self.sheet, self.unread = sheet_from(self._typed, self.sheet, step)

    def step_of(self, fault: Message) -> str:
        what, say = fault.values.get("what"), self.reader.voice.say
        if isinstance(what, Message):
            return what.code
        for trait in self.sheet.traits if "name" in fault.values else []:
            if say(self.book.traits.name_of(trait.id)) == say(fault.values["name"]):
                return f"{kind_of_trait(self.book, trait)}s"
        return super().step_of(fault)

    def totals(self) -> list[Total]:
        t, sheet = self.reader.voice, self.without_head_start()
        spent, most = creation.spent(self.book, sheet), creation.budget(self.book, sheet)
        advantages = min(most.advantages, most.disadvantages)
        return [
            Total.of(t("web.galactica.attributes"), spent.attributes, most.attributes),
            Total.of(t("web.galactica.skills"), spent.skills, most.skills),
            Total.of(t("web.galactica.advantages"), spent.advantages, advantages),
            Total(t("web.galactica_builder.life"), str(life(sheet))),
        ]

    def view(self) -> BuilderView:
        fields = self._typed or fields_of(self.book, self.sheet, self.reader.voice)
        return BuilderView(self.book, fields, self.without_head_start())


router = builder_pages("galactica", GalacticaDraft)
