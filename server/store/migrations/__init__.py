"""Brings a database's schema up to date."""

from pathlib import Path

from sqlalchemy import inspect, text
from sqlalchemy.orm import Session

from touchplot.recognizer.errors import SetupError

# The last revision in versions/. Knowing it spares most starts the import of Alembic, a tenth of a second.
NEWEST = "3"


def upgrade(session: Session) -> None:
    is_versioned = inspect(session.connection()).has_table("alembic_version")
    if is_versioned and session.scalar(text("SELECT version_num FROM alembic_version")) == NEWEST:
        return

    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    try:
        command.upgrade(config, NEWEST)
    except CommandError as error:
        raise SetupError("This data is from a newer Touchplot. Upgrade to open it.") from error
