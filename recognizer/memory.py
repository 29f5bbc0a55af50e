"""Manages a process's memory for networks that see a new size of picture every time."""

import ctypes
import os
import platform

# oneDNN compiles a kernel for each layer and size, and by default keeps 1,024 of them, in some 500 MB.
KERNELS_KEPT = 64
# Left alone, glibc hands each layer's output back to the system, and a quarter of a network's time goes on page faults.
# These are its options, by their numbers in malloc.h.
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MALLOC_OPTIONS = {M_TRIM_THRESHOLD: 150 << 20, M_MMAP_THRESHOLD: 16 << 20, M_ARENA_MAX: 1}


def tune_memory() -> None:
    """It must come before the first convolution."""
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", str(KERNELS_KEPT))
    if GLIBC:
        for option, amount in MALLOC_OPTIONS.items():
            GLIBC.mallopt(option, amount)


def give_memory_back() -> None:
    """Before something too large to fit into what was kept."""
    if GLIBC:
        GLIBC.malloc_trim(0)
