"""Times pictures through the library, stage by stage, and through the command.

python tests/benchmarks/speed.py [--device cuda] [--drawn COUNT] [PICTURE...]
"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.load import load_picture
from touchplot.recognizer.models import load_models
from touchplot.recognizer.pipeline import recognize
from touchplot.svg.formats import render


def time_stages(data, models):
    moments, charts = [("loading", time.perf_counter())], []
    with suppress(NoChart):
        charts = recognize(load_picture(data), models, lambda stage: moments.append((stage, time.perf_counter())))
    moments.append(("drawing", time.perf_counter()))
    for chart in charts:
        render(chart, "svg")
    moments.append(("", time.perf_counter()))
    stages = defaultdict(float)
    for (stage, start), (_, end) in pairwise(moments):
        stages[stage] += end - start
    return stages | {"whole": sum(stages.values())}


def time_command(paths):
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        command = [Path(sys.executable).with_name("touchplot"), "convert", *paths, "--out", out]
        subprocess.run(command, capture_output=True, check=False)
        return time.perf_counter() - start


def drawn(seed):
    """A chart from the generator, for a machine that has no pictures."""
    from touchplot.recognizer.training.charts.generate import draw_chart

    png = io.BytesIO()
    Image.fromarray(draw_chart(seed, decoys=0, panels=0, in_page=0)[0]).save(png, "PNG")
    return png.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", nargs="*", type=Path)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--drawn", type=int, default=0)
    args = parser.parse_args()
    files = [path.read_bytes() for path in args.pictures] + [drawn(seed) for seed in range(args.drawn)]
    models = load_models(args.device)
    time_stages(files[0], models)
    seconds = defaultdict(list)
    for data in files:
        for stage, taken in time_stages(data, models).items():
            seconds[stage].append(taken)
    for stage, taken in seconds.items():
        print(f"{stage:10} median {np.median(taken):.3f} s, 95th percentile {np.percentile(taken, 95):.3f} s")
    if args.pictures:
        print(f"command, one picture from a cold start: {time_command(args.pictures[:1]):.1f} s")


if __name__ == "__main__":
    main()
