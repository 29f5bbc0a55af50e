"""A picture of what was found, over the original."""

import io
from itertools import cycle, groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .chart import Axis, Chart, Series
from .maps import Picture

WIDTH = 1100
# How far the original is faded towards white, so that the result stands out.
FADE = 0.5
COLORS = ("#e6194b", "#008a2e", "#0057e7", "#f57c00", "#911eb4", "#009999", "#f032e6", "#808000", "#800000", "#000075")
DOUBT_COLOR = "#b35c00"
ROW = 22


def draw_series(pen: ImageDraw.ImageDraw, series: Series, color: str, scale: float) -> None:
    pixels = [(x * scale, y * scale) for x, y in series.pixels]
    if series.kind == "line":
        for is_gap, run in groupby(zip(series.points, pixels, strict=True), lambda pair: pair[0][1] is None):
            if not is_gap:
                pen.line([pixel for _, pixel in run], color, 2)
        pixels = [pixels[i] for i in series.markers]
    for pixel in pixels:
        pen.circle(pixel, 5, outline=color, width=2)


def axis_row(name: str, axis: Axis) -> str:
    ticks = [tick.text if axis.scale == "category" else str(tick.value).removesuffix(".0") for tick in axis.ticks]
    return f"{name} ({axis.scale}) {axis.label or ''}: {', '.join(ticks)}"


def draw_overlay(picture: Picture, charts: list[Chart]) -> bytes:
    """A PNG, with the axes, series and doubts listed under the picture."""
    scale = WIDTH / max(picture.shape[:2])
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    faded = np.asarray(Image.fromarray(picture).resize((size[0], size[1]))) * (1 - FADE) + 255 * FADE
    image = Image.fromarray(faded.astype(np.uint8))
    pen = ImageDraw.Draw(image)
    rows = [] if charts else [("No supported chart was found.", DOUBT_COLOR)]
    for chart in charts:
        axes = {"x": chart.x_axis, "y": chart.y_axis, "y2": chart.y2_axis}
        rows += [(axis_row(name, axis), "black") for name, axis in axes.items() if axis]
        for series, color in zip(chart.series, cycle(COLORS)):
            draw_series(pen, series, color, scale)
            look = " ".join(filter(None, series.style.model_dump().values()))
            rows.append((f"{series.name or 'Unnamed'}: {series.kind}, {look}, on {series.axis}", color))
        for doubt in chart.doubts:
            rows.append((doubt.message, DOUBT_COLOR))
            if doubt.where:
                pen.rectangle([side * scale for side in doubt.where], outline=DOUBT_COLOR, width=2)

    sheet = Image.new("RGB", (WIDTH, image.height + ROW * (len(rows) + 1)), "white")
    sheet.paste(image)
    for i, (text, color) in enumerate(rows):
        ImageDraw.Draw(sheet).text((10, image.height + ROW * (i + 0.5)), text, color, ImageFont.load_default(17))
    png = io.BytesIO()
    sheet.save(png, "PNG")
    return png.getvalue()
