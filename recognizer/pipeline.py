"""Picture in, charts out. The stages stand here in order."""

from collections.abc import Callable

from .axes.area import find_plots, holding_data
from .axes.layout import Frame, oriented, read_frames
from .chart import Chart
from .checking.evidence import is_chart
from .checking.refusals import EmptyAxes, empty_axes, photo_doubts, refusal
from .checking.verify import verify
from .locating.curl import measure_curl
from .locating.figures import Figure, locate, may_be_one_chart, whole_view
from .locating.light import relit_behind_bars
from .locating.survey import Scene
from .locating.upright import turn_upright
from .maps import Floats, Maps, Picture
from .measuring.assemble import assemble
from .measuring.printed import scale_from_printed_values
from .models import Glance, Models
from .panels import mark_panel_titles, settle_panels, share_out, share_titles
from .series.extract import extract_marks
from .series.lines.mending import find_missing
from .series.names import name_series
from .series.points.markers import markers_are_unclear
from .series.strays import set_aside
from .text.around import find_prose, read_around
from .text.labels import find_labels, mark_prose
from .text.reading import read_labels
from .text.rows import line_up
from .view import View

Progress = Callable[[str], None]
# Markers that are very large, fine or close together are clearer to the network at these other sizes.
SECOND_LOOKS = (0.72, 1.42)
# Cap heights in pixels. A small figure that was much enlarged has type too large for the network, and is shrunk.
LARGEST_TYPE, USUAL_TYPE = 28.0, 20.0


def silent(stage: str) -> None:
    pass


def recognize(picture: Picture, models: Models, progress: Progress = silent) -> list[Chart]:
    """The charts in the picture, in reading order, or `NoChart` with the reason.

    `progress` hears "looking", and then for each figure "reading", "tracing" and "checking".
    """
    progress("looking")
    scene = models.locator.survey(picture)
    figures = locate(picture, scene, models.locator)
    found = [one for figure in figures for one in read_figure(picture, scene, figure, models, progress)]
    if not figures and may_be_one_chart(scene):
        found = read_view(*look(whole_view(picture), models), models, progress)
    if charts := [one for one in found if isinstance(one, Chart)]:
        return charts
    raise refusal(picture, scene, [one for one in found if isinstance(one, EmptyAxes)])


def read_figure(
    picture: Picture, scene: Scene, figure: Figure, models: Models, progress: Progress
) -> list[Chart | EmptyAxes]:
    figure, view, glance = turn_upright(picture, scene, figure, models)
    view, maps = look(view, models, glance)
    found = read_view(view, maps, models, progress)
    if charts := [one for one in found if isinstance(one, Chart)]:
        around = read_around(picture, scene, figure, find_prose(scene, figure, view, maps), models)
        for chart in charts:
            chart.caption, chart.nearby_text = around.caption, around.text
            chart.doubts = photo_doubts(picture, scene, chart) + chart.doubts
    return found


def look(view: View, models: Models, glance: Glance | None = None) -> tuple[View, Maps]:
    glance = glance or models.glance(view.image)
    if (height := models.cap_height(glance)) > LARGEST_TYPE:
        view = view.shrunk(USUAL_TYPE / height)
        glance = models.glance(view.image)
    mended = relit_behind_bars(view, glance.layers["bar"]) or view
    if curl := measure_curl(glance.layers, view.is_photo):
        mended = mended.flattened(curl)
    if mended is not view:
        view, glance = mended, models.glance(mended.image)
    zooms = SECOND_LOOKS if markers_are_unclear(glance.layers) else ()
    return view, models.maps_from(glance, *(models.glance(view.resized(zoom)) for zoom in zooms))


def read_view(
    view: View, maps: Maps, models: Models, progress: Progress, plots: list[Floats] | None = None
) -> list[Chart | EmptyAxes]:
    """`plots` are given where a person has marked them."""
    plots = plots or find_plots(maps, view)
    if not plots:
        return []
    progress("reading")
    plots = holding_data(maps, plots) or plots[:1]
    labels = read_labels(view, line_up(maps, mark_prose(find_labels(maps), view)), plots, models.numbers, models.reader)
    mark_panel_titles(labels, plots)
    frames = read_frames(maps, labels, plots, view)
    share_titles(frames)
    return settle_panels(view, frames, [read_panel(view, maps, frame, frames, progress) for frame in frames])


def read_panel(
    view: View, maps: Maps, frame: Frame, frames: list[Frame], progress: Progress
) -> Chart | EmptyAxes | None:
    progress("tracing")
    frame, legend, shared = share_out(view.image, maps, frame, frames)
    marks = extract_marks(view, maps, frame, legend)
    frame = oriented(frame, sideways=marks.bars_along == 1)
    if not is_chart(view.image, maps, frame, marks.series):
        return empty_axes(view.image, frame, marks)
    frame = scale_from_printed_values(frame, marks)
    unmatched = name_series(view, maps, marks.series, legend)
    marks.series, marks.references = set_aside(marks.series, frame)
    unmatched = [] if shared else find_missing(view.image, maps, marks.series, unmatched)

    progress("checking")
    return assemble(view, maps, frame, marks, verify(maps, frame, marks, unmatched))
