"""Picture in, charts out. The stages stand here in order."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain

from .axes.area import find_plots
from .axes.layout import oriented, read_frames
from .chart import Chart
from .checking.evidence import is_chart
from .checking.picture import omission_doubts, photo_doubts, reaches_edge
from .checking.refusals import EmptyAxes, empty_axes, refusal
from .checking.verify import verify
from .locating.figures import Figure, locate
from .locating.survey import Scene
from .looking.look import look
from .looking.upright import turn_upright
from .looking.whole import look_at_whole
from .maps import Floats, Maps, Picture
from .measuring.assemble import assemble
from .measuring.printed import scale_from_printed_values
from .models import Models
from .panels import Panel, Share, charts_among, mark_panel_titles, settle_panels, share_out, title_axes
from .series.extract import Marks, extract_marks
from .series.lines.mending import find_missing
from .series.names import name_series
from .series.strays import set_aside
from .text.around import Around, read_in_view, read_on_page
from .text.labels import Label
from .text.reading import find_text, reading_labels
from .view import View

Progress = Callable[[str], None]


def silent(stage: str) -> None:
    pass


def recognize(picture: Picture, models: Models, progress: Progress = silent) -> list[Chart]:
    """The charts in the picture, in reading order, or `NoChart` with the reason.

    `progress` hears "looking", and then for each figure "reading", "tracing" and "checking".
    """
    progress("looking")
    return read_whole(picture, models, progress) or read_page(picture, models, progress)


def read_whole(picture: Picture, models: Models, progress: Progress) -> list[Chart]:
    """The short way, for a picture that is simply one chart."""
    seen = look_at_whole(picture, models)
    charts = charts_among(read_view(*seen, None, models, progress)) if seen else []
    for chart in (one for one in charts if reaches_edge(picture, one)):
        chart.doubts = photo_doubts(picture, models.locator.survey(picture), chart) + chart.doubts
    return charts


def read_page(picture: Picture, models: Models, progress: Progress) -> list[Chart]:
    scene = models.locator.survey(picture)
    figures = locate(picture, scene, models.locator)
    found = [read_figure(picture, scene, figure, models, progress) for figure in figures]
    if not (charts := charts_among(chain(*found))):
        raise refusal(picture, scene, [one for one in chain(*found) if isinstance(one, EmptyAxes)])
    unread = [figure for figure, panels in zip(figures, found, strict=True) if not panels]
    for chart in charts:
        chart.doubts = photo_doubts(picture, scene, chart) + chart.doubts + omission_doubts(scene, unread)
    return charts


def read_figure(picture: Picture, scene: Scene, figure: Figure, models: Models, progress: Progress) -> list[Panel]:
    figure, view, glance = turn_upright(picture, scene, figure, models)
    view, maps = look(view, glance, models.chartnet)
    around = None if view.is_whole else partial(read_on_page, picture, scene, figure, view, maps, models)
    return read_view(view, maps, around, models, progress)


def read_view(
    view: View, maps: Maps, read_around: Callable[[], Around] | None, models: Models, progress: Progress
) -> list[Panel]:
    if not (plots := find_plots(maps, view)):
        return []
    text = find_text(view, maps)
    with ThreadPoolExecutor(1) as aside:  # tracing leaves a core free for the caption
        around = aside.submit(read_around or partial(read_in_view, view, maps, text, plots, models))
        panels = read_panels(view, maps, text, plots, models, progress)
    for chart in charts_among(panels):
        chart.caption, chart.nearby_text = around.result()
    return panels


def read_panels(
    view: View, maps: Maps, text: list[Label], plots: list[Floats], models: Models, progress: Progress
) -> list[Panel]:
    progress("reading")
    with reading_labels(view, text, plots, models.numbers, models.reader) as labels:
        mark_panel_titles(labels, plots)
        frames = read_frames(maps, labels, plots, view)
        progress("tracing")
        shares = [share_out(view.image, maps, frame, frames) for frame in frames]
        traced = [(share, extract_marks(view, maps, share.frame, share.legend)) for share in shares]
    progress("checking")
    title_axes(frames)
    return settle_panels(view, frames, [finish_panel(view, maps, share, marks) for share, marks in traced])


def finish_panel(view: View, maps: Maps, share: Share, marks: Marks) -> Panel | None:
    frame = oriented(share.frame, sideways=marks.bars_along == 1)
    if not is_chart(view.image, maps, frame, marks.series):
        return empty_axes(view.image, frame, marks)
    frame = scale_from_printed_values(frame, marks)
    unmatched = name_series(view, maps, marks.series, share.legend)
    marks.series, marks.references = set_aside(marks.series, frame)
    unmatched = [] if share.legend_is_shared else find_missing(view.image, maps, marks.series, unmatched)
    return assemble(view, maps, frame, marks, verify(maps, frame, marks, unmatched))
