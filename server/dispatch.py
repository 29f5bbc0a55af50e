"""The queue that wakes workers. It may lose or repeat a message, which `sweep` and the job's row make harmless."""

from collections.abc import Callable

from huey import SqliteHuey

from touchplot.server.store import jobs
from touchplot.server.store.database import Database, private_file


class Queue:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.huey = SqliteHuey(
            "touchplot", filename=private_file(database.folder / "queue.db"), results=False, fsync=False
        )
        # The web process sends this task and never runs it, so it cannot name the function that does the work.
        self.task = self.huey.task(name="job")(lambda job_id: self.handle(job_id))

    def send(self, job_id: int) -> None:
        self.task(job_id)

    def consume(self, handle: Callable[[int], None]) -> None:
        """Calls `handle` with each job's id, one at a time, until the process is told to stop."""
        self.handle = handle
        # huey's default back-off would leave a picture waiting for seconds.
        self.huey.create_consumer(workers=1, periodic=False, initial_delay=0.01, max_delay=0.05).run()

    def sweep(self) -> None:
        """Sends again the jobs whose worker is gone, and those that wait although the queue is empty."""
        again = self.database.run(jobs.release_lapsed)
        for job_id in again if self.huey.pending_count() else self.database.run(jobs.queued):
            self.send(job_id)
