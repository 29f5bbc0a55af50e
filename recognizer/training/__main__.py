"""The training command."""

import argparse
import os
from pathlib import Path

import torch

from .train import Plan, train


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the chart network. Run it again to resume.")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="folder for checkpoint and weights")
    parser.add_argument("--minutes", type=float, default=120, help="length of the whole run, resumed parts included")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--threads", type=int, help="CPU threads for the network (default: half the cores)")
    parser.add_argument("--workers", type=int, help="processes that draw charts (default: the other cores)")
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--start-from", type=Path, help="weights to train further")
    parser.add_argument("--float32", action="store_true", help="faster on a processor without bfloat16")
    args = parser.parse_args()

    device, cores = torch.device(args.device), os.cpu_count() or 2
    on_gpu = device.type == "cuda"
    threads = args.threads or (1 if on_gpu else max(1, cores // 2))
    torch.set_num_threads(threads)
    torch.backends.cudnn.benchmark = True
    workers = max(1, cores - threads) if args.workers is None else args.workers
    train(
        Plan(args.out, args.minutes, device, workers, 4 if on_gpu else 1, args.rate, not args.float32, args.start_from)
    )


if __name__ == "__main__":
    main()
