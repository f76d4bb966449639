from contextlib import ExitStack, closing
from queue import Queue

import pytest

from tests.support.patience import PATIENCE_SECONDS
from tirada.store.broadcast import LISTENER_NAME
from tirada.store.database import Database
from tirada.table import service
from tirada.table.campaigns.signals import Change, SharedSignals
from tirada.table.service import GameTable

pytestmark = pytest.mark.postgres


@pytest.fixture
def woken(database):
    """Gives the next seat to be woken in another worker, where Ana and Beto are listening."""
    queue = Queue()
    with ExitStack() as stack:
        signals = SharedSignals(stack.enter_context(closing(Database(database.engine.url))))
        for seat in ("ana", "beto"):
            stack.enter_context(signals.listening("c", seat, lambda seat=seat: queue.put(seat)))
        stack.enter_context(signals.relaying(lambda change: None))

        def next_woken():
            return queue.get(timeout=PATIENCE_SECONDS)

        assert [next_woken(), next_woken()] == ["ana", "beto"]  # it has connected
        yield next_woken


def send(database, *seats, campaign="c", commit=True):
    with database.write() as connection:
        SharedSignals(database).before_commit(connection, Change(campaign, frozenset(seats)))
        if not commit:
            connection.rollback()


def test_a_signal_crosses_workers_if_it_is_committed_and_for_that_seat(database, woken):
    send(database, "ana", commit=False)
    send(database, "ana", campaign="another")
    send(database, "beto")
    assert woken() == "beto"


def test_a_signal_for_a_crowd_fits(database, woken):
    send(database, "beto", *(f"a-member-{n:012}" for n in range(1000)))
    assert woken() == "beto"


def test_after_a_dropped_connection_everybody_rereads_and_signals_resume(database, woken, postgres):
    listeners = f"FROM pg_stat_activity WHERE application_name = '{LISTENER_NAME}'"
    postgres.run(f"SELECT pg_terminate_backend(pid) {listeners}")
    assert [woken(), woken()] == ["ana", "beto"]
    send(database, "beto")
    assert woken() == "beto"


def test_another_worker_loads_a_campaign_again_after_a_change_but_not_after_a_post_or_play(
    club, monkeypatch
):
    group, queue, loads, load = club.campaign(sheets=[]), Queue(), [], service.load
    group.director.write("The hatch opens.")
    club.table.signals = SharedSignals(club.database)
    other = GameTable(club.database, signals=SharedSignals(club.database))

    def read_there():
        queue.get(timeout=PATIENCE_SECONDS)
        reader = other.reader(group.director.account, group.id, "en")
        return reader.scenes.get(group.scene).title, len(reader.journal.page(group.scene).entries)

    with (
        other.signals.listening(group.id, group.director.member, lambda: queue.put(None)),
        other.signals.relaying(other.note_change),
    ):
        assert read_there() == ("The hangar", 1)
        monkeypatch.setattr(service, "load", lambda *given: loads.append(1) or load(*given))
        group.director.write("It closes.")
        assert (read_there(), loads) == (("The hangar", 2), [])
        group.director.play("advance_time", hours=2)
        assert (read_there(), loads) == (("The hangar", 3), [])
        assert other.reader(group.director.account, group.id, "en").heading.game_hours == 2
        group.director.do("edit_scene", scene=group.scene, title="The bridge")
        assert read_there()[0] == "The bridge"
