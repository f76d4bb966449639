"""The scene: where people read, write, roll and fight."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from tirada.errors import NotFound
from tirada.table.commands.base import LONGEST_POST
from tirada.table.views.journal.entries import LONGEST_PAGE, PAGE
from tirada.table.views.journal.models import EntryPage
from tirada.table.views.models import FightView
from tirada.table.views.reader import CampaignReader
from tirada.text.markup import to_html
from tirada.web.http.context import Context, RequestContext
from tirada.web.http.turns import in_turn
from tirada.web.pages.campaign.reading import read_page
from tirada.web.rendering.links import Links

router = APIRouter(prefix="/c/{campaign}")


@router.get("/s/{scene_id}")
async def scene(ctx: Context, campaign: str, scene_id: str) -> Response:
    return await in_turn(ctx, lambda: draw_scene(ctx, campaign, scene_id))


def draw_scene(ctx: RequestContext, campaign: str, scene_id: str) -> Response:
    with ctx.table.database.one_moment():
        reader = ctx.reader(campaign)
        scene, fight = reader.scenes.get(scene_id), reader.fights.in_scene(scene_id)
        page = _entries(ctx, reader, scene.id)
        return ctx.page(
            "campaign/scene.html",
            reader,
            scene=scene,
            fight=fight,
            page=page,
            reading=read_page(ctx, reader, scene.id, page),
            at_hand=_sheet_at_hand(ctx, reader, fight),
            heard=_heard(reader, page),
        )


def _heard(reader: CampaignReader, page: EntryPage) -> set[str | None]:
    """Lists of characters begin with these, so one that is kept must follow them.

    They are read off the page, since `reader.company` would cost two queries after each post.
    """
    has_lists = reader.actors.playable[1:]
    return {each.speaker.id for each in page.entries if each.speaker} if has_lists else set()


def _entries(ctx: RequestContext, reader: CampaignReader, scene_id: str) -> EntryPage:
    start, before = ctx.text("start") or None, ctx.text("before") or None
    # A live update asks for all that its page shows already, and whatever has come since.
    size = LONGEST_PAGE if ctx.text("all") else PAGE
    try:
        return reader.journal.page(scene_id, start=start, before=before, size=size)
    except NotFound:  # that entry has been moved, or is no longer for this reader
        return reader.journal.page(scene_id)


def _sheet_at_hand(
    ctx: RequestContext, reader: CampaignReader, fight: FightView | None
) -> str | None:
    """Whose sheet lies beside the scene: the one asked for, or whoever is likeliest to roll."""
    playable = [choice.id for choice in reader.actors.playable]
    mine = (
        [w.actor for w in reader.fights.waiting_for_me if w.scene == fight.scene] if fight else []
    )
    cast = reader.actors.cast if reader.is_director else []
    fighting = {fighter.actor.id for fighter in fight.fighters} if fight else set()
    unlikely = {actor.id for actor in cast if actor.out or (actor.npc and actor.id not in fighting)}
    likeliest = [ctx.text("sheet"), *mine, *sorted(playable, key=unlikely.__contains__)]
    return next((each for each in likeliest if each in playable), None)


@router.get("/e/{entry_id}")
def entry(ctx: Context, campaign: str, entry_id: str) -> Response:
    """A lasting link to an entry, in whichever scene it now is."""
    reader = ctx.reader(campaign)
    found = reader.journal.entry(entry_id)
    links, latest = Links(reader.heading.id, ""), reader.journal.page(found.scene)
    start = None if any(each.id == found.id for each in latest.entries) else found.id
    return ctx.go(f"{links.scene(found.scene, start=start)}#e-{found.id}")


@router.post("/preview")
def preview(ctx: Context, campaign: str) -> Response:
    words = ctx.reader(campaign).journal.words
    return HTMLResponse(to_html(*words.preview(ctx.text("text")[:LONGEST_POST])))


@router.get("/e/{entry_id}/versions")
def versions(ctx: Context, campaign: str, entry_id: str) -> Response:
    reader = ctx.reader(campaign)
    return ctx.page("campaign/versions.html", reader, versions=reader.journal.versions(entry_id))


@router.get("/e/{entry_id}/options")
def entry_options(ctx: Context, campaign: str, entry_id: str) -> Response:
    reader = ctx.reader(campaign)
    found = reader.journal.entry(entry_id)
    links = Links(reader.heading.id, f"/c/{reader.heading.id}/s/{found.scene}")
    return ctx.page("campaign/entry_options.html", reader, e=found, links=links)
