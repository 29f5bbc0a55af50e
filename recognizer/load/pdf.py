"""A PDF's pages as pictures. PDFium is not thread-safe: a process uses this from one thread."""

import math
from contextlib import closing
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from ..errors import BadPicture
from ..maps import Picture

# The digits of a 5-point tick label are then 12 pixels high.
DPI = 250
# A page that is one small figure is drawn finer, and a poster coarser.
FEWEST_PIXELS, MOST_PIXELS = 2e6, 24e6
LONGEST_SIDE = 12_000

DAMAGED = "The PDF is damaged or cut short. Save or download it again."
CAUSES = {
    pdfium_c.FPDF_ERR_PASSWORD: "The PDF is locked with a password. Open it, then save or print a copy without one.",
    pdfium_c.FPDF_ERR_SECURITY: "The PDF is locked by its publisher's copy protection. Ask for a copy without it, "
    "or send a screenshot or photo of the chart.",
    pdfium_c.FPDF_ERR_SUCCESS: "The PDF has no pages.",
}


class PdfPages:
    def __init__(self, source: bytes | Path) -> None:
        try:
            self.document = pdfium.PdfDocument(source)
        except pdfium.PdfiumError as error:
            raise BadPicture(CAUSES.get(error.err_code, DAMAGED)) from error

    def __len__(self) -> int:
        return len(self.document)

    def picture(self, index: int) -> Picture:
        """The page as a viewer shows it: turned and cropped as it asks, on white."""
        try:
            with closing(self.document[index]) as page:
                bitmap = page.render(scale=scale_for(*page.get_size()), rev_byteorder=True)
        except pdfium.PdfiumError as error:
            raise BadPicture(f"Page {index + 1} of the PDF is damaged. Save or download the file again.") from error
        # The array keeps the bitmap's buffer, which Python owns.
        with closing(bitmap):
            return np.asarray(bitmap.to_numpy(), np.uint8)

    def close(self) -> None:
        self.document.close()


def scale_for(width: float, height: float) -> float:
    """Pixels per point, for a page of this size in points."""
    area = max(width * height, 1)
    pixels = min(max(area * (DPI / 72) ** 2, FEWEST_PIXELS), MOST_PIXELS)
    return min(math.sqrt(pixels / area), LONGEST_SIDE / max(width, height, 1))
