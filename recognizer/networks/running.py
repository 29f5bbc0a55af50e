"""Runs a trained network on the best device, in the quickest precision."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

from ..errors import SetupError
from ..maps import Picture
from .blocks import fold_norms, with_contrast
from .grouping import Grouper

N = TypeVar("N", bound=nn.Module)
T = TypeVar("T")

log = logging.getLogger(__name__)

WEIGHTS = Path(__file__).parents[2] / "models"


def pick_device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        name = next(device for device, here in present.items() if here)
    if not present[name]:
        raise SetupError(f"This machine has no {name.upper()} device that torch can use. Try --device cpu.")
    return torch.device(name)


def precision_on(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        return torch.float16
    return torch.bfloat16 if device.type == "cpu" and torch.cpu._is_avx512_bf16_supported() else torch.float32


@contextmanager
def one_thread() -> Iterator[None]:
    """For small work beside other threads. A team of torch's would keep waiting for whichever member lost its core."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class Runner(Generic[N]):
    """Any number of threads may use it at once."""

    def __init__(self, network: N, weights: Path, device: torch.device) -> None:
        network.load_state_dict(torch.load(weights, map_location="cpu"))
        fold_norms(network.eval())
        self.network = network
        self.device = device
        # A network that leaves the GPU must not do so under another thread.
        self.turn = nullcontext() if device.type == "cpu" else threading.Lock()
        self.on_device(self.move)

    def move(self) -> None:
        self.precision = precision_on(self.device)
        self.network.to(self.device, self.precision, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def on_device(self, work: Callable[[], T]) -> T:
        with self.turn:
            try:
                return work()
            except torch.OutOfMemoryError:
                log.warning("The GPU is out of memory, so %s runs on the CPU from now on.", type(self.network).__name__)
                self.device = torch.device("cpu")
                self.move()
            return work()

    @torch.inference_mode()
    def run(self, step: Callable[[N, Tensor], T], inputs: Tensor) -> T:
        """`step` gets the network, and the inputs on its device."""
        return self.on_device(lambda: step(self.network, inputs.to(self.device)))

    def see(self, step: Callable[[N, Tensor], list[T]], pictures: Picture) -> list[T]:
        """The same for a stack of pictures. `step` gets them as the two U-Nets take them, and answers for each."""

        def prepared(network: N, pixels: Tensor) -> list[T]:
            return step(network, with_contrast(pixels.permute(0, 3, 1, 2).float().div_(255)).to(self.precision))

        return self.run(prepared, torch.from_numpy(pictures))

    def viewer(self, step: Callable[[N, Tensor], list[T]]) -> Callable[[Picture], T]:
        """`see`, for one picture at a time. A processor gains nothing from groups, so only a GPU gets them."""
        if self.device.type == "cpu":
            return lambda picture: self.see(step, picture[None])[0]
        return Grouper(partial(self.see, step))
