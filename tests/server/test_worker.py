"""What the worker makes of a fault inside the recognizer."""

import pytest
from running import sample

from touchplot.server import worker
from touchplot.server.store import uploads


@pytest.mark.parametrize("step", ["recognize", "render"])
def test_an_unexpected_error_fails_the_upload_with_a_plain_message(database, chart, monkeypatch, step):
    monkeypatch.setattr(worker, "recognize", lambda *_: [chart])
    monkeypatch.setattr(worker, step, lambda *_: 1 / 0)
    job = database.run(uploads.accept, "chart.png", sample("fruit"))
    worker.Worker("worker", database, models=None).handle(job.id)
    status = database.run(uploads.status, job.upload_id)
    assert (status.state, status.message, status.figures) == ("failed", worker.UNEXPECTED, [])
