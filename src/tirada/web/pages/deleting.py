"""Deleting a campaign."""

from fastapi import APIRouter, Response

from tirada.errors import BadInput
from tirada.table import deletion
from tirada.web.visit import Visit, Visiting

router = APIRouter(prefix="/c/{campaign}")


def _page(visit: Visit, campaign: str, error: BadInput | None = None) -> Response:
    picture = visit.picture(campaign)
    picture.require_director()
    return visit.page("account/delete_campaign.html", picture, error=error)


@router.get("/delete")
def delete_form(visit: Visiting, campaign: str) -> Response:
    return _page(visit, campaign)


@router.post("/delete")
def delete(visit: Visiting, campaign: str) -> Response:
    visit.picture(campaign).require_director()  # not while looking through a player's eyes
    try:
        deletion.delete_campaign(visit.table, visit.me, campaign, visit.text("title"))
    except BadInput as error:
        if visit.enhanced:
            raise
        return _page(visit, campaign, error)
    return visit.go("/news")
