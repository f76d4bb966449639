"""Connections and transactions, for SQLite and PostgreSQL alike."""

import logging
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from tirada.errors import BadInput, Unavailable
from tirada.store.search.tokens import tokens

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # the host's commands give the cause in their own refusal

_POSTGRES_POOL = 20
_POSTGRES_WRITERS = 8  # well under the pool, so that writers who wait for a lock starve nobody
_POSTGRES_PATIENCE = {"connect_timeout": "5", "tcp_user_timeout": "30000", "keepalives_idle": "20"}
_SQLITE_PATIENCE = "busy_timeout=15000"
_RESHAPING_LOCK = int.from_bytes(b"tirada")


def sqlite_url(folder: Path) -> sa.URL:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    return sa.URL.create("sqlite", database=str(folder / "tirada.db"))


class _Moment(threading.local):
    connection: sa.Connection | None = None


class Database:
    def __init__(self, url: str | sa.URL) -> None:
        url = sa.make_url(url)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # Each connection has its own cache, which a write empties: so reuse the latest.
            self.engine = sa.create_engine(
                url, pool_size=16, max_overflow=48, pool_use_lifo=True, hide_parameters=True
            )
            sa.event.listen(self.engine, "connect", _set_up_sqlite)
        else:
            query = {**_POSTGRES_PATIENCE, "client_encoding": "utf8", **url.query}
            self.engine = sa.create_engine(
                url.set(drivername="postgresql+psycopg", query=query),
                pool_size=_POSTGRES_POOL,
                max_overflow=0,
                pool_pre_ping=True,
                hide_parameters=True,
            )
        # Writers queue here, because SQLite's own waiting is by sleeping and trying again.
        self._turn = threading.Semaphore(1 if self.is_sqlite else _POSTGRES_WRITERS)
        self._moment = _Moment()

    def __str__(self) -> str:
        """Which database it is, without its password."""
        url = self.engine.url
        if self.is_sqlite:
            return url.database or ""
        return str(
            sa.URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        )

    def read(self) -> AbstractContextManager[sa.Connection]:
        """A connection that sees one moment, whatever is written meanwhile."""
        shared = self._moment.connection
        return nullcontext(shared) if shared and not shared.closed else self._reading()

    @contextmanager
    def one_moment(self) -> Iterator[None]:
        """This thread's reads share a connection, which costs more to take than a query to run.

        A write ends that, so that it is seen, and nobody holds one while waiting for another.
        """
        with self._reading() as self._moment.connection:
            yield

    @contextmanager
    def _reading(self) -> Iterator[sa.Connection]:
        with _clear_errors(), self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, *, flushed: bool = True) -> Iterator[sa.Connection]:
        """One transaction, on disk when the block ends. On PostgreSQL, lock a row first.

        Unless it is `flushed`, a power cut may undo it, until the next one that is.
        """
        if self._moment.connection:
            self._moment.connection.close()
        with _clear_errors(), self._turn, self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if flushed else 'NORMAL'}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def reshape(self) -> Iterator[sa.Connection]:
        """One transaction that changes the tables themselves. One process at a time has it."""
        if not self.is_sqlite:
            with self.write() as connection:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_RESHAPING_LOCK)))
                yield connection
            return
        with _clear_errors(), self._turn, self.engine.begin() as connection:
            connection.detach()  # so that no later transaction inherits the next line
            # SQLite alters a table by dropping it, which would delete every row that refers to it.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise BadInput("store.errors.orphans", table=orphan[0])

    def empty_log(self) -> None:
        """SQLite's write-ahead log keeps old pages, and so deleted text, until it is emptied.

        A long read prevents that, and isn't waited for: call this again.
        """
        if self.is_sqlite:
            with _clear_errors(), self._turn, self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout=0")
                try:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
                finally:
                    connection.exec_driver_sql(f"PRAGMA {_SQLITE_PATIENCE}").close()

    def vacuum(self) -> None:
        """Write a SQLite file afresh, if the disk has room for that."""
        if self.is_sqlite:
            with suppress(Unavailable), _clear_errors(), self._turn, self.engine.connect() as each:
                each.exec_driver_sql("VACUUM")

    def close(self) -> None:
        self.engine.dispose()


def _set_up_sqlite(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # so that we begin transactions, not the driver
    connection.create_function("search_tokens", 4, tokens, deterministic=True)
    for pragma in (
        _SQLITE_PATIENCE,
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",  # on macOS a plain sync stops at the drive's cache
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def cause_of(error: BaseException) -> str:
    """The database's own words for a failure, in one line."""
    source = error.__cause__ if isinstance(error, Unavailable) else error
    return str(getattr(source, "orig", source)).strip().partition("\n")[0]


@contextmanager
def _clear_errors() -> Iterator[None]:
    try:
        yield
    except sa.exc.DataError as error:
        raise BadInput("store.errors.unstorable") from error
    except sa.exc.IntegrityError:
        raise
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        cause = cause_of(error)
        log.error("The database failed: %s", cause)
        if "disk is full" in cause or getattr(error.__cause__, "sqlstate", "") == "53100":
            raise Unavailable("store.errors.disk_full") from error
        if "disk I/O error" in cause:  # SQLite says this of a quota, too
            raise Unavailable("store.errors.disk_failed") from error
        raise Unavailable("store.errors.no_database") from error
