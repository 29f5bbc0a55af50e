"""The worker process: holds the models, and turns queued pictures into figures. `supervisor` starts it."""

import logging
import os
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import BinaryIO

from touchplot.recognizer.errors import SetupError, TouchplotError
from touchplot.recognizer.models import Models, load_models
from touchplot.server.concurrency.children import meet_parent
from touchplot.server.settings import SETUP_FAILED, RecognizerOptions, Storage
from touchplot.server.store.database import Database
from touchplot.server.store.intake import jobs
from touchplot.server.worker.queue import Queue
from touchplot.server.worker.supervisor import BUSY, IDLE, STORED
from touchplot.server.worker.tasks import Ending, Tasks, patiently

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = jobs.LEASE_SECONDS / 5
UNEXPECTED = "Touchplot failed while reading this picture. Try another picture of the same chart."


class Worker:
    def __init__(self, worker_id: str, database: Database, models: Models, supervisor: BinaryIO) -> None:
        self.id = worker_id
        self.database = database
        self.tasks = Tasks(database, models)
        self.supervisor = supervisor
        self.claim: jobs.Claim | None = None

    def work(self) -> None:
        """Takes jobs, the most urgent first, until none waits."""
        while claim := patiently(lambda: self.database.write(jobs.claim, self.id)):
            self.claim = claim
            try:
                self.supervisor.write(BUSY)
                ending = self.attempt(claim)
                self.supervisor.write(IDLE)
                patiently(partial(self.database.write, ending))
                self.supervisor.write(STORED)
            finally:
                self.claim = None
        self.tasks.rest()

    def attempt(self, claim: jobs.Claim) -> Ending:
        try:
            return self.tasks.do(claim)
        except TouchplotError as error:
            return partial(jobs.fail, claim=claim, message=str(error))
        except Exception:
            log.exception("Upload %s failed.", claim.upload_id)
            return partial(jobs.fail, claim=claim, message=UNEXPECTED)

    def keep_leases(self) -> None:
        while True:
            patiently(lambda: self.database.write(jobs.heartbeat, self.id, self.claim))
            time.sleep(HEARTBEAT_SECONDS)


def end_with_parent(pipe: BinaryIO, database: Database, worker_id: str) -> None:
    pipe.read()
    try:
        database.write(jobs.retire, worker_id)
    finally:
        os._exit(0)


def main() -> None:
    (worker_id, places, options), orders, supervisor = meet_parent()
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
