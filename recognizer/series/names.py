"""Names each series from the legend, or from a label beside it."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..geometry import resample
from ..maps import Floats, Maps
from ..text.labels import Label
from ..view import View
from .found import Found
from .legend import Entry

# The highest cost, in embedding distance, at which a name is still given.
WORST_MATCH = 1.5
# Cap heights from its series at which a loose label costs as much as a wholly different style.
LABEL_REACH = 5.0
# The spread of RGB values, from 0 to 1, above which ink is coloured rather than grey.
COLORED = 0.15


def ink_color(view: View, box: Floats) -> Floats:
    """The colour of the text in the box, from 0 to 1."""
    (left, top), (right, bottom) = np.maximum(box.round().astype(int) + [[-1], [2]], 0)
    pixels = view.image[top:bottom, left:right].reshape(-1, 3) / 255
    if not len(pixels):
        return np.zeros(3)
    contrast = np.abs(pixels - np.median(pixels, axis=0)).sum(1)
    return np.asarray(pixels[contrast >= np.percentile(contrast, 93)].mean(0))


def hue_gap(first: Floats, second: Floats) -> float:
    """How unlike two colours are, from 0 to 2, however pale thin strokes make them."""
    tints = [color - color.mean() for color in (first, second)]
    first_tint, second_tint = (tint / max(float(np.linalg.norm(tint)), COLORED) for tint in tints)
    return float(np.linalg.norm(first_tint - second_tint))


def color_of(maps: Maps, one: Found) -> Floats:
    if one.color is not None:
        return one.color
    return np.asarray(np.clip(np.median(maps.trait("color", one.ink), axis=0), 0, 1))


def distance_to(label: Label, one: Found) -> float:
    """In cap heights. A label past a line's end is measured from the end, level with which it is usually put."""
    points = np.vstack([one.ink, *(resample(path, 4) for path in one.paths)])
    gaps = np.maximum(0, np.maximum(label.box[0] - points, points - label.box[1]))
    if label.box[0, 0] > points[:, 0].max():
        end = points[:, 0].argmax()
        return float(np.hypot(gaps[end, 0] / 3, label.centre[1] - points[end, 1])) / label.height
    return float(np.hypot(*gaps.T).min()) / label.height


def match_cost(view: View, maps: Maps, entry: Entry, one: Found) -> float:
    color = color_of(maps, one)
    if entry.embedding is not None and entry.color is not None:
        looks = [one.embedding, *([maps.trait("embedding", one.markers).mean(0)] if len(one.markers) else [])]
        unlike = np.mean([np.linalg.norm(entry.embedding - look) for look in looks])
        return float(0.6 * unlike + np.linalg.norm(entry.color - color))
    text_color = ink_color(view, entry.box)
    tinted = hue_gap(text_color, color) if np.ptp(text_color) > COLORED else 0.4
    return distance_to(entry.labels[0], one) / LABEL_REACH * (0.4 if tinted < 0.3 else 1) + tinted + 0.2


def name_series(view: View, maps: Maps, series: list[Found], legend: list[Entry]) -> list[Entry]:
    """Names the series and puts them in the legend's order. Returns the entries that match no series."""
    costs = np.array([[match_cost(view, maps, entry, one) for one in series] for entry in legend])
    costs = np.minimum(costs.reshape(len(legend), len(series)), WORST_MATCH)
    matched = {int(j): int(i) for i, j in zip(*linear_sum_assignment(costs), strict=True) if costs[i, j] < WORST_MATCH}
    for j, i in matched.items():
        series[j].name, series[j].in_legend = legend[i].name, legend[i].sample is not None
        series[j].name_at_end = legend[i].beside_plot

    def reading_order(j: int) -> tuple[float, ...]:
        if j not in matched:
            return (1, series[j].kind == "line", series[j].ink[:, 1].mean())
        label = legend[matched[j]].labels[0]
        return (0, round(label.centre[1] / label.height / 1.2), label.centre[0])

    series[:] = [series[j] for j in sorted(range(len(series)), key=reading_order)]
    return [entry for i, entry in enumerate(legend) if i not in matched.values()]
