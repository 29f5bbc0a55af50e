"""Clocks and peak memory. It imports little, since every process that is measured holds it."""

import importlib
import multiprocessing
import re
import time
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def seconds(action, *arguments):
    """How long it takes, or None if its result is false: that run did not give what it should."""
    start = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - start if result else None


class Peak:
    """The most memory that a process has held since this was made, as Linux counts it."""

    def __init__(self, pid="self"):
        self.folder = Path("/proc", str(pid))
        (self.folder / "clear_refs").write_text("5")

    @property
    def mb(self):
        return megabytes(int(re.search(r"VmHWM:\s*(\d+)", (self.folder / "status").read_text())[1]))


def megabytes(kibibytes):
    return kibibytes * 1024 / 1e6


def in_own_process(module, function, *arguments):
    """Calls a function of this package, so that its imports, memory and threads weigh on nothing else."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(call, module, function, *arguments).result()


def call(module, function, *arguments):
    result = getattr(importlib.import_module(f"{__package__}.{module}"), function)(*arguments)
    return list(result) if isinstance(result, Generator) else result
