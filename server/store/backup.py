"""`touchplot backup` and `restore`. A backup is one SQLite file, whichever database it came from."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from sqlalchemy import inspect, text
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from touchplot.recognizer.errors import SetupError, TouchplotError
from touchplot.server.store import copying
from touchplot.server.store.database import Database
from touchplot.server.store.engines import Sqlite, allow_pauses

NOT_A_BACKUP = "{} is not a Touchplot backup, or it is damaged. Nothing was changed."


def back_up(database: Database, file: Path) -> int:
    """Returns the number of figures. One transaction reads them all, so they are of one moment."""
    return database.read(save, file)


def save(source: Session, file: Path) -> int:
    if os.path.lexists(file):
        raise TouchplotError(f"{file} exists already. Choose another name.")
    # The name appears only once the file is whole.
    with scratch_in(file.parent) as draft:
        with closing(Database(Sqlite(draft, shared=False))) as backup:
            backup.migrate()
            count = backup.write(copying.merge, source)
        draft.rename(file)
    return count


def restore(database: Database, file: Path, data: Path) -> tuple[int, Path | None]:
    """Returns the number of figures, and where what they replace was saved."""

    def replace(session: Session) -> tuple[int, Path | None]:
        allow_pauses(session)
        # Inside the transaction, so that no upload can come between the two steps.
        aside = None
        if copying.has_content(session):
            aside = data / f"before-restore-{datetime.now().astimezone():%Y-%m-%d-%H%M%S-%f}.backup"
            save(session, aside)
        return backup.read(lambda source: copying.restore(session, source)), aside

    # An older backup is migrated, so the work is done on a copy.
    with scratch_in(data) as copy:
        shutil.copyfile(file, copy)
        with closing(Database(Sqlite(copy, shared=False))) as backup:
            try:
                if not backup.read(is_sound):
                    raise TouchplotError(NOT_A_BACKUP.format(file))
            except DatabaseError as error:
                raise TouchplotError(NOT_A_BACKUP.format(file)) from error
            backup.migrate()
            return database.write(replace)


def is_sound(session: Session) -> bool:
    ours = {"alembic_version", "figures", "revocations"} <= set(inspect(session.connection()).get_table_names())
    return ours and session.scalar(text("PRAGMA integrity_check")) == "ok"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".touchplot-", dir=folder) as scratch:
            yield Path(scratch, "backup")
    except OSError as error:
        raise SetupError(f"A file cannot be written in {folder}: {error.strerror}.") from error
