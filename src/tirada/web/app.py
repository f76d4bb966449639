"""The application: its routes, its guards and its chores."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.telemetry import TelemetryConfig
from starlette.routing import BaseRoute

from tirada import games
from tirada.store.backups.daily import DailyBackups
from tirada.table.accounts import sweeping
from tirada.table.announcements.delivery import announce
from tirada.table.demos import copies
from tirada.table.notices.delivery import deliver
from tirada.table.service import GameTable
from tirada.web import api
from tirada.web.games.screens import screens_for
from tirada.web.http import refusals
from tirada.web.http.context import only_for
from tirada.web.http.guards import Guards
from tirada.web.http.jobs import Job, repeating
from tirada.web.http.live import Streams
from tirada.web.http.transfer import Assets, Compression
from tirada.web.pages.routers import ROUTERS
from tirada.web.settings import Settings

# Left alone, FastAPI would export requests, secrets and all, if certain variables were set.
NO_TELEMETRY = TelemetryConfig(tracing=False, metrics=False, logs=False, auto_configure=False)
# Python takes these from the Windows registry, where other programs may have made them text/plain.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def _jobs(table: GameTable, settings: Settings, backups: Path | None) -> list[Job]:
    def notify() -> None:
        table.give_time_back()  # or, after a sleep, a notice would tell of a deadline that is gone
        deliver(table, settings.services)

    jobs = [
        Job(table.keep_deadlines, rest_seconds=10),
        Job(notify, rest_seconds=5),
        Job(lambda: announce(table, settings.services), rest_seconds=5),
        Job(lambda: copies.sweep(table), rest_seconds=600),
        Job(lambda: sweeping.sweep(table.database, table.now()), rest_seconds=3600),
        Job(table.database.empty_log, rest_seconds=5),
    ]
    if backups:  # a short rest, because a sleeping machine's rests stand still
        jobs.append(Job(DailyBackups(table.database, backups).keep_up, rest_seconds=60))
    return jobs


@cache
def routes() -> list[BaseRoute]:
    """They are slow to prepare and hold no state, so every application shares them."""
    site = APIRouter()
    for router in ROUTERS:
        site.include_router(router)
    for game in games.TITLES:
        if pages := screens_for(game).router:
            prefix = f"/c/{{campaign}}/{game}"
            site.include_router(pages, prefix=prefix, dependencies=[only_for(game)])
    site.include_router(api.router)
    site.mount("/static", Assets())
    return site.routes


def create_app(table: GameTable, settings: Settings, backups: Path | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with table.signals.relaying(table.note_change):
            async with repeating(_jobs(table, settings, backups)):
                yield

    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(routes=routes(), lifespan=lifespan, openapi_url=None, telemetry=NO_TELEMETRY)
    app.state.table = table
    app.state.settings = settings
    app.state.last_turn = None
    app.state.streams = Streams(table.signals)
    app.add_middleware(Compression)
    app.add_middleware(Guards)
    refusals.install(app)
    return app
