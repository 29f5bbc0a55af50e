"""Muon for a network's hidden convolutions, and AdamW for the rest."""

import torch
from torch import Tensor, nn

LARGEST_GRADIENT = 5.0  # its norm, over all the weights


class Optimizer:
    def __init__(self, network: nn.Module) -> None:
        self.network = network
        hidden = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m is not network.layers]
        # Muon takes only matrices. These are views, so its steps change the convolutions.
        self.matrices = [(weight, as_matrix(weight.detach())) for weight in hidden]
        others = [p for p in network.parameters() if all(p is not weight for weight in hidden)]
        self.parts = [
            torch.optim.Muon([m for _, m in self.matrices], weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, foreach=True),
        ]

    def step(self, loss: Tensor, rate: float) -> None:
        self.network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), LARGEST_GRADIENT)
        for weight in self.network.parameters():
            gradient(weight).nan_to_num_(0, 0, 0)  # one bad batch must not undo the run
        for kernel, matrix in self.matrices:
            matrix.grad = as_matrix(gradient(kernel))
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def gradient(weight: Tensor) -> Tensor:
    assert weight.grad is not None
    return weight.grad


def as_matrix(weight: Tensor) -> Tensor:
    """A view of a channels-last weight."""
    return weight.permute(0, 2, 3, 1).view(len(weight), -1)
