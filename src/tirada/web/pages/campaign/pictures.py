"""Serving pictures, and taking those that a form brings."""

from base64 import b64encode

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from starlette.datastructures import FormData, UploadFile

from tirada.errors import BadInput, Error, TooLarge
from tirada.table.commands.pictures import UploadPicture
from tirada.table.pictures import drafts
from tirada.table.pictures.model import MOST_PICTURES
from tirada.table.pictures.uploads import MEDIA_TYPE
from tirada.web.forms.fields import texts_in
from tirada.web.http.context import Context, RequestContext

router = APIRouter(prefix="/c/{campaign}/pictures")

_FIELDS = ("pictures", "add_pictures", "post.pictures")


@router.get("/{picture_id}")
def picture(ctx: Context, campaign: str, picture_id: str, preview: bool = False) -> Response:
    data = ctx.reader(campaign).journal.picture(picture_id, preview=preview)
    return Response(data, media_type=MEDIA_TYPE, headers={"cache-control": "private, max-age=3600"})


@router.post("/upload")
def upload(ctx: Context, campaign: str) -> Response:
    """Answers with the picture's id."""
    reader = ctx.reader(campaign)
    reader.require_seat()
    if not isinstance(file := ctx.form.get("picture"), UploadFile):
        raise BadInput("table.errors.not_a_picture")
    return PlainTextResponse(_upload(ctx, reader.heading.id, file))


@router.post("/discard")
def discard(ctx: Context, campaign: str) -> Response:
    ctx.reader(campaign).require_seat()
    discard_named(ctx)
    return Response(status_code=204)


def discard_named(ctx: RequestContext) -> None:
    drafts.discard(ctx.table.database, ctx.me.id, texts_in(ctx.form, "picture"))


def upload_chosen(
    ctx: RequestContext, campaign_id: str, values: FormData
) -> tuple[FormData, Error | None]:
    """Without a script, files come with their form. Each gives way to its id, so that a refused
    form still has them. Also gives the first refusal of a file."""
    items: list[tuple[str, str | UploadFile]] = []
    refusal, count = None, 0
    for name, value in values.multi_items():
        if name not in _FIELDS or isinstance(value, str):
            items.append((name, value))
        elif value.filename:
            try:
                if (count := count + 1) > MOST_PICTURES:
                    raise TooLarge("table.pictures.too_many", most=MOST_PICTURES)
                items.append((name, _upload(ctx, campaign_id, value)))
            except Error as error:
                refusal = refusal or error
    return FormData(items), refusal


def _upload(ctx: RequestContext, campaign_id: str, file: UploadFile) -> str:
    return ctx.do(campaign_id, UploadPicture(picture=b64encode(file.file.read()))) or ""
