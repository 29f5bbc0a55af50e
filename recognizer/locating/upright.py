"""Checks which way up a figure is, by its numbers. Read sideways, a chart would swap its axes without a sign."""

from dataclasses import replace

import numpy as np

from ..maps import Picture, centres
from ..models import Glance, Models
from ..text.labels import TICK_ROLES, find_labels
from ..text.reading import NUMERIC
from ..view import View
from .figures import Figure, is_square_on, view_of_figure

# What a number counts for where it is not level, and where it stands above or to the right of the plot.
NOT_LEVEL, UNUSUAL_SIDE = 0.5, 0.35
# So many usual numbers, and this share of the tick labels, leave no need to look at other turns.
ENOUGH, ENOUGH_SHARE = 4.0, 0.6
# The numbers that the locator's opinion is worth, and that the picture's own way up is worth in a scan.
LOCATORS_WORD, AS_IT_LIES = 2.0, 2.5
QUARTER = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
MOST_READ = 40


def usual_numbers(view: View, glance: Glance, models: Models) -> tuple[float, int]:
    """How many tick labels read as numbers, level and on the usual sides, and how many there are."""
    maps = models.maps_from(glance)
    labels, plot = [one for one in find_labels(maps) if one.role in TICK_ROLES][:MOST_READ], centres(maps.plot > 0.5)
    total = 0.0
    for label, (text, sure) in zip(labels, models.numbers.read(view, labels), strict=True) if len(plot) else ():
        unusual = ((label.centre - np.percentile(plot, (80, 20), axis=0).diagonal()) * (1, -1))[1 - label.role] > 0
        level = 1 if label.direction[0] > 0.9 else NOT_LEVEL
        total += sure * level * (UNUSUAL_SIDE if unusual else 1) * bool(NUMERIC.fullmatch(text))
    return total, len(labels)


def turn_upright(picture: Picture, figure: Figure, models: Models) -> tuple[Figure, View, Glance]:
    """With its view, and the chart network's first glance at that."""
    tried = []
    for quarters in (0, 2, 1, 3):
        turned = replace(figure, plane=figure.plane @ np.linalg.matrix_power(QUARTER, quarters))
        view = view_of_figure(picture, turned)
        glance = models.glance(view.image)
        if not quarters and is_square_on(figure):
            return turned, view, glance
        usual, count = usual_numbers(view, glance, models)
        if usual > max(ENOUGH, ENOUGH_SHARE * count):
            return turned, view, glance
        liking = LOCATORS_WORD * (not quarters) + AS_IT_LIES * (not figure.is_photo and turned.plane[0, 0] > 0.7)
        tried.append((usual + liking, (turned, view, glance)))
    return max(tried, key=lambda pair: pair[0])[1]
