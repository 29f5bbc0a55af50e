"""The training loop: bounded by time, and resumable from its last checkpoint."""

import time
import zlib
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn, optim
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .courses import COURSES
from .optimizer import Optimizer
from .pool import Batch, Pool, Stream

WARM_UP_STEPS = 150
DECAY_SHARE = 0.55  # of the run, over which the learning rate falls to nothing
# Batch norm is frozen after this share of a first run: that is quicker, and small batches give it noisy statistics.
NORMALISED_SHARE = 0.25
CHECKPOINT_SECONDS = 60
# What is shipped is a running average of the weights, which keeps this share of itself every so many steps.
AVERAGE_KEEPS, AVERAGE_EVERY = 0.97, 8


@dataclass(frozen=True)
class Plan:
    """`start_from` is a folder of weights."""

    name: str
    out: Path
    minutes: float
    device: torch.device
    workers: int
    rate: float
    start_from: Path | None = None


class Run:
    """A network in training, and all that its checkpoint holds."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.course, self.half = plan, COURSES[plan.name], has_bfloat16(plan.device)
        self.network = self.course.network()
        self.first_stream, self.step, self.seconds = 0, 0, 0.0
        if plan.start_from:
            earlier = plan.start_from / f"{plan.name}.pt"
            self.network.load_state_dict(torch.load(earlier))
            self.first_stream = zlib.crc32(earlier.read_bytes())  # further training must not see the same samples again
        self.network.to(plan.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        average = get_ema_multi_avg_fn(AVERAGE_KEEPS)  # type: ignore[no-untyped-call]
        self.averaged = AveragedModel(self.network, multi_avg_fn=average, use_buffers=True)
        self.optimizer = Optimizer(self.network)
        self.stateful: list[nn.Module | optim.Optimizer] = [self.network, self.averaged, *self.optimizer.parts]
        self.checkpoint = plan.out / f"{plan.name}.checkpoint"

    @property
    def share_done(self) -> float:
        return self.seconds / (self.plan.minutes * 60)

    def learn(self, batch: Batch) -> dict[str, Tensor]:
        """Makes one step, and returns the parts of its loss."""
        self.step += 1
        self.network.train(not self.plan.start_from and self.share_done < NORMALISED_SHARE)
        parts = self.course.losses(self.network, batch, self.half)
        pace = min(1.0, self.step / WARM_UP_STEPS, max(0.01, (1 - self.share_done) / DECAY_SHARE))
        self.optimizer.step(torch.stack(list(parts.values())).sum(), self.plan.rate * pace)
        if self.step % AVERAGE_EVERY == 0 or self.step == 1:
            self.averaged.update_parameters(self.network)
        return {name: part.detach() for name, part in parts.items()}

    def save(self) -> None:
        write_whole((self.step, self.seconds, [part.state_dict() for part in self.stateful]), self.checkpoint)
        weights = {name: values.cpu() for name, values in self.averaged.module.state_dict().items()}
        halved = {name: values.half() if values.dim() > 1 else values for name, values in weights.items()}
        write_whole(halved, self.checkpoint.with_suffix(".pt"))

    def resume(self) -> None:
        # Each part moves its own state to the device. AdamW leaves its counts, which on a GPU would stall every step.
        self.step, self.seconds, states = torch.load(self.checkpoint, map_location="cpu")
        for part, state in zip(self.stateful, states, strict=True):
            part.load_state_dict(state)


def has_bfloat16(device: torch.device) -> bool:
    """In hardware. Emulated, it is slower than single precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def write_whole(contents: object, path: Path) -> None:
    """Or not at all, so that a killed run leaves its last checkpoint."""
    partial = path.with_suffix(".partial")
    torch.save(contents, partial)
    partial.replace(path)


def train(plan: Plan) -> None:
    """Writes `NAME.checkpoint`, to resume from, and `NAME.pt`, the averaged weights to ship, into `plan.out`."""
    run = Run(plan)
    plan.out.mkdir(parents=True, exist_ok=True)
    if run.checkpoint.exists():
        run.resume()
        if run.share_done >= 1:
            print(f"{run.checkpoint} has had its {plan.minutes:g} minutes. For more training, give another --out.")
            return
        print(f"{plan.name} resumes from {run.checkpoint}, at step {run.step}", flush=True)

    size = run.course.gpu_batch if plan.device.type == "cuda" else run.course.cpu_batch
    stream = Stream(run.course.samples, run.first_stream + run.step)
    with closing(Pool(stream, size, plan.workers, plan.device)) as pool:
        started = time.monotonic() - run.seconds
        while run.share_done < 1:
            losses, due = defaultdict[str, list[Tensor]](list), run.seconds + CHECKPOINT_SECONDS
            while run.share_done < 1 and run.seconds < due:
                for name, part in run.learn(pool.draw()).items():
                    losses[name].append(part)
                run.seconds = time.monotonic() - started
            run.save()
            report = " ".join(f"{name} {torch.stack(values).mean():.3f}" for name, values in losses.items())
            print(f"{plan.name} {run.seconds / 60:.1f} min, step {run.step}, {pool.added} drawn: {report}", flush=True)
