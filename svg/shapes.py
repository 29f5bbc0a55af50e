"""The canvas, and the record of one touchable shape on it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from touchplot.svg.ruler import Ruler
from touchplot.svg.tracks import Datum, Track

# All in canvas units. The plot is the size that GraVVITAS files use; the margin holds ticks and stray points.
PLOT_WIDTH, PLOT_HEIGHT, MARGIN = 1200, 800, 80
WIDTH, HEIGHT = PLOT_WIDTH + 2 * MARGIN, PLOT_HEIGHT + 2 * MARGIN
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


class Stop(NamedTuple):
    """A place on a shape, with its pitch from 0 to 1 and its words."""

    x: float
    y: float
    level: float
    words: str


@dataclass(frozen=True, eq=False)
class Shape:
    id: str
    role: Role
    points: list[Point]
    text: str
    radius: float | None = None
    ruler: Ruler | None = None
    track: Track | None = None
    datum: Datum | None = None
    stops: tuple[Stop, ...] = ()


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def length(ruler: Ruler) -> int:
    return PLOT_HEIGHT if ruler.upright else PLOT_WIDTH


def limits(ruler: Ruler) -> tuple[float, float]:
    """The positions on this axis beyond which a shape would leave the canvas."""
    overhang = OVERHANG / length(ruler)
    return -overhang, 1 + overhang


def place(ruler: Ruler, along: float, across: float) -> Point:
    """The canvas point at a position on this axis and a position on the one that crosses it, held on the canvas."""
    right, up = (across, along) if ruler.upright else (along, across)
    return (
        MARGIN + clamp(right * PLOT_WIDTH, -OVERHANG, PLOT_WIDTH + OVERHANG),
        MARGIN + clamp((1 - up) * PLOT_HEIGHT, -OVERHANG, PLOT_HEIGHT + OVERHANG),
    )


def at_limit(x: float, y: float) -> bool:
    """Whether this canvas point is as far out as `place` goes."""
    return round(min(x, y, WIDTH - x, HEIGHT - y), 1) <= MARGIN - OVERHANG


def locate(track: Track, datum: Datum) -> Point:
    return place(track.x, track.x.axis.position(datum[0]), track.y.axis.position(datum[1]))


def stop_at(point: Point, track: Track, datum: Datum) -> Stop:
    return Stop(*point, clamp(track.y.level(datum[1]), 0, 1), track.say(datum))


def mark(id: str, role: Role, points: list[Point], stop: Stop, track: Track, datum: Datum) -> Shape:
    """A shape that stands for one value."""
    radius = {"point": POINT_RADIUS, "marker": MARKER_RADIUS}.get(role)
    return Shape(id, role, points, f"{track.name}, {stop.words}", radius, track.y, track, datum, (stop,))


def rectangle(a: Point, b: Point) -> list[Point]:
    return [a, (b[0], a[1]), b, (a[0], b[1])]
