"""The whole chart as shapes."""

from typing import Literal, get_args

from touchplot.recognizer.chart import Chart
from touchplot.svg.bars import bar_shapes
from touchplot.svg.guides import annotation_shapes, axis_shapes
from touchplot.svg.lines import line_shapes, scatter_shapes
from touchplot.svg.plain import fit
from touchplot.svg.ruler import rulers_of
from touchplot.svg.shapes import Role, Shape, at_limit
from touchplot.svg.tracks import tracks_of

Profile = Literal["full", "plain"]


def draw(chart: Chart, profile: Profile) -> tuple[list[Shape], list[str]]:
    """The shapes from the lowest to the topmost, and a sentence on each way in which they depart from the data."""
    tracks = tracks_of(chart)
    shapes = [shape for ruler in rulers_of(chart).values() for shape in axis_shapes(ruler)]
    shapes += annotation_shapes(chart)
    shapes += bar_shapes([track for track in tracks if track.series.kind == "bar"])
    for track in tracks:
        if track.series.kind != "bar":
            shapes += line_shapes(track) if track.series.kind == "line" else scatter_shapes(track)

    held = any(at_limit(stop.x, stop.y) for shape in shapes for stop in shape.stops)
    shapes, losses = fit(shapes) if profile == "plain" else (shapes, [])
    if held:
        losses.append("Some values lie far outside the axes, and are drawn at the edge.")
    return sorted(shapes, key=lambda shape: get_args(Role).index(shape.role)), losses
