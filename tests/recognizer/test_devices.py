"""Which device runs the networks, how pictures share it, and that a GPU agrees with the CPU."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from drawn import assert_points, data_of, sample
from onnxruntime.capi.onnxruntime_pybind11_state import RuntimeException
from photographed import photo, worksheet

from touchplot.recognizer.batch import Batch
from touchplot.recognizer.errors import NoChart, SetupError
from touchplot.recognizer.looking.glance import layers_and_features
from touchplot.recognizer.models import load_models
from touchplot.recognizer.networks.grouping import Grouper
from touchplot.recognizer.networks.running import pick_device
from touchplot.recognizer.pipeline import recognize

NAMES = ("rainfall", "heights", "fruit")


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
    pictures = [*map(sample, NAMES * 2), photo(worksheet(sample("heights"))[0], 95, 0.2)[0]]
    with Batch(load_models("cuda")) as batch:
        on_gpu = [batch.submit(picture) for picture in pictures]
    for picture, charts in zip(pictures, on_gpu, strict=True):
        [ours], [theirs] = charts.result(), read(picture)
        assert (ours.title, ours.y_axis.label) == (theirs.title, theirs.y_axis.label)
        for series, other in zip(ours.series, theirs.series, strict=True):
            assert (series.name, series.kind, series.style) == (other.name, other.kind, other.style)
            assert_points(ours, series, *zip(*data_of(other), strict=True), tolerance=0.005)


def test_a_batch_gives_each_picture_what_it_gives_alone(models):
    threads, pictures = torch.get_num_threads(), [*map(sample, NAMES), np.full((60, 80, 3), 255, np.uint8)]
    with Batch(models) as batch:
        *charts, blank = [batch.submit(picture) for picture in pictures]
    assert [one.result() for one in charts] == [recognize(picture, models) for picture in pictures[:-1]]
    assert isinstance(blank.exception(), NoChart)
    assert torch.get_num_threads() == threads


def see_together(grouper, pictures):
    """Each picture from a thread of its own, with all of them waiting before any has its turn."""
    with ThreadPoolExecutor(len(pictures)) as threads, grouper.turn:
        answers = [threads.submit(grouper, picture) for picture in pictures]
        while len(grouper.waiting) < len(pictures):
            time.sleep(0.001)
    return answers


def test_pictures_of_one_size_go_through_the_network_together_and_get_their_own_answers(models):
    runner, sizes = models.chartnet.runner, []

    def work(pictures):
        sizes.append(len(pictures))
        return runner.see(layers_and_features, pictures)

    pictures = [sample("rainfall")[:256, :320], sample("fruit")[:128, :160], sample("heights")[:256, :320]]
    for picture, answer in zip(pictures, see_together(Grouper(work), pictures), strict=True):
        (layers, features), (alone, its_features) = answer.result(), models.chartnet.see(picture.copy())
        assert np.abs(layers - alone).max() < 0.05
        assert torch.allclose(features[-1], its_features[-1], atol=0.05, rtol=0.05)
    assert sorted(sizes) == [1, 2]


def test_a_group_that_fails_tells_all_who_wait():
    answers = see_together(Grouper(lambda _: 1 / 0), [np.zeros((2, 2, 3), np.uint8)] * 3)
    assert all(isinstance(answer.exception(), ZeroDivisionError) for answer in answers)


def test_a_text_reader_that_fails_on_the_gpu_goes_on_with_the_cpu(models, monkeypatch, caplog):
    def fail(*_):
        raise RuntimeException("Failed to allocate memory")

    monkeypatch.setattr(models.reader, "cuda", True)
    monkeypatch.setattr(models.reader, "session", SimpleNamespace(run=fail))
    assert recognize(sample("rainfall"), models)[0].title == "Rainfall"
    assert "runs on the CPU" in caplog.text


def test_a_network_that_runs_out_of_memory_goes_on_with_the_cpu(caplog):
    models, faults = load_models(), [torch.OutOfMemoryError()]

    def fail_once(*_):
        if faults:
            raise faults.pop()

    runner = models.chartnet.runner
    runner.network.body.register_forward_pre_hook(fail_once)
    [chart] = recognize(sample("rainfall"), models)
    assert (len(chart.series), runner.device.type) == (2, "cpu")
    assert "out of memory" in caplog.text
