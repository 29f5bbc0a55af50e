"""A request that waits for a worker."""

import time

from touchplot.server.concurrency.threads import off_loop
from touchplot.server.store.intake import errands
from touchplot.server.web.context import queue, store

# Long enough for the page in hand to be finished first, and less than a proxy's usual patience.
ERRAND_SECONDS = 55


def run_errand(errand: errands.Errand | errands.CutOut) -> str | None:
    """Returns None once it is done, and otherwise why it was not."""
    job_id = store.write(errands.order, errand)
    off_loop(queue.wake)
    deadline = time.monotonic() + ERRAND_SECONDS
    while time.monotonic() < deadline and not store.read(errands.has_ended, job_id):
        store.await_change()
    return store.write(errands.collect, job_id)
