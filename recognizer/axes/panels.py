"""Corrects the plot areas by their axes: joins the parts of one, and parts panels that passed for one."""

import numpy as np

from ..geometry import bounds, gap_between, inside
from ..maps import Floats
from ..text.labels import Label
from .choice import BESIDE_PLOT, read_rulers, span_of
from .numbers import parse_number
from .ticks import PrintedTick

# Pixels: across the narrowest panel, and by which a tick may lie outside its plot.
NARROWEST_PANEL, TICK_OVERHANG = 90.0, 10.0


def join_parts(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> list[Floats]:
    """An axis through the middle, or a wide bar, can cut a plot in two. One scale then runs through both parts."""
    for i, other in enumerate(plots[1:], 1):
        whole, rest = bounds(np.vstack([plots[0], other])), plots[1:i] + plots[i + 1 :]
        along = int(np.abs(other.mean(0) - plots[0].mean(0)).argmax())
        ruler = read_rulers(labels, rows[along], along, [whole, *rest])[0]
        texts = ruler.texts
        reaches = inside(ruler.places[:, None], other[:, [along]], TICK_OVERHANG).any()
        one_scale = len(set(texts)) == len(texts) > max(2, 0.7 * len(ruler.printed)) and not ruler.concerns
        # Two panels' scales, end to end, pass for one row of categories.
        two_scales = ruler.scale == "category" and np.mean([bool(parse_number(text)) for text in texts]) > 0.5
        if (reaches and one_scale and not two_scales) or gap_between(plots[0], other) == 0:
            return join_parts(labels, rows, [whole, *rest])
    return plots


def halves(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> list[Floats]:
    """Panels that stand close can pass for one plot. It then has one axis at its edge and another inside."""
    plot = plots[0]
    for along in (along for along in (0, 1) if len(rows[along]) > 1):
        across = 1 - along
        sound = [
            r.box
            for r in read_rulers(labels, rows[along], along, plots)
            if r.box is not None and r.scale != "category" and len(r.ticks) > 2 and span_of(r, plot) > 0.5
        ]
        margin = min(0.2 * float(np.ptp(plot[:, across])), NARROWEST_PANEL)
        inner = [box for box in sound if plot[0, across] + margin < box[:, across].mean() < plot[1, across] - margin]
        if inner and sum(gap_between(box, plot) < BESIDE_PLOT for box in sound) > 1:
            first, second = plot.copy(), plot.copy()
            first[1, across], second[0, across] = inner[0][:, across] + (-BESIDE_PLOT * along, 0)
            if min(float(part[1, across] - part[0, across]) for part in (first, second)) > margin / 2:
                return [first, second]
    return []


def split_panels(labels: list[Label], rows: list[list[list[PrintedTick]]], plots: list[Floats]) -> list[Floats]:
    whole: list[Floats] = []
    while plots:
        parts = halves(labels, rows, plots + whole)
        whole, plots = whole + ([] if parts else plots[:1]), parts + plots[1:]
    return whole
