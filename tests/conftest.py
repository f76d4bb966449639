import gc
import os
import re
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from anyio.from_thread import start_blocking_portal

from tests.support.club import Club, empty_database
from tests.support.postgres import running_postgres
from tests.support.services import FakeServices
from tests.support.site import Site, Visitor
from tirada.store.database import Database
from tirada.table.notices import services

ON_BOTH_DATABASES = [Path(__file__).parent / name for name in ("store", "table", "durability")]
# They start processes or servers, copy whole campaigns, play at length or try every route.
SLOW = (
    *("analysis/test_forecasts", "cli/commands/test_keeping", "cli/commands/test_serve"),
    *("games/third_game", "sheets/test_audit", "store/backups", "store/test_erasing"),
    *("table/campaigns/file", "table/campaigns/test_quota", "table/campaigns/test_workers"),
    *("table/announcements", "table/commands/test_imports", "table/demos", "table/notices"),
    *("table/journal/test_playing", "test_random_play"),
    *("web/api/test_generated_requests", "web/forms/test_forms", "web/games", "web/http"),
    *("test_public_surface", "web/pages/rules/test_house_rules", "web/rendering/test_fragments"),
)
NEWER_SQL = re.compile(r"\b(RETURNING|DROP COLUMN|MATERIALIZED|(RIGHT|FULL)( OUTER)? JOIN)\b|->>")


@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def _only_what_older_sqlite_has(connection, cursor, statement, *_):
    """Python uses the system's SQLite, and some systems' is older than 3.35."""
    # Alembic asks the version before it uses RETURNING.
    if connection.dialect.name == "sqlite" and "alembic_version" not in statement:
        assert not NEWER_SQL.search(statement), statement


class CompiledStatements(dict):
    """Each test has its own engine, which would spend a quarter of the test compiling SQL again."""

    def get(self, key):
        return super().get((key[0].name, key[1:]))  # the first is the engine's dialect

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, key[1:]), compiled)


COMPILED = CompiledStatements()


@sa.event.listens_for(sa.Engine, "engine_connect")
def _compile_each_statement_once(connection):
    connection.execution_options(compiled_cache=COMPILED)


def pytest_generate_tests(metafunc):
    """Marked `postgres`, a test has only that database; in some folders, the others have both."""
    if "database_kind" not in metafunc.fixturenames:
        return
    test = metafunc.definition
    postgres = pytest.param("postgres", marks=pytest.mark.postgres)
    if test.get_closest_marker("postgres"):
        metafunc.parametrize("database_kind", [postgres])
    elif test.get_closest_marker("sqlite"):
        return
    elif any(test.path.is_relative_to(folder) for folder in ON_BOTH_DATABASES):
        metafunc.parametrize("database_kind", ["sqlite", postgres])


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(f"/{part}" in item.nodeid for part in SLOW):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Or a tenth of the run goes on searching the imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _one_event_loop():
    """A client would otherwise start a loop and its threads for each request."""
    with start_blocking_portal() as Visitor.portal:
        yield


@pytest.fixture(scope="session", autouse=True)
def no_real_services():
    """Addresses that can't be called at all, unless a test gives those of its own servers."""
    services.OFFICIAL.update(dict.fromkeys(services.OFFICIAL, "nowhere:"))


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_the_shell():
    """They could name the developer's own table, mail server or bot."""
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ.keys() - {"TIRADA_CHROMIUM"}:
            if name.startswith("TIRADA_"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
def database(database_kind, tmp_path, request):
    if database_kind == "sqlite":
        with closing(empty_database(tmp_path / "data")) as database:
            yield database
    else:
        server = request.getfixturevalue("postgres")
        with server.database() as url, closing(Database(url)) as database:
            yield database


@pytest.fixture
def club(database):
    return Club(database)


@pytest.fixture
def fakes(club):
    with FakeServices(club).running() as fakes:
        yield fakes


@pytest.fixture
def site(club):
    return Site(club, demo=True, registration="open")
