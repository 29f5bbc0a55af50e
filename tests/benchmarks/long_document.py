"""Reads a PDF of 120 pages, every sixth with a chart, and follows the server's memory and the figures' arrival.

python tests/benchmarks/long_document.py
"""

import sys
import time

import numpy as np
import psutil
from timing import serving

# isort: split
from clients import blank_picture, document, sample

PAGES = 120
# From the second quarter of the pages to the last. The first warms the allocators up.
MOST_GROWTH = 1.1


def main():
    pdf = document(*[blank_picture() if page % 6 else sample("rainfall") for page in range(PAGES)])
    with serving() as server:
        processes = {"web process": psutil.Process(server.process.pid), "worker": server.worker()}
        start, upload, samples, first = time.perf_counter(), server.upload(pdf), [], None
        while (status := server.status(upload))["state"] in ("queued", "running"):
            first = first or (status["figures"] and time.perf_counter() - start)
            samples.append([status["pages_read"] * 4 // PAGES, *(one.memory_info().rss for one in processes.values())])
            time.sleep(0.1)
        print(f"{len(status['figures'])} figures in {time.perf_counter() - start:.0f} s, the first after {first:.1f} s")
    quarters, *sizes = np.transpose(samples)
    medians = [[np.median(size[quarters == quarter]) / 1e6 for quarter in range(4)] for size in sizes]
    for name, megabytes in zip(processes, medians, strict=True):
        print(f"{name:12} MB by quarter:", *(f"{size:5.0f}" for size in megabytes))
    return all(megabytes[3] <= MOST_GROWTH * megabytes[1] for megabytes in medians)


if __name__ == "__main__":
    sys.exit(not main())
