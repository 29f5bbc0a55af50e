"""What is kept of a picture: its upright pixels alone, and small copies for lists."""

import math

import cv2
import numpy as np

from touchplot.recognizer.chart import Chart
from touchplot.recognizer.maps import Picture

# Full colour resolution, since a thin coloured line may be traced from the stored copy.
KEPT = (cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
SMALL = (cv2.IMWRITE_JPEG_QUALITY, 80)
THUMBNAIL_PIXELS = 480
# Around the plot, as a share of its size: room for the title and the axes' labels.
MARGIN = 0.2


def encode(picture: Picture, options: tuple[int, ...] = KEPT) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), options)[1].tobytes()


def thumbnail(picture: Picture, chart: Chart | None = None) -> bytes:
    """Of the whole picture, or of one chart in it, the right way up."""
    turns = 0
    if chart and chart.corners:
        corners = np.array(chart.corners)
        spare = MARGIN * np.ptp(corners, axis=0)
        (left, top), (right, bottom) = np.array([corners.min(0) - spare, corners.max(0) + spare]).clip(0).astype(int)
        if (part := picture[top:bottom, left:right]).size:
            across, down = corners[1] - corners[0]
            picture, turns = part, round(math.atan2(down, across) / (math.pi / 2))
    # Averaging every pixel of a large photo would take longer than storing it.
    stride = max(1, max(picture.shape) // (2 * THUMBNAIL_PIXELS))
    sparse = np.ascontiguousarray(np.rot90(picture[::stride, ::stride], turns))
    scale = min(1, THUMBNAIL_PIXELS / max(sparse.shape))
    size = [max(1, round(side * scale)) for side in sparse.shape[1::-1]]
    return encode(np.asarray(cv2.resize(sparse, size, interpolation=cv2.INTER_AREA), np.uint8), SMALL)
