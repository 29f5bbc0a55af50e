"""Reads a chart with a caregiver's help: within corners that they have marked, or along a line that they point at."""

from dataclasses import dataclass

import cv2
import numpy as np

from .axes.ruler import Ruler
from .chart import Axis, Chart, Pixel, Series
from .errors import NoChart, TouchplotError
from .geometry import corners_of
from .locating.figures import widened
from .locating.light import evenly_lit
from .looking.look import look
from .maps import WORKING_SIDE, Floats, Maps, Picture
from .measuring.points import measure_points
from .models import Models
from .pipeline import read_panels, silent
from .series.lines.following import follow
from .series.styles import style_of
from .text.reading import find_text
from .view import View, view_through, working_factor

Corners = tuple[Pixel, Pixel, Pixel, Pixel]

# A plot's side in its view, as a share of the working side, and the room around it for labels, as a share of itself.
PLOT_SIDE, MARGIN = 0.76, 0.3
SHORTEST_SIDE = 16  # pixels of the input


@dataclass(frozen=True)
class Sheet:
    """What the network sees in and around a plot."""

    view: View
    maps: Maps
    plot: Floats


def look_within(picture: Picture, corners: Corners, models: Models) -> Sheet:
    """The slow part of `trace_line`, which serves for any number of lines."""
    quad = np.array(corners, np.float32)
    edges = np.roll(quad, -1, 0) - quad
    sides, clockwise = np.hypot(*edges.T), cv2.contourArea(quad, oriented=True) > SHORTEST_SIDE**2
    if not (clockwise and cv2.isContourConvex(quad)) or sides.min() < SHORTEST_SIDE:
        raise NoChart("Those corners do not go round a plot. Put them clockwise from its top left.")
    box = np.array([[0, 0], sides.reshape(2, 2).mean(0)])
    plane = cv2.getPerspectiveTransform(corners_of(box).astype(np.float32), quad).astype(float)
    scene, factor = models.locator.survey(picture), working_factor(box[1], PLOT_SIDE * WORKING_SIDE)
    view = view_through(picture, plane, widened(box, MARGIN), factor, scene.is_photo)
    view = evenly_lit(view, scene) if scene.is_photo else view
    view, maps = look(view, models.chartnet.glance(view.image), models.chartnet)
    return Sheet(view, maps, np.sort(view.working_pixels(quad), axis=0).reshape(2, 2, 2).mean(1))


def read_within(picture: Picture, corners: Corners, models: Models) -> Chart:
    sheet = look_within(picture, corners, models)
    for found in read_panels(sheet.view, sheet.maps, find_text(sheet.view, sheet.maps), [sheet.plot], models, silent):
        if isinstance(found, Chart):
            return found
        raise NoChart(found.message)
    raise NoChart("No chart could be read within those corners.")


def ruler_of(axis: Axis, along: int, plot: Floats) -> Ruler:
    numbers = [axis.number(end) for end in axis.range]
    knots = np.column_stack([plot[:, along], numbers[::-1] if along else numbers])
    return Ruler(along, axis.scale, knots, sign=float(np.sign(axis.number_at(0))) if axis.scale == "log" else 1.0)


def trace_line(sheet: Sheet, chart: Chart, at: Pixel) -> Series:
    """The line through a pixel of the input, on the chart's first y axis. `sheet` is for the chart's corners."""
    if chart.horizontal:
        raise TouchplotError("A line cannot be traced on a chart whose bars point sideways.")
    view = sheet.view
    known = [view.working_pixels(np.array(one.pixels)) for one in chart.series if one.kind == "line" and one.pixels]
    line = follow(view.image, sheet.maps, sheet.plot, view.working_pixels(np.array(at)), known)
    if line is None:
        raise TouchplotError("No line was found there. Point at the line itself, where no other crosses it.")
    x, y = ruler_of(chart.x_axis, 0, sheet.plot), ruler_of(chart.y_axis, 1, sheet.plot)
    return measure_points(view, line, style_of(sheet.maps, line), x, y)
