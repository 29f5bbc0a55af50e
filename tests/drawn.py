"""Charts drawn with matplotlib's own layout, which the network was not trained on, and checks of what is read."""

import io

import numpy as np
import samples
from matplotlib.figure import Figure

from touchplot.recognizer.load import load_picture


def sample(name):
    return load_picture(samples.FOLDER / f"{name}.png")


def new_axes(**settings):
    axes = Figure(figsize=(6.8, 4.6), dpi=100, layout="constrained").subplots()
    axes.set(**settings)
    return axes


def picture_of(axes, **options):
    png = io.BytesIO()
    axes.figure.savefig(png, format="png", **options)
    return load_picture(png.getvalue())


def positions(chart, series, points):
    """Points as shares of the plot, so that one tolerance serves every scale."""
    return np.array([[chart.x_axis.position(x), chart.value_axis(series).position(y)] for x, y in points])


def data_of(series):
    return [series.points[i] for i in series.markers] if series.kind == "line" else series.points


def assert_points(chart, series, xs, ys, tolerance=0.012):
    """The series' markers or bars are these, in any order."""
    read, true = positions(chart, series, data_of(series)), positions(chart, series, zip(xs, ys, strict=True))
    assert len(read) == len(true)
    assert np.abs(read[:, None] - true).max(2).min(0).max() < tolerance


def assert_path(chart, series, xs, ys, tolerance=0.015):
    """The series' path and this one each lie along the other."""

    def dense(points):
        path = positions(chart, series, [point for point in points if point[1] is not None])
        distance = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
        at = np.linspace(0, distance[-1], 800)
        return np.column_stack([np.interp(at, distance, path[:, k]) for k in (0, 1)])

    gaps = np.linalg.norm(dense(series.points)[:, None] - dense(zip(xs, ys, strict=True)), axis=2)
    assert max(np.percentile(gaps.min(0), 97), np.percentile(gaps.min(1), 97)) < tolerance
