"""Opens the store and runs transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError, InterfaceError, InternalError, OperationalError
from sqlalchemy.orm import Session

from touchplot.recognizer.errors import SetupError
from touchplot.server.settings import Storage
from touchplot.server.store.engines import Backend, Postgres, Sqlite
from touchplot.server.store.errors import DiskFull, StorageFault
from touchplot.server.store.migrations import upgrade

P = ParamSpec("P")
T = TypeVar("T")

FILE_NAME = "touchplot.db"
POSTGRES_DISK_FULL = "53100"


class Database:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.has_room = backend.has_room
        self.scrub = backend.scrub

    @classmethod
    def at(cls, storage: Storage) -> Self:
        """For a store that `open` has prepared."""
        return cls(Postgres(storage.database) if storage.database else Sqlite(storage.data / FILE_NAME))

    @classmethod
    def open(cls, storage: Storage, create: bool = True) -> Self:
        """Makes the data folder, private to this user, and brings the schema up to date."""
        folder = storage.data
        try:
            if not (create or storage.database or (folder / FILE_NAME).exists()):
                raise SetupError(f"There is no Touchplot data in {folder}. Name the server's folder with --data.")
            folder.mkdir(parents=True, exist_ok=True)
            # A folder that holds other things is not ours to close. The files in it are private either way.
            if not any(folder.iterdir()):
                folder.chmod(0o700)
            database = cls.at(storage)
            database.migrate()
        except OSError as error:
            raise SetupError(f"The data folder {folder} cannot be used: {error.strerror}.") from error
        except (DatabaseError, sqlite3.Error) as error:
            raise SetupError(f"The database cannot be opened: {getattr(error, 'orig', error)}.") from error
        return database

    def close(self) -> None:
        self.backend.reader.dispose()
        self.backend.writer.dispose()

    def migrate(self) -> None:
        self.write(upgrade)

    def read(self, step: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `step` as one transaction that changes nothing."""
        with transaction(self.backend.reader) as session:
            return step(session, *args, **kwargs)

    def write(self, step: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `step` as one transaction, while no other writes. It is on disk when this returns."""
        with transaction(self.backend.writer) as session:
            return step(session, *args, **kwargs)


@contextmanager
def transaction(engine: Engine) -> Iterator[Session]:
    try:
        with Session(engine, expire_on_commit=False) as session, session.begin():
            yield session
    except (OperationalError, InterfaceError, InternalError) as error:
        cause = error.orig
        code = getattr(cause, "sqlite_errorcode", None) or getattr(cause, "sqlstate", None)
        if code in (sqlite3.SQLITE_FULL, POSTGRES_DISK_FULL):
            raise DiskFull from error
        reason = str(cause).partition("\n")[0]
        raise StorageFault(f"The database cannot be used just now: {reason}.") from error
