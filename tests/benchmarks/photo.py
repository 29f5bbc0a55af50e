"""Times a 12-megapixel photo from the start of its upload to its `figure` event on the tablet that sent it.

python tests/benchmarks/photo.py [PICTURE...]

Each picture is first scaled to 12 megapixels and saved as a camera would. With none, the samples are used.
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from timing import report, seconds, serving

# isort: split
from clients import SAMPLES, encoded, wait_until

LIMIT_SECONDS = 2
PIXELS = 12_000_000
# In grey levels. A sensor's noise is most of what a photo costs to send, store and decode.
NOISE = 3


def as_photo(path):
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(path.read_bytes()))).convert("RGB")
    image = ImageOps.scale(image, (PIXELS / image.width / image.height) ** 0.5)
    grain = np.random.default_rng(0).integers(-NOISE, NOISE + 1, (image.height, image.width, 1), np.int16)
    return encoded(Image.fromarray((np.asarray(image) + grain).clip(0, 255).astype(np.uint8)), "JPEG", quality=90)


def main(paths):
    photos = [as_photo(path) for path in paths]
    with serving() as server, (tablet := server.pair()).events() as heard:

        def send(photo):
            upload = tablet.upload(photo)
            wait_until(lambda: heard.named("figure", upload=upload) or heard.named("failed", upload=upload), 0.005)

        send(photos[0])
        heard.clear()
        times = [seconds(send, photo) for photo in photos * max(1, 9 // len(photos))]
        print(f"{np.mean([len(photo) for photo in photos]) / 1e6:.1f} MB a photo; {len(heard.named('failed'))} failed")
    return report("upload to figure event", times, LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(not main([Path(name) for name in sys.argv[1:]] or sorted(SAMPLES.glob("*.png"))))
