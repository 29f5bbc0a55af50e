"""The chores of a web node. Any number of nodes may do them at once."""

import gevent

from touchplot.server.concurrency.threads import Transactions, off_loop, repeat
from touchplot.server.store import events
from touchplot.server.store.access import invitations, tokens
from touchplot.server.store.intake import failures, jobs, outcomes
from touchplot.server.worker.queue import Queue

SWEEP_SECONDS = 1
TIDY_SECONDS = 3600
TIDYING = events.forget_old_progress, tokens.forget_expired, invitations.forget_expired, failures.dismiss_forgotten


class Upkeep:
    def __init__(self, store: Transactions, queue: Queue) -> None:
        self.store = store
        self.queue = queue
        self.scrubbed = -1

    def start(self) -> None:
        gevent.spawn(repeat, self.sweep, SWEEP_SECONDS)
        gevent.spawn(repeat, self.scrub, SWEEP_SECONDS)
        gevent.spawn(repeat, self.tidy, TIDY_SECONDS)

    def sweep(self) -> None:
        """Queues again the jobs whose worker is gone, and makes sure that a worker hears of whatever waits."""
        if self.store.read(jobs.lapsed):
            self.store.write(jobs.release_lapsed)
        if self.store.read(jobs.next_queued):
            off_loop(self.queue.remind)

    def scrub(self) -> None:
        """Wipes what is no longer needed. Whatever ends a file's or a picture's use also records an event."""
        latest = self.store.read(events.latest)
        if latest == self.scrubbed:
            return
        if self.store.read(outcomes.spent_files):
            self.store.write(outcomes.drop_spent_files)
        if off_loop(self.store.database.scrub):
            self.scrubbed = latest

    def tidy(self) -> None:
        for step in TIDYING:
            self.store.write(step)
