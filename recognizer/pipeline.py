"""Picture in, charts out. The stages stand here in order."""

from collections.abc import Callable

from .assemble import assemble
from .axes.area import find_plots, measure_tilt
from .axes.layout import oriented, read_frame
from .chart import Chart
from .errors import NoChart
from .evidence import is_chart
from .maps import Maps, Picture
from .models import Models
from .printed import scale_from_printed_values
from .series.extract import extract_marks
from .series.legend import read_legend
from .series.markers import markers_are_unclear
from .series.mending import find_missing
from .series.names import name_series
from .series.strays import set_aside
from .text.labels import find_labels
from .text.reading import read_labels
from .text.rows import line_up
from .verify import verify
from .view import View, view_of

Progress = Callable[[str], None]
# Markers that are very large, fine or close together are clearer to the network at these other sizes.
SECOND_LOOKS = (0.72, 1.42)


def silent(stage: str) -> None:
    pass


def recognize(picture: Picture, models: Models, progress: Progress = silent) -> list[Chart]:
    """The charts in the picture, or `NoChart`. `progress` hears "looking", "reading", "tracing" and "checking"."""
    progress("looking")
    chart = read_chart(*look(picture, models), models, progress)
    if chart is None:
        raise NoChart
    return [chart]


def look(picture: Picture, models: Models) -> tuple[View, Maps]:
    view = view_of(picture)
    glance = models.glance(view.image)
    if (tilt := measure_tilt(glance.layers)) is not None:
        view = view.warped(tilt)
        glance = models.glance(view.image)
    zooms = SECOND_LOOKS if markers_are_unclear(glance.layers) else ()
    return view, models.maps_from(glance, *(models.glance(view.resized(zoom)) for zoom in zooms))


def read_chart(view: View, maps: Maps, models: Models, progress: Progress) -> Chart | None:
    plots = find_plots(maps)
    if not plots:
        return None
    progress("reading")
    labels = read_labels(view, line_up(maps, find_labels(maps)), plots[0], models.reader)
    frame = read_frame(maps, labels, plots)
    legend = read_legend(view.image, maps, frame.spare, frame.plot)

    progress("tracing")
    marks = extract_marks(view.image, maps, frame, legend)
    frame = oriented(frame, sideways=marks.bars_along == 1)
    if not is_chart(view.image, frame, marks.series):
        return None
    frame = scale_from_printed_values(frame, marks)
    unmatched = name_series(view, maps, marks.series, legend)
    marks.series, marks.references = set_aside(marks.series, frame)
    unmatched = find_missing(view.image, maps, marks.series, unmatched)

    progress("checking")
    concerns = verify(maps, frame, marks, unmatched)
    return assemble(view, maps, frame.spare, frame, marks, concerns)
