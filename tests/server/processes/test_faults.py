"""Pictures that break the worker, and a disk that fills."""

import io
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from clients import sample, wait_until
from running import TOUCHPLOT, Server

from touchplot.server.store.intake import jobs
from touchplot.server.worker import process, supervisor

POISON = Path(__file__).with_name("poison")
# Text alone would be read as a table.
NO_TABLE = b"\0"
SMALL_DISK = [
    "unshare",
    "--mount",
    "--map-root-user",
    "sh",
    "-c",
    'mount -t tmpfs -o size=64m none data && exec "$@"',
    "sh",
]


def test_a_picture_that_breaks_the_worker_fails_alone_with_its_reason(tmp_path):
    reasons = {
        b"raise": process.UNEXPECTED,
        b"crash": jobs.GAVE_UP,
        b"swell": supervisor.TOO_HUNGRY.format(300),
        b"hang": supervisor.TOO_SLOW.format(5),
    }
    with Server(tmp_path, "--time-limit", "5", "--memory-limit", "300", env={"PYTHONPATH": str(POISON)}) as server:
        poisoned = [server.upload(data + NO_TABLE) for data in reasons]
        innocent = server.upload(b"innocent" + NO_TABLE)
        assert [server.outcome(upload)["message"] for upload in poisoned] == list(reasons.values())
        assert server.outcome(innocent)["state"] == "done"
    assert server.output().count("status -11") == jobs.MAX_CRASHES


def test_a_full_disk_refuses_clearly_and_what_was_accepted_is_finished_later(tmp_path):
    (tmp_path / "data").mkdir()
    if not shutil.which("unshare") or subprocess.run([*SMALL_DISK, "true"], cwd=tmp_path, check=False).returncode:
        pytest.skip("this system does not let a test mount a small disk of its own")
    with Server(tmp_path, command=[*SMALL_DISK, TOUCHPLOT]) as server:
        disk = Path(f"/proc/{server.process.pid}/root{server.data}")
        kept = server.figure("fruit")
        assert server.offer(io.BytesIO(bytes(20_000_000))).status_code == 507

        server.freeze_worker()
        accepted = server.upload(sample("fruit"))
        wait_until(lambda: (disk / "touchplot.db-wal").stat().st_size == 0)
        with pytest.raises(OSError, match="No space"):
            (disk / "filler").write_bytes(bytes(70_000_000))
        server.worker().resume()

        for refused in (server.offer(sample("fruit")), server.request("POST", "/api/v1/links", json={"figure": kept})):
            assert (refused.status_code, "is full" in refused.json()["message"]) == (507, True)
        assert "Banana" in server.get(f"/api/v1/figures/{kept}.txt").text
        wait_until(lambda: "The worker is waiting" in server.output())

        (disk / "filler").unlink()
        assert server.figures()[-1] == kept
        assert len(server.outcome(accepted)["figures"]) == 1
        server.freeze_worker()
        shutil.copytree(disk, tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy" / "touchplot.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
