"""What the command line hands to the rest of the program."""

from dataclasses import dataclass
from typing import Literal

Device = Literal["auto", "cpu", "cuda", "mps"]
Ocr = Literal["ppocr", "tesseract"]

# The exit status of a worker that cannot start as configured, so that starting it again is pointless.
SETUP_FAILED = 3


@dataclass(frozen=True)
class RecognizerOptions:
    device: Device
    ocr: Ocr
    lang: str
