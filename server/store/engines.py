"""The two databases, made to behave alike: writers take turns, and a reader sees one moment and waits for nobody.

Because writers take turns, a step needs no lock of its own, and events become visible in the order of their numbers.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, Protocol

from sqlalchemy import URL, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from touchplot.recognizer.errors import SetupError

CLUSTER_EXTRA = 'PostgreSQL and Redis need their drivers. In the Touchplot checkout, run: pip install ".[cluster]"'
# How long a writer waits for another. Storing the largest upload on a slow disk takes several seconds.
LOCK_WAIT_SECONDS = 30
# PostgreSQL ends the turn of a writer that falls silent, as on a machine that lost power, before any lease lapses.
SILENT_WRITER_SECONDS = 10
# Of 4 kB. Until its log is this long, SQLite leaves the copying to `scrub`, and no commit waits for it.
LOG_PAGES = 10_000
# How long `scrub` may keep writers waiting for a reader to finish.
SCRUB_WAIT_SECONDS = 0.05
WRITERS_LOCK = int.from_bytes(b"touchplt")


class Backend(Protocol):
    reader: Engine
    writer: Engine

    def has_room(self, size: int) -> bool:
        """Whether so many bytes are free, as far as can be known."""

    def scrub(self) -> bool:
        """Wipes stray copies of deleted rows. Returns False if it should be tried again."""


def engine_for(url: URL, begin: str | None, **options: Any) -> Engine:
    engine = create_engine(url, hide_parameters=True, **options)
    if begin:
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


class Sqlite:
    def __init__(self, path: Path, shared: bool = True) -> None:
        """A file that is not `shared` between processes has no side files, so that it can be moved."""
        self.path = Path(private_file(path.resolve()))
        if not self.path.stat().st_size:
            with closing(sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS)) as connection:
                # Deleting a figure then gives its space back. Only a new file can be told so.
                connection.execute("PRAGMA auto_vacuum=FULL")
        common = (f"journal_mode={'WAL' if shared else 'DELETE'}", "synchronous=FULL", "foreign_keys=ON")
        self.reader = self.engine("BEGIN", *common, "query_only=ON")
        # secure_delete overwrites what is deleted, such as a photo of a desk.
        self.writer = self.engine("BEGIN IMMEDIATE", *common, "secure_delete=ON", f"wal_autocheckpoint={LOG_PAGES}")

    def engine(self, begin: str, *pragmas: str) -> Engine:
        def configure(connection: sqlite3.Connection, _record: object) -> None:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")

        url = URL.create("sqlite", database=str(self.path))
        engine = engine_for(url, begin, connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None})
        event.listen(engine, "connect", configure)
        return engine

    def has_room(self, size: int) -> bool:
        return shutil.disk_usage(self.path.parent).free >= size

    def scrub(self) -> bool:
        """The write-ahead log keeps old pages until it is emptied, which a long reader such as a backup puts off."""
        try:
            with closing(sqlite3.connect(self.path, timeout=SCRUB_WAIT_SECONDS)) as connection:
                # This does the copying, and holds up no writer.
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
                return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.OperationalError:
            return False


class Postgres:
    def __init__(self, address: str) -> None:
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            url = URL.create("")
        if url.get_backend_name() not in ("postgresql", "postgres"):
            raise SetupError("--database takes a URL such as postgresql://user:password@host/name.")
        url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
        take_turn = (
            f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s';"
            f"SET LOCAL idle_in_transaction_session_timeout = '{SILENT_WRITER_SECONDS}s';"
            f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})"
        )
        try:
            self.reader = engine_for(
                url,
                None,
                pool_pre_ping=True,
                isolation_level="REPEATABLE READ",
                execution_options={"postgresql_readonly": True},
            )
            self.writer = engine_for(url, take_turn, pool_pre_ping=True, isolation_level="READ COMMITTED")
        except ImportError:
            raise SetupError(CLUSTER_EXTRA) from None

    def has_room(self, size: int) -> bool:
        return True

    def scrub(self) -> bool:
        return True


def allow_pauses(session: Session) -> None:
    """For a writer that has slow work to do between its statements."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))


def private_file(path: Path) -> str:
    """SQLite gives a database's side files the same permissions."""
    # Closing any descriptor of a file drops this process's locks on it, so one that exists is left alone.
    if not path.exists():
        path.touch(0o600)
    return str(path)
