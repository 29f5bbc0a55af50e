"""The rules of jobs and tokens, on a real database with no processes."""

import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from touchplot.recognizer.errors import SetupError
from touchplot.server.dispatch import Queue
from touchplot.server.store import events, figures, jobs, tokens, uploads
from touchplot.server.store.database import Database
from touchplot.server.store.tables import Base, Picture


@pytest.fixture
def job(database):
    return database.run(uploads.accept, "chart.png", b"original")


def picture_of(database, job):
    return database.run(lambda session: session.get(Picture, job.upload_id))


def test_the_migrations_give_the_declared_schema(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_database_from_a_newer_version_is_refused(database):
    with closing(sqlite3.connect(database.folder / "touchplot.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(SetupError, match="newer Touchplot"):
        Database.open(database.folder)


def test_a_folder_with_other_things_in_it_keeps_its_permissions(tmp_path):
    (tmp_path / "letter.txt").touch()
    tmp_path.chmod(0o755)
    Database.open(tmp_path).engine.dispose()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755
    assert stat.S_IMODE((tmp_path / "touchplot.db").stat().st_mode) == 0o600


def test_a_job_sent_twice_is_claimed_once(database, job):
    assert database.run(jobs.claim, job.id, "first")
    assert database.run(jobs.claim, job.id, "second") is None
    assert database.run(jobs.release_lapsed) == []


def test_a_worker_that_lost_its_lease_adds_no_second_result(database, job, chart, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "LEASE_SECONDS", -1)
        lost = database.run(jobs.claim, job.id, "slow")
    assert database.run(jobs.release_lapsed) == [job.id]
    held = database.run(jobs.claim, job.id, "quick")
    database.run(jobs.fail, lost, "too late")
    for claim in (lost, held, held):
        database.run(jobs.finish, claim, [chart], b"bare")

    status = database.run(uploads.status, job.upload_id)
    assert (status.state, len(status.figures)) == ("done", 1)
    assert [event.name for event in database.run(events.after, 0)] == ["progress", "progress", "figure"]


def test_a_heartbeat_keeps_a_long_job(database, job, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "LEASE_SECONDS", -1)
        claim = database.run(jobs.claim, job.id, "slow")
    database.run(jobs.heartbeat, "slow", claim)
    assert database.run(jobs.release_lapsed) == []


def test_a_job_that_kills_every_worker_fails_after_bounded_attempts(database, job):
    for _ in range(jobs.MAX_ATTEMPTS):
        assert database.run(jobs.claim, job.id, "doomed")
        database.run(jobs.retire, "doomed")
        database.run(jobs.release_lapsed)
    status = database.run(uploads.status, job.upload_id)
    assert (status.state, status.message) == ("failed", jobs.GAVE_UP)
    assert picture_of(database, job) is None


def test_the_sweep_sends_a_lost_job_again_but_not_one_that_waits(database, job):
    queue = Queue(database)
    queue.sweep()
    queue.sweep()
    assert [task.args for task in queue.huey.pending()] == [(job.id,)]


def test_a_picture_goes_with_its_last_figure(database, job, chart):
    database.run(jobs.finish, database.run(jobs.claim, job.id, "worker"), [chart, chart], b"bare")
    first, second = database.run(uploads.status, job.upload_id).figures
    database.run(figures.remove, first)
    assert picture_of(database, job).data == b"bare"
    database.run(figures.remove, second)
    assert picture_of(database, job) is None


def test_a_restart_ends_the_old_link_and_keeps_browsers_signed_in(database):
    old_link = database.run(tokens.start, None)
    browser = database.run(tokens.issue, "session", 1000)
    new_link = database.run(tokens.start, None)
    assert [database.run(tokens.is_valid, token) for token in (old_link, browser, new_link)] == [False, True, True]


def test_changing_the_owners_token_signs_everyone_out(database):
    database.run(tokens.start, "old")
    browser = database.run(tokens.issue, "session", 1000)
    database.run(tokens.start, "old")
    assert database.run(tokens.is_valid, browser)
    database.run(tokens.start, "new")
    assert [database.run(tokens.is_valid, token) for token in ("old", browser, "new")] == [False, False, True]


def test_an_expired_token_is_refused(database):
    assert not database.run(tokens.is_valid, database.run(tokens.issue, "session", -1))
