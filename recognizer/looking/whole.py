"""Recognises a picture that is simply one chart, saved upright. Most are, and they need no locator."""

import cv2
import numpy as np

from ..filters import plain_share
from ..maps import Maps, Picture
from ..models import Models
from ..view import View, whole_view
from .curl import lies_square
from .glance import Glance
from .look import look
from .upright import is_upright_as_saved

# A page is drawn or scanned larger than this.
MOST_PIXELS = 4.5e6
# Shares of the picture: that has one exact colour, which no camera gives, and that the plot covers.
PLAIN_GROUND, LEAST_PLOT = 0.35, 0.3
# The share of the plot layer that may lie outside its largest part.
STRAY_PLOT = 0.03


def has_one_plot(glance: Glance) -> bool:
    plot = glance.layers["plot"] > 0.5
    areas = cv2.connectedComponentsWithStats(plot.view(np.uint8), connectivity=4)[2][1:, cv2.CC_STAT_AREA]
    return bool(areas.max(initial=0) > max(LEAST_PLOT * plot.size, (1 - STRAY_PLOT) * areas.sum()))


def look_at_whole(picture: Picture, models: Models) -> tuple[View, Maps] | None:
    """None for a photo, a page, panels, or anything turned or tilted."""
    if picture[..., 0].size > MOST_PIXELS or plain_share(picture) < PLAIN_GROUND:
        return None
    view = whole_view(picture)
    glance = models.chartnet.glance(view.image)
    if not (has_one_plot(glance) and lies_square(glance.layers) and is_upright_as_saved(view, glance, models)):
        return None
    view, maps = look(view, glance, models.chartnet)
    return None if view.bend else (view, maps)
