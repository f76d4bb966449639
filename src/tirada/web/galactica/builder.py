"""The character builder. It works on a draft at the table, which it saves at every change."""

from random import Random

from fastapi import APIRouter, Response

from tirada.engine.validation import validated
from tirada.errors import Error
from tirada.games.galactica.sheet import Sheet
from tirada.table.commands.characters import Describe, SaveCharacter, SendSheet
from tirada.table.picture import Picture
from tirada.text import Message
from tirada.web.drafts import builders_picture, own_draft
from tirada.web.galactica.builder_fields import Fields, fields_of, sheet_from
from tirada.web.galactica.builder_view import BuilderView
from tirada.web.galactica.knowledge import book_of
from tirada.web.links import Links
from tirada.web.statuses import status_of
from tirada.web.visit import Visit, Visiting

router = APIRouter(prefix="/build")


def _save(visit: Visit, picture: Picture, actor_id: str | None, sheet: Sheet) -> str:
    fields = {"character": actor_id, "sheet": sheet.model_dump(mode="json")}
    return visit.do(picture.heading.id, validated(SaveCharacter, fields)) or ""


def _address(picture: Picture, actor_id: str) -> str:
    return Links(picture.heading.id, "").page("/galactica/build", character=actor_id)


@router.get("")
def builder(visit: Visiting, campaign: str, character: str = "") -> Response:
    picture = builders_picture(visit, campaign, Sheet)
    if not character:
        return visit.page("galactica/builder/start.html", picture)
    book, sheet = book_of(picture), own_draft(picture, character, Sheet)
    view = BuilderView(book, fields_of(book, sheet, picture.voice), sheet, [])
    return visit.page("galactica/builder/page.html", picture, view=view, character=character)


@router.post("/start")
def start(visit: Visiting, campaign: str, character: str = "") -> Response:
    """A blank draft, or a random one; which may take the place of one that exists."""
    picture = builders_picture(visit, campaign, Sheet)
    game, book = picture.game, picture.book
    if character:
        own_draft(picture, character, Sheet)
    random = visit.text("surprise")
    sheet = game.random_sheet(book, Random(), visit.language) if random else game.plain_sheet(book)
    sheet.name = visit.text("name").strip() or sheet.name
    assert isinstance(sheet, Sheet)
    return visit.go(_address(picture, _save(visit, picture, character or None, sheet)))


@router.post("")
def change(visit: Visiting, campaign: str, character: str = "") -> Response:
    """Keep the draft as the form has it. Then draw the form again, or go on as a button says."""
    picture = builders_picture(visit, campaign, Sheet)
    book, before = book_of(picture), own_draft(picture, character, Sheet)
    fields = Fields({name: visit.text(name) for name in visit.form})
    fields.add_traits(book, map(str, visit.form.getlist("add")))
    sheet, status, then = before, 200, visit.text("then")
    is_draft = picture.actor(character).stage == "draft"
    unread: list[Message] = []
    try:
        sheet, unread = sheet_from(fields, before)
        if sheet != before:  # saving takes a sheet back from the Director
            _save(visit, picture, character, sheet)
        if before.notes and not sheet.notes:  # saving a sheet never wipes a description
            notes = picture.character(character).private_notes or ""
            visit.do(picture.heading.id, Describe(character=character, private_notes=notes))
        if then == "send" and not unread and (sheet != before or is_draft):
            visit.do(picture.heading.id, SendSheet(character=character))
        if then in ("send", "leave") and not unread:
            return visit.go(Links(picture.heading.id, "").character(character))
    except Error as error:
        # The script draws only a page that came back well, and the person must see this one.
        unread, status = [error.message, *unread], 200 if visit.enhanced else status_of(error)
    view = BuilderView(book, fields, sheet, unread)
    return visit.page(
        "galactica/builder/page.html", picture, status, view=view, character=character
    )
