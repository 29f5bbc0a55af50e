"""The worker process: holds the models, and turns queued pictures into figures. `supervisor` starts it."""

import io
import json
import logging
import os
import sys
import threading
import time
from pathlib import Path

from PIL import Image
from sqlalchemy.exc import OperationalError

from touchplot.recognizer.errors import NoChart, SetupError, TouchplotError
from touchplot.recognizer.load import load_picture
from touchplot.recognizer.maps import Picture
from touchplot.recognizer.models import Models, load_models
from touchplot.recognizer.pipeline import recognize
from touchplot.server.dispatch import Queue
from touchplot.server.settings import SETUP_FAILED, RecognizerOptions
from touchplot.server.store import jobs
from touchplot.server.store.database import Database
from touchplot.svg.formats import render

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = jobs.LEASE_SECONDS / 5
# Far more than the largest picture takes on a slow computer.
HUNG_AFTER_SECONDS = 300
UNEXPECTED = "Touchplot failed while reading this picture. Try another picture of the same chart."


class Worker:
    def __init__(self, worker_id: str, database: Database, models: Models) -> None:
        self.id = worker_id
        self.database = database
        self.models = models
        self.claim: jobs.Claim | None = None
        self.started = time.monotonic()

    def handle(self, job_id: int) -> None:
        self.started = time.monotonic()
        self.claim = claim = self.database.run(jobs.claim, job_id, self.id)
        if claim is None:
            return
        try:
            self.convert(claim)
        except TouchplotError as error:
            self.database.run(jobs.fail, claim, str(error))
        except OperationalError:
            log.exception("The database failed during upload %s. It will be tried again.", claim.upload_id)
        except Exception:
            log.exception("Upload %s failed.", claim.upload_id)
            self.database.run(jobs.fail, claim, UNEXPECTED)
        finally:
            self.claim = None

    def convert(self, claim: jobs.Claim) -> None:
        picture = load_picture(self.database.run(jobs.picture, claim))
        charts = recognize(picture, self.models, lambda stage: self.database.run(jobs.report, claim, stage))
        if not charts:
            raise NoChart
        # A chart that cannot be drawn fails here, where the user is told, and not on its way to the reader.
        for chart in charts:
            render(chart, "svg")
        self.database.run(jobs.finish, claim, charts, without_metadata(picture))

    def keep_leases(self) -> None:
        while True:
            if self.claim and time.monotonic() - self.started > HUNG_AFTER_SECONDS:
                log.error("A picture took more than %s seconds.", HUNG_AFTER_SECONDS)
                os._exit(1)
            try:
                self.database.run(jobs.heartbeat, self.id, self.claim)
            except OperationalError:
                log.exception("The worker could not renew its lease.")
            time.sleep(HEARTBEAT_SECONDS)


def without_metadata(picture: Picture) -> bytes:
    """The upright pixels alone: no location, time or camera."""
    encoded = io.BytesIO()
    Image.fromarray(picture).save(encoded, "JPEG", quality=95, subsampling=0)
    return encoded.getvalue()


def end_with_parent(pipe: int, database: Database, worker_id: str) -> None:
    os.read(pipe, 1)
    try:
        database.run(jobs.retire, worker_id)
    finally:
        os._exit(0)


def main(worker_id: str, folder: str, options_json: str) -> None:
    database = Database(Path(folder))
    # The pipe moves off stdin, which libraries and their child processes may touch.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=end_with_parent, args=(pipe, database, worker_id), daemon=True).start()

    options = RecognizerOptions(**json.loads(options_json))
    try:
        worker = Worker(worker_id, database, load_models(options.device, options.ocr, options.lang))
    except SetupError as error:
        print(error, file=sys.stderr)
        sys.exit(SETUP_FAILED)
    threading.Thread(target=worker.keep_leases, daemon=True).start()
    Queue(database).consume(worker.handle)


if __name__ == "__main__":
    main(*sys.argv[1:])
