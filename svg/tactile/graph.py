"""A chart's graphs, one to a page."""

from functools import partial

from touchplot.recognizer.chart import Chart
from touchplot.svg.description.whole_chart import doubts_of, kind_of, title_of
from touchplot.svg.plot.axis_ruler import rulers_of
from touchplot.svg.plot.series_track import Track, tracks_of
from touchplot.svg.plot.size import equal_aspect
from touchplot.svg.tactile.bars import Bars
from touchplot.svg.tactile.braille import wrap
from touchplot.svg.tactile.data import draw_data
from touchplot.svg.tactile.frame import lay_out
from touchplot.svg.tactile.guides import REFERENCE, draw_guides, reference_lines
from touchplot.svg.tactile.key import Entry, Key
from touchplot.svg.tactile.paper import LINE, VARIETY, Label, Page, Sheet
from touchplot.svg.tactile.splitting import category_windows, group_series, whole_windows
from touchplot.svg.wording.sentences import listed, tidy

TITLE_LINES = 2


def draw_graphs(chart: Chart, sheet: Sheet, key: Key) -> list[Page]:
    rulers = rulers_of(chart)
    tracks = tracks_of(chart, rulers)
    bars = Bars.among(tracks)
    windows, beyond = whole_windows(rulers, tracks, bars)
    title = _title(chart, sheet, key)

    # A trial, with a key that is thrown away, tells how the chart must be split.
    frame_for = partial(lay_out, rulers, sheet=sheet, aspect=equal_aspect(chart))
    trial = partial(frame_for, key=Key(key.braille), top=(len(title) + 1) * LINE)
    parts = category_windows(trial(windows), bars)
    first = trial(windows | {"x": parts[0]}, one_of_several=len(parts) > 1)
    references = bool(reference_lines(chart, first))
    groups = group_series(tracks, bars, first, VARIETY - references)

    pages = []
    for number, group in enumerate(groups, 1):
        entries: dict[str, Entry] = {}
        for part, window in enumerate(parts, 1):
            words = _status(chart, (number, len(groups)), (part, len(parts)))
            heading = title + wrap(key.braille(words), sheet.cells)
            frame = frame_for(windows | {"x": window}, key=key, top=len(heading) * LINE, one_of_several=len(parts) > 1)
            data = draw_data(group, bars, frame, key)
            pages.append(draw_guides(chart, bars, frame, data, key, with_notes=number == 1))
            pages[-1].add(data.ink)
            pages[-1].labels += [Label(0, row * LINE, line) for row, line in enumerate(heading)]
            entries |= {entry.text: entry for entry in data.entries}
        if len(groups) > 1:
            key.series.append(Entry(f"Graph {number}:"))
        if len(tracks) > 1 or len(entries) > 1 or any(map(_has_own_name, group)):
            key.series += entries.values()
    key.series += [REFERENCE] * references
    _explain(chart, tracks, groups, beyond, key)
    return pages


def _title(chart: Chart, sheet: Sheet, key: Key) -> list[str]:
    """A long title is cut short here, and stands whole in the key."""
    # A title that is made up would only repeat the axes' headings.
    cells = key.braille(title_of(chart) if chart.title or chart.caption else kind_of(chart))
    if len(lines := wrap(cells, sheet.cells)) <= TITLE_LINES:
        return lines
    key.note("The title is cut short on the graph")
    dots = key.braille("…")
    return [lines[0], f"{wrap(lines[1], sheet.cells - len(dots) - 1)[0]} {dots}"]


def _status(chart: Chart, graph: tuple[int, int], part: tuple[int, int]) -> str:
    """Pages get parted from their key, so each says that there are others, and whether there are doubts."""
    counts = [
        f"{noun} {number} of {count}." for noun, (number, count) in (("Graph", graph), ("Part", part)) if count > 1
    ]
    return " ".join(counts + ["Has doubts: see key."] * bool(doubts_of(chart)))


def _has_own_name(track: Track) -> bool:
    return tidy(track.series.name) not in ("", tidy(track.y.axis.label))


def _explain(chart: Chart, tracks: list[Track], groups: list[list[Track]], beyond: bool, key: Key) -> None:
    if len(groups) > 1:
        key.note(f"The series are shared out among {len(groups)} graphs with the same axes")
    if sum(any(track.stacked for track in group) for group in groups) > 1:
        key.note("Each graph's segments go on from where those of the graph before end")
    if beyond:
        key.note("Some values lie far outside the axes. They are left out, and a bar is cut off at the plot's edge")
    if empty := [track.name for track in tracks if not track.data]:
        key.note(f"There are no values for {listed(empty)}")
    if "unknown" in (chart.x_axis.scale, chart.y_axis.scale):
        key.note("Where an axis' scale is unknown, places along it are true but give no values")
