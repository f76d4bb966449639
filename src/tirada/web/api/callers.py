"""What every route starts from: who is calling, what they see, and what they sent."""

from typing import Annotated

from fastapi import Depends, Header, Query, Request
from fastapi.security import HTTPBearer
from pydantic_core import from_json

from tirada.errors import BadInput, Forbidden
from tirada.table.picture import Picture
from tirada.table.receipts import LONGEST_KEY
from tirada.web.visit import Visit, Visiting

# It only describes the header: `Visit` reads it, and refuses in the caller's language.
_TOKEN = HTTPBearer(auto_error=False, scheme_name="token", description="From your account page.")


def caller(visit: Visiting, _: Annotated[object, Depends(_TOKEN)]) -> Visit:
    assert visit.me
    return visit


Caller = Annotated[Visit, Depends(caller)]


def _seen(
    visit: Caller,
    campaign: str,
    view_as: Annotated[
        str, Query(description="A member's id: a Director then gets what that member would.")
    ] = "",
) -> Picture:
    return visit.table.picture(visit.me, campaign, visit.language, as_member=view_as or None)


Seen = Annotated[Picture, Depends(_seen)]


def _own(visit: Caller, campaign: str) -> Picture:
    picture = _seen(visit, campaign, visit.text("view_as"))
    if picture.borrowed:
        raise Forbidden("web.errors.borrowed_eyes")
    return picture


Own = Annotated[Picture, Depends(_own)]  # for a route that changes something

CommandKey = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        max_length=LONGEST_KEY,
        description="Sent again with the same key, it acts once and gives the first answer.",
    ),
]


async def readable_json(request: Request) -> None:
    """Python's parser lets through what nothing can store: NaN, or half a surrogate pair."""
    if not request.scope["route"].body_field or not (body := await request.body()):
        return
    if "json" not in request.headers.get("content-type", "").lower():
        raise BadInput("web.api.needs_json")
    try:
        from_json(body, allow_inf_nan=False)
    except ValueError:
        raise BadInput("web.errors.unreadable_request") from None
