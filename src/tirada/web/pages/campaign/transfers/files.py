"""Downloading a campaign's file, and loading one as a new campaign."""

from functools import partial
from types import SimpleNamespace
from typing import IO

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import UploadFile

from tirada.errors import BadInput, Error
from tirada.table.accounts.people import Account
from tirada.table.campaigns import file as campaign_file
from tirada.table.campaigns import lobby
from tirada.table.service import GameTable
from tirada.table.views.reader import CampaignReader
from tirada.text import Language
from tirada.web.http.context import Context, RequestContext
from tirada.web.http.downloads import download
from tirada.web.pages.campaign import overview, scenes, wiki
from tirada.web.pages.campaign.cast import characters
from tirada.web.pages.campaign.reading import SCRIPT_COOKIE
from tirada.web.settings import Settings

router = APIRouter()


def send_file(ctx: RequestContext, reader: CampaignReader) -> Response:
    reader.require_director()
    ctx.table.rates.spend("campaign saves", ctx.me.id)
    chunks = campaign_file.save(ctx.table, ctx.me, reader.heading.id)
    title = reader.heading.title
    return download(chunks, title, campaign_file.EXTENSION, campaign_file.MEDIA_TYPE)


def make_room(request: Request) -> None:
    """Runs before the request is read, so that a stranger can't send so much."""
    ctx = RequestContext(request)
    lobby.check_may_direct(ctx.registered)
    ctx.table.rates.spend("campaign loads", ctx.registered.id)
    request.scope["largest_request_mb"] = campaign_file.LARGEST_FILE_MB


def load_file(ctx: RequestContext, file: IO[bytes], key: str) -> str:
    trial = partial(_try_the_pages, ctx.settings, ctx.registered, ctx.language)
    return campaign_file.load(ctx.table, ctx.registered, file, key, trial)


def _try_the_pages(
    settings: Settings, account: Account, language: Language, scratch: GameTable, campaign_id: str
) -> None:
    """The games' own screens read more of a document than any reader's view does."""
    app = SimpleNamespace(state=SimpleNamespace(table=scratch, settings=settings))
    asked = {"type": "http", "method": "GET", "path": "/", "query_string": b""}
    headers = [(b"cookie", f"{SCRIPT_COOKIE}=1".encode())]  # or drawing a scene would mark it read
    ctx = RequestContext(Request(asked | {"app": app, "headers": headers}))
    ctx.account, ctx.language = account, language
    reader = ctx.reader(campaign_id)
    overview.overview(ctx, campaign_id)
    out_of_play = [*reader.choices("retired"), *reader.choices("everyone")]
    for actor_id in {each.id for each in reader.actors.cast} | {each.id for each in out_of_play}:
        characters.character(ctx, campaign_id, actor_id)
    wiki.index(ctx, campaign_id)
    for scene in reader.scenes.all:
        ctx.path = scene.id  # or it would be given the parts that were kept of another
        scenes.draw_scene(ctx, campaign_id, scene.id)


@router.get("/c/{campaign}/file")
def save(ctx: Context, campaign: str) -> Response:
    return send_file(ctx, ctx.reader(campaign))


@router.post("/load", dependencies=[Depends(make_room)])
def load(ctx: Context) -> Response:
    upload = ctx.form.get("file")
    try:
        if not isinstance(upload, UploadFile) or not upload.size:
            raise BadInput("web.campaign_files.no_file")
        campaign = load_file(ctx, upload.file, ctx.text("key"))
    except Error as error:
        return ctx.page("load_campaign.html", error=error)
    return ctx.go(f"/c/{campaign}/seats")


@router.get("/c/{campaign}/seats")
def seats(ctx: Context, campaign: str) -> Response:
    reader = ctx.reader(campaign)
    codes = {each.seat: each.code for each in reader.members.invitations()}
    vacant = [(member, codes[member.id]) for member in reader.members.all if member.id in codes]
    return ctx.page("campaign/seats.html", reader, vacant=vacant)
