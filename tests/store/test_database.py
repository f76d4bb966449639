from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tests.support.site import Site
from tests.support.stored import everything
from tirada.errors import NotFound, Unavailable
from tirada.store.schema import heartbeat

POST = "The hatch gives way. " * 2000


def test_a_write_that_fails_leaves_nothing(database):
    before = everything(database)
    with pytest.raises(ZeroDivisionError), database.write() as connection:
        connection.execute(heartbeat.update().values(at=5))
        raise ZeroDivisionError
    assert everything(database) == before


def test_a_read_sees_one_moment_and_holds_up_no_write(database):
    with database.read() as reading:
        assert reading.scalar(sa.select(heartbeat.c.at)) == 0
        with database.write() as writing:
            writing.execute(heartbeat.update().values(at=5))
        assert reading.scalar(sa.select(heartbeat.c.at)) == 0


def test_reads_share_a_moment_until_their_thread_writes(database):
    def read():
        with database.read() as connection:
            return connection.scalar(sa.select(heartbeat.c.at))

    def write(at):
        with database.write() as connection:
            connection.execute(heartbeat.update().values(at=at))

    with database.one_moment(), ThreadPoolExecutor() as others:
        assert read() == 0
        others.submit(write, 5).result()
        assert (read(), others.submit(read).result()) == (0, 5)
        write(6)
        assert read() == 6
    assert database.engine.pool.checkedout() == 0


@pytest.mark.sqlite
def test_sqlite_syncs_every_commit_to_disk(database):
    full = 2
    with database.write(flushed=False):  # on the connection that is taken next
        pass
    with database.write() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == full


def test_a_nul_is_stored_as_a_replacement_character_and_finds_nothing(club):
    director = club.campaign(sheets=[]).director
    director.write("one\0two 🎲")
    assert director.entries()[-1].text == "one\N{REPLACEMENT CHARACTER}two 🎲"
    for address in ("a\0b", "a\ud800b"):
        with pytest.raises(NotFound):
            club.table.reader(director.account, address, "en")


def post_by_form(club, group):
    visitor = Site(club).visitor(group.director.account)
    return lambda: visitor.submit(f"/c/{group.id}/do/write", scene=group.scene, text=POST, key="k")


@pytest.mark.sqlite
def test_a_full_disk_is_named_keeps_the_text_and_mends_by_itself(club, database):
    group = club.campaign(sheets=[])
    send, pages = post_by_form(club, group), [1]  # SQLite reads 1 as "no more than it has"

    @sa.event.listens_for(database.engine, "checkout")
    def limit_growth(connection, *_):
        connection.execute(f"PRAGMA max_page_count={pages[0]}")

    refused = send()
    assert refused.status_code == 503
    assert "disk is full" in refused.text
    assert POST in refused.text
    assert group.director.entries() == []
    pages[0] = 10**6
    assert send().status_code == 303
    assert [entry.text for entry in group.director.entries()] == [POST.strip()]


@pytest.mark.postgres
def test_a_lost_database_is_named_keeps_the_text_and_mends_by_itself(club, postgres):
    group = club.campaign(sheets=[])
    send = post_by_form(club, group)
    postgres.stop()
    try:
        refused = send()
        assert Site(club).visitor().get("/healthz").status_code == 503
    finally:
        postgres.start()
    assert refused.status_code == 503
    assert "The database isn" in refused.text
    assert POST in refused.text
    assert [send().status_code, send().status_code] == [303, 303]
    assert [entry.text for entry in group.director.entries()] == [POST.strip()]


@pytest.mark.postgres
def test_a_connection_cut_in_the_middle_of_a_write_stores_none_of_it(database, postgres):
    before = everything(database)
    with pytest.raises(Unavailable), database.write() as connection:
        connection.execute(heartbeat.update().values(at=5))
        backend = connection.scalar(sa.select(sa.func.pg_backend_pid()))
        postgres.run(f"SELECT pg_terminate_backend({backend}, 60000)")
    assert everything(database) == before
