"""A campaign as a whole."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from tirada.table import deletion
from tirada.table.picture import views
from tirada.table.uploads import MEDIA_TYPE
from tirada.web.api.callers import Caller, Own, Seen
from tirada.web.api.models.campaigns import Campaign, Member, OpenInvitation
from tirada.web.api.models.common import a_file
from tirada.web.api.models.entries import Entry
from tirada.web.api.models.fights import Wait
from tirada.web.live import Streams

router = APIRouter(prefix="/campaigns/{campaign}")


@router.get("", response_model=Campaign)
def get_campaign(picture: Seen) -> views.CampaignView:
    return picture.heading


@router.delete("", status_code=204)
def delete_campaign(
    visit: Caller,
    picture: Own,
    title: Annotated[str, Query(description="The campaign's, to show that you mean it.")],
) -> None:
    """For a Director: delete it, for everyone and for good."""
    deletion.delete_campaign(visit.table, visit.me, picture.heading.id, title)


@router.get("/members", response_model=list[Member])
def list_members(picture: Seen) -> list[views.MemberView]:
    """Who has a seat; and for a Director, who has applied."""
    return picture.members


@router.get("/invitations", response_model=list[OpenInvitation])
def list_invitations(picture: Seen) -> list[views.InvitationView]:
    """For a Director."""
    return picture.invitations()


@router.get("/waits", response_model=list[Wait])
def list_waits(picture: Seen) -> list[views.WaitView]:
    """Who is being waited for. A `prompt` is answered with the game's command `answer`."""
    return picture.waits


@router.get("/search", response_model=list[Entry])
def search(picture: Seen, q: str) -> list[views.EntryView]:
    """The latest 50 posts that have all of these words, whatever their accents."""
    return picture.journal.search(q)


@router.get("/pictures/{picture_id}", response_class=Response, responses=a_file(MEDIA_TYPE))
def get_picture(picture: Seen, picture_id: str) -> Response:
    """A post's `picture`, or a character's `portrait`."""
    return Response(picture.journal.picture(picture_id), media_type=MEDIA_TYPE)


@router.get("/live", response_class=Response, responses=a_file("text/event-stream"))
def listen(visit: Caller, picture: Seen) -> Response:
    """Server-sent events: `ready` once, `changed` when there is more to read, and `alive`."""
    streams: Streams = visit.request.app.state.streams
    return streams.open(picture)
