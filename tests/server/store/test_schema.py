"""Opening the store. schema-1.sql is a sample of the first schema, which every later version must open."""

import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from clients import Client
from running import Server, touchplot
from sqlalchemy import text

from touchplot.recognizer.errors import SetupError
from touchplot.server.settings import Storage
from touchplot.server.store import migrations
from touchplot.server.store.database import Database
from touchplot.server.store.intake import jobs, uploads
from touchplot.server.store.tables import Base

# The secrets whose digests the sample holds.
SAMPLE_TABLET, SAMPLE_LINK = "sample-tablet-token", "sample-link"


def test_the_migrations_give_the_declared_schema(database):
    with database.backend.reader.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_the_newest_migration_is_the_one_that_is_run():
    assert ScriptDirectory(Path(migrations.__file__).parent).get_current_head() == migrations.NEWEST


def test_the_stored_sample_is_served(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "touchplot.db")) as connection:
        connection.executescript(Path(__file__).with_name("schema-1.sql").read_text())
    with Server(tmp_path, "--no-worker") as server:
        tablet = Client(server.url, SAMPLE_TABLET)
        (figure,) = tablet.figures()
        assert "<title>Growth</title>" in tablet.get(f"/api/v1/figures/{figure}.svg").text
        assert server.stranger("GET", f"/shared/{SAMPLE_LINK}/index.json").json()["figures"][0]["id"] == figure
        assert server.retitle(figure, "Corrected") == 2
    with closing(Database.open(Storage(server.data))) as database:
        assert database.read(uploads.content, database.write(jobs.claim, "worker").upload_id) == b"waiting"


def test_a_database_from_a_newer_version_is_refused(storage, database):
    database.write(lambda session: session.execute(text("UPDATE alembic_version SET version_num = 'future'")))
    with pytest.raises(SetupError, match="newer Touchplot"):
        Database.open(storage)


def test_a_folder_with_other_things_in_it_keeps_its_permissions(tmp_path):
    (tmp_path / "letter.txt").touch()
    tmp_path.chmod(0o755)
    Database.open(Storage(tmp_path)).close()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755
    assert stat.S_IMODE((tmp_path / "touchplot.db").stat().st_mode) == 0o600


@pytest.mark.parametrize("url", ["mysql://user:hunter2@/name", "postgresql://user:hunter2@/name?host={}"])
def test_a_database_that_cannot_be_used_is_explained_without_its_password(tmp_path, url):
    result = touchplot("link", "--data", tmp_path, "--database", url.format(tmp_path))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "hunter2" not in result.stderr
