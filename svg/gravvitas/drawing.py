"""The whole chart as shapes."""

from typing import Literal, get_args

from touchplot.svg.analysis.whole_chart import Study
from touchplot.svg.gravvitas.axes_and_notes import annotation_shapes, axis_shapes
from touchplot.svg.gravvitas.bars import bar_shapes
from touchplot.svg.gravvitas.lines_and_points import line_shapes, scatter_shapes
from touchplot.svg.gravvitas.plain_profile import fit
from touchplot.svg.gravvitas.shapes import Role, Shape, at_limit

Profile = Literal["full", "plain"]
LAYERS = {role: layer for layer, role in enumerate(get_args(Role))}


def draw(study: Study, profile: Profile) -> tuple[list[Shape], list[str]]:
    """The shapes from the lowest to the topmost, and a sentence on each way in which they depart from the data."""
    if study.chart.words_only:
        return [], []
    shapes = [shape for ruler in study.rulers.values() for shape in axis_shapes(ruler)]
    shapes += annotation_shapes(study.chart.annotations, study.rulers["x"], study.rulers["y"])
    shapes += bar_shapes([track for track in study.tracks if track.series.kind == "bar"])
    for track in study.tracks:
        if track.series.kind != "bar":
            shapes += line_shapes(track) if track.series.kind == "line" else scatter_shapes(track)

    held = any(at_limit(study.rulers["x"], point) for shape in shapes for point in shape.anchors)
    shapes, losses = fit(shapes) if profile == "plain" else (shapes, [])
    if held:
        losses.append("Some values lie far outside the axes, and are drawn at the edge.")
    return sorted(shapes, key=lambda shape: LAYERS[shape.role]), losses
