"""The training command."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import torch

from .courses import COURSES
from .train import Plan, train


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the networks side by side. Run it again to resume.")
    parser.add_argument("--only", choices=COURSES, help="one network alone")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="folder for checkpoints and weights")
    parser.add_argument("--minutes", type=float, default=120, help="length of the whole run, resumed parts included")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--cores", type=float, default=os.cpu_count(), help="how many to use")
    parser.add_argument("--rate", type=float, default=3e-3, help="the highest learning rate")
    parser.add_argument("--start-from", type=Path, help="a folder of weights to train further")
    parser.add_argument("--float32", action="store_true", help="faster on a processor without bfloat16")
    args = parser.parse_args()

    if not args.only:
        command = [sys.executable, "-m", __package__, *sys.argv[1:]]
        alone = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        shares = {name: 1 + course.cores * max(0, args.cores - len(COURSES) + 1) for name, course in COURSES.items()}
        runs = [
            subprocess.Popen([*command, f"--only={name}", f"--cores={shares[name]}"], env=alone) for name in COURSES
        ]
        sys.exit(sum(bool(run.wait()) for run in runs))

    device, cores = torch.device(args.device), round(args.cores)
    threads = 1 if device.type == "cuda" else max(1, cores // 2)
    torch.set_num_threads(threads)
    torch.backends.cudnn.benchmark = True
    train(
        Plan(args.only, args.out, args.minutes, device, cores - threads, args.rate, not args.float32, args.start_from)
    )


if __name__ == "__main__":
    main()
