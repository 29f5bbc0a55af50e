"""The chart in words, computed from its data: in short, and at length."""

from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten

from touchplot.recognizer.chart import Annotation, Chart
from touchplot.svg.analysis.whole_chart import Study
from touchplot.svg.description import comparisons
from touchplot.svg.description.one_series import findings, gist
from touchplot.svg.plot.axis_ruler import Ruler
from touchplot.svg.plot.series_track import Track
from touchplot.svg.plot.size import equal_aspect
from touchplot.svg.wording.sentences import at, counted, few, listed, sentence, tidy

KINDS = {"line": "line chart", "scatter": "scatter plot", "mixed": "mixed chart", "bar": "bar chart"}
# In characters. A longer caption waits for the long description, and is cut where it stands in for a title.
SHORT_CAPTION, LONGEST_TITLE = 160, 80
# With more series, the short description only names them.
MOST_GISTS = 3
WITHHELD = "Test mode is on, so trends, extremes and crossings are not told."


@dataclass(frozen=True)
class Description:
    study: Study

    @property
    def paragraphs(self) -> list[str]:
        """All that there is to say."""
        nearby = tidy(self.study.chart.nearby_text)
        return [*self.summary, f"Text near the figure: {nearby}"] if nearby else self.summary

    @property
    def summary(self) -> list[str]:
        """The paragraphs on the figure itself."""
        return [*doubts_of(self.study.chart), *_opening(self.study), *self.details]

    @property
    def brief(self) -> str:
        """What is told first, after the doubts."""
        study = self.study
        sentences = _opening(study)
        for ruler in study.rulers.values():
            sentences.append(sentence(f"{ruler.name}: {', '.join(filter(None, [ruler.label, ruler.extent()]))}"))
        if len(study.tracks) > 1 and any(tidy(track.series.name) for track in study.tracks):
            sentences.append(sentence(f"The series are {listed(few([track.name for track in study.tracks], 'other'))}"))
        if study.conclusions:
            if len(study.tracks) <= MOST_GISTS:
                sentences += map(gist, study.courses.values())
            sentences += comparisons.crossings_in_short(study)
        return " ".join(filter(None, sentences))

    @cached_property
    def details(self) -> list[str]:
        """What is told on request: each axis, each series, how they compare, and each annotation."""
        study, chart, rulers = self.study, self.study.chart, self.study.rulers
        paragraphs = [_caption(chart) if len(tidy(chart.caption)) > SHORT_CAPTION else ""]
        paragraphs += [sentence(ruler.describe()) for ruler in rulers.values()]
        if rulers and equal_aspect(chart):
            paragraphs.append("Both axes have the same scale.")
        paragraphs += self.series.values()
        if sum(track.stacked for track in study.tracks) > 1:
            paragraphs.append("Each series' values are the sizes of its own segments.")
        if study.conclusions:
            tellers = comparisons.crossings, comparisons.endings, comparisons.bars
            paragraphs += [" ".join(tell(study)) for tell in tellers]
        if rulers:
            paragraphs += [sentence(describe_annotation(one, rulers["x"], rulers["y"])) for one in chart.annotations]
        return list(filter(None, paragraphs))

    @cached_property
    def series(self) -> dict[Track, str]:
        """A paragraph on each."""
        study = self.study
        paragraphs = {}
        for track, course in study.courses.items():
            found = findings(course, study.landmarks[track]) if study.conclusions else []
            paragraphs[track] = " ".join([introduce_series(track), *found])
        return paragraphs


def _opening(study: Study) -> list[str]:
    chart = study.chart
    title = f"titled {tidy(chart.title)}" if tidy(chart.title) else "with no title"
    if chart.words_only:
        content = "" if tidy(chart.description) else " It has no description yet."
    else:
        content = f" It has {len(study.tracks)} series." if study.tracks else " No data is drawn on them."
    paragraphs = [
        "A caregiver has checked this figure." if chart.checked else "",
        sentence(f"{kind_of(chart)} {title}") + content,
        _caption(chart) if len(tidy(chart.caption)) <= SHORT_CAPTION else "",
        sentence(tidy(chart.description)) if tidy(chart.description) else "",
        WITHHELD if study.tracks and not study.conclusions else "",
    ]
    return list(filter(None, paragraphs))


def _caption(chart: Chart) -> str:
    return sentence(f"Caption: {caption}") if (caption := tidy(chart.caption)) else ""


def doubts_of(chart: Chart) -> list[str]:
    return [sentence(tidy(doubt.message) or f"Check this chart: {tidy(doubt.code)}") for doubt in chart.doubts]


def kind_of(chart: Chart) -> str:
    if chart.words_only or not chart.series:
        return "Picture" if chart.words_only else "Empty axes"
    several = sum(series.kind == "bar" for series in chart.series) > 1
    words = [
        "horizontal" if chart.horizontal else "",
        "stacked" if several and chart.stacked else "",
        "histogram" if chart.edges else KINDS[chart.kind],
    ]
    return tidy(" ".join(words)).capitalize()


def title_of(chart: Chart) -> str:
    """The printed title, or else the caption, or one made from the kind and the axes' labels."""
    subject = " by ".join(filter(None, (tidy(chart.y_axis.label), tidy(chart.x_axis.label))))
    printed = tidy(chart.title) or shorten(tidy(chart.caption), LONGEST_TITLE, placeholder="…").lstrip("…")
    return printed or (f"{kind_of(chart)}: {subject}" if subject else kind_of(chart))


def introduce_series(track: Track) -> str:
    if track.series.kind == "line":
        count = f": {counted(len(track.markers), 'marker')}" if track.markers else ""
    else:
        count = f": {counted(len(track.data), 'bar' if track.series.kind == 'bar' else 'point')}"
    return sentence(track.heading + count)


def describe_annotation(annotation: Annotation, x: Ruler, y: Ruler) -> str:
    values = ((x, annotation.x), (y, annotation.y))
    places = [f"{ruler.say_place(value)} on the {ruler.name.lower()}" for ruler, value in values if value is not None]
    name = "Note" if annotation.kind == "note" else "Reference line"
    if text := tidy(annotation.text).rstrip(",; "):
        name += f": {text}"
    return f"{name}, {at(' and '.join(places))}" if places else name
