"""The doubts that are about the picture as a whole: what it cuts off, how it was taken, and what was left out of it."""

import numpy as np

from ..aim import cut_edges, cut_off, judge
from ..chart import Chart, Doubt
from ..geometry import bounds, box_around, inside
from ..locating.figures import MOST_FIGURES, Figure
from ..locating.survey import Scene
from ..maps import Floats, Picture
from ..view import size_of

# Shares of the picture's size: within which a plot is near its edge, and data are at it.
NEAR_EDGE, AT_EDGE = 0.1, 0.006
# Doubts that a better photo would likely settle.
UNREAD = {"no-scale", "few-ticks", "weak-axis", "unclear-label"}


def data_of(chart: Chart) -> Floats:
    return np.vstack([series.pixels for series in chart.series])


def room_around(points: Floats, whole: Floats) -> Floats:
    """To each edge of the picture, as a share of its size."""
    return np.concatenate([points.min(0) / whole, 1 - points.max(0) / whole])


def reaches_edge(picture: Picture, chart: Chart) -> bool:
    return bool(room_around(data_of(chart), size_of(picture)).min() < AT_EDGE)


def cut_doubts(scene: Scene, chart: Chart, whole: Floats) -> list[Doubt]:
    """A figure that was saved by itself is cropped close, so there only data that reach the edge count."""
    assert chart.corners
    plot = bounds(np.array(chart.corners))
    room, data_room = room_around(plot, whole), room_around(data_of(chart), whole)
    own = [cells for cells in scene.figures if inside(scene.input_pixels(cells), plot).any()]
    seen = np.isin(range(4), [edge for cells in own for edge in cut_edges(scene, cells)])
    cut = (seen & (room < NEAR_EDGE)) | (data_room < AT_EDGE) if scene.is_photo else seen & (data_room < AT_EDGE)
    edges = np.flatnonzero(cut).tolist()
    return [Doubt(code="cut-off", message=f"{cut_off(edges)} Part of it may be missing.")] if edges else []


def photo_doubts(picture: Picture, scene: Scene, chart: Chart) -> list[Doubt]:
    cut, unread = cut_doubts(scene, chart, size_of(picture)), any(doubt.code in UNREAD for doubt in chart.doubts)
    if scene.is_photo and unread and not cut and (fault := judge(picture, scene).fault):
        return [Doubt(code="poor-photo", message=fault)]
    return cut


def omission_doubts(scene: Scene, unread: list[Figure]) -> list[Doubt]:
    """For each chart of a picture, since a figure that was left out cannot speak for itself."""
    if len(scene.figures) > MOST_FIGURES:
        message = f"The picture has more than {MOST_FIGURES} figures. Only the largest {MOST_FIGURES} were read."
        return [Doubt(code="unread-figure", message=message)]
    if not unread:
        return []
    message = "The picture seems to have another chart, which could not be read."
    where = box_around(unread[0].scene.input_pixels(unread[0].cells))
    return [Doubt(code="unread-figure", message=message, where=where)]
