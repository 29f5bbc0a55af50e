"""`touchplot backup` and `restore`, while a server runs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from clients import Client
from running import Server, touchplot
from stock import add_figure, add_upload, database_of, small_chart

from touchplot.recognizer.errors import TouchplotError
from touchplot.server.settings import Storage
from touchplot.server.store import backup, copying
from touchplot.server.store.database import Database
from touchplot.server.store.intake import jobs, uploads
from touchplot.server.store.library import bin, figures, history
from touchplot.server.store.tables import MAX_NUMBER, Base


def succeed(*arguments, env=None):
    result = touchplot(*arguments, env=env)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_every_table_is_saved_or_left_out_on_purpose():
    saved = {table.__tablename__ for table in (*copying.ACCESS, *copying.CONTENT)}
    left_out = {"cutouts", "events", "invitations", "preferences", "workers", "wrong_codes"}
    assert set(Base.metadata.tables) - saved == left_out


def test_a_restore_while_serving_brings_figures_back_and_lets_nobody_back_in(tmp_path, storage):
    env = {"TOUCHPLOT_DATABASE": storage.database or "", "TOUCHPLOT_REDIS": storage.redis or ""}
    file = tmp_path / "monday.backup"
    with Server(tmp_path, "--no-worker", env=env) as server:
        tablet, leaver = server.pair(), server.pair()
        figure = add_figure(server, sender=tablet.id)
        svg = tablet.get(f"/api/v1/figures/{figure}.svg").text
        kept, revoked = (server.api("POST", "links", figure=figure) for _ in range(2))
        succeed("backup", file, "--data", server.data, env=env)
        assert file.stat().st_mode & 0o777 == 0o600

        server.api("DELETE", f"links/{revoked['id']}")
        server.api("DELETE", f"members/{leaver.id}")
        server.api("DELETE", f"figures/{figure}")
        newcomer, newer = server.pair(), add_figure(server)
        with tablet.events() as heard:
            said = succeed("restore", file, "--data", server.data, env=env)
            heard.wait_for("reset")

        assert (server.figures(), tablet.get(f"/api/v1/figures/{figure}.svg").text) == ([figure], svg)
        assert [client.get("/read").status_code for client in (newcomer, leaver)] == [200, 401]
        assert [Client(link["url"]).get("").status_code for link in (kept, revoked)] == [200, 404]
        (aside,) = server.data.glob("before-restore-*")
        assert str(aside) in said
        with database_of(server) as database:
            backup.restore(database, aside, server.data)
        assert server.figures() == [newer]


def test_a_backup_taken_amid_changes_is_whole_and_moves_to_the_other_database(tmp_path, storage, database, services):
    def churn():
        while not saving.done():
            database.write(bin.put, database.write(add_upload, charts=[small_chart()]).figures[0])
            database.write(bin.empty)

    kept = database.write(add_upload, charts=[small_chart()]).figures[0]
    with open(__file__, "rb") as file:
        running = database.write(uploads.accept, "owner", "running", file)
    database.write(jobs.claim, "worker")
    with ThreadPoolExecutor() as threads:
        saving = threads.submit(backup.back_up, database, tmp_path / "file")
        churn()

    other = Storage(tmp_path / "other", None if storage.database else services.fresh()["TOUCHPLOT_DATABASE"])
    with closing(Database.open(other)) as moved:
        assert backup.restore(moved, tmp_path / "file", other.data) == (saving.result(), None)
        assert moved.read(figures.stored, kept).chart == database.read(figures.stored, kept).chart
        assert moved.write(jobs.claim, "worker").upload_id == running
        assert moved.read(uploads.content, running) == database.read(uploads.content, running)


@pytest.mark.parametrize("into", ["the same store", "an empty one"])
def test_after_a_restore_no_earlier_copy_of_a_figure_passes_for_the_newest(tmp_path, database, into):
    (figure,) = database.write(add_upload, charts=[small_chart()]).figures
    backup.back_up(database, tmp_path / "file")
    database.write(history.correct, figure, 1, small_chart("On the tablet"), "retitle", "Kim")
    with closing(Database.open(Storage(tmp_path / "new"))) as empty:
        target = empty if into == "an empty one" else database
        backup.restore(target, tmp_path / "file", tmp_path)
        revision = target.read(figures.stored, figure).revision
        assert 2 < revision < MAX_NUMBER
        target.write(history.correct, figure, revision, small_chart("Since"), "retitle", "Kim")
        target.write(history.travel, figure, revision + 1, True, "Kim")
        assert target.read(figures.stored, figure).title == "Growth"


@pytest.mark.parametrize("damage", [lambda _: b"", lambda _: b"words" * 99, lambda data: data[: len(data) // 2]])
def test_a_file_that_is_no_backup_changes_nothing(tmp_path, damage):
    file = tmp_path / "file"
    with closing(Database.open(Storage(tmp_path))) as database:
        (figure,) = database.write(add_upload, charts=[small_chart()]).figures
        backup.back_up(database, file)
        with pytest.raises(TouchplotError, match="exists already"):
            backup.back_up(database, file)
        file.write_bytes(damage(file.read_bytes()))
        with pytest.raises(TouchplotError, match="not a Touchplot backup"):
            backup.restore(database, file, tmp_path)
        assert database.read(figures.find, figure)
    assert not list(tmp_path.glob(".touchplot-*"))
