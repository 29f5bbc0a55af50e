"""The training command."""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

import torch

from .courses import COURSES
from .train import Plan, train


def usable_cores() -> int:
    """A container may be given few of its machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Train the networks side by side. Run it again to resume.")
    parser.add_argument("--only", choices=COURSES, help="one network alone")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="folder for checkpoints and weights")
    parser.add_argument("--minutes", type=float, default=120, help="length of the whole run, resumed parts included")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--cores", type=float, default=usable_cores(), help="how many to use")
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--start-from", type=Path, help="a folder of weights to train further")
    return parser.parse_args()


def train_each(cores: float) -> bool:
    """Runs this command once for each network, side by side. Returns whether all went well."""
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    # Each has a core to learn on, which it leaves idle part of the time. The rest draw samples.
    drawing = max(0, cores - len(COURSES) + 1)
    runs = []
    for name, course in COURSES.items():
        options = [*sys.argv[1:], f"--only={name}", f"--cores={1 + course.cores * drawing}"]
        runs.append(subprocess.Popen([sys.executable, "-m", __package__, *options], env=one_thread))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        return [run.wait() for run in runs] == [0] * len(runs)
    finally:
        for run in runs:
            run.terminate()


def main() -> None:
    given = parse_arguments()
    if not given.only:
        sys.exit(not train_each(given.cores))
    device, cores = torch.device(given.device), max(1, round(given.cores))
    threads = 1 if device.type == "cuda" else max(1, cores // 2)
    torch.set_num_threads(threads)
    torch.backends.cudnn.benchmark = True
    train(Plan(given.only, given.out, given.minutes, device, cores - threads, given.rate, given.start_from))


if __name__ == "__main__":
    main()
