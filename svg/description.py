"""The chart in words, computed from its data."""

from collections import defaultdict

from touchplot.recognizer.chart import Annotation, Chart
from touchplot.svg.findings import extremes, findings
from touchplot.svg.prose import counted, sentence, tidy
from touchplot.svg.ruler import rulers_of
from touchplot.svg.tracks import Track, tracks_of

KINDS = {"line": "line chart", "scatter": "scatter plot", "mixed": "mixed chart", "bar": "bar chart"}


def describe(chart: Chart) -> list[str]:
    """One paragraph for each doubt, then the kind and title, each axis, each series and each annotation."""
    tracks = tracks_of(chart)
    title = f"titled {tidy(chart.title)}" if tidy(chart.title) else "with no title"
    return [
        *doubts_of(chart),
        f"{sentence(f'{kind_of(chart)} {title}')} It has {len(tracks) or 'no'} series.",
        *(sentence(ruler.describe()) for ruler in rulers_of(chart).values()),
        *map(describe_series, tracks),
        *_describe_totals(tracks),
        *(sentence(describe_annotation(chart, annotation)) for annotation in chart.annotations),
    ]


def doubts_of(chart: Chart) -> list[str]:
    return [sentence(tidy(doubt.message) or f"Check this chart: {tidy(doubt.code)}") for doubt in chart.doubts]


def kind_of(chart: Chart) -> str:
    several = sum(series.kind == "bar" for series in chart.series) > 1
    words = [
        "horizontal" if chart.horizontal else "",
        "stacked" if several and chart.stacked else "",
        "histogram" if chart.edges else KINDS[chart.kind],
    ]
    return tidy(" ".join(words)).capitalize()


def title_of(chart: Chart) -> str:
    """The printed title, or one made from the kind and the axes' labels."""
    subject = " by ".join(filter(None, (tidy(chart.y_axis.label), tidy(chart.x_axis.label))))
    return tidy(chart.title) or (f"{kind_of(chart)}: {subject}" if subject else kind_of(chart))


def introduce_series(track: Track) -> str:
    if track.series.kind == "line":
        count = f": {counted(len(track.markers), 'marker')}" if track.markers else ""
    else:
        count = f": {counted(len(track.data), 'bar' if track.series.kind == 'bar' else 'point')}"
    return sentence(track.heading + count)


def describe_series(track: Track) -> str:
    return " ".join([introduce_series(track), *findings(track)])


def describe_annotation(chart: Chart, annotation: Annotation) -> str:
    rulers = rulers_of(chart)
    values = ((rulers["x"], annotation.x), (rulers["y"], annotation.y))
    places = [f"{ruler.say_place(value)} on the {ruler.name.lower()}" for ruler, value in values if value is not None]
    name = "Note" if annotation.kind == "note" else "Reference line"
    if text := tidy(annotation.text):
        name += f": {text}"
    return f"{name}, at {' and '.join(places)}" if places else name


def _describe_totals(tracks: list[Track]) -> list[str]:
    stacked = [track for track in tracks if track.stacked]
    if len(stacked) < 2 or len({track.y.key for track in stacked}) > 1:
        return []
    totals: dict[float, float] = defaultdict(float)
    for track in stacked:
        for x, y in track.data.values():
            totals[track.x.plain(x)] += y
    sentences = extremes(stacked[0], list(totals.items()), "total") if totals else []
    return [" ".join(["Each series' values are the sizes of its own segments.", *sentences])]
