"""All that a client needs beyond the shapes, ready to be presented. docs/svg-format.md defines it."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from touchplot.recognizer.chart import Value
from touchplot.svg.analysis.whole_chart import Study
from touchplot.svg.description.whole_chart import Description, doubts_of, introduce_series
from touchplot.svg.gravvitas.client_braille import braille_line
from touchplot.svg.gravvitas.client_stops import Stop, key, stops_of
from touchplot.svg.gravvitas.shapes import Shape, short
from touchplot.svg.plot.axis_ruler import TICK_PRECISION, Ruler, clamp
from touchplot.svg.plot.round_values import round_values
from touchplot.svg.plot.series_track import Track
from touchplot.svg.plot.size import equal_aspect
from touchplot.svg.wording.sentences import tidy
from touchplot.svg.wording.units import unit_names

# The fewest places on an axis that have words, for a finger on empty glass.
PLACES = 40
# In days, with the shortest axis on which each is the unit of a difference between dates.
PERIODS = (("year", 365.25, 1500), ("day", 1, 3), ("hour", 1 / 24, 1 / 8), ("minute", 1 / 1440, 0))

Json = dict[str, object]
Spans = dict[Shape, tuple[int, int]]


def reading_of(description: Description, shapes: Sequence[Shape], losses: list[str]) -> tuple[Json, Spans]:
    """Also the first and last of its series' stops that each shape shows."""
    study, chart = description.study, description.study.chart
    owned: dict[Track | None, list[Shape]] = defaultdict(list)
    for shape in shapes:
        owned[shape.track].append(shape)
    spans: Spans = {}
    reading: Json = {
        "doubts": doubts_of(chart),
        "brief": description.brief,
        "details": description.details + losses,
        "nearby": tidy(chart.nearby_text),
        "withheld": not study.conclusions,
        "equal": equal_aspect(chart) is not None,
        "corners": None if chart.words_only else chart.corners,
        "edges": chart.edges,
        "axes": {name: _axis(ruler) for name, ruler in study.rulers.items()},
        "series": [_series(study, track, owned[track], spans) for track in study.tracks if track.data],
    }
    return reading, spans


def _axis(ruler: Ruler) -> Json:
    places = [(round(ruler.position(value), 4), _say(ruler, value)) for value in round_values(ruler, PLACES)]
    return {
        "name": ruler.name,
        "label": ruler.label,
        "scale": ruler.axis.scale,
        "upright": ruler.upright,
        "zero": zero if ruler.axis.scale == "linear" and 0 < (zero := ruler.position(0)) < 1 else None,
        "unit": _unit(ruler),
        "places": [(position, words.removeprefix("about ")) for position, words in places],
    }


def _unit(ruler: Ruler) -> tuple[float, str, str]:
    """What a difference is counted in: its size, its singular and its plural."""
    if ruler.numeric:
        return 1, *unit_names(ruler.unit)
    if ruler.axis.scale == "date":
        return next((size, name, f"{name}s") for name, size, shortest in PERIODS if ruler.span >= shortest)
    if ruler.axis.scale == "category" and ruler.axis.ticks:
        return 1, "place", "places"
    return ruler.span / 100, "percent of the plot", "percent of the plot"


def _series(study: Study, track: Track, shapes: list[Shape], spans: Spans) -> Json:
    stops = stops_of(study.courses[track], shapes, study.landmarks[track])
    ranks = {index: rank for rank, index in enumerate(stops)}
    for shape in shapes:
        ends = ranks[key(shape.indices[0])], ranks[key(shape.indices[-1])]
        spans[shape] = min(ends), max(ends)

    levels = [clamp(track.y.level(stop.datum[1]), 0, 1) for stop in stops.values()]
    places = [stop.point[track.x.upright] for stop in stops.values()]
    joins = [range(spans[shape][0], spans[shape][1] + 1) for shape in shapes if shape.role == "line"]
    heights = levels if study.courses[track].steady is None else [0.0] * len(levels)
    braille, cells = braille_line(np.column_stack([places, heights]), joins, track.series.kind == "bar")
    return {
        "id": track.series.id,
        "name": track.name,
        "heading": introduce_series(track),
        "kind": track.series.kind,
        "axis": track.y.key,
        "braille": braille,
        "cells": cells,
        "stops": [_stop(track, stop, level) for stop, level in zip(stops.values(), levels, strict=True)],
    }


def _stop(track: Track, stop: Stop, level: float) -> list[object]:
    x, y = stop.datum
    x_words, y_words = track.words(stop.datum)
    words = _say(track.x, x) if stop.exact_x else x_words, _say(track.y, y) if stop.exact_y else y_words
    numbers = (
        track.x.plain(x) if x in track.typed_xs else _number(track.x, x, stop.exact_x),
        y if y in track.printed else _number(track.y, y, stop.exact_y),
    )
    return [*map(short, stop.point), round(level, 3), *words, *numbers, *([stop.tags] if stop.tags else [])]


def _say(ruler: Ruler, value: Value) -> str:
    """A value that was chosen for being round. One that is a tick takes the tick's words."""
    off_ticks = ruler.numeric and value not in ruler.tick_values
    return ruler.say_round(ruler.plain(value)) if off_ticks else ruler.say_place(value)


def _number(ruler: Ruler, value: Value, exact: bool) -> float:
    """As it is spoken, so that a difference agrees with the two values that were heard."""
    number = ruler.plain(value)
    rounded: Decimal = ruler.rounded(number, None if ruler.numeric and not exact else TICK_PRECISION)
    return float(rounded) if number else 0
