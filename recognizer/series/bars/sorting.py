"""Sorts bars into series, by their colour and by their place in each group."""

from dataclasses import replace

import numpy as np

from ...geometry import groups
from ...maps import Floats, Ints, Maps
from ..found import Found, cluster_styles, style_at
from ..names import hue_gap
from .piles import Bar, measure_stub
from .stand import Stand

# Distances in RGB, from 0 to 255, at which fills are tried as different series, the widest first.
FILL_GAPS = (40.0, 26.0, 16.0)
# RGB levels that one unit of embedding distance counts for. It tells a hatched bar from a plain one.
EMBEDDING_WEIGHT = 22.0
# The share of piles that must have several segments for a chart to be stacked.
STACKED = 0.34
SAME_HUE = 0.6


def as_one(pile: list[Bar]) -> Bar:
    longest = max(pile, key=lambda bar: abs(bar.tip - bar.foot))
    return replace(longest, foot=pile[0].foot, tip=pile[-1].tip)


def is_only_shaded(pile: list[Bar]) -> bool:
    """Whether its segments have one hue, as where the edge of a shadow crosses a bar."""
    return all(hue_gap(bar.color / 255, pile[0].color / 255) < SAME_HUE for bar in pile)


def embeddings_of(maps: Maps, bars: list[Bar], along: int) -> Floats:
    shares = np.array([[0.3, 0.3], [0.7, 0.4], [0.3, 0.6], [0.7, 0.7], [0.5, 0.5]])
    boxes = [bar.box(along) for bar in bars]
    return np.array([np.median(maps.trait("embedding", box[0] + shares * (box[1] - box[0])), axis=0) for box in boxes])


def sort_by_fill(looks: Floats, company: Ints) -> Ints:
    """Bars of one pile or group are of different series, if their looks allow it."""
    best = cluster_styles(looks, FILL_GAPS[0])
    for gap in FILL_GAPS:
        numbers = cluster_styles(looks, gap)
        if len(set(zip(company, numbers, strict=True))) == len(looks):
            return numbers if numbers.max() <= np.bincount(company).max() + 1 else best
    return best


def number_series(bars: list[Bar], looks: Floats, company: Ints, stacked: bool, keys: int) -> Ints:
    """`company` numbers each bar's pile or group. `keys` counts the legend's entries."""
    by_fill, sizes = sort_by_fill(looks, company), np.unique(company, return_counts=True)[1]
    if stacked:
        return by_fill
    if sizes.max() == 1:  # bars may each have a colour for the look of it
        return by_fill * (keys > 1)
    by_place = np.concatenate([np.arange(size) for size in sizes])
    if np.ptp(sizes) == 0 and sizes[0] == keys:
        return by_place
    if np.ptp(sizes) == 0:
        means = np.array([looks[group].mean(0) for group in groups(by_place)])
        within = np.median(np.linalg.norm(looks - means[by_place], axis=1))
        if np.linalg.norm(np.diff(means, axis=0), axis=1).min() > max(2 * within, FILL_GAPS[-1] / 2):
            return by_place
    return by_fill


def missed_bars(stand: Stand, own: list[Bar], others: list[Bar], ticks: Floats) -> list[Bar]:
    """The series' bars that the map missed, at the labels where it has none."""
    middles = np.array([bar.middle for bar in own])
    nearest = np.abs(middles[:, None] - ticks).argmin(1)
    offset, half = np.median(middles - ticks[nearest]), np.median([bar.right - bar.left for bar in own]) / 2
    color = np.median([bar.color for bar in own], axis=0)
    places = [x for x in np.delete(ticks, nearest) + offset if all(abs(bar.middle - x) > 1.7 * half for bar in others)]
    return [bar for x in places if (bar := measure_stub(stand, x - half, x + half, color))]


def group_bars(stand: Stand, maps: Maps, piles: list[list[Bar]], ticks: Floats, keys: int) -> list[Found]:
    """`ticks` are the places of the labels along the base."""
    # As many bars at each label as the legend has entries stand side by side, unless nearly all are divided.
    least = 0.8 if keys > 1 and len(piles) == keys * len(ticks) else STACKED / 2 if keys > 1 else STACKED
    stacked = np.mean([len(pile) > 1 for pile in piles]) > least
    piles = piles if stacked else [[as_one(pile)] for pile in piles]
    bars = [bar for pile in piles for bar in pile]
    middles = np.array([bar.middle for bar in bars])
    company = np.repeat(np.arange(len(piles)), [len(pile) for pile in piles])
    if not stacked and 0 < 1.3 * len(ticks) < len(bars):
        company = np.abs(middles[:, None] - ticks).argmin(1)
    embeddings = embeddings_of(maps, bars, stand.along)
    # A sliver of a bar shows neither its embedding nor, quite, its colour.
    solid = np.array([abs(bar.tip - bar.foot) > 8 for bar in bars])
    looks = np.hstack([[bar.color for bar in bars], embeddings * EMBEDDING_WEIGHT])
    if solid.any():
        nearest = np.linalg.norm(looks[:, None, :3] - looks[solid, :3], axis=2)
        borrow = ~solid & (nearest.min(1) < 2.5 * FILL_GAPS[0])
        looks[borrow] = looks[solid][nearest.argmin(1)[borrow]]

    series = []
    for group in groups(number_series(bars, looks, company, bool(stacked), keys)):
        own = [bars[i] for i in group]
        at_labels = len(ticks) and np.ptp([np.abs(bar.middle - ticks).min() for bar in own]) < 5
        own += missed_bars(stand, own, bars, ticks) if at_labels and len(own) > 1 and not stacked else []
        boxes = np.array([bar.box(stand.along) for bar in own])
        color = np.median(looks[group, :3], axis=0) / 255
        series.append(Found("bar", style_at(maps, boxes.mean(1)).mean(0), boxes.mean(1), boxes=boxes, color=color))
    return series
