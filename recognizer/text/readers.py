"""The two text readers. Each takes level crops of one line, dark on light and CROP_HEIGHT high."""

import logging
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
import onnxruntime
import pytesseract
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, RuntimeException
from PIL import Image

from ..errors import SetupError, TouchplotError
from ..maps import Ints, Picture

log = logging.getLogger(__name__)

CROP_HEIGHT = 48
LEGIBLE = 0.8  # confidence
# By default cuDNN would time all of its methods for each new width of crop.
CUDA_PROVIDER = ("CUDAExecutionProvider", {"cudnn_conv_algo_search": "HEURISTIC"})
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


def open_paddle(cuda: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # crops are too small to share out, so each thread takes whole ones
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False  # no two crops are of one size
    model = distribution("rapidocr").locate_file("rapidocr/models/PP-OCRv6_rec_small.onnx")
    return onnxruntime.InferenceSession(str(model), options, [CUDA_PROVIDER] * cuda + ["CPUExecutionProvider"])


class PaddleReader:
    """PP-OCR's recognition model, from the rapidocr wheel. It uses CUDA if asked, where onnxruntime was built for it.

    It is run directly: rapidocr's own wrapper pads every crop to 320 pixels, several times a tick label's width.
    """

    def __init__(self, threads: int, cuda: bool = False) -> None:
        self.threads = threads
        self.cuda = cuda and CUDA_PROVIDER[0] in onnxruntime.get_available_providers()
        self.session = open_paddle(self.cuda)
        self.alphabet = ["", *self.session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def read(self, crops: list[Picture]) -> list[Reading]:
        try:
            # A pool for each call, or a chart's labels would queue behind a page of prose.
            with ThreadPoolExecutor(self.threads) as pool:
                widest_first = sorted(range(len(crops)), key=lambda i: -crops[i].shape[1])
                readings = {i: pool.submit(self.read_one, crops[i]) for i in widest_first}
            return [readings[i].result() for i in range(len(crops))]
        except (Fail, RuntimeException) as error:
            if not self.cuda:
                raise
            log.warning("The text reader failed on the GPU, so it runs on the CPU from now on: %s", error)
            self.session, self.cuda = open_paddle(cuda=False), False
            return self.read(crops)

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
