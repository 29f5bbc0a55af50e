"""The training loop: bounded by time, and resumable from its last checkpoint."""

import time
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .courses import COURSES
from .pool import Pool, Stream

WARM_UP_STEPS = 150
DECAY_SHARE = 0.55  # of the run, over which the learning rate falls to nothing
# Batch norm is frozen after this share of a first run: that is quicker, and small batches give it noisy statistics.
NORMALISED_SHARE = 0.25
CHECKPOINT_SECONDS = 60
AVERAGE_EVERY = 8  # steps
POOLED_BATCHES = 200


@dataclass(frozen=True)
class Plan:
    """`start_from` is a folder of weights."""

    name: str
    out: Path
    minutes: float
    device: torch.device
    workers: int
    rate: float
    half: bool
    start_from: Path | None = None


class Optimizer:
    """Muon for the hidden convolutions, and AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        hidden = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m is not network.layers]
        # Muon takes only matrices. These are views, so its steps change the convolutions.
        self.matrices = [(weight, as_matrix(weight.detach())) for weight in hidden]
        others = [p for p in network.parameters() if all(p is not weight for weight in hidden)]
        self.parts = [
            torch.optim.Muon([m for _, m in self.matrices], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, foreach=True),
        ]

    def step(self, rate: float) -> None:
        for weight, matrix in self.matrices:
            assert weight.grad is not None
            matrix.grad = as_matrix(weight.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def as_matrix(weight: Tensor) -> Tensor:
    return weight.permute(0, 2, 3, 1).view(len(weight), -1)


def save(contents: object, path: Path) -> None:
    """Whole or not at all, so that a killed run leaves its last checkpoint."""
    partial = path.with_suffix(".partial")
    torch.save(contents, partial)
    partial.replace(path)


def train(plan: Plan) -> None:
    """Writes `NAME.checkpoint`, to resume from, and `NAME.pt`, the averaged weights to ship, into `plan.out`."""
    course, stream = COURSES[plan.name], 0
    network = course.network().to(plan.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    if plan.start_from:
        earlier = plan.start_from / f"{plan.name}.pt"
        network.load_state_dict(torch.load(earlier))
        stream = zlib.crc32(earlier.read_bytes())  # further training must not see the same samples again
    averaged = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)  # type: ignore[no-untyped-call]
    optimizer = Optimizer(network)
    stateful = [network, averaged, *optimizer.parts]
    step, seconds = 0, 0.0
    checkpoint = plan.out / f"{plan.name}.checkpoint"
    plan.out.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        step, seconds, states = torch.load(checkpoint, map_location=plan.device)
        for part, state in zip(stateful, states, strict=True):
            part.load_state_dict(state)

    size = course.gpu_batch if plan.device.type == "cuda" else course.cpu_batch
    pool = Pool(Stream(course.samples, stream + step), size, size * POOLED_BATCHES, plan.workers, plan.device)
    totals: dict[str, list[Tensor]] = defaultdict(list)
    started, saved, left = time.monotonic() - seconds, seconds, 1.0
    while left > 0:
        network.train(not plan.start_from and seconds < NORMALISED_SHARE * plan.minutes * 60)
        parts = course.losses(network, pool.draw(), plan.half)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        for weight in network.parameters():
            cast(Tensor, weight.grad).nan_to_num_(0, 0, 0)  # one bad batch must not undo the run
        step, seconds = step + 1, time.monotonic() - started
        left = 1 - seconds / (plan.minutes * 60)
        optimizer.step(plan.rate * min(1.0, step / WARM_UP_STEPS, max(0.01, left / DECAY_SHARE)))
        if step % AVERAGE_EVERY == 0 or step == 1:
            averaged.update_parameters(network)
        for name, part in parts.items():
            totals[name].append(part.detach())

        if left <= 0 or seconds - saved > CHECKPOINT_SECONDS:
            saved = seconds
            save((step, seconds, [part.state_dict() for part in stateful]), checkpoint)
            weights = averaged.module.state_dict()
            save(
                {k: v.cpu().half() if v.dim() > 1 else v.cpu() for k, v in weights.items()},
                checkpoint.with_suffix(".pt"),
            )
            report = " ".join(f"{name} {torch.stack(values).mean():.3f}" for name, values in totals.items())
            print(f"{plan.name} {seconds / 60:.1f} min, step {step}, {pool.added} drawn: {report}", flush=True)
            totals.clear()
    pool.close()
