"""Worksheets, and photos of them. They are made in another way than those that the networks were trained on."""

import textwrap

import cv2
import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

PAGE = (1240, 1500)
QUESTION = (
    "A tank is filled from a tap and later drained. The graph shows the depth of the water. "
    "Use it to find how long the tank stays full, and when the water falls fastest."
)
CAPTION = "Figure 3.2 Depth of water in the tank"


def worksheet(chart=None, question=QUESTION, caption=CAPTION, width=800):
    """The page, and the matrix from the chart's pixels to the page's."""
    page = Image.new("RGB", PAGE, "white")
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(font_manager.findfont("DejaVu Serif"), 27)
    pen.multiline_text((110, 250), textwrap.fill(question, 66), "black", font, spacing=12)
    left, top, factor = (PAGE[0] - width) // 2, 410, 1.0
    if chart is not None:
        factor = width / chart.shape[1]
        page.paste(Image.fromarray(chart).resize((width, round(len(chart) * factor)), Image.LANCZOS), (left, top))
        pen.text((PAGE[0] / 2, top + len(chart) * factor + 40), caption, "black", font, "mm")
    return np.array(page), np.array([[factor, 0, left], [0, factor, top], [0, 0, 1]])


def photo(
    page, turn=0, slant=0.0, zoom=1.0, shift=(0, 0), curl=0, light=0.8, blur=0.0, shadow=False, size=(2000, 1500)
):
    """The photo, and the matrix from the page to it. At `zoom` 1 the page spans nine tenths of its height.

    `turn` is in degrees, `shift` moves the page by shares of the photo, and `curl` is in the page's pixels.
    """
    rng, (width, height) = np.random.default_rng(0), size
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in page.shape[1::-1]))
    page = cv2.remap(page, x, y + curl * np.sin(x / 260), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    scale = zoom * 0.9 * height / page.shape[1]
    page = cv2.GaussianBlur(page, (0, 0), 0.4 / min(scale, 1))
    centred = np.array([[1, 0, -page.shape[1] / 2], [0, 1, -0.45 * len(page)], [0, 0, 1]])
    leaning = np.array([[1, 0, 0], [0, 1 - slant / 3, 0], [slant / 3 / len(page), -slant / len(page), 1]])
    turned = np.vstack([cv2.getRotationMatrix2D((0, 0), turn, scale), [0, 0, 1]])
    turned[:2, 2] = (0.5 + np.array(shift)) * size
    matrix = turned @ leaning @ centred
    seen = cv2.warpPerspective(page, matrix, size, borderValue=(120, 85, 55)).astype(np.float32)
    shade = np.ones((height // 20, width // 20), np.float32)
    if shadow:
        cv2.ellipse(shade, (width // 34, height // 36), (width // 130, height // 40), 30, 0, 360, 0.55, -1)
    seen *= cv2.resize(cv2.GaussianBlur(shade, (0, 0), 0.8), size)[..., None] * np.float32([1, 0.95, 0.85]) * light
    seen = cv2.GaussianBlur(seen, (0, 0), 0.6 + blur) + rng.standard_normal((height, width, 1), np.float32) * 2
    return seen.clip(0, 255).astype(np.uint8), matrix
