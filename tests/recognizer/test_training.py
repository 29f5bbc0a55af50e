import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from touchplot.recognizer.geometry import peaks
from touchplot.recognizer.maps import LAYERS
from touchplot.recognizer.networks.running import Runner
from touchplot.recognizer.training.chartnet.targets import make_targets
from touchplot.recognizer.training.charts.generate import draw_chart
from touchplot.recognizer.training.courses import COURSES

# Training must run where only torch, numpy, scipy, OpenCV, Pillow and matplotlib are installed.
TRAIN = """
import runpy, sys
sys.modules.update(dict.fromkeys(["touchplot", "pydantic", "skimage", "onnxruntime", "click", "lxml"]))
runpy.run_module("recognizer.training", run_name="__main__")
"""


def test_a_seed_always_draws_the_same_chart():
    assert np.array_equal(draw_chart(5)[0], draw_chart(5)[0])
    assert not np.array_equal(draw_chart(5)[0], draw_chart(6)[0])


def test_marker_targets_peak_where_the_markers_were_drawn():
    errors = []
    for seed in range(60):
        picture, truth = draw_chart(seed)
        targets = make_targets(truth, picture.shape[:2], np.random.default_rng(0))
        found, _ = peaks(targets.layers[..., LAYERS.index("marker")] / np.float32(255), 0.5)
        drawn = np.vstack([np.empty((0, 2)), *(one.markers for one in truth.series)])
        errors += [np.hypot(*(drawn - point).T).min() for point in found]
    assert len(errors) > 500
    assert np.median(errors) < 0.3


@pytest.mark.parametrize("name", COURSES)
def test_training_resumes_and_writes_weights_that_load(tmp_path, name):
    steps = []
    for _ in range(2):
        options = [
            "--only",
            name,
            "--out",
            tmp_path,
            "--minutes",
            "0.0001",
            "--cores",
            "1",
            "--device",
            "cpu",
            "--float32",
        ]
        subprocess.run([sys.executable, "-c", TRAIN, *options], cwd=Path(__file__).parents[2], check=True)
        steps.append(torch.load(tmp_path / f"{name}.checkpoint")[0])
    assert steps == [1, 2]
    trained = Runner(COURSES[name].network(), tmp_path / f"{name}.pt", torch.device("cpu")).network
    assert all(weight.isfinite().all() for weight in trained.parameters())
