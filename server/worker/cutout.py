"""Blanks all of a page but one plot."""

import cv2
import numpy as np

from touchplot.recognizer.maps import Picture
from touchplot.server.corrections.base import Corners

# On each side, as a share of the plot's size: room for its axes' lines and for a marker on them, but for no text.
MARGIN = 0.012


def plot_alone(picture: Picture, corners: Corners) -> Picture:
    """Of the same size as the picture, so that the chart's pixels and corners still refer to it."""
    middle = np.mean(corners, axis=0)
    outline = middle + (np.array(corners) - middle) * (1 + 2 * MARGIN)
    inside = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, outline.round().astype(np.int32), 1)
    return np.asarray(cv2.copyTo(picture, inside, np.full_like(picture, 255)), np.uint8)
