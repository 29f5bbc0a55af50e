"""Strokes, fills, markers and text on matplotlib's rasteriser, with none of its slow layout."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from ....maps import Floats, Picture, Role
from ..truth import Color, Pen, Truth, Words
from .fonts import typeset

STROKE_ONLY_MARKERS = "+x1234|_"
ASTERISK = "asterisk"


@dataclass(frozen=True)
class Font:
    path: str
    size: float
    color: Color
    halo: Color | None = None


@cache
def marker_path(code: str) -> Path:
    style = MarkerStyle((8, 2, 0) if code == ASTERISK else code)
    return style.get_path().transformed(style.get_transform())


class Canvas:
    """Callers work at the final size. `zoom` is the size really drawn, as for a picture that is resized later."""

    def __init__(self, width: int, height: int, zoom: float, paper: Color, crisp: bool) -> None:
        self.width, self.zoom, self.crisp = width, zoom, crisp
        self.truth = Truth()
        renderer: Any = RendererAgg
        self.renderer = renderer(round(width * zoom), round(height * zoom), 72)
        self.pixels: Picture = np.asarray(self.renderer.buffer_rgba())
        self.pixels.view(np.uint32)[:] = np.array([*np.multiply(paper, 255), 255], np.uint8).view(np.uint32)
        self.to_device = Affine2D().scale(zoom, -zoom).translate(0, len(self.pixels))

    def context(self, color: Color, width: float, alpha: float) -> Any:
        context = self.renderer.new_gc()
        context.set_foreground((*color, alpha), isRGBA=True)
        context.set_linewidth(width * self.zoom)
        context.set_snap(False)
        context.set_joinstyle("round")
        return context

    def stroke(self, points: ArrayLike, pen: Pen) -> None:
        """A row of NaN lifts the pen."""
        context = self.context(pen.color, pen.width, pen.alpha)
        context.set_capstyle("round" if pen.rounded else "butt")
        if pen.pattern:
            context.set_dashes(0, [length * self.zoom for length in pen.pattern])
        self.renderer.draw_path(context, Path(np.asarray(points, dtype=float)), self.to_device)

    def rules(self, segments: ArrayLike, pen: Pen, furniture: bool = False) -> None:
        """Separate straight segments, each a pair of points; on whole pixels if the canvas is crisp.

        `furniture` is an axis, frame or grid.
        """
        ends = np.asarray(segments, dtype=float).reshape(-1, 2, 2)
        if self.crisp:
            ends = (np.floor(ends * self.zoom) + 0.5) / self.zoom
        self.truth.rules += [pair.copy() for pair in ends if furniture]
        if len(ends):
            self.stroke(np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], 1).reshape(-1, 2), pen)

    def fill(self, points: Floats, color: Color, alpha: float = 1.0, outline: Pen | None = None) -> None:
        context = self.context(outline.color, outline.width, 1.0) if outline else self.context(color, 0, alpha)
        if outline and outline.hatch:
            context.set_hatch(outline.hatch)
            context.set_hatch_color((*outline.color, 1.0))
        path = Path(np.vstack([points, points[:1]]), closed=True)
        self.renderer.draw_path(context, path, self.to_device, (*color, alpha))

    def markers(self, points: Floats, pen: Pen, scales: Floats | None = None) -> None:
        assert pen.marker
        bare = pen.marker in STROKE_ONLY_MARKERS or pen.marker == ASTERISK
        edge = pen.color if bare else pen.edge
        context = self.context(edge or pen.color, pen.edge_width if edge else 0, pen.alpha)
        face = None if bare or pen.face is None else (*pen.face, pen.alpha)
        sizes = pen.size * self.zoom * (np.ones(len(points)) if scales is None else scales)
        for (x, y), size in zip(self.to_device.transform(points), sizes, strict=True):
            place = Affine2D(np.array([[size, 0, x], [0, size, y], [0, 0, 1]]))
            self.renderer.draw_path(context, marker_path(pen.marker), place, face)

    def measure(self, text: str, font: Font, angle: float = 0) -> tuple[float, float]:
        """The width and height of the upright box around the text's cap band."""
        setting = typeset(text, font.path, round(font.size * self.zoom))
        length, cap = (setting.right - setting.left) / self.zoom, (setting.baseline - setting.top) / self.zoom
        cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
        return length * cos + cap * sin, length * sin + cap * cos

    def text(
        self,
        text: str,
        at: ArrayLike,
        font: Font,
        role: Role,
        align: tuple[float, float] = (0.5, 0.5),
        angle: float = 0,
    ) -> Words:
        """Put the point `align` of the text's upright box at `at`. `angle` is in degrees, anticlockwise."""
        setting = typeset(text, font.path, round(font.size * self.zoom))
        left, top, right, baseline = setting.left, setting.top, setting.right, setting.baseline
        turn = cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2]
        quad = np.array([[left, top], [right, top], [right, baseline], [left, baseline]]) @ turn.T
        shift = np.asarray(at) * self.zoom - quad.min(0) - np.ptp(quad, axis=0) * align
        shift = np.round(shift) if self.crisp else shift
        if font.halo:
            swollen = np.asarray(cv2.dilate(setting.mask, np.ones((4, 4), np.uint8)), np.uint8)
            self.paint(swollen, turn, shift, font.halo)
        self.paint(setting.mask, turn, shift, font.color)
        words = Words(role, (quad + shift) / self.zoom)
        self.truth.words.append(words)
        return words

    def paint(self, mask: Picture, turn: Any, shift: Floats, color: Color) -> None:
        corners = (np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * mask.shape[::-1]) @ turn.T + shift
        low = np.maximum(np.floor(corners.min(0)), 0).astype(int)
        high = np.minimum(np.ceil(corners.max(0)), self.pixels.shape[1::-1]).astype(int)
        if (high > low).all():
            matrix = np.column_stack([turn, shift - low + turn @ (0.5, 0.5) - 0.5])
            cover = cv2.warpAffine(mask, matrix, (high - low).tolist())[..., None] / np.float32(255)
            region = self.pixels[low[1] : high[1], low[0] : high[0], :3]
            region[:] = region + (np.array(color, np.float32) * 255 - region) * cover

    def picture(self) -> Picture:
        return np.asarray(cv2.cvtColor(self.pixels, cv2.COLOR_RGBA2RGB), np.uint8)
