"""The Python API, warm: from a file's bytes to its SVG, stage by stage."""

import time
from collections import defaultdict
from itertools import pairwise

from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.load import count_pages, load_picture
from touchplot.recognizer.models import load_models
from touchplot.recognizer.pipeline import recognize
from touchplot.svg.formats import render

from ..measuring import Peak, seconds
from ..plan import WARM_UP, megapixels
from ..table import Row, Target, ratio, timed

FLAT_MEDIAN, FLAT_LATE, NO_CHART = Target(0.6, 0.25), Target(1.5, 0.6), Target(0.25, 0.1)


def warm_models(plan):
    models = load_models(plan.device)
    stage_seconds(WARM_UP, models)
    return models


def stage_seconds(path, models):
    """Empty if the picture gave no chart."""
    data, moments = path.read_bytes(), []

    def begin(stage):
        moments.append((stage, time.perf_counter()))

    begin("opening")
    try:
        charts = recognize(load_picture(data), models, begin)
    except NoChart:
        return {}
    begin("writing SVG")
    for chart in charts:
        render(chart, "svg")
    begin("done")
    stages = defaultdict(float)
    for (stage, start), (_, end) in pairwise(moments):
        stages[stage] += end - start
    return stages


def whole(stages):
    return sum(stages.values()) or None


def time_pictures(name, paths, models, target=None):
    """The row of the whole, and then one for each stage."""
    peak = Peak()
    runs = [stage_seconds(path, models) for path in paths]
    yield timed(name, [whole(run) for run in runs], target, peak.mb)
    for stage in dict.fromkeys(stage for run in runs for stage in run):
        yield timed(f"· {stage}", [run[stage] for run in runs if run])


def finds_nothing(path, page, models):
    try:
        recognize(load_picture(path, page), models)
    except NoChart:
        return True
    return False


def measure(plan):
    sizes, models = plan.sizes, warm_models(plan)
    flat, *stages = time_pictures("a flat chart", plan.charts(), models, FLAT_MEDIAN)
    yield from (flat, *stages, Row("a flat chart, 95th percentile", flat.late or flat.value, "s", FLAT_LATE))

    few, many = (
        next(time_pictures(f"a scatter plot of {int(path.stem)} points", [path] * sizes.repeats, models))
        for path in plan.drawn("scatter_plots", (sizes.dots, 10 * sizes.dots))
    )
    yield from (few, many, ratio("ten times the points in a picture", many, few))

    for path in plan.drawn("chartless_pdfs", 2 * sizes.repeats):
        peak = Peak()
        taken = [seconds(finds_nothing, path, page + 1, models) for page in range(count_pages(path))]
        yield timed(f"a PDF page with no chart: {path.stem}", taken, NO_CHART, peak.mb)

    yield from time_pictures(f"a {megapixels(sizes.photo)} photo", plan.photos(), models)


def time_each(plan, paths):
    """The seconds of each, and the peak."""
    models, peak = warm_models(plan), Peak()
    return [whole(stage_seconds(path, models)) for path in paths], peak.mb
