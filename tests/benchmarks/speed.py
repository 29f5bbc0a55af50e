"""Times pictures through the library, stage by stage, and through the command.

python tests/benchmarks/speed.py PICTURE...
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from touchplot.recognizer.load import load_picture
from touchplot.recognizer.models import load_models
from touchplot.recognizer.pipeline import recognize
from touchplot.svg.formats import render


def time_stages(path, models):
    moments = [("loading", time.perf_counter())]
    charts = recognize(load_picture(path.read_bytes()), models, lambda s: moments.append((s, time.perf_counter())))
    moments.append(("drawing", time.perf_counter()))
    for chart in charts:
        render(chart, "svg")
    moments.append(("", time.perf_counter()))
    stages = {stage: end - start for (stage, start), (_, end) in pairwise(moments)}
    return stages | {"whole": sum(stages.values())}


def time_command(paths):
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        command = [Path(sys.executable).with_name("touchplot"), "convert", *paths, "--out", out]
        subprocess.run(command, capture_output=True, check=False)
        return time.perf_counter() - start


def main(paths):
    models = load_models("cpu")
    time_stages(paths[0], models)
    seconds = defaultdict(list)
    for path in paths:
        for stage, taken in time_stages(path, models).items():
            seconds[stage].append(taken)
    for stage, taken in seconds.items():
        print(f"{stage:10} median {np.median(taken):.3f} s, 95th percentile {np.percentile(taken, 95):.3f} s")
    print(f"command, one picture from a cold start: {time_command(paths[:1]):.1f} s")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
