"""Reads many pictures side by side."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self

import torch

from . import pipeline
from .chart import Chart
from .maps import Picture
from .models import Models

# Pictures at a time. A third of the work is Python, which runs on one core, so more would only wait and take memory.
MOST_ON_CPU = 3
# On a GPU, those that wait for a network go through it together.
ON_GPU = 8


class Batch:
    """While one picture is traced, another has the networks or the text reader. Each gives what it would alone."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self.cores = torch.get_num_threads()
        self.width = min(self.cores, MOST_ON_CPU) if models.device.type == "cpu" else ON_GPU
        self.lanes = ThreadPoolExecutor(self.width)
        self.unfinished = 0
        self.changed = threading.Condition()

    def submit(self, picture: Picture) -> Future[list[Chart]]:
        """Its result is that of `recognize`. It waits while enough pictures are in hand, so that memory is bounded."""
        with self.changed:
            self.changed.wait_for(lambda: self.unfinished <= self.width)
            self.unfinished += 1
        return self.lanes.submit(self.recognize, picture)

    def recognize(self, picture: Picture) -> list[Chart]:
        try:
            # torch's threads spin while they wait for each other, so the pictures in hand share the cores out.
            torch.set_num_threads(max(1, self.cores // min(self.unfinished, self.width)))
            return pipeline.recognize(picture, self.models)
        finally:
            with self.changed:
                self.unfinished -= 1
                self.changed.notify()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.lanes.shutdown(cancel_futures=failure is not None)
        torch.set_num_threads(self.cores)
