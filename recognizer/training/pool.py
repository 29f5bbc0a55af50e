"""The newest samples, kept on the training device. Other processes draw them, as fast as they can."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import cv2
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

Sample = dict[str, NDArray[Any]]
Batch = dict[str, Tensor]
# From a first seed, samples without end.
Source = Callable[[int], Iterator[Sample]]

log = logging.getLogger(__name__)

# A rare seed may give a chart that cannot be drawn. That must not end a run.
MOST_FAULTS = 50
SEEDS_PER_ATTEMPT = 10**8
# How often a sample is used, on average.
FEWEST_USES, MOST_USES = 1.5, 12
# The three networks' pools must fit on one ordinary GPU, beside their training.
MOST_BATCHES, MOST_BYTES = 200, 10**9


class Stream(IterableDataset[Sample]):
    def __init__(self, source: Source, number: int) -> None:
        self.source, self.number = source, number

    def __iter__(self) -> Iterator[Sample]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        first = ((self.number + 1) * 1000 + (worker.id if worker else 0)) * MOST_FAULTS
        for attempt in range(first, first + MOST_FAULTS):
            try:
                yield from self.source(attempt * SEEDS_PER_ATTEMPT)
            except Exception:
                log.exception("A sample could not be drawn. Going on from another seed.")


class Pool:
    def __init__(self, stream: Stream, batch_size: int, workers: int, device: torch.device) -> None:
        self.batch_size, self.device = batch_size, device
        self.added = self.used = 0
        self.closed = False
        # Without it a batch could take one sample's picture, and the targets of the sample that it replaces.
        self.lock = threading.Lock()
        chunks = iter(DataLoader(stream, batch_size, num_workers=workers, pin_memory=device.type == "cuda"))
        first: Batch = next(chunks)
        self.size = batch_size * min(MOST_BATCHES, MOST_BYTES // sum(one.nbytes for one in first.values()))
        self.samples = {name: one.new_empty((self.size, *one.shape[1:]), device=device) for name, one in first.items()}
        self.add(first)
        self.filler = threading.Thread(target=self.fill, args=(chunks,), daemon=True)
        self.filler.start()

    def add(self, chunk: Batch) -> None:
        with self.lock:
            for name, values in chunk.items():
                place = self.samples[name].narrow(0, self.added % self.size, self.batch_size)
                place.copy_(values, non_blocking=self.device.type == "cuda")
            self.added += self.batch_size

    def fill(self, chunks: Iterator[Batch]) -> None:
        while not self.closed:
            if self.added > self.used / FEWEST_USES + self.size // 4:
                time.sleep(0.01)
            else:
                self.add(next(chunks))

    def draw(self) -> Batch:
        while self.used >= self.added * MOST_USES and self.filler.is_alive():
            time.sleep(0.005)
        if not self.filler.is_alive():
            raise RuntimeError("No more samples are being drawn.")
        self.used += self.batch_size
        with self.lock:
            chosen = torch.randint(min(self.added, self.size), (self.batch_size,), device=self.device)
            return {name: values[chosen] for name, values in self.samples.items()}

    def close(self) -> None:
        self.closed = True
        self.filler.join()
