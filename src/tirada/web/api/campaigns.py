"""A campaign as a whole."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from tirada.table.campaigns import deletion
from tirada.table.pictures.uploads import MEDIA_TYPE
from tirada.table.views import models
from tirada.web.api.callers import Caller, Own, Seen
from tirada.web.api.models.campaigns import Campaign, Member, OpenInvitation
from tirada.web.api.models.common import a_file
from tirada.web.api.models.fights import Wait
from tirada.web.http.live import Streams

router = APIRouter(prefix="/campaigns/{campaign}")


@router.get("", response_model=Campaign)
def get_campaign(reader: Seen) -> models.CampaignView:
    return reader.heading


@router.delete("", status_code=204)
def delete_campaign(
    ctx: Caller,
    reader: Own,
    title: Annotated[str, Query(description="The campaign's, to show that you mean it.")],
) -> None:
    """For a Director: delete it, for everyone and for good."""
    deletion.delete_campaign(ctx.table, ctx.me, reader.heading.id, title)


@router.get("/members", response_model=list[Member])
def list_members(reader: Seen) -> list[models.MemberView]:
    """Who has a seat; and for a Director, who has applied."""
    visits = reader.members.last_visits()
    return [m.model_copy(update={"last_visit": visits.get(m.id)}) for m in reader.members.all]


@router.get("/invitations", response_model=list[OpenInvitation])
def list_invitations(reader: Seen) -> list[models.InvitationView]:
    """For a Director."""
    return reader.members.invitations()


@router.get("/waits", response_model=list[Wait])
def list_waits(reader: Seen) -> list[models.WaitView]:
    """Who is being waited for. A `prompt` is answered with the game's command `answer`."""
    return reader.fights.waits


@router.get("/pictures/{picture_id}", response_class=Response, responses=a_file(MEDIA_TYPE))
def get_picture(
    reader: Seen,
    picture_id: str,
    preview: Annotated[bool, Query(description="Smaller, and never moving.")] = False,
) -> Response:
    """One of a post's `pictures`, or a character's `portrait`."""
    return Response(reader.journal.picture(picture_id, preview=preview), media_type=MEDIA_TYPE)


@router.get("/live", response_class=Response, responses=a_file("text/event-stream"))
def listen(ctx: Caller, reader: Seen) -> Response:
    """Server-sent events: `ready` once, `changed` when there is more to read, and `alive`."""
    streams: Streams = ctx.request.app.state.streams
    return streams.open(reader)
