"""Running the application: its socket, its workers, and a clean stop."""

import asyncio
import atexit
import ctypes
import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import FrameType
from urllib.parse import unquote, urlsplit

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from tirada.errors import BadInput
from tirada.store.database import Database
from tirada.store.places import Place
from tirada.table.campaigns.signals import signals_for
from tirada.table.campaigns.workers import Worker
from tirada.table.service import GameTable
from tirada.web.app import create_app
from tirada.web.http import logs
from tirada.web.http.live import MOST_LISTENERS
from tirada.web.settings import Settings

STOPS = (signal.SIGINT, signal.SIGTERM)
GRACE_SECONDS = 5  # for the requests that are under way at a stop
KEEP_CONNECTION_SECONDS = 75  # so a page in play comes back to the worker that has kept its parts
_M_MMAP_THRESHOLD = -3


@dataclass(frozen=True)
class Hosting:
    """All that a worker needs to start, in a process of its own."""

    place: Place
    settings: Settings
    workers: int = 1
    proxies: tuple[str, ...] = ()  # whose X-Forwarded-For is believed
    log_requests: bool = False

    def secrets(self) -> list[str | None]:
        mail = urlsplit(self.settings.smtp_url or "").password
        return [self.place.url.password, mail, unquote(mail or ""), self.settings.telegram_token]


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        raise BadInput("cli.hosting.bad_host", host=host[:80]) from None
    family, kind, protocol, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    listener = socket.socket(family, kind, protocol)
    try:
        if os.name == "posix":  # on Windows it would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise BadInput("cli.hosting.port_taken", port=str(port)) from None
        if error.errno == errno.EACCES:
            raise BadInput("cli.hosting.port_forbidden", port=str(port)) from None
        raise BadInput("cli.hosting.bad_host", host=host[:80]) from None
    return listener


def url_of(listener: socket.socket) -> str:
    """Where a browser on this same machine finds the server."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(hosting: Hosting, listener: socket.socket) -> None:
    """Serve until an interrupt or a SIGTERM."""
    logs.to_standard_error(hosting.secrets())
    _allow_many_connections()
    config = uvicorn.Config(
        partial(_application, hosting),
        factory=True,
        workers=hosting.workers,
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(hosting.proxies),
        forwarded_allow_ips=list(hosting.proxies),
        timeout_keep_alive=KEEP_CONNECTION_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_worker_healthcheck=60,
    )
    if hosting.workers > 1:
        Multiprocess(config, sockets=[listener]).run()
        return
    server = uvicorn.Server(config)
    for stop in STOPS:  # uvicorn raises the signal again afterwards, which would look like a crash
        signal.signal(stop, server.handle_exit)
    server.run([listener])


def _application(hosting: Hosting) -> ASGIApp:
    """uvicorn calls this in each worker, on its event loop."""
    logs.to_standard_error(hosting.secrets())
    Worker.separate = True
    _give_large_blocks_back()
    # A request gives up the interpreter at each query, and a busy thread keeps it for this long.
    sys.setswitchinterval(0.0002)
    database = Database(hosting.place.url)
    atexit.register(database.close)  # which leaves a SQLite database whole in its one file
    table = GameTable(database, signals=signals_for(database), quota_mb=hosting.settings.quota_mb)
    app = create_app(table, hosting.settings, hosting.place.backups)
    _on_stop(app.state.streams.close)
    gc.set_threshold(20_000)  # more than a page makes, so that it is gone before anybody looks
    gc.freeze()  # or every full collection would stop all requests to look through the program
    return logs.RequestLog(app) if hosting.log_requests else app


def _on_stop(act: Callable[[], None]) -> None:
    """uvicorn waits for open responses before it tells the application, and streams never end."""
    loop = asyncio.get_running_loop()

    def stopping(carry_on: object, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(act)
        if callable(carry_on):
            carry_on(number, frame)

    for stop in STOPS:
        signal.signal(stop, partial(stopping, signal.getsignal(stop)))


def _give_large_blocks_back() -> None:
    """Left alone, glibc keeps the memory of a large upload for each thread that has held one."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 2**20)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_LISTENERS
        wanted = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
