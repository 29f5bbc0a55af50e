"""Opens the data folder and runs transactions."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, create_engine, event
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session, sessionmaker

from touchplot.recognizer.errors import SetupError

P = ParamSpec("P")
T = TypeVar("T")

MIGRATIONS = Path(__file__).with_name("migrations")
# How long a writer waits for another. Storing the largest upload on a slow disk takes several seconds.
LOCK_WAIT_SECONDS = 30


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.engine = create_engine(
            URL.create("sqlite", database=private_file(folder / "touchplot.db")),
            connect_args={"timeout": LOCK_WAIT_SECONDS},
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", configure)
        self.sessions = sessionmaker(self.engine, expire_on_commit=False)

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Makes the folder, private to this user, and brings its schema up to date."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # A folder that holds other things is not ours to close. The files in it are private either way.
            if not any(folder.iterdir()):
                folder.chmod(0o700)
            database = cls(folder.resolve())
            database.migrate()
        except OSError as error:
            raise SetupError(f"The data folder {folder} cannot be used: {error.strerror}.") from error
        except DatabaseError as error:
            raise SetupError(f"The database in {folder} cannot be opened: {error.orig}.") from error
        except CommandError as error:
            raise SetupError(f"The database in {folder} is from a newer Touchplot. Upgrade to open it.") from error
        return database

    def migrate(self) -> None:
        with self.engine.begin() as connection:
            # sqlite3 starts no transaction for DDL. In this one a migration is all or nothing, and one at a time.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")

    def run(self, step: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `step` as one transaction."""
        with self.sessions.begin() as session:
            return step(session, *args, **kwargs)


def private_file(path: Path) -> str:
    """SQLite gives a database's side files the same permissions."""
    # Closing any descriptor of a file drops this process's locks on it, so one that exists is left alone.
    if not path.exists():
        path.touch(0o600)
    return str(path)


def configure(connection: sqlite3.Connection, _record: object) -> None:
    # secure_delete overwrites what is deleted, such as a photo's location.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
