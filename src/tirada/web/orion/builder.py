"""The character builder: a step at a time, each change kept at once in the character's draft."""

from random import SystemRandom

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from tirada.engine.validation import validated
from tirada.errors import Error
from tirada.games.orion import creation, random_sheets
from tirada.games.orion.sheet import Sheet
from tirada.table.commands.characters import Describe, SaveCharacter
from tirada.web.drafts import builders_picture, own_draft
from tirada.web.links import Links
from tirada.web.orion import company, purse
from tirada.web.orion.builder_view import BuilderView
from tirada.web.orion.building import STEPS, after_step
from tirada.web.visit import Visit, Visiting

router = APIRouter(prefix="/build")


class Workbench:
    """One request's draft: the one named in its address, or a new one."""

    def __init__(self, visit: Visit, campaign: str) -> None:
        self.visit, self.picture = visit, builders_picture(visit, campaign, Sheet)
        self.book = company.book_of(self.picture)
        self.character = visit.text("character") or None
        self.step = visit.text("step") if visit.text("step") in STEPS else next(iter(STEPS))
        member = self.picture.require_seat()
        self.sheet = random_sheets.plain_sheet()
        if self.character:
            self.sheet = own_draft(self.picture, self.character, Sheet)
            member = self.picture.actor(self.character).player or member
        self.money = purse.starting_money(self.picture, member)
        if not self.sheet.credits and not creation.outlay(self.book, self.sheet):
            self.sheet.credits = self.money

    def take(self, form: FormData) -> None:
        self.sheet = after_step(self.book, self.sheet, self.step, form)

    def save(self) -> None:
        visit, campaign = self.visit, self.picture.heading.id
        draft = SaveCharacter(character=self.character, sheet=self.sheet.model_dump(mode="json"))
        told = {name: visit.text(name) for name in ("description", "private_notes")}
        story = validated(Describe, {"character": self.character or "", **told})
        # Saving takes a sheet back from the Director, which only looking through it must not.
        if self.character is None or self.sheet != self.picture.sheet(self.character):
            self.character = visit.do(campaign, draft)
        if "description" in visit.form:
            visit.do(campaign, story.model_copy(update={"character": self.character}))

    def page(self, error: Error | None = None) -> Response:
        return self.visit.page(
            f"orion/builder/{self.step}.html",
            self.picture,
            view=BuilderView(self.picture, self.sheet),
            character=self.picture.character(self.character) if self.character else None,
            step=self.step,
            steps=list(STEPS),
            money=self.money,
            error=error,
        )

    def go(self, step: str) -> Response:
        """After the last step comes the character's page, from which the sheet is sent."""
        links = Links(self.picture.heading.id, "")
        if step not in STEPS and self.character:
            return self.visit.go(links.character(self.character))
        return self.visit.go(links.page("/orion/build", character=self.character, step=step))


@router.get("")
def show(visit: Visiting, campaign: str) -> Response:
    return Workbench(visit, campaign).page()


@router.post("")
def save(visit: Visiting, campaign: str) -> Response:
    bench = Workbench(visit, campaign)
    try:
        bench.take(visit.form)
        bench.save()
    except Error as error:
        return bench.page(error)
    return bench.go(visit.text("onward") or bench.step)


@router.post("/form")
def redraw(visit: Visiting, campaign: str) -> Response:
    """The same step as its form now stands. Something half typed isn't added to the sheet yet."""
    bench = Workbench(visit, campaign)
    bench.take(FormData([pair for pair in visit.form.multi_items() if pair[0] != "addition"]))
    if bench.character:
        bench.save()
    return bench.page()


@router.post("/surprise")
def surprise(visit: Visiting, campaign: str) -> Response:
    bench = Workbench(visit, campaign)
    made = random_sheets.random_sheet(bench.book, SystemRandom(), visit.language, bench.money)
    bench.sheet = made.model_copy(update={"notes": bench.sheet.notes})
    bench.save()
    return bench.go("story")
