"""Checks which way up a figure is, by its numbers. Read sideways, a chart would swap its axes without a sign."""

from dataclasses import replace

import numpy as np

from ..filters import row_percentiles
from ..geometry import peaks
from ..locating.figures import Figure, is_square_on, view_of_figure
from ..locating.survey import Scene
from ..maps import Picture, Role, centres
from ..models import Models
from ..text.labels import TICK_ROLES, find_labels
from ..text.reading import NUMERIC
from ..view import View
from .glance import Glance

# What a number counts for where it is not level, and where it stands above or to the right of the plot.
NOT_LEVEL, UNUSUAL_SIDE = 0.5, 0.35
# So many usual numbers, and this share of the tick labels, leave no need to look at other turns.
ENOUGH, ENOUGH_SHARE = 4.0, 0.6
# The numbers that the picture's own way up is worth, in a photo and in a scan.
AS_HELD = {True: 1.5, False: 4.0}
QUARTER = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
MOST_READ = 40
# The share of the tick labels' cells that must read from left to right. Those of one axis may stand upright.
LEVEL_SHARE = 0.15


def usual_numbers(view: View, glance: Glance, models: Models, any_side: bool) -> tuple[float, int]:
    """How many tick labels read as numbers, level and on the usual sides, and how many there are."""
    maps = glance.maps
    labels, plot = [one for one in find_labels(maps) if one.role in TICK_ROLES][:MOST_READ], centres(maps.plot > 0.5)
    if not len(plot):
        return 0.0, 0
    right, top, total = np.percentile(plot[:, 0], 80), np.percentile(plot[:, 1], 20), 0.0
    for label, (text, sure) in zip(labels, models.numbers.read(view, labels), strict=True):
        unusual = label.centre[0] > right if label.role == Role.Y_TICK else label.centre[1] < top
        level = 1 if label.direction[0] > 0.3 else NOT_LEVEL
        total += sure * level * (UNUSUAL_SIDE if unusual and not any_side else 1) * bool(NUMERIC.fullmatch(text))
    return total, len(labels)


def has_usual_sides(glance: Glance) -> bool:
    """Whether the plot has ticks and level labels below and to the left. Turned any way, such a chart would not."""
    layers, (text, traits) = glance.layers, glance.tick_text
    plot, across, up = centres(layers["plot"] > 0.5), *(peaks(layers[name], 0.4)[0] for name in ("x_tick", "y_tick"))
    if min(len(plot), len(across), len(up), len(text)) < 2:
        return False
    left, low = row_percentiles(plot[None, :, 0], 30), row_percentiles(plot[None, :, 1], 70)
    ticked = np.mean(up[:, 0] < left) > 0.4 and np.mean(across[:, 1] > low) > 0.4
    labelled = np.mean((text[:, 0] < left) | (text[:, 1] > low)) > 0.55  # a frame may have ticks on every side
    return bool(ticked and labelled and np.mean(traits["direction"][:, 0] > 0.5) > LEVEL_SHARE)


def are_enough(usual: float, count: int) -> bool:
    return usual > max(ENOUGH, ENOUGH_SHARE * count)


def is_upright_as_saved(view: View, glance: Glance, models: Models) -> bool:
    return has_usual_sides(glance) or are_enough(*usual_numbers(view, glance, models, any_side=True))


def turn_upright(picture: Picture, scene: Scene, figure: Figure, models: Models) -> tuple[Figure, View, Glance]:
    """With its view, and the chart network's first glance at that."""
    tried = []
    for quarters in (0, 2, 1, 3):
        turned = replace(figure, plane=figure.plane @ np.linalg.matrix_power(QUARTER, quarters))
        view = view_of_figure(picture, scene, turned)
        glance = models.chartnet.glance(view.image)
        sided, as_saved = has_usual_sides(glance), is_square_on(turned)
        if figure.is_guess or (as_saved and sided):
            return turned, view, glance
        usual, count = (
            usual_numbers(view, glance, models, as_saved) if sided or figure.is_photo or not quarters else (0, 0)
        )
        if are_enough(usual, count):
            return turned, view, glance
        as_held = turned.plane[0, 0] > abs(turned.plane[1, 0])
        tried.append((usual + AS_HELD[figure.is_photo] * as_held, (turned, view, glance)))
    return max(tried, key=lambda pair: pair[0])[1]
