"""Sets a process up for networks that see a new size of picture every time."""

import ctypes
import os
import platform

# oneDNN and torch each keep a thousand compiled kernels, one for each layer and size. Left so, they grow by 600 MB.
KERNEL_CACHES = {"ONEDNN_PRIMITIVE_CACHE_CAPACITY": "192", "LRU_CACHE_CAPACITY": "1"}
# glibc's options, by their numbers in malloc.h. Left alone, it hands each layer's output back to the system, and a
# quarter of a network's time goes on page faults.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
MALLOC_OPTIONS = {M_TRIM_THRESHOLD: 200 << 20, M_MMAP_THRESHOLD: 32 << 20, M_ARENA_MAX: 1}


def tune_memory() -> None:
    """It must come before the first convolution."""
    for name, value in KERNEL_CACHES.items():
        os.environ.setdefault(name, value)
    if platform.libc_ver()[0] == "glibc":
        for option, amount in MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, amount)
