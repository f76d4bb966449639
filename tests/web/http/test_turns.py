import asyncio
from threading import Event
from types import SimpleNamespace

import pytest

from tests.support.patience import PATIENCE_SECONDS
from tirada.web.http import turns


def ask(*requests):
    """All at once. Each is whether a page asks by itself, and what draws it."""
    request = SimpleNamespace(app=SimpleNamespace(state=SimpleNamespace(last_turn=None)))

    async def together():
        asked = (
            turns.in_turn(SimpleNamespace(request=request, enhanced=enhanced), draw)
            for enhanced, draw in requests
        )
        return await asyncio.gather(*asked, return_exceptions=True)

    return asyncio.run(together())


@pytest.fixture
def endless_turns(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 10 * PATIENCE_SECONDS)


def test_a_reread_waits_for_the_one_before_even_if_that_fails(endless_turns):
    begun = Event()
    early, failure, _ = ask(
        (True, lambda: begun.wait(0.1)), (True, lambda: 1 / 0), (True, begun.set)
    )
    assert not early
    assert isinstance(failure, ZeroDivisionError)
    assert begun.is_set()


def test_a_person_waits_for_no_reread(endless_turns):
    begun = Event()
    assert ask((True, lambda: begun.wait(PATIENCE_SECONDS)), (False, begun.set))[0]


def test_a_slow_reread_holds_up_no_other():
    begun = Event()
    assert ask((True, lambda: begun.wait(PATIENCE_SECONDS)), (True, begun.set))[0]
