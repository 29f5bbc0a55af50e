"""Both ends of starting a child process. It gets its orders on stdin, and ends when that closes."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

import psutil
from gevent.subprocess import PIPE, Popen

RESTART_PAUSE_SECONDS = 1


@contextmanager
def child_process(module: str, orders: object = None) -> Iterator["Popen[bytes]"]:
    """It is gone when the block ends, with any children of its own: a worker may be running Tesseract."""
    # -P keeps the current folder off the import path. In a session of its own, the child is spared the terminal's
    # Ctrl-C. Its orders may hold passwords, so they go by its stdin, which closes however we end.
    with Popen([sys.executable, "-P", "-m", module], stdin=PIPE, stdout=PIPE, start_new_session=True) as child:
        try:
            with suppress(BrokenPipeError):
                send(child, f"{json.dumps(orders, default=str)}\n".encode())
            yield child
        finally:
            if child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    for helper in psutil.Process(child.pid).children(recursive=True):
                        helper.kill()
                child.kill()
            # Or what a dead child never read would be written again.
            with suppress(OSError):
                child.stdin.close()  # type: ignore[union-attr]


def send(child: "Popen[bytes]", data: bytes) -> None:
    child.stdin.write(data)  # type: ignore[union-attr]
    child.stdin.flush()  # type: ignore[union-attr]


def meet_parent() -> tuple[Any, BinaryIO, BinaryIO]:
    """Returns the orders, and the pipes from and to the parent.

    They move off stdin and stdout, which libraries and their child processes may touch.
    """
    hearing, telling = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return json.loads(hearing.readline()), hearing, telling
