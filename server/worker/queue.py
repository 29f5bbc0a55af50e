"""The queue that wakes workers.

A message says only that there is work. The worker then takes the most urgent job from the database, so a message
that is lost, repeated or out of order changes nothing.
"""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from huey import Huey, RedisHuey, SqliteHuey
from huey.registry import Message
from huey.serializer import Serializer

from touchplot.recognizer.errors import SetupError
from touchplot.server.settings import Storage
from touchplot.server.store.engines import CLUSTER_EXTRA, private_file

log = logging.getLogger(__name__)

REDIS_TIMEOUT_SECONDS = 3
# Of an idle worker. huey's default back-off would leave a picture waiting for seconds.
POLL_SECONDS = 0.01


class JsonSerializer(Serializer):  # type: ignore[misc]
    """huey's default is pickle, with which whoever can write to Redis could run code in a worker."""

    def _serialize(self, message: Message) -> bytes:
        return json.dumps(message).encode()

    def _deserialize(self, data: bytes) -> Message:
        return Message(*json.loads(data))


class Queue:
    def __init__(self, storage: Storage) -> None:
        self.faults: type[Exception]
        self.huey: Huey
        if storage.redis:
            self.use_redis(storage.redis)
        else:
            self.faults = sqlite3.OperationalError
            path = private_file(storage.data / "queue.db")
            self.huey = SqliteHuey("touchplot", filename=path, fsync=False, results=False, serializer=JsonSerializer())
        # The web process sends this task and never runs it, so it cannot name the function that does the work.
        self.task = self.huey.task(name="wake")(lambda: self.work())

    def use_redis(self, url: str) -> None:
        try:
            import redis
        except ImportError:
            raise SetupError(CLUSTER_EXTRA) from None
        self.faults = redis.RedisError
        timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), REDIS_TIMEOUT_SECONDS)
        try:
            pool = redis.ConnectionPool.from_url(url, **timeouts)
            redis.Redis(connection_pool=pool).ping()
        except (ValueError, redis.RedisError) as error:
            raise SetupError(f"Redis cannot be reached: {error}") from error
        self.huey = RedisHuey("touchplot", connection_pool=pool, results=False, serializer=JsonSerializer())

    @contextmanager
    def best_effort(self) -> Iterator[None]:
        try:
            yield
        except self.faults as error:
            log.warning("The queue cannot be reached, so stored pictures wait until it can: %s", error)

    def wake(self) -> None:
        with self.best_effort():
            self.task()

    def remind(self) -> None:
        """For jobs that wait although no message does."""
        with self.best_effort():
            if not self.huey.pending_count():
                self.task()

    def consume(self, work: Callable[[], None]) -> None:
        """Calls `work` for each message, one at a time, until the process is told to stop."""
        self.work = work
        # Redis needs no polling: it blocks until a message comes.
        delay = 1 if self.huey.storage.blocking else POLL_SECONDS
        self.huey.create_consumer(workers=1, periodic=False, initial_delay=delay, max_delay=delay).run()
