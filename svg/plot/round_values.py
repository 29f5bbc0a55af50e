"""The round values along an axis: those that a reader would ask for."""

import math
from functools import lru_cache

import numpy as np

from touchplot.recognizer.chart import days
from touchplot.svg.plot.axis_ruler import Ruler
from touchplot.svg.wording.dates import GRAINS, round_moment
from touchplot.svg.wording.numbers import decimal

# The round values within a power of ten, from few to many.
LEADS = ([1], [1, 2, 5], range(1, 10), [lead / 2 for lead in range(2, 20)], [lead / 10 for lead in range(10, 100)])


# Each stretch of each line asks for the same ones.
@lru_cache(maxsize=16)
def round_values(ruler: Ruler, fewest: int) -> list[float]:
    """At least about so many, where the scale has them: numbers, days, or the categories' indices."""
    low, high = sorted(ruler.ends)
    match ruler.axis.scale:
        case "category":
            return [float(index) for index in range(len(ruler.axis.ticks))]
        case "date":
            grain = max((grain for grain in GRAINS if grain * fewest / 3 <= ruler.span), default=GRAINS[0])
            moments = {round_moment(day, grain) for day in np.linspace(low, high, 3 * fewest).tolist()}
            return sorted(map(days, moments))
        case "log":
            leads = next((leads for leads in LEADS if 2 * len(leads) * ruler.span >= fewest), LEADS[-1])
            sign = math.copysign(1, ruler.plain(ruler.axis.range[0]))
            powers = range(math.floor(low), math.ceil(high) + 1)
            sizes = (float(f"{lead}e{power}") for power in powers for lead in leads)
            return [sign * size for size in sizes if 0 < size < math.inf and low <= math.log10(size) <= high]
    widest = decimal(ruler.span / fewest)
    power = decimal(1).scaleb(widest.adjusted())
    step = max(power * lead for lead in LEADS[1] if power * lead <= widest)
    return [float(n * step) for n in range(math.ceil(decimal(low) / step), math.floor(decimal(high) / step) + 1)]
