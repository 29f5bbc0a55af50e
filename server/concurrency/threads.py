"""Keeps gevent's one thread free: whatever blocks or computes runs in a pool of threads."""

import logging
from collections.abc import Callable
from typing import Concatenate, NoReturn, ParamSpec, TypeVar

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool
from sqlalchemy.orm import Session

from touchplot.recognizer.errors import TouchplotError
from touchplot.server.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

PAUSE_AFTER_ERROR_SECONDS = 2
# So that a slow search leaves threads for others. More would only wait for the interpreter's lock.
READERS = 4
# A change of which nobody tells this process is noticed within this time. Each look takes about a millisecond.
POLL_SECONDS = 0.05


def off_loop(work: Callable[[], T], pool: ThreadPool | None = None) -> T:
    # gevent would print an exception that leaves the thread, even one that the caller expects.
    def attempt() -> T | Exception:
        try:
            return work()
        except Exception as error:  # noqa: BLE001 (raised again below)
            return error

    outcome: T | Exception = (gevent.get_hub().threadpool if pool is None else pool).apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


class Transactions:
    """A `Database` for greenlets. Writers that wait their turn have their own threads, and hold up no reader."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.readers = ThreadPool(READERS)
        self.writers = ThreadPool(1)
        self.changed = Event()

    def read(self, step: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return off_loop(lambda: self.database.read(step, *args, **kwargs), self.readers)

    def write(self, step: Callable[Concatenate[Session, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        result = off_loop(lambda: self.database.write(step, *args, **kwargs), self.writers)
        self.note_change()
        return result

    def note_change(self) -> None:
        self.changed.set()
        self.changed = Event()

    def await_change(self) -> None:
        """Returns when it is time to look at the store again."""
        self.changed.wait(POLL_SECONDS)


def repeat(step: Callable[[], object], seconds: float) -> NoReturn:
    """A passing fault, such as a full disk, must not end the loop."""
    while True:
        try:
            step()
        except Exception as error:
            log.error("%s", error, exc_info=not isinstance(error, TouchplotError))
            gevent.sleep(PAUSE_AFTER_ERROR_SECONDS)
        gevent.sleep(seconds)
