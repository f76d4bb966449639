"""A map's picture, and the card that says what can be done with whatever is chosen on it."""

from fastapi import APIRouter, Response

from tirada.engine.plane.points import Point
from tirada.table.pictures.uploads import MEDIA_TYPE
from tirada.table.views.maps.boards import Board
from tirada.web.forms.maps import metres
from tirada.web.http.context import Context, RequestContext
from tirada.web.rendering.links import Links

router = APIRouter(prefix="/c/{campaign}")

_KEPT = {"cache-control": "private, max-age=3600"}


@router.get("/maps/{picture_id}")
def whole_picture(ctx: Context, campaign: str, picture_id: str, preview: bool = False) -> Response:
    data = ctx.reader(campaign).maps.pictures.whole(picture_id, preview=preview)
    return Response(data, media_type=MEDIA_TYPE, headers=_KEPT)


@router.get("/s/{scene_id}/map/picture")
def cut_picture(ctx: Context, campaign: str, scene_id: str) -> Response:
    """Always as it is now. The edition in the address is only for the browser's cache."""
    maps = ctx.reader(campaign).maps
    is_current = ctx.text("edition") == maps.in_scene(scene_id).edition
    headers = _KEPT if is_current else None
    return Response(maps.picture(scene_id), media_type=MEDIA_TYPE, headers=headers)


@router.get("/s/{scene_id}/map")
def card(ctx: Context, campaign: str, scene_id: str) -> Response:
    reader = ctx.reader(campaign)
    board, chosen = reader.maps.in_scene(scene_id), ctx.request.query_params.getlist("chosen")
    choice = reader.maps.choice(scene_id, chosen, ctx.text("target"), point_asked(ctx, board))
    links = Links(reader.heading.id, f"/c/{reader.heading.id}/s/{scene_id}")
    return ctx.page(
        "campaign/map_card.html", reader, scene_id=scene_id, board=board, choice=choice, links=links
    )


def point_asked(ctx: RequestContext, board: Board) -> Point | None:
    if area := board.area(ctx.text("target")):
        across, down = zip(*((each.x, each.y) for each in area.corners), strict=True)
        middle = Point(x=sum(across) / len(across), y=sum(down) / len(down))
        return middle if middle.is_inside(area.corners) else area.corners[0]
    x, y = ctx.text("x"), ctx.text("y")
    return Point.near(metres(x), metres(y)) if x and y else None
