"""Names each series from the legend, or from a label beside it."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..geometry import overhang, resample, window
from ..maps import Floats, Maps, Role
from ..text.labels import Label
from ..view import View
from .found import COLOR, DASH, EMBEDDING, SHAPE, Found, look_at
from .legend import Entry

# The highest cost, in embedding distance, at which a name is still given.
WORST_MATCH = 1.6
# Cap heights from its series at which a loose label costs as much as a wholly different style.
LABEL_REACH = 5.0
# The spread of RGB values, from 0 to 1, above which ink is coloured rather than grey.
COLORED = 0.15


def ink_color(view: View, box: Floats) -> Floats:
    """The colour of the text in the box, from 0 to 1."""
    pixels = view.image[window(box.round() + [[-1], [2]])].reshape(-1, 3) / 255
    if not len(pixels):
        return np.zeros(3)
    contrast = np.abs(pixels - np.median(pixels, axis=0)).sum(1)
    return np.asarray(pixels[contrast >= np.percentile(contrast, 93)].mean(0))


def tints(colors: Floats) -> Floats:
    return np.asarray(colors - colors.mean(-1, keepdims=True))


def hue_gap(first: Floats, second: Floats) -> float:
    """How unlike two colours are, from 0 to 2, however pale thin strokes make them."""
    first_tint, second_tint = (tint / max(float(np.linalg.norm(tint)), COLORED) for tint in map(tints, (first, second)))
    return float(np.linalg.norm(first_tint - second_tint))


def color_of(maps: Maps, one: Found) -> Floats:
    if one.color is not None:
        return one.color
    return np.asarray(np.clip(np.median(maps.trait("color", one.ink), axis=0), 0, 1))


def distance_to(label: Label, one: Found) -> float:
    """In cap heights. A label past a line's end is measured from the end, level with which it is usually put."""
    points = np.vstack([one.ink, *(resample(path, 4) for path in one.paths)])
    gaps = overhang(points, label.box)
    if label.box[0, 0] > points[:, 0].max():
        end = points[:, 0].argmax()
        return float(np.hypot(gaps[end, 0] / 3, label.centre[1] - points[end, 1])) / label.height
    return float(np.hypot(*gaps.T).min()) / label.height


def sample_cost(maps: Maps, entry: Entry, look: Floats, one: Found) -> float:
    own = look_at(maps, one.ink).mean(0)
    marked = look_at(maps, one.markers).mean(0) if len(one.markers) else own
    cost = 0.6 * np.mean([np.linalg.norm(look[EMBEDDING] - theirs[EMBEDDING]) for theirs in (own, marked)])
    cost += np.linalg.norm(look[COLOR] - color_of(maps, one))
    if one.kind == "bar":
        return float(cost) / 2
    if one.kind == "scatter":
        return float(cost + 0.3 * np.linalg.norm(look[SHAPE] - marked[SHAPE]) + 0.15 * entry.shows_line)
    return float(cost + (0.3 * np.linalg.norm(look[DASH] - own[DASH]) if entry.shows_line else 0.25))


def label_cost(view: View, maps: Maps, entry: Entry, one: Found) -> float:
    text_color, color = ink_color(view, entry.box), color_of(maps, one)
    tinted = hue_gap(text_color, color) if np.ptp(text_color) > COLORED else 0.35 + 0.15 * (np.ptp(color) > COLORED)
    if one.kind == "scatter" and tinted > 0.3 and entry.labels[0].role != Role.LEGEND:
        return WORST_MATCH  # a word beside a point names that point
    distance = min(distance_to(label, one) for label in entry.labels) / LABEL_REACH
    return distance * (0.4 if tinted < 0.3 else 1) + tinted + (0.2 if entry.labels[0].role == Role.LEGEND else 0.4)


def match(costs: Floats) -> dict[int, int]:
    """Each series' entry. Costs have a row for each entry."""
    costs = np.minimum(costs, WORST_MATCH)
    return {int(j): int(i) for i, j in zip(*linear_sum_assignment(costs), strict=True) if costs[i, j] < WORST_MATCH}


def match_entries(view: View, maps: Maps, series: list[Found], legend: list[Entry]) -> dict[int, int]:
    """Samples come first. Loose labels name what is left, and mere notes do only if most lines get one."""
    costs = np.full((len(legend), len(series)), WORST_MATCH)
    for i, entry in enumerate(legend):
        if entry.look is not None:
            costs[i] = [sample_cost(maps, entry, entry.look, one) for one in series]
    keyed = match(costs)
    nameless = [j for j, one in enumerate(series) if j not in keyed and one.kind != "bar"]
    costs[:] = WORST_MATCH
    for i, entry in enumerate(legend):
        if entry.look is None:
            costs[i, nameless] = [label_cost(view, maps, entry, series[j]) for j in nameless]
    loose = match(costs)
    if len(loose) < max(2, 0.6 * len(nameless)) or len(keyed) > 1:
        costs[[entry.labels[0].role != Role.LEGEND for entry in legend]] = WORST_MATCH
        loose = match(costs)
    return keyed | loose


def name_series(view: View, maps: Maps, series: list[Found], legend: list[Entry]) -> list[Entry]:
    """Names the series and puts them in the legend's order. Returns the entries that match no series."""
    matched = match_entries(view, maps, series, legend)
    for j, i in matched.items():
        series[j].name, series[j].in_legend = legend[i].name, legend[i].sample is not None
        series[j].name_at_end = legend[i].beside_plot

    for i, entry in enumerate(legend):
        for label in entry.labels:
            label.is_name = entry.sample is not None or entry.beside_plot or i in matched.values()

    def reading_order(j: int) -> tuple[float, ...]:
        if j not in matched:
            return (1, series[j].kind == "line", series[j].ink[:, 1].mean())
        label = legend[matched[j]].labels[0]
        rows = (entry.labels[0].centre[1] for entry in legend)
        return (0, min(y for y in rows if y > label.centre[1] - 0.6 * label.height), label.centre[0])

    series[:] = [series[j] for j in sorted(range(len(series)), key=reading_order)]
    return [entry for i, entry in enumerate(legend) if i not in matched.values()]
