"""Keeps gevent's one thread free: whatever blocks or computes runs in its thread pool."""

import logging
from collections.abc import Callable
from typing import NoReturn, ParamSpec, TypeVar

import gevent

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

PAUSE_AFTER_ERROR_SECONDS = 2


def off_loop(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return gevent.get_hub().threadpool.apply(lambda: function(*args, **kwargs))


def repeat(step: Callable[[], object], seconds: float) -> NoReturn:
    """A passing fault, such as a full disk, must not end the loop."""
    while True:
        try:
            step()
        except Exception:
            log.exception("A background task failed, and will be tried again.")
            gevent.sleep(PAUSE_AFTER_ERROR_SECONDS)
        gevent.sleep(seconds)
