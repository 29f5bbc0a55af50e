"""A file's pages as upright RGB pictures. The content says what kind of file it is, never the name."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pillow_heif
from PIL import Image, UnidentifiedImageError

from ..errors import BadPicture
from ..maps import Picture
from ..page_range import PageRange
from .pdf import PdfPages
from .raster import TOO_LARGE, RasterPages

# A long book need not be held in memory: given as a path, only the page that is asked for is read.
Source = bytes | Path

FORMATS = ("PNG", "JPEG", "HEIF", "AVIF", "WEBP", "GIF", "BMP", "TIFF")
UNKNOWN = (
    "The file is not a picture, a PDF or a table that Touchplot can open. Use PNG, JPEG, HEIC, WebP, AVIF, GIF, BMP "
    "or TIFF. Save a document as PDF, and a spreadsheet as CSV."
)
# A PDF's signature may stand anywhere in this many bytes from its start.
HEAD = 1024
# What Pillow's decoders raise on a broken file.
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, RuntimeError, KeyError, struct.error)

pillow_heif.register_heif_opener()


def count_pages(source: Source) -> int:
    with _opened(source) as pages:
        return len(pages)


def load_picture(source: Source, page: int = 1) -> Picture:
    """`page` counts from 1."""
    with _opened(source) as pages:
        PageRange(((page, page),)).within(len(pages))
        return pages.picture(page - 1)


@contextmanager
def _opened(source: Source) -> Iterator[PdfPages | RasterPages]:
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
        if not (head := file.read(HEAD)):
            raise BadPicture("The file is empty.")
        try:
            # Pillow warns of sizes below our limit, and of odd metadata that we do not use.
            with warnings.catch_warnings(action="ignore"):
                pages: PdfPages | RasterPages
                try:
                    pages = RasterPages(Image.open(file, formats=FORMATS))
                except UnidentifiedImageError:
                    if b"%PDF-" not in head:
                        raise BadPicture(UNKNOWN) from None
                    pages = PdfPages(source)
                with closing(pages):
                    yield pages
        except Image.DecompressionBombError:
            raise BadPicture(TOO_LARGE) from None
        except DAMAGE as error:
            raise BadPicture("The picture is damaged or cut short. Save or send it again.") from error
