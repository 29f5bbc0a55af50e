"""Keeps Python's garbage collector out of work that makes many objects and no garbage that needs it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Some tens of thousands of new objects would have it search the whole process, for a tenth of a second or more."""
    if not gc.isenabled():  # by the program, or by another thread that will start it again
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
