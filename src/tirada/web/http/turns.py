"""Open pages take turns at rereading, since an act makes all of them ask at once.

Threads that compute side by side hand the interpreter back and forth at every row, which doubles
their work. What a person has asked for never waits here.
"""

import asyncio
from collections.abc import Callable

from fastapi import Response
from fastapi.concurrency import run_in_threadpool

from tirada.web.http.context import RequestContext

LONGEST_TURN_SECONDS = 0.1  # then the next begins, so that a slow page holds up no other


async def in_turn(ctx: RequestContext, draw: Callable[[], Response]) -> Response:
    state, over = ctx.request.app.state, asyncio.Event()
    try:
        if ctx.enhanced:
            before, state.last_turn = state.last_turn, over
            if before:
                await before.wait()
            asyncio.get_running_loop().call_later(LONGEST_TURN_SECONDS, over.set)
        return await run_in_threadpool(draw)
    finally:
        over.set()
