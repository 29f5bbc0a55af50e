"""Keeps one worker process running, and within its limits. They are watched from outside, where no hang can reach."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass

import gevent
import psutil
from gevent.subprocess import Popen

from touchplot.recognizer.errors import SetupError
from touchplot.server.concurrency.children import RESTART_PAUSE_SECONDS, child_process
from touchplot.server.concurrency.threads import Transactions
from touchplot.server.settings import MEGABYTE, SETUP_FAILED, RecognizerOptions, Storage, WorkerLimits
from touchplot.server.store.errors import StorageFault
from touchplot.server.store.intake import jobs
from touchplot.server.store.tables import new_id

log = logging.getLogger(__name__)

TICK_SECONDS = 0.1
# The lines that a worker writes as it begins its work on a picture, ends it, and has stored the result.
BUSY, IDLE, STORED = b"busy\n", b"idle\n", b"stored\n"
TOO_SLOW = "Reading this picture took more than {} seconds, so Touchplot gave up. Try a smaller copy of it."
TOO_HUNGRY = "Reading this picture needs more than {:,} MB of memory. Try a smaller copy of it."


@dataclass(frozen=True)
class Supervisor:
    store: Transactions
    storage: Storage
    options: RecognizerOptions
    limits: WorkerLimits

    def run(self) -> None:
        """Ends with KeyboardInterrupt, and with the worker gone."""
        while (status := self.run_worker()) != SETUP_FAILED:
            log.warning("The worker stopped with status %s. Starting a new one.", status)
            gevent.sleep(RESTART_PAUSE_SECONDS)
        raise SetupError("The worker could not start.")

    def run_worker(self) -> int:
        worker_id = new_id()
        orders = [worker_id, asdict(self.storage), asdict(self.options)]
        verdict, crashed = None, False
        try:
            with child_process("touchplot.server.worker.process", orders) as child:
                verdict = Watch(child, self.limits, self.store.note_change).wait()
                crashed = verdict is None
        finally:
            # Otherwise its leases lapse by themselves.
            with suppress(StorageFault):
                self.store.write(jobs.retire, worker_id, crashed=crashed, verdict=verdict)
        return int(child.wait())


class Watch:
    def __init__(self, child: "Popen[bytes]", limits: WorkerLimits, on_news: Callable[[], None]) -> None:
        self.child = child
        self.limits = limits
        self.on_news = on_news
        # Counted in ticks, so that the time that a laptop sleeps is left out. None between pictures.
        self.busy_seconds: float | None = None

    def wait(self) -> str | None:
        """Returns None once the worker has ended, or the limit that it has passed, in words for the user."""
        gevent.spawn(self.listen)
        while self.child.poll() is None:
            if self.busy_seconds is not None:
                self.busy_seconds += TICK_SECONDS
                if self.busy_seconds > self.limits.time_limit:
                    return TOO_SLOW.format(self.limits.time_limit)
                if self.memory() > self.limits.memory_limit * MEGABYTE:
                    return TOO_HUNGRY.format(self.limits.memory_limit)
            gevent.sleep(TICK_SECONDS)
        return None

    def listen(self) -> None:
        with suppress(OSError, ValueError):
            for line in self.child.stdout:  # type: ignore[union-attr]
                self.busy_seconds = 0 if line == BUSY else None
                self.on_news()

    def memory(self) -> int:
        try:
            return int(psutil.Process(self.child.pid).memory_info().rss)
        except psutil.NoSuchProcess:
            return 0
