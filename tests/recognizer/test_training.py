import os
import subprocess
import sys
from contextlib import closing, nullcontext
from itertools import count
from pathlib import Path

import numpy as np
import pytest
import torch
import torch.fx.experimental._config
from torch.utils.data import default_collate

from touchplot.recognizer.geometry import peaks
from touchplot.recognizer.maps import LAYERS
from touchplot.recognizer.training import pool
from touchplot.recognizer.training.chartnet.targets import make_targets
from touchplot.recognizer.training.charts.generate import draw_chart
from touchplot.recognizer.training.courses import COURSES
from touchplot.recognizer.training.train import Plan, Run, train

# Training must run where only torch, numpy, scipy, OpenCV, Pillow and matplotlib are installed.
BARE = """
import sys
sys.modules.update(dict.fromkeys(["touchplot", "pydantic", "skimage", "onnxruntime", "click", "lxml", "shapely"]))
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


def test_the_command_trains_every_network_and_writes_weights_that_load(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(BARE)
    command = [sys.executable, "-m", "recognizer.training", "--out", tmp_path, "--minutes", "1e-9", "--cores", "1"]
    subprocess.run(command, cwd=Path(__file__).parents[2], env={**os.environ, "PYTHONPATH": tmp_path}, check=True)
    for name, course in COURSES.items():
        weights = torch.load(tmp_path / f"{name}.pt")
        course.network().load_state_dict(weights)
        assert all(values.isfinite().all() for values in weights.values())


def test_a_run_resumes_until_it_has_had_its_minutes(tmp_path):
    def steps_after(minutes):
        train(Plan("numbernet", tmp_path, minutes, torch.device("cpu"), workers=0, rate=1e-3))
        return torch.load(tmp_path / "numbernet.checkpoint")[:2]

    step, seconds = steps_after(1e-9)
    assert (step, steps_after(1e-9)[0], steps_after(seconds / 60 + 1e-9)[0]) == (1, 1, 2)


def test_a_batch_never_mixes_the_parts_of_two_samples(monkeypatch):
    def numbered(_seed):
        return ({name: np.full(50_000, number) for name in ("picture", "targets")} for number in count())

    monkeypatch.setattr(pool, "MOST_BATCHES", 2)
    with closing(pool.Pool(pool.Stream(numbered, 0), 4, 0, torch.device("cpu"))) as samples:
        assert all(torch.equal(*samples.draw().values()) for _ in range(300))
        assert samples.added > 10 * samples.size


@pytest.mark.parametrize("name", ["chartnet", "locator"])
def test_a_step_keeps_every_tensor_on_its_device(name, tmp_path, monkeypatch):
    """The meta device holds no numbers, but like a GPU it refuses a tensor that was made on the CPU."""
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    run = Run(Plan(name, tmp_path, 1, torch.device("meta"), workers=0, rate=1e-3))
    batch = default_collate([next(run.course.samples(0))] * 4)
    with torch.fx.experimental._config.patch(meta_nonzero_assume_all_nonzero=True):
        parts = run.learn({part: values.to("meta") for part, values in batch.items()})
    assert {part.device.type for part in parts.values()} == {"meta"}
