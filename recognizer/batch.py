"""Reads many pictures side by side."""

from concurrent.futures import Future, ThreadPoolExecutor

import torch

from . import pipeline
from .chart import Chart
from .maps import Picture
from .models import Models

# Pictures at a time. A third of the work is Python, which runs on one core, so more would only wait and take memory.
MOST_ON_CPU = 3
# On a GPU those that wait for a network go through it together.
ON_GPU = 8


class Batch:
    """While one picture is traced, another has the networks or the text reader. Each gives what it would alone."""

    def __init__(self, models: Models) -> None:
        self.models = models
        self.cores = torch.get_num_threads()
        self.width = min(self.cores, MOST_ON_CPU) if models.device.type == "cpu" else ON_GPU
        self.lanes = ThreadPoolExecutor(self.width)
        self.unfinished: set[Future[list[Chart]]] = set()

    def submit(self, picture: Picture) -> Future[list[Chart]]:
        """The result is that of `recognize`. Until then the picture is held, so submit only a few ahead."""
        charts = self.lanes.submit(self.recognize, picture)
        self.unfinished.add(charts)
        charts.add_done_callback(self.unfinished.discard)
        return charts

    def recognize(self, picture: Picture) -> list[Chart]:
        # torch's threads spin while they wait for each other, so the pictures in hand share the cores out.
        torch.set_num_threads(max(1, self.cores // min(max(len(self.unfinished), 1), self.width)))
        return pipeline.recognize(picture, self.models)

    def close(self) -> None:
        """Drops the pictures that have not been started."""
        self.lanes.shutdown(cancel_futures=True)
        torch.set_num_threads(self.cores)
