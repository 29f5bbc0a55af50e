"""Which device runs the networks, and that a GPU agrees with the CPU."""

import numpy as np
import pytest
import samples
import torch
from drawn import positions
from photographed import photo, worksheet

from touchplot.recognizer.errors import SetupError
from touchplot.recognizer.load import load_picture
from touchplot.recognizer.models import load_models
from touchplot.recognizer.networks.running import pick_device
from touchplot.recognizer.pipeline import recognize


def sample(name):
    return load_picture((samples.FOLDER / f"{name}.png").read_bytes())


@pytest.mark.parametrize(("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")])
def test_auto_takes_the_best_device_present(monkeypatch, cuda, mps, chosen):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert pick_device("auto").type == chosen
    if not cuda:
        with pytest.raises(SetupError, match="no CUDA device"):
            pick_device("cuda")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_cuda_reads_what_the_cpu_does(read):
    on_gpu = load_models("cuda")
    for picture in (*map(sample, ("rainfall", "heights", "fruit")), photo(worksheet(sample("heights"))[0], 95, 0.2)[0]):
        [ours], [theirs] = recognize(picture, on_gpu), read(picture)
        for series, other in zip(ours.series, theirs.series, strict=True):
            assert (series.name, series.kind, series.style) == (other.name, other.kind, other.style)
            assert np.abs(positions(ours, series, series.points) - positions(ours, other, other.points)).max() < 0.005


def test_a_network_that_runs_out_of_memory_goes_on_with_the_cpu(caplog):
    models, faults = load_models(), [torch.OutOfMemoryError()]

    def fail_once(*_):
        if faults:
            raise faults.pop()

    models.chartnet.network.body.register_forward_pre_hook(fail_once)
    [chart] = recognize(sample("rainfall"), models)
    assert (len(chart.series), models.chartnet.device.type) == (2, "cpu")
    assert "out of memory" in caplog.text
