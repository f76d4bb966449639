import os
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.campaign_files import lived_in, loaded, saved
from tests.support.club import sheet_text
from tests.support.stored import a_picture
from tests.support.threads import bring
from tirada import sheets
from tirada.errors import BadInput, TooLarge, Unavailable
from tirada.table.campaigns import workers
from tirada.table.campaigns.workers import Worker
from tirada.table.pictures import uploads

pytestmark = pytest.mark.sqlite


@pytest.fixture(autouse=True)
def as_in_a_server(monkeypatch):
    monkeypatch.setattr(Worker, "separate", True)


def test_a_job_past_its_time_is_refused_and_the_next_is_done_in_a_new_process():
    worker = Worker(megabytes=300, seconds=1, stays=True)
    first = worker.run(os.getpid)
    assert worker.run(os.getpid) == first != os.getpid()
    with pytest.raises(TooLarge):
        worker.run(sum, range(10**11))
    worker.stays = False
    assert worker.run(os.getpid) != first


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system ignores the limit")
def test_a_job_past_its_memory_is_refused():
    with pytest.raises(TooLarge):
        Worker(megabytes=300, seconds=60).run(bytearray, 400 * 2**20)


def test_one_asker_cannot_fill_the_queue(monkeypatch):
    monkeypatch.setattr(workers, "MOST_WAITING_EACH", 1)
    worker = Worker(megabytes=300, seconds=60)

    def ask(asker):
        with worker.turn(asker):
            return asker

    with ThreadPoolExecutor() as threads, worker.turn("greedy"):
        other = threads.submit(ask, "other")
        with pytest.raises(Unavailable):
            ask("greedy")
    assert other.result() == "other" and ask("greedy") == "greedy"


def test_a_refusal_comes_back_from_the_worker():
    with pytest.raises(BadInput, match="not a readable picture"):
        uploads.encode(a_picture()[:30], "campaign")


def test_sheets_and_campaign_files_are_read_there_as_here(club):
    group = lived_in(club, "galactica")
    text, reader = sheet_text("lena"), group.director.reader()
    assert reader.read_sheet(text) == sheets.read(text, "galactica", reader.book)
    assert loaded(club, saved(group.director)).codes() == group.director.codes()


def test_nothing_is_parsed_while_the_database_is_locked(club, monkeypatch):
    group, jobs = club.campaign(), []
    director = group.director

    def run(worker, job, *args):
        other = threads.submit(club.table.keep_deadlines)  # which writes
        other.result(timeout=20)
        jobs.append(job.__name__)
        return job(*args)

    monkeypatch.setattr(Worker, "run", run)
    with ThreadPoolExecutor() as threads:
        hero = director.do("save_character", text=sheet_text("lena"))
        director.write("Look", picture=b64encode(a_picture()))
        director.do("set_portrait", character=hero, picture=b64encode(a_picture()))
        version = director.reader().rules.version
        director.do("change_rules", file='game = "galactica"', version=version)
        loaded(club, saved(director))
    assert jobs[:5] == ["_read", "_encode", "_encode", "read_rules", "_prepare"]


def test_a_game_moves_in_through_a_worker(club):
    """Its process imports the reader before anything else, which a circle of imports forbids."""
    group = club.campaign("orion")
    bring(group)
    assert len(group.director.entries()) == 5
