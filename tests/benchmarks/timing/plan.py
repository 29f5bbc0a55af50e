"""What a run is given: how many inputs of what size, and the files, which are drawn once and kept."""

import hashlib
import shutil
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from .measuring import in_own_process

# It is never among the pictures that are timed.
WARM_UP = Path(__file__).parents[3] / "static" / "samples" / "rainfall.png"
DRAWING = (Path(__file__).with_name("drawing.py"), Path(__file__).parents[1] / "book.py")


@dataclass(frozen=True)
class Sizes:
    """`batch`, `pages`, `dots`, `points` and `figures` are also timed at ten times their size."""

    charts: int
    photos: int
    photo: tuple[int, int]  # in pixels
    huge_photo: tuple[int, int]
    repeats: int  # of what is slow
    pause: float  # the seconds that a person takes to find the next thing to do
    batch: int  # files in one command
    pages: int  # of a book
    dots: int  # in a picture of a scatter plot
    points: int  # in a chart that is exported
    figures: int  # on the server's shelf


FULL = Sizes(60, 8, (4032, 3024), (8064, 6048), 5, 0.8, batch=4, pages=12, dots=30, points=1000, figures=1000)
QUICK = Sizes(1, 1, (1640, 1230), (2000, 1500), 1, 0.1, batch=1, pages=1, dots=8, points=20, figures=2)


def megapixels(size):
    return f"{int(size[0] * size[1] / 1e6)}-megapixel"


@dataclass(frozen=True)
class Plan:
    sizes: Sizes
    seed: int
    device: str
    folder: Path
    given_charts: list[Path]
    given_photos: list[Path]
    deplot_charts: int

    def charts(self, count=None):
        """With a count, they come round again if need be."""
        charts = self.given_charts or self.drawn("charts", self.sizes.charts)
        return list(islice(cycle(charts), count or len(charts)))

    def photos(self):
        return self.drawn("photos", self.sizes.photo, self.sizes.photos, self.given_photos)

    def huge_photos(self):
        """One as JPEG and as HEIC."""
        return self.drawn("huge_photos", self.sizes.huge_photo, self.photos()[0])

    def drawn(self, kind, *arguments):
        """The files that `drawing.KIND` makes, kept until it, its arguments or the photos given change."""
        files = (*DRAWING, *(self.given_photos if kind.endswith("photos") else ()))
        recipe = repr((self.seed, arguments)).encode() + b"".join(file.read_bytes() for file in files)
        folder = self.folder / f"{kind}-{hashlib.sha256(recipe).hexdigest()[:10]}"
        if not folder.exists():
            unfinished = folder.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            in_own_process("drawing", "draw", kind, unfinished, self.seed, *arguments)
            unfinished.rename(folder)
        return sorted(folder.iterdir())
