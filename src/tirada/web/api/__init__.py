"""The JSON API. It reads pictures and gives commands, as the pages do, with a personal token.

Each game has a module here with its own `router`, and `odds_under` to read its roll forms.
"""

from functools import cache
from importlib import import_module
from typing import Any

from fastapi import APIRouter, Depends

from tirada import games
from tirada.web.api.callers import caller, readable_json
from tirada.web.api.description import REFUSALS, describe

_PARTS = ("lobby", "campaigns", "scenes", "characters", "commands", "rules", "odds", "files")

router = APIRouter(prefix="/api/v1", generate_unique_id_function=lambda route: route.name)

for part in (*_PARTS, *games.TITLES, "account", "notices"):
    router.include_router(
        import_module(f"{__name__}.{part}").router,
        tags=[part],
        dependencies=[Depends(caller), Depends(readable_json)],
        responses=REFUSALS,
    )


@router.get("/openapi.json", include_in_schema=False)
@cache
def openapi() -> dict[str, Any]:
    return describe(router)
