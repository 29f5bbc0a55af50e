"""The size of the plot, which follows the printed one only where that carries meaning."""

import math

from touchplot.recognizer.chart import Chart

# In canvas units: the size that GraVVITAS files use.
PLOT_WIDTH, PLOT_HEIGHT = 1200, 800
# As a share of either: printed units that differ by less were meant to be equal, allowing for a photo's perspective.
EQUAL_WITHIN = 0.04
# Width over height, or the reverse. A narrower strip has no room for a finger.
NARROWEST = 5


def equal_aspect(chart: Chart) -> float | None:
    """The plot's width over its height, where one unit is printed as long on both axes, so that a circle is round."""
    axes = chart.x_axis, chart.y_axis
    if chart.aspect is None or chart.kind == "bar" or any(axis.scale != "linear" for axis in axes):
        return None
    across, up = (abs(axis.number(axis.range[1]) - axis.number(axis.range[0])) for axis in axes)
    aspect = across / up
    equal = math.isclose(aspect, chart.aspect, rel_tol=EQUAL_WITHIN)
    return aspect if equal and 1 / NARROWEST <= aspect <= NARROWEST else None


def plot_size(chart: Chart) -> tuple[int, int]:
    aspect = equal_aspect(chart) or PLOT_WIDTH / PLOT_HEIGHT
    return min(PLOT_WIDTH, round(PLOT_HEIGHT * aspect)), min(PLOT_HEIGHT, round(PLOT_WIDTH / aspect))
