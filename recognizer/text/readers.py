"""The two text readers. Each takes level crops of one line, dark on light and CROP_HEIGHT high."""

import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
import onnxruntime
import pytesseract
from PIL import Image

from ..errors import SetupError, TouchplotError
from ..maps import Ints, Picture

CROP_HEIGHT = 48
TESSERACT_SECONDS = 60
INSTALL_TESSERACT = (
    "Tesseract is not installed. On Debian or Ubuntu run `sudo apt install tesseract-ocr`, on macOS "
    "`brew install tesseract`, and on Windows `winget install UB-Mannheim.TesseractOCR`, then add it to PATH. "
    "Or leave out --ocr tesseract."
)


class Reading(NamedTuple):
    text: str
    confidence: float  # from 0 to 1


def spelt(classes: Ints, alphabet: Sequence[str]) -> tuple[str, Ints]:
    """The text of a class for each step along a line, and the steps at which its characters start."""
    starts = np.flatnonzero((classes != 0) & (np.diff(classes, prepend=0) != 0))
    return "".join(alphabet[i] for i in classes[starts]).strip(), starts


class Reader(Protocol):
    def read(self, crops: list[Picture]) -> list[Reading]: ...


class PaddleReader:
    """PP-OCR's recognition model, from the rapidocr wheel.

    It is run directly: rapidocr's own wrapper pads every crop to 320 pixels, several times a tick label's width.
    """

    def __init__(self, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # crops are too small to share out, so each thread takes whole ones
        model = distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx")
        self.session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self.alphabet = ["", *self.session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        self.pool = ThreadPoolExecutor(threads)

    def read(self, crops: list[Picture]) -> list[Reading]:
        return list(self.pool.map(self.read_one, crops))

    def read_one(self, crop: Picture) -> Reading:
        batch = np.broadcast_to(crop / np.float32(127.5) - 1, (1, 3, *crop.shape))
        steps = self.session.run(None, {"x": np.ascontiguousarray(batch)})[0][0]
        best = steps.argmax(1)
        text, starts = spelt(best, self.alphabet)
        return Reading(text, float(steps[starts, best[starts]].mean()) if text else 0.0)


class TesseractReader:
    def __init__(self, lang: str) -> None:
        try:
            installed = pytesseract.get_languages()
        except pytesseract.TesseractNotFoundError:
            raise SetupError(INSTALL_TESSERACT) from None
        if missing := [name for name in lang.split("+") if name not in installed]:
            raise SetupError(
                f"Tesseract has no data for the language {missing[0]!r}. It has: {', '.join(installed)}. "
                f"On Debian or Ubuntu the package is tesseract-ocr-{missing[0].replace('_', '-')}."
            )
        self.lang = lang

    def read(self, crops: list[Picture]) -> list[Reading]:
        """One call for all crops, as the pages of a TIFF, since starting the program costs more than reading."""
        if not crops:
            return []
        first, *rest = (Image.fromarray(np.pad(crop, 8, constant_values=255)) for crop in crops)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "crops.tiff")
            first.save(path, save_all=True, append_images=rest)
            try:
                table = pytesseract.image_to_data(
                    str(path), self.lang, "--psm 7", output_type="dict", timeout=TESSERACT_SECONDS
                )
            except RuntimeError as error:
                raise TouchplotError(f"Tesseract failed: {error}") from error
        pages: list[list[tuple[str, float]]] = [[] for _ in crops]
        for page, word, confidence in zip(table["page_num"], table["text"], table["conf"], strict=False):
            if str(word).strip():
                pages[page - 1].append((str(word), confidence / 100))
        return [Reading(" ".join(w for w, _ in words), min((c for _, c in words), default=0.0)) for words in pages]
