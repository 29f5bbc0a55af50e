"""Between positions along a chart's axes and places in its picture, by the plot's four corners."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from touchplot.recognizer.chart import Axis, Chart, Pixel
from touchplot.server.corrections.base import AxisKey, Corners
from touchplot.server.store.errors import Unfit

Floats = NDArray[np.float64]

# Across and up, in the order of `Chart.corners`.
SQUARE = ((0, 1), (1, 1), (1, 0), (0, 0))
# In square pixels, of the parallelogram on any corner's two sides.
SMALLEST_PLOT = 100


def check_corners(corners: Corners) -> Corners:
    points = np.array(corners)
    sides = np.roll(points, -1, axis=0) - points
    following = np.roll(sides, -1, axis=0)
    if (sides[:, 0] * following[:, 1] - sides[:, 1] * following[:, 0]).min() < SMALLEST_PLOT:
        raise Unfit("The corners must go clockwise round the plot, from its top left, without crossing.")
    return corners


def corners_of(chart: Chart) -> Corners:
    if chart.corners is None:
        raise Unfit("Mark the corners of the plot first.")
    return chart.corners


class Placement:
    """A position is a pair: along the chart's x axis, then along its y axis, whichever way its bars point."""

    def __init__(self, chart: Chart) -> None:
        corners = corners_of(chart)
        square = [(up, across) if chart.horizontal else (across, up) for across, up in SQUARE]
        rows = []
        for (u, v), (x, y) in zip(square, corners, strict=True):
            rows += [[u, v, 1, 0, 0, 0, -u * x, -v * x], [0, 0, 0, u, v, 1, -u * y, -v * y]]
        self.matrix = np.append(np.linalg.solve(rows, np.ravel(corners)), 1).reshape(3, 3)

    def pixel(self, position: tuple[float, float]) -> Pixel:
        x, y = project(self.matrix, [position])[0].round(1).tolist()
        return x, y

    def positions(self, pixels: ArrayLike) -> Floats:
        return project(np.linalg.inv(self.matrix), pixels)


def project(matrix: Floats, points: ArrayLike) -> Floats:
    scaled = np.reshape(points, (-1, 2)) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(scaled[:, :2] / scaled[:, 2:], float)


def measure(chart: Chart, pixel: Pixel, axis_key: str) -> tuple[float, float]:
    """The position of a place. A curled page bends the plot between its corners, so the nearest point of a line or
    a scatter, which the recognizer measured on the flattened page, says by how much."""
    placement = Placement(chart)
    position = placement.positions(pixel)[0]
    known = [
        (place, x, y, chart.value_axis(series))
        for series in chart.series
        if series.kind != "bar" and series.axis == axis_key
        for place, (x, y) in zip(series.pixels, series.points, strict=False)
        if y is not None
    ]
    if known:
        place, x, y, y_axis = min(known, key=lambda one: (one[0][0] - pixel[0]) ** 2 + (one[0][1] - pixel[1]) ** 2)
        bend = np.array([chart.x_axis.position(x), y_axis.position(y)]) - placement.positions(place)[0]
        # A point on a category was moved onto its label, which is no bend.
        position += bend * (chart.x_axis.scale != "category", 1)
    return float(position[0]), float(position[1])


def tick_places(chart: Chart) -> dict[AxisKey, list[Pixel]]:
    """Where each axis' ticks lie in the picture, on the plot's edge."""
    if chart.corners is None:
        return {}
    pixel = Placement(chart).pixel

    def along(axis: Axis | None) -> list[float]:
        return [axis.position(tick.value) for tick in axis.ticks] if axis else []

    return {
        "x": [pixel((place, 0)) for place in along(chart.x_axis)],
        "y": [pixel((0, place)) for place in along(chart.y_axis)],
        "y2": [pixel((1, place)) for place in along(chart.y2_axis)],
    }
