"""The aiming process: holds only the locator, and answers each camera frame with advice. `cameras` starts it."""

import io
import json

import cv2
import numpy as np
import torch
from PIL import Image

from touchplot.recognizer.aim import advise
from touchplot.recognizer.locating.survey import load_locator
from touchplot.recognizer.maps import Picture
from touchplot.server.aiming.cameras import LENGTH_BYTES, NO_ADVICE
from touchplot.server.concurrency.children import meet_parent

# Frames are meant to be about 640 by 480. A larger one is decoded at a fraction of its size.
FRAME_PIXELS = 480
MAX_MEGAPIXELS = 16
SMALLEST_PIXELS = 32
BAD_FRAME = f"A frame must be a JPEG of at most {MAX_MEGAPIXELS} megapixels."


def decode(jpeg: bytes) -> Picture | None:
    try:
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        if image.width * image.height > MAX_MEGAPIXELS * 1e6 or min(image.size) < SMALLEST_PIXELS:
            return None
        image.draft("RGB", (FRAME_PIXELS, FRAME_PIXELS))
        return np.asarray(image.convert("RGB"))
    except (OSError, Image.DecompressionBombError):
        return None


def main() -> None:
    _, frames, answers = meet_parent()
    # Threads that wait for each other are slow while a conversion has the other cores.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    # On a GPU it would wait for the worker.
    locator = load_locator("cpu")
    answers.write(b"ready\n")
    while length := frames.read(LENGTH_BYTES):
        answer = {**NO_ADVICE, "error": BAD_FRAME}
        if (picture := decode(frames.read(int.from_bytes(length)))) is not None:
            advice = advise(picture, locator)
            answer = {"advice": advice.advice, "capture": bool(advice.capture)}
        answers.write(f"{json.dumps(answer)}\n".encode())


if __name__ == "__main__":
    main()
