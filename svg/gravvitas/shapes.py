"""The record of one touchable shape, and its place on the canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from touchplot.svg.plot.axis_ruler import Ruler, clamp
from touchplot.svg.plot.series_track import Track

# All in canvas units. The margin around the plot holds ticks and stray points.
MARGIN = 80
# A finger loses a line thinner than 20.
GUIDE_WIDTH, LINE_WIDTH = 20, 22
POINT_RADIUS = 12
# Wider than the line, so that a finger following it finds the marker.
MARKER_RADIUS = 16
# How far outside the plot a shape's centre may lie, with all of the shape still on the canvas.
OVERHANG = 60

Point = tuple[float, float]
# In drawing order: small shapes lie on top of large ones.
Role = Literal["axis", "tick", "region", "bar", "reference-line", "line", "point", "marker", "note"]
POLYLINES: tuple[Role, ...] = ("axis", "tick", "reference-line", "line")


@dataclass(eq=False, slots=True)
class Shape:
    id: str
    role: Role
    points: list[Point]
    # Spoken. Whatever in it was read from the picture has been through `tidy`.
    text: str
    radius: float | None = None
    ruler: Ruler | None = None
    track: Track | None = None
    # The places in its series that it shows, and where each lies: a line's bends, a point's centre, a bar's tip.
    indices: Sequence[float] = ()
    anchors: Sequence[Point] = ()
    # A tick's text, as printed.
    label: str = ""


def limits(ruler: Ruler) -> tuple[float, float]:
    """The positions on this axis beyond which a shape would leave the canvas."""
    overhang = OVERHANG / ruler.length
    return -overhang, 1 + overhang


def place(ruler: Ruler, along: float, across: float) -> Point:
    """The canvas point at a position on this axis and a position on the one that crosses it, held on the canvas."""
    right, up = (across, along) if ruler.upright else (along, across)
    width, height = ruler.plot
    return (
        MARGIN + clamp(right * width, -OVERHANG, width + OVERHANG),
        MARGIN + clamp((1 - up) * height, -OVERHANG, height + OVERHANG),
    )


def at_limit(ruler: Ruler, point: Point) -> bool:
    """Whether this canvas point is as far out as `place` goes."""
    (x, y), (width, height) = point, ruler.plot
    return min(x - MARGIN, MARGIN + width - x, y - MARGIN, MARGIN + height - y) < 0.05 - OVERHANG


def mark(id: str, role: Role, points: list[Point], anchor: Point, track: Track, index: int) -> Shape:
    """A shape that stands for one value."""
    radius = {"point": POINT_RADIUS, "marker": MARKER_RADIUS}.get(role)
    text = f"{track.name}, {track.say(track.data[index])}"
    return Shape(id, role, points, text, radius, track.y, track, [index], [anchor])


def rectangle(a: Point, b: Point) -> list[Point]:
    return [a, (b[0], a[1]), b, (a[0], b[1])]


def short(coordinate: float) -> float:
    """As it is written in a file."""
    rounded = round(float(coordinate), 1)
    return int(rounded) if rounded.is_integer() else rounded
