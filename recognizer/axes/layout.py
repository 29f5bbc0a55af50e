"""Finds the plot area, how it is tilted, and which ticks, titles and multipliers belong to which axis."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..geometry import bounds, inside, peaks, regions
from ..maps import STRIDE, Floats, Maps, Role, centres
from ..text.labels import Label, join_rows
from .calibrate import calibrate, category_ruler
from .numbers import parse_multiplier, parse_number
from .ruler import Concern, Ruler
from .ticks import PrintedTick, box_of, find_ticks

SMALLEST_PLOT = 0.02  # of the picture's area
# Radians. A smaller tilt moves no value by more than the ticks' own error.
LEAST_TILT = 0.005
# Radians by which the two axes' tilts may differ, through perspective.
TILT_AGREEMENT = 0.03
# Cap heights from an axis' end within which a multiplier is printed.
MULTIPLIER_REACH = 9.0


@dataclass
class Frame:
    """The plot area's corners and its axes. `x` runs across the picture and `y` up it."""

    plot: Floats
    x: Ruler
    y: Ruler
    y2: Ruler | None
    concerns: list[Concern]


def extent_of(cells: Floats) -> Floats:
    """Rows and columns that the region barely enters are spill, such as onto a legend."""
    ends = []
    for k in (0, 1):
        at, counts = np.unique(cells[:, k], return_counts=True)
        ends.append(at[counts > 0.3 * counts.max()][[0, -1]] + np.array([-STRIDE, STRIDE]) / 2)
    return np.array(ends).T


def find_plots(maps: Maps) -> list[Floats]:
    """The corners of each plot area that holds any data, the largest first."""
    mask = cv2.morphologyEx((maps.plot > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    found = [cells for cells in regions(mask > 0) if len(cells) > SMALLEST_PLOT * maps.plot.size]
    data = centres(np.maximum.reduce([maps.line, maps.marker, maps.bar]) > 0.4)
    marks = [peaks(layer, 0.4)[0] for layer in (maps.x_tick, maps.y_tick)]
    plots: list[Floats] = []
    for box in map(extent_of, sorted(found, key=len, reverse=True)):
        if not inside(data, box).any():
            continue
        # An axis through the middle, with its labels, can cut a plot in two. Only one part then has that axis.
        has_axes = all(inside(along, box, 12).sum() > 1 for along in marks)
        if plots and not has_axes:
            if (np.abs(box - plots[0]) < 25).all(0).any():
                plots[0] = bounds(np.vstack([plots[0], box]))
        else:
            plots.append(box)
    return plots


def measure_tilt(maps: Maps) -> Floats | None:
    """The matrix from a levelled view to this one, where both axes agree that the chart is tilted."""
    slopes = []
    for along, layer in enumerate((maps.x_tick, maps.y_tick)):
        marks = peaks(layer, 0.4)[0]
        steps = (marks[:, None] - marks).reshape(-1, 2)
        steps = steps[(steps[:, along] > 60) & (np.abs(steps[:, 1 - along]) < 0.18 * steps[:, along])]
        if len(steps) < 2:
            return None
        slopes.append(float(np.median(steps[:, 1 - along] / steps[:, along])))
    tilts = np.array([slopes[0], -slopes[1]])
    if np.abs(tilts).min() < LEAST_TILT / 2 or abs(tilts.mean()) < LEAST_TILT or np.ptp(tilts) > TILT_AGREEMENT:
        return None
    shear, middle = np.array([[1, slopes[1]], [slopes[0], 1]]), np.array(maps.plot.shape[::-1]) * STRIDE / 2
    return np.vstack([np.column_stack([shear, middle - shear @ middle]), [0, 0, 1]])


def gap_between(first: Floats, second: Floats) -> float:
    return float(np.hypot(*np.maximum(0, np.maximum(first[0] - second[1], second[0] - first[1]))))


def find_multiplier(labels: list[Label], ticks: list[PrintedTick], along: int, plot: Floats) -> float:
    """Plotting programs print it above the top of a vertical axis, and past the right end of a horizontal one."""
    if not ticks:
        return 1.0
    box = box_of(ticks)
    end = np.array([box[:, 0].mean(), plot[0, 1]] if along else [plot[1, 0], box[:, 1].mean()])
    for label in labels:
        factor = parse_multiplier(label.text)
        own = any(label is row for tick in ticks for row in tick.labels)
        above = label.centre[1] < plot[0, 1] + label.height if along else label.centre[1] > box[0, 1]
        if factor and not own and above and np.hypot(*(label.centre - end)) < MULTIPLIER_REACH * label.height:
            return factor
    return 1.0


def find_title(labels: list[Label], ruler: Ruler, other: Ruler | None, plot: Floats) -> str | None:
    rows = [label for label in labels if label.role == (Role.X_TITLE, Role.Y_TITLE)[ruler.along]]
    box = plot if ruler.box is None else ruler.box
    if other is not None and other.box is not None:
        rows = [row for row in rows if gap_between(row.box, box) < gap_between(row.box, other.box)]
    if not rows:
        return None
    first = min(rows, key=lambda row: gap_between(row.box, box) - row.length / 10)
    return join_rows([row for row in rows if gap_between(row.box, first.box) < 1.5 * first.height])


def belongs_to(ticks: list[PrintedTick], along: int, plot: Floats, others: list[Floats]) -> list[PrintedTick]:
    """The ticks that are not those of another plot."""
    return [
        tick
        for tick in ticks
        if all(gap_between(box_of([tick]), plot) <= gap_between(box_of([tick]), other) for other in others)
    ]


def read_frame(maps: Maps, labels: list[Label], plots: list[Floats], bars_along: int | None) -> Frame:
    """The frame of the first plot. `bars_along` is the axis that bars stand on, if the chart has any."""
    plot = plots[0]
    # A multiplier stands where a tick label might, but no tick is printed as ×10⁴.
    tick_labels = [label for label in labels if not (parse_multiplier(label.text) and not parse_number(label.text))]
    rows = [
        [kept for row in find_ticks(maps, tick_labels, along) if (kept := belongs_to(row, along, plot, plots[1:]))]
        for along in (0, 1)
    ]
    plot = plot.copy()
    for along in (0, 1):
        if rows[along]:
            places = [tick.place for tick in rows[along][0] if tick.mark is not None]
            plot[:, along] = bounds(np.array([*plot[:, along], *places]))

    def ruler(along: int, ticks: list[PrintedTick]) -> Ruler:
        if along == bars_along and ticks:
            numeric = calibrate(ticks, along, plot, find_multiplier(labels, ticks, along, plot), True)
            return numeric if numeric.scale != "unknown" else category_ruler(ticks, along, plot)
        return calibrate(
            ticks, along, plot, find_multiplier(labels, ticks, along, plot), along == 0 and bars_along != 1
        )

    xs, ys = ([ruler(along, row) for row in rows[along][:3] or [[]]] for along in (0, 1))
    x = max(xs, key=lambda one: len(one.ticks))
    y, *rest = sorted(ys, key=lambda one: -len(one.ticks))
    y2 = None
    middle = plot[:, 0].mean()
    for other in rest:
        if y.box is not None and other.box is not None and len(other.ticks) > 2:
            opposite = (y.box[:, 0].mean() - middle) * (other.box[:, 0].mean() - middle) < 0
            if (
                opposite
                and y2 is None
                and not np.allclose(*(one.amounts(plot[:, 1]) for one in (y, other)), 0, 4 * y.per_pixel)
            ):
                y, y2 = (y, other) if y.box[0, 0] < other.box[0, 0] else (other, y)
    x.title, y.title = find_title(labels, x, None, plot), find_title(labels, y, y2, plot)
    if y2:
        y2.title = find_title(labels, y2, y, plot)
    concerns = []
    if len(plots) > 1:
        message = "The picture seems to hold more than one chart. Only the largest was read."
        concerns.append(Concern("several-charts", message, plots[1]))
    return Frame(plot, x, y, y2, concerns)
