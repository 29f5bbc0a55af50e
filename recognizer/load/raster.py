"""A picture file's pages: its one picture, or each sheet of a TIFF."""

from collections.abc import Callable

import numpy as np
from PIL import ExifTags, Image, ImageSequence

from ..errors import BadPicture
from ..maps import Picture
from ..memory import give_memory_back

HUGE_MEGAPIXELS, MAX_MEGAPIXELS = 20, 120
TOO_LARGE = f"The picture is too large. The limit is {MAX_MEGAPIXELS} megapixels."
# Mean grey level above which the ink on a transparent ground was meant for a dark page.
LIGHT_INK = 215
# Rows that are turned and converted at a time. Whole, a large photo would be copied three times over.
BAND = 128
# The bit of TIFF's NewSubfileType that marks a preview of another sheet.
PREVIEW = 1

TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# The EXIF orientations whose upright rows are stored as columns, and those whose top row is stored last.
SIDEWAYS, BACKWARDS = (5, 6, 7, 8), (3, 4, 7, 8)


class RasterPages:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        # Other formats' further frames are an animation, a depth map or the other eye's view.
        sheets = enumerate(ImageSequence.Iterator(image)) if image.format == "TIFF" else ()
        whole = [frame for frame, sheet in sheets if not sheet.getexif().get(ExifTags.Base.NewSubfileType, 0) & PREVIEW]
        self.frames = whole or [image.tell()]

    def __len__(self) -> int:
        return len(self.frames)

    def picture(self, index: int) -> Picture:
        self.image.seek(self.frames[index])
        megapixels = self.image.width * self.image.height / 1e6
        if megapixels > MAX_MEGAPIXELS:
            raise BadPicture(TOO_LARGE)
        if megapixels > HUGE_MEGAPIXELS:
            give_memory_back()
        self.image.load()
        return upright(self.image, flattener(self.image))

    def close(self) -> None:
        self.image.close()


def upright(image: Image.Image, flatten: Callable[[Image.Image], Image.Image]) -> Picture:
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    width, height = image.size[::-1] if orientation in SIDEWAYS else image.size
    picture = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, BAND):
        bottom = min(top + BAND, height)
        start, end = (height - bottom, height - top) if orientation in BACKWARDS else (top, bottom)
        band = flatten(image.crop((start, 0, end, width) if orientation in SIDEWAYS else (0, start, width, end)))
        picture[top:bottom] = np.asarray(band.transpose(TURNS[orientation]) if orientation in TURNS else band)
    return picture


def flattener(image: Image.Image) -> Callable[[Image.Image], Image.Image]:
    """What turns any part of this image into eight-bit RGB, on a ground that the ink shows against."""
    if image.mode.startswith(("I", "F")):
        # Pillow would clip these. The lightest pixel is the paper, also where a scanner used only 12 bits of 16.
        gain = 255 / (float(np.nanmax(np.asarray(image))) or 1)
        return lambda part: Image.fromarray(np.float32(gain) * np.asarray(part, np.float32) + 0.5).convert("RGB")
    if image.has_transparency_data:
        ground = "black" if is_for_dark_page(image) else "white"
        return lambda part: Image.alpha_composite(Image.new("RGBA", part.size, ground), part.convert("RGBA")).convert(
            "RGB"
        )
    return lambda part: part if part.mode == "RGB" else part.convert("RGB")


def is_for_dark_page(image: Image.Image) -> bool:
    """Little ink, much of it white."""
    sample = image.resize((min(image.width, 1000), min(image.height, 1000)), Image.Resampling.NEAREST)
    grey, alpha = np.moveaxis(np.asarray(sample.convert("RGBA").convert("LA")), -1, 0)
    ink = grey[alpha > 127]
    return bool(0 < ink.size < 0.2 * grey.size and np.mean(ink > LIGHT_INK) > 4 * np.mean(ink < 60) + 0.2)
