"""Servers and workers that start, die and stop. Each test has its own."""

import io
import signal
from pathlib import Path

import psutil
from clients import PATIENCE_SECONDS, encoded, sample, wait_until
from PIL import Image
from running import Program, Server, is_gone
from stock import database_of

from touchplot.server.store.intake import jobs


def freeze_mid_job(server):
    """Returns an upload that the server's worker, now suspended, has begun and not finished."""
    large = encoded(Image.open(io.BytesIO(sample("rainfall"))).resize((3168, 2200)), "BMP")
    server.wait_for_worker()

    def attempt():
        upload = server.upload(large)
        wait_until(lambda: server.status(upload)["state"] != "queued", pause=0.01)
        worker = server.freeze_worker()
        if server.status(upload)["state"] == "running":
            return upload
        worker.resume()
        return None

    return wait_until(attempt)


def test_an_upload_survives_the_death_of_the_worker_and_of_both(tmp_path):
    with Server(tmp_path) as server:
        first = freeze_mid_job(server)
        server.worker().kill()
        assert len(server.outcome(first)["figures"]) == 1

        second = freeze_mid_job(server)
        worker = server.worker()
        server.process.kill()
        worker.kill()

    with Server(tmp_path, port=server.port) as server:
        assert len(server.outcome(second)["figures"]) == 1
        assert len(server.status(first)["figures"]) == 1

        children = server.worker(), server.child("aiming")
        server.process.kill()
        assert wait_until(lambda: all(map(is_gone, children)))


def test_a_generated_token_works_and_ctrl_c_leaves_no_process_and_loses_no_job(tmp_path):
    with Server(tmp_path, token=None) as server:
        assert len(server.token) >= 40
        upload, worker = freeze_mid_job(server), server.worker()
        aimer = server.child("aiming")
        with server.events():
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(PATIENCE_SECONDS) == 0
    with database_of(server) as database:
        job = database.read(jobs.next_queued)
    assert (job.upload_id, job.crashes) == (upload, 0)
    assert is_gone(worker) and is_gone(aimer)
    assert "Traceback" not in server.output()


def test_a_worker_from_outside_makes_the_server_healthy_and_takes_a_readers_photo_first(tmp_path):
    with Server(tmp_path, "--no-worker") as server:
        assert server.stranger("GET", "/healthz").status_code == 503
        batch = [server.upload(b"") for _ in range(5)]
        photo = server.pair().upload(sample("fruit"))
        with server.events() as heard, Program(tmp_path, "worker"):
            server.wait_for_worker()
            heard.wait_for("failed", upload=batch[-1])
        assert [data["upload"] for name, data in heard if name in ("figure", "failed")] == [photo, *batch]
        assert server.stranger("GET", "/healthz").status_code == 503


def test_a_worker_that_cannot_be_set_up_stops_the_server_with_the_reason(tmp_path):
    with Server(tmp_path, "--ocr", "tesseract", "--lang", "nolang") as server:
        assert server.process.wait(PATIENCE_SECONDS) == 1
    assert "nolang" in server.output()
    assert "Traceback" not in server.output()


def test_a_port_in_use_gets_a_plain_message(server, tmp_path):
    with Program(tmp_path, "serve", "--port", str(server.port)) as second:
        assert second.process.wait(PATIENCE_SECONDS) == 1
    assert second.output().endswith("Choose another with --port.\n")


def test_the_web_process_listens_on_loopback_and_holds_no_recognizer(server, rainfall):
    process = psutil.Process(server.process.pid)
    listening = [socket.laddr for socket in process.net_connections() if socket.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", server.port)]
    folders = {part for mapped in process.memory_maps() for part in Path(mapped.path).parts}
    assert "gevent" in folders
    assert not folders & {"torch", "cv2", "PIL", "onnxruntime"}
