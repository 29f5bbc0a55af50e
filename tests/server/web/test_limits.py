"""Input past a limit is refused with a reason, and costs little memory."""

import http.client
import io
import json
import re
import struct
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from clients import PATIENCE_SECONDS

from touchplot.server.store.intake.uploads import MOST_WAITING
from touchplot.server.web.api.uploads import MAX_UPLOAD_BYTES

MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def announce_upload(client, size):
    """Sends the headers of an upload, and none of it."""
    headers = {"Authorization": f"Bearer {client.token}", "Content-Length": str(size), **MULTIPART}
    with closing(http.client.HTTPConnection(client.url.removeprefix("http://"), timeout=PATIENCE_SECONDS)) as line:
        line.request("POST", "/api/v1/uploads", headers=headers)
        response = line.getresponse()
        return response.status, json.load(response)["message"]


def blank_png(side):
    """One bit a pixel, so it is small."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes(side * (side // 8 + 1))))
        + chunk(b"IEND", b"")
    )


def test_too_large_an_upload_is_refused_before_it_is_sent(web):
    assert announce_upload(web, 2 * MAX_UPLOAD_BYTES) == (413, "That is too large. The limit is 100 MB.")


def test_an_upload_that_hides_its_size_is_refused_at_the_limit(web):
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    body = iter([head, *[bytes(MAX_UPLOAD_BYTES // 100)] * 101, b"\r\n--b--\r\n"])
    assert web.request("POST", "/api/v1/uploads", headers=MULTIPART, data=body).status_code == 413


def test_the_largest_upload_is_never_in_memory_whole(web):
    before = peak_megabytes(web.process.pid)
    web.upload(io.BytesIO(bytes(MAX_UPLOAD_BYTES)))
    assert peak_megabytes(web.process.pid) - before < 40


def test_a_full_queue_refuses_before_the_file_is_sent(web):
    tablet = web.pair()
    for _ in range(MOST_WAITING["tablet"]):
        tablet.upload(b"")
    status, message = announce_upload(tablet, 1000)
    assert (status, message[:20]) == (429, "20 of your pictures ")


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [("pair", b" " * 20_000, 413), ("collections", b" " * 3_000_000, 413), ("collections", b"[" * 100_000, 400)],
    ids=["stranger", "member", "nested"],
)
def test_other_bodies_are_bounded(web, path, body, status):
    assert web.request("POST", f"/api/v1/{path}", data=body).status_code == status


@pytest.mark.parametrize("side", [11_200, 24_000])
def test_a_small_file_that_unpacks_to_a_huge_picture_is_refused_unopened(server, side):
    bomb, worker = blank_png(side), server.worker()
    assert len(bomb) < 100_000
    Path(f"/proc/{worker.pid}/clear_refs").write_text("5")  # forgets the peak
    before = peak_megabytes(worker.pid)
    upload = server.upload(bomb)
    assert "120 megapixels" in server.outcome(upload)["message"]
    assert peak_megabytes(worker.pid) - before < 40
    server.api("DELETE", f"uploads/{upload}")
