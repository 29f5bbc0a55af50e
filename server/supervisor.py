"""Keeps one worker process running."""

import json
import logging
import signal
import sys
from contextlib import suppress
from dataclasses import asdict

import gevent
from gevent.subprocess import PIPE, Popen

from touchplot.recognizer.errors import SetupError
from touchplot.server.background import off_loop
from touchplot.server.settings import SETUP_FAILED, RecognizerOptions
from touchplot.server.store import jobs
from touchplot.server.store.database import Database
from touchplot.server.store.tables import new_id

log = logging.getLogger(__name__)

RESTART_PAUSE_SECONDS = 1


def supervise_worker(database: Database, options: RecognizerOptions) -> None:
    """Returns on Ctrl-C or SIGTERM, with the worker gone."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while (status := run_worker(database, options)) != SETUP_FAILED:
            log.warning("The worker stopped with status %s. Starting a new one.", status)
            gevent.sleep(RESTART_PAUSE_SECONDS)
        raise SetupError("The worker could not start.")


def run_worker(database: Database, options: RecognizerOptions) -> int:
    worker_id = new_id()
    # -P keeps the current folder off the import path. The worker watches its stdin, which closes however this
    # process ends. In a session of its own, it is spared the terminal's Ctrl-C.
    arguments = [worker_id, str(database.folder), json.dumps(asdict(options))]
    command = [sys.executable, "-P", "-m", "touchplot.server.worker", *arguments]
    with Popen(command, stdin=PIPE, start_new_session=True) as child:
        try:
            return int(child.wait())
        finally:
            child.kill()
            off_loop(database.run, jobs.retire, worker_id)
