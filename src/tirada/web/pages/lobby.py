"""Novedades, starting a campaign, and answering an invitation."""

from contextlib import suppress

from fastapi import APIRouter, Response

from tirada import games
from tirada.engine.actions.validation import validated
from tirada.errors import Error
from tirada.table.campaigns import lobby
from tirada.table.views.reader import CampaignReader
from tirada.web.forms.fields import read_form
from tirada.web.http.context import Context, RequestContext
from tirada.web.pages.account.entering import new_account
from tirada.web.pages.campaign.reading import spans_in

router = APIRouter()

MOST_SCENES = 6  # of one campaign, whose own page has the rest


@router.get("/news")
def news(ctx: Context) -> Response:
    readers = {each.heading.id: each for each in lobby.readers(ctx.table, ctx.me, ctx.language)}
    found = lobby.news_in(readers.values(), MOST_SCENES)
    return ctx.page(
        "news.html",
        news=found,
        spans={each.campaign.id: _spans(readers[each.campaign.id], each) for each in found},
        most_scenes=MOST_SCENES,
        applications=lobby.applications(ctx.table, ctx.me),
    )


def _spans(reader: CampaignReader, news: lobby.News) -> str:
    last_in = reader.journal.last_in
    return " ".join(spans_in(s.id, [(s.first_unread or "", last_in(s.id))]) for s in news.unread)


def _new_campaign_page(ctx: RequestContext, error: Error | None = None) -> Response:
    return ctx.page(
        "new_campaign.html",
        error=error,
        presets={game: list(games.get(game).rulebook.presets) for game in games.TITLES},
    )


@router.get("/new")
def new_campaign_form(ctx: Context) -> Response:
    lobby.check_may_direct(ctx.registered)
    return _new_campaign_page(ctx)


@router.post("/new")
def new_campaign(ctx: Context) -> Response:
    fields = read_form(lobby.NewCampaign, ctx.form)
    if preset := ctx.text(f"preset.{ctx.text('game')}"):
        fields["preset"] = preset
    account = ctx.registered
    try:
        new = validated(lobby.NewCampaign, fields)
        campaign = lobby.create_campaign(ctx.table, account, new, ctx.language, ctx.text("key"))
    except Error as error:
        return _new_campaign_page(ctx, error)
    return ctx.go(f"/c/{campaign}")


def _invitation_page(ctx: RequestContext, code: str, error: Error | None = None) -> Response:
    invitation, scene = lobby.invitation(ctx.table, ctx.account, code), None
    if invitation.standing == "seated":
        scenes = ctx.reader(invitation.campaign).scenes.all
        scene = next((each for each in scenes if each.purpose == "talk" and not each.closed), None)
    return ctx.page("invitation.html", error=error, invitation=invitation, talk=scene)


@router.get("/join/{code}")
def invitation(ctx: Context, code: str) -> Response:
    return _invitation_page(ctx, code)


@router.post("/join/{code}")
def apply(ctx: Context, code: str) -> Response:
    """Somebody with no account makes one with the same form."""
    seat = lobby.invitation(ctx.table, None, code).seat
    is_new = "password" in ctx.form and (ctx.account is None or ctx.account.guest)
    try:
        application = validated(lobby.Application, read_form(lobby.Application, ctx.form))
        account = new_account(ctx) if is_new else None
    except Error as error:
        return _invitation_page(ctx, code, error)
    if account is None:
        campaign = lobby.apply(ctx.table, ctx.registered, code, application)
        return ctx.go(f"/c/{campaign}" if seat else f"/join/{code}")
    address = f"/join/{code}"
    # The account is made. If the table is full, that page's button tells them, signed in.
    with suppress(Error):
        campaign = lobby.apply(ctx.table, account, code, application)
        address = f"/c/{campaign}" if seat else address
    return ctx.sign_in(account, address)
