"""Bytes to an upright RGB picture."""

import io
import warnings

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from .errors import BadPicture
from .maps import Picture

MAX_MEGAPIXELS = 120
FORMATS = ("PNG", "JPEG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF")
TOO_LARGE = f"The picture is too large. The limit is {MAX_MEGAPIXELS} megapixels."
# Mean grey level above which the ink on a transparent ground was meant for a dark page.
LIGHT_INK = 215

pillow_heif.register_heif_opener()


def load_picture(data: bytes) -> Picture:
    if not data:
        raise BadPicture("The file is empty.")
    try:
        # Pillow's own warning starts below our limit.
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise BadPicture(TOO_LARGE)
            ImageOps.exif_transpose(image, in_place=True)
            return flatten(image)
    except Image.DecompressionBombError:
        raise BadPicture(TOO_LARGE) from None
    except UnidentifiedImageError:
        raise BadPicture(
            "The file is not a picture that Touchplot can open. Use PNG, JPEG, HEIC, WebP, AVIF, GIF, BMP or TIFF."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise BadPicture("The picture is damaged or cut short. Save or send it again.") from error


def flatten(image: Image.Image) -> Picture:
    """Eight-bit RGB, on a ground that the ink shows against."""
    if image.mode.startswith("I;16"):  # Pillow would clip these rather than scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        grey, alpha = np.moveaxis(np.asarray(image.convert("LA")), -1, 0)
        solid = alpha > 127
        # Little ink, much of it white: axes and labels drawn for a dark page.
        for_dark_page = (
            0 < solid.mean() < 0.2 and np.mean(grey[solid] > LIGHT_INK) > 4 * np.mean(grey[solid] < 60) + 0.2
        )
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black" if for_dark_page else "white"), image)
    return np.asarray(image.convert("RGB"))
