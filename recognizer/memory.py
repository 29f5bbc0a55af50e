"""Manages a process's memory for networks that see a new size of picture every time."""

import ctypes
import os
import platform

ENVIRONMENT = {
    # oneDNN compiles a kernel for each layer and size. It and torch each keep 1,024 by default, in some 500 MB.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64",
    "LRU_CACHE_CAPACITY": "1",
    # torch asks Linux for huge pages, so that a fresh tensor costs few page faults.
    "THP_MEM_ALLOC_ENABLE": "1",
}
# Left alone, glibc hands each layer's output back to the system, and a quarter of a network's time goes on page faults.
# It is told to keep those of a usual chart. Larger ones would scatter its heap over half a gigabyte.
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # as in malloc.h
MALLOC_OPTIONS = {M_TRIM_THRESHOLD: 120 << 20, M_MMAP_THRESHOLD: 11 << 20, M_ARENA_MAX: 1}


def tune_memory() -> None:
    """It must come before torch's first tensor."""
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    if GLIBC:
        for option, amount in MALLOC_OPTIONS.items():
            GLIBC.mallopt(option, amount)


def give_memory_back() -> None:
    """Before something too large to fit into what was kept."""
    if GLIBC:
        GLIBC.malloc_trim(0)
