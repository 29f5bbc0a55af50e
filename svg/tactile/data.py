"""The series of one graph as ink, each clear of the others, with their entries in the key."""

from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Geometry, LineString, Polygon, box

from touchplot.svg.geometry.polylines import Array
from touchplot.svg.plot.series_track import Track
from touchplot.svg.tactile import looks
from touchplot.svg.tactile.bars import NARROWEST, Bars
from touchplot.svg.tactile.frame import Frame
from touchplot.svg.tactile.key import SAMPLE_CELLS, Entry, Key
from touchplot.svg.tactile.paper import CELL, CELL_HEIGHT, CLEAR, DATA_WIDTH, LABEL_GAP, OUTLINE_WIDTH, Page
from touchplot.svg.tactile.traces import Trace, around, discs, thin, trace
from touchplot.svg.wording.sentences import counted, tidy

# Bare paper between data and the grid or a texture.
BERTH = 2.0
# A line keeps its markers if this share of it is left between them.
UNBROKEN = 0.4
# In the key: where a sample ends, and the middle of its line of braille.
SAMPLE_END, MIDDLE = SAMPLE_CELLS * CELL - LABEL_GAP, CELL_HEIGHT / 2
SWATCH = box(SAMPLE_END - 24, 1, SAMPLE_END - OUTLINE_WIDTH / 2, 14)
NOTHING = Polygon()


@dataclass(frozen=True)
class Data:
    ink: Page
    entries: list[Entry]
    # The paper that each kind of ink keeps for itself.
    points: Geometry
    areas: Geometry
    lines: Geometry


def draw_data(tracks: list[Track], bars: Bars, frame: Frame, key: Key) -> Data:
    piled = [track for track in tracks if track in bars.of]
    traces = [trace(track, frame) for track in tracks if track not in bars.of]
    symbols, around_points = _symbols(traces, over_bars=bool(piled), key=key)
    around_lines = shapely.union_all([around(one.path, DATA_WIDTH / 2 + BERTH) for one in traces])
    ink, entries = _lines_and_points(traces, symbols, around_points)

    areas = [(_name(track), bars.shapes(track, piled, frame)) for track in piled]
    if piled and bars.merge(frame):
        key.note("The bars are too thin to feel singly, so neighbours share one outline")
    elif len(piled) > 1 and any(shapely.minimum_clearance(bar) < NARROWEST for _, shapes in areas for bar in shapes):
        key.note("Some bars are too short to show their texture. The series always come in the key's order")
    areas += [(_crowd_name(one), [one.crowds]) for one in traces if not shapely.is_empty(one.crowds)]
    for texture, (name, shapes) in enumerate(areas):
        for shape in shapes:
            ink.add(looks.area(shape, texture, around_lines, around_points))
        entries.append(Entry(name, looks.area(SWATCH, texture, NOTHING, NOTHING), lines=2))
    rims = [shapely.buffer(shape, OUTLINE_WIDTH / 2 + BERTH, quad_segs=2) for _, shapes in areas for shape in shapes]
    return Data(ink, entries, around_points, shapely.union_all(rims), around_lines)


def _lines_and_points(traces: list[Trace], symbols: dict[Trace, Array], bare: Geometry) -> tuple[Page, list[Entry]]:
    ink, entries = Page(), []
    lines = [one for one in traces if not shapely.is_empty(one.path)]
    for one in traces:
        symbol = list(symbols).index(one) if one in symbols else None
        if symbol is not None:
            ink.fills += [looks.symbol(x, y, symbol) for x, y in symbols[one].tolist()]
        if one in lines:
            ink.add(looks.line(looks.broken_by(one.path, bare), lines.index(one)))
            entries.append(Entry(_name(one.track), _line_sample(lines.index(one), symbol)))
        elif symbol is not None:
            sample = looks.symbol(SAMPLE_END - looks.RADII[symbol], MIDDLE, symbol)
            entries.append(Entry(_name(one.track), Page(fills=[sample])))
    return ink, entries


def _symbols(traces: list[Trace], over_bars: bool, key: Key) -> tuple[dict[Trace, Array], Geometry]:
    """Where each series has symbols, and the paper that they keep bare."""
    marked = [one for one in traces if len(one.markers)]
    if marked and not over_bars:
        wanted = {one: np.concatenate([one.points, one.markers]) for one in traces}
        placed, bare = _place(wanted)
        whole = all(len(placed.get(one, ())) == len(wanted[one]) for one in traces)
        if whole and all(
            shapely.length(looks.broken_by(one.path, bare)) >= UNBROKEN * shapely.length(one.path) for one in traces
        ):
            return placed, bare
    for one in marked:
        key.note(
            f"{one.track.name}: the line joins {counted(len(one.markers), 'point')}, which there is no room to mark"
        )
    placed, bare = _place({one: one.points for one in traces})
    for one, points in placed.items():
        if hidden := len(one.points) - len(points):
            key.note(f"{one.track.name}: no symbol for {counted(hidden, 'point')} too near to another point")
    return placed, bare


def _place(wanted: dict[Trace, Array]) -> tuple[dict[Trace, Array], Geometry]:
    wanted = {one: points for one, points in wanted.items() if len(points)}
    radius = max(looks.RADII[: len(wanted)], default=0)
    placed: dict[Trace, Array] = {}
    taken = np.empty((0, 2))
    for one, points in wanted.items():
        placed[one] = thin(points, 2 * radius + CLEAR, taken)
        taken = np.concatenate([taken, placed[one]])
    bare = [
        discs(points, size + CLEAR + DATA_WIDTH / 2) for points, size in zip(placed.values(), looks.RADII, strict=False)
    ]
    return placed, shapely.union_all(bare)


def _line_sample(style: int, symbol: int | None) -> Page:
    room = SAMPLE_END - (0 if symbol is None else 2 * looks.RADII[symbol] + CLEAR)
    # It begins and ends with a whole dash, or it would feel like another style.
    dashes = looks.DASHES[style] or (room,)
    length = dashes[0] + (room - dashes[0]) // sum(dashes) * sum(dashes)
    ends = SAMPLE_END - length + DATA_WIDTH / 2, SAMPLE_END - DATA_WIDTH / 2
    sample = looks.line(LineString([(end, MIDDLE) for end in ends]), style)
    if symbol is not None:
        sample.fills.append(looks.symbol(looks.RADII[symbol], MIDDLE, symbol))
    return sample


def _name(track: Track) -> str:
    """With its printed colour, since a question may ask about "the red line"."""
    color = tidy(track.series.style.color)
    axis = f"on the {track.y.name.lower()}" if track.y.key == "y2" else ""
    return ", ".join(filter(None, (track.name, axis, color and f"{color} in print")))


def _crowd_name(one: Trace) -> str:
    if one.track.series.kind == "line":
        return f"{one.track.name}: the line swings to and fro across such areas, too fast to follow"
    return f"{one.track.name}: {counted(len(one.cloud) - len(one.points), 'point')} crowd in such areas"
