"""Finds how a page is curled or tilted, from what should be straight: rules, rows of ticks and lines of text."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial
from numpy.polynomial.chebyshev import chebvander2d

from ..filters import dilated
from ..geometry import peaks, refine, regions
from ..maps import STRIDE, Floats

# Pixels that a page's rows are expected to be displaced by: for each degree along them, and each across.
EXPECTED = np.outer([0, 8, 5, 3, 1.5, 0.7, 0.3], [1, 0.35, 0.08]) + np.pad([[4.0]], ((1, 5), (1, 1)))
# Pixels: the shortest piece that counts, and how far a point strays on a rule, a line of text and a row of ticks.
SHORTEST = 50
RULE_NOISE, TEXT_NOISE, TICK_NOISE = 0.5, 1.6, 1.3
POINT_STEP = 12
# The share of the view that a long row spans, and the slope of one that lies square.
LONG_ROW, SQUARE = 0.3, 0.015
# Pixels by which the plot must be displaced before it is worth flattening, in a photo and in a scan.
LEAST_BEND = {True: 1.5, False: 2.5}


@dataclass(frozen=True)
class Strand:
    """Points that would lie on one level line, if the page were flat. Upright ones have x and y swapped."""

    points: Floats
    noise: float


@dataclass(frozen=True)
class Curl:
    """`weights` are for the shift along x, which rises with y, and for that along y."""

    size: Floats
    weights: tuple[Floats, Floats]

    def __call__(self, points: Floats) -> Floats:
        unit = points / self.size
        return np.stack([terms(unit[..., ::-1]) @ self.weights[0], terms(unit) @ self.weights[1]], -1)


def terms(unit: Floats) -> Floats:
    along, across = np.moveaxis(np.clip(unit * 2 - 1, -1, 1), -1, 0)
    return np.asarray(chebvander2d(along, across, np.array(EXPECTED.shape) - 1) * EXPECTED.ravel())


def rule_strands(layer: Floats) -> list[Strand]:
    crest = (layer > 0.35) & (layer >= dilated(layer, (3, 1)))
    long = (cells[np.argsort(cells[:, 0])] for cells in regions(crest) if len(cells) * STRIDE > SHORTEST)
    return [Strand(refine(layer, cells[2 : -2 : POINT_STEP // STRIDE]), RULE_NOISE) for cells in long]


def text_strands(layer: Floats) -> list[Strand]:
    strands = []
    for cells in regions(layer > 0.5, 4):
        width, height = np.ptp(cells, axis=0)
        if width > max(2 * SHORTEST, 6 * height):
            _, stretch, counts = np.unique(cells[:, 0] // (2 * POINT_STEP), return_inverse=True, return_counts=True)
            middles = np.column_stack([np.bincount(stretch, places) / counts for places in cells.T])
            strands.append(Strand(middles[1:-1], TEXT_NOISE))
    return strands


def tick_strands(layer: Floats) -> list[Strand]:
    rows: list[list[Floats]] = []
    for mark in sorted(peaks(layer, 0.4)[0], key=lambda mark: mark[0]):
        row = next((row for row in rows if abs(mark[1] - row[-1][1]) < 3 + 0.08 * (mark[0] - row[-1][0])), None)
        if row is None:
            rows.append([mark])
        else:
            row.append(mark)
    return [Strand(np.array(row), TICK_NOISE) for row in rows if len(row) > 2]


def lies_square(layers: dict[str, Floats]) -> bool:
    """Whether a long row of ticks is level or upright. A steep tilt leaves no row, and so no curl to measure."""
    for layer in (layers["x_tick"], layers["y_tick"].T):
        spans = (np.ptp(strand.points, axis=0) for strand in tick_strands(layer))
        if any(run > LONG_ROW * layer.shape[1] * STRIDE and rise < SQUARE * run for run, rise in spans):
            return True
    return False


def taper_of(ticks: list[Strand], size: Floats) -> Floats | None:
    """The weight of the term by which the lines across these ticks draw together, if their steps grow steadily.

    On a page that slants away, steps along it shrink twice as fast as widths across it do.
    """
    places = max((one.points[:, 0] for one in ticks), key=len, default=np.empty(0))
    if len(places) < 4 or np.ptp(places) < 0.4 * size[0]:
        return None
    middles, steps = (places[1:] + places[:-1]) / size[0] - 1, np.diff(places)
    kept = np.abs(steps / np.median(steps) - 1) < 0.2
    if kept.sum() < max(3, 0.6 * len(steps)):
        return None
    line = Polynomial.fit(middles[kept], np.log(steps[kept]), 1, domain=[-1, 1])
    steady = np.std(np.log(steps[kept]) - line(middles[kept])) * np.median(steps) < TICK_NOISE
    return np.asarray(line.coef[1] / 2 * size[1] / 2 / EXPECTED[1, 1]) if steady else None


def fit(strands: list[Strand], ticks: list[Strand], size: Floats, stiffness: Floats) -> Floats:
    """The weights that make the strands most nearly level. Points that disagree count less in each round."""
    points = np.vstack([np.zeros((1, 2)), *(one.points for one in strands)])  # numpy's terms need at least one
    table = np.column_stack([terms(points / size), points[:, 1]])[1:]
    for rows, one in zip(
        np.split(table, np.cumsum([len(one.points) for one in strands], dtype=int)), strands, strict=False
    ):
        rows[:] = (rows - rows.mean(0)) / one.noise
    design, rises = table[:, :-1], table[:, -1]
    weights: Floats = np.zeros(EXPECTED.size)
    expected, stiffness = np.zeros(EXPECTED.shape), stiffness.copy()
    if (taper := taper_of(ticks, size)) is not None:
        expected[1, 1], stiffness[1, 1] = taper, 2 * stiffness[1, 1]
    for slack in (np.inf, 6, 3, 2):
        trusted = design.T / (1 + ((rises - design @ weights) / slack) ** 2)
        weights = np.linalg.solve(
            trusted @ design + np.diag(stiffness.ravel()), trusted @ rises + (stiffness * expected).ravel()
        )
    return weights


def measure_curl(layers: dict[str, Floats], is_photo: bool) -> Curl | None:
    """None where the view is as good as flat. A scan is taken to be tilted at most, unless its rules clearly bend."""
    plot = layers["plot"][::8, ::8] > 0.5
    if not plot.any():
        return None
    size = np.array(layers["plot"].shape[::-1], float) * STRIDE
    stiffness = np.full(EXPECTED.shape, 3.0 if is_photo else 300.0)
    stiffness[1, 0] = 3.0
    across, up = tick_strands(layers["x_tick"]), tick_strands(layers["y_tick"].T)
    level = rule_strands(layers["level"]) + text_strands(layers["text"]) + across
    upright = rule_strands(layers["upright"].T) + text_strands(layers["text"].T) + up
    # A page curls along its rows, which crowds the ticks of a horizontal axis too. So only a vertical one's are asked.
    curl = Curl(size, (fit(upright, up * is_photo, size[::-1], stiffness), fit(level, [], size, stiffness)))
    bends = np.ptp(curl(np.argwhere(plot)[:, ::-1] * 8.0 * STRIDE), axis=0)
    return curl if (bends.max() if is_photo else min(bends.max(), 3 * bends.min())) > LEAST_BEND[is_photo] else None
