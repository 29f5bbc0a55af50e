"""The worker process: holds the models, and turns queued pictures into figures. `supervisor` starts it."""

import io
import json
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from PIL import Image
from sqlalchemy.orm import Session

from touchplot.recognizer.errors import SetupError, TouchplotError
from touchplot.recognizer.load import load_picture
from touchplot.recognizer.maps import Picture
from touchplot.recognizer.models import Models, load_models
from touchplot.recognizer.pipeline import recognize
from touchplot.server.dispatch import Queue
from touchplot.server.settings import SETUP_FAILED, RecognizerOptions, Storage
from touchplot.server.store import jobs, uploads
from touchplot.server.store.database import Database
from touchplot.server.store.errors import StorageFault
from touchplot.server.supervisor import BUSY, IDLE
from touchplot.svg.formats import render

T = TypeVar("T")

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = jobs.LEASE_SECONDS / 5
RETRY_SECONDS = 2
UNEXPECTED = "Touchplot failed while reading this picture. Try another picture of the same chart."


class Worker:
    def __init__(self, worker_id: str, database: Database, models: Models, supervisor: BinaryIO) -> None:
        self.id = worker_id
        self.database = database
        self.models = models
        self.supervisor = supervisor
        self.claim: jobs.Claim | None = None

    def work(self) -> None:
        """Takes jobs, the most urgent first, until none waits."""
        while claim := patiently(lambda: self.database.write(jobs.claim, self.id)):
            self.claim = claim
            try:
                self.handle(claim)
            finally:
                self.claim = None

    def handle(self, claim: jobs.Claim) -> None:
        data = patiently(lambda: self.database.read(uploads.content, claim.upload_id))
        self.supervisor.write(BUSY)
        ending = self.convert(claim, data)
        self.supervisor.write(IDLE)
        patiently(lambda: self.database.write(ending))

    def convert(self, claim: jobs.Claim, data: bytes) -> Callable[[Session], None]:
        """Returns the step that ends the job."""
        try:
            picture = load_picture(data)
            charts = recognize(picture, self.models, partial(self.report, claim))
            # A chart that cannot be drawn fails here, where the user is told, and not on its way to the reader.
            for chart in charts:
                render(chart, "svg")
            return partial(jobs.finish, claim=claim, charts=charts, bare_picture=without_metadata(picture))
        except TouchplotError as error:
            return partial(jobs.fail, claim=claim, message=str(error))
        except Exception:
            log.exception("Upload %s failed.", claim.upload_id)
            return partial(jobs.fail, claim=claim, message=UNEXPECTED)

    def report(self, claim: jobs.Claim, stage: str) -> None:
        with suppress(StorageFault):
            self.database.write(jobs.report, claim, stage)

    def keep_leases(self) -> None:
        while True:
            patiently(lambda: self.database.write(jobs.heartbeat, self.id, self.claim))
            time.sleep(HEARTBEAT_SECONDS)


def patiently(transaction: Callable[[], T]) -> T:
    """A full disk, or a database that is away, is not the picture's fault. The work waits for it."""
    told = False
    while True:
        try:
            return transaction()
        except StorageFault as fault:
            if not told:
                log.warning("The worker is waiting. %s", fault)
            told = True
            time.sleep(RETRY_SECONDS)


def without_metadata(picture: Picture) -> bytes:
    """The upright pixels alone: no location, time or camera."""
    encoded = io.BytesIO()
    Image.fromarray(picture).save(encoded, "JPEG", quality=95, subsampling=0)
    return encoded.getvalue()


def end_with_parent(pipe: BinaryIO, database: Database, worker_id: str) -> None:
    pipe.read()
    try:
        database.write(jobs.retire, worker_id)
    finally:
        os._exit(0)


def main() -> None:
    # The supervisor's pipes move off stdin and stdout, which libraries and their child processes may touch.
    orders, supervisor = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    worker_id, places, options = json.loads(orders.readline())
    storage = Storage(**{**places, "data": Path(places["data"])})
    database = Database.at(storage)
    threading.Thread(target=end_with_parent, args=(orders, database, worker_id), daemon=True).start()

    chosen = RecognizerOptions(**options)
    try:
        worker = Worker(worker_id, database, load_models(chosen.device, chosen.ocr, chosen.lang), supervisor)
    except SetupError as error:
        print(error, file=sys.stderr)
        sys.exit(SETUP_FAILED)
    try:
        queue = Queue(storage)
    except SetupError as error:
        # It was there when the command started, so it may well come back.
        sys.exit(str(error))
    threading.Thread(target=worker.keep_leases, daemon=True).start()
    queue.consume(worker.work)


if __name__ == "__main__":
    main()
