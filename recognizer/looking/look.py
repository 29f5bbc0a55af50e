"""Mends a view by what the chart network first sees in it, and looks again."""

from ..locating.light import relit_behind_bars
from ..maps import Maps
from ..series.points.markers import markers_are_unclear
from ..view import View
from .curl import measure_curl
from .glance import Glance, Perceiver

# Markers that are very large, fine or close together are clearer to the network at these other sizes.
SECOND_LOOKS = (0.72, 1.42)
# Cap heights in pixels. A small figure that was much enlarged has type too large for the network, and is shrunk.
LARGEST_TYPE, USUAL_TYPE = 28.0, 20.0


def look(view: View, glance: Glance, chartnet: Perceiver) -> tuple[View, Maps]:
    """`glance` is of the view as it is given."""
    if (height := glance.cap_height()) > LARGEST_TYPE:
        view = view.shrunk(USUAL_TYPE / height)
        glance = chartnet.glance(view.image)
    mended = relit_behind_bars(view, glance.layers["bar"]) or view
    if curl := measure_curl(glance.layers, view.is_photo):
        mended = mended.flattened(curl)
    if mended is not view:
        view, glance = mended, chartnet.glance(mended.image)
    if markers_are_unclear(glance.layers):
        return view, glance.averaged_with([chartnet.glance(view.resized(zoom)) for zoom in SECOND_LOOKS])
    return view, glance.maps
