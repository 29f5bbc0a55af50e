"""Times the command's start, opening photos and PDFs, reading tables and writing tactile pages, small and large.

python tests/benchmarks/files.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image
from reportlab.pdfgen.canvas import Canvas

from touchplot.recognizer.load import load_picture
from touchplot.svg.imports import read_table
from touchplot.svg.tactile import tactile_pdf

SAMPLE = Path(__file__).parents[2] / "static" / "samples" / "rainfall.png"
# In a process of its own, since a peak never comes down. Linux counts it in kilobytes.
PEAK = """
import re, sys
from pathlib import Path
from touchplot.recognizer.load import count_pages, load_picture
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
path, before = Path(sys.argv[1]), peak()
for page in range(count_pages(path)):
    load_picture(path, page + 1)
print((peak() - before) // 1000)
"""


def best(work, *arguments, runs=3, **options):
    def once():
        start = time.perf_counter()
        work(*arguments, **options)
        return time.perf_counter() - start

    return f"{min(once() for _ in range(runs)):.3f} s"


def peak(path):
    return f"{int(subprocess.check_output([sys.executable, '-c', PEAK, path]))} MB more at the peak"


def photo(path, size):
    """Stored on its side, and with a camera's grain."""
    image = Image.open(SAMPLE).convert("RGB").resize(size)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.blend(image, Image.effect_noise(size, 30).convert("RGB"), 0.15).save(path, "JPEG", quality=90, exif=exif)


def book(path, pages):
    canvas = Canvas(str(path))
    for page in range(pages):
        canvas.drawImage(SAMPLE, 100, 520, 400, 280)
        for line in range(34):
            canvas.drawString(
                56, 60 + 13 * line, f"Line {line} of page {page} says what the figure above it shows. " * 2
            )
        canvas.showPage()
    canvas.save()


def table(rows, kind):
    dice = np.random.default_rng(1)
    xs = dice.normal(50, 10, rows) if kind == "scatter" else np.arange(rows)
    ys = dice.normal(0, 1, rows).cumsum()
    return "x;y\n" + "\n".join(f"{x:.2f};{y:.2f}".replace(".", ",") for x, y in zip(xs, ys, strict=True))


def main(folder):
    command = [Path(sys.executable).with_name("touchplot"), "--help"]
    print(f"touchplot --help: {best(subprocess.run, command, capture_output=True, check=True)}")
    for name, size in (("12", (4032, 3024)), ("48", (8064, 6048))):
        photo(path := folder / "photo.jpg", size)
        print(f"opening a {name}-megapixel JPEG: {best(load_picture, path)}, {peak(path)}")
    for pages in (10, 100, 400):
        book(path := folder / "book.pdf", pages)
        print(f"the last page of a PDF of {pages}: {best(load_picture, path, pages)}; all of them, {peak(path)}")
    for kind in ("line", "scatter"):
        for rows in (19, 1999, 19_999):
            text = table(rows, kind)
            # Once only, since cells that were seen before are read faster.
            print(f"a {kind} table of {rows} rows: {best(read_table, text, runs=1)}", end="")
            print(f"; its tactile PDF, {best(tactile_pdf, read_table(text))}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
