"""Makes a textbook-like PDF from chart pictures, converts it, and counts the charts that are found and the false ones.

python tests/benchmarks/pdf_pages.py FOLDER... [--seed N] [--pages 30] [--keep DIR]

The pictures of a folder named `negatives` are decoys, as are the tables and the pages of prose.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.load import load_picture
from touchplot.recognizer.load.pdf import scale_for

WIDTH, HEIGHT = A4
MARGIN = 56
COLUMN = WIDTH - 2 * MARGIN
WORDS = (
    "the of and a in to is that for each from with as graph value rate shows between over when change during more "
    "students measured results average temperature sample growth compare describe explain table data year time 12 2019"
)
# What stands among the prose of each page, over and over.
PLANS = [
    ["chart"], [], ["chart", "chart"], ["decoy"], ["chart", "table"], ["pair"], ["table"], ["chart"], ["decoy", "chart"],
    ["decoy", "table"],
]  # fmt: skip


class Placed(NamedTuple):
    name: str
    page: int
    box: tuple[float, float, float, float]  # in the rendered page's pixels


class Book:
    def __init__(self, path, charts, decoys, dice):
        self.canvas = Canvas(str(path), A4)
        self.pictures = {"chart": charts, "decoy": decoys}
        self.dice = dice
        self.placed = []
        self.figures = 0

    def add_page(self, plan):
        self.top = HEIGHT - MARGIN
        self.font = self.dice.choice(["Times-Roman", "Helvetica"])
        self.canvas.setFont(self.font, 9)
        self.canvas.drawString(MARGIN, HEIGHT - 40, "Chapter 3   Working with data")
        self.canvas.line(MARGIN, HEIGHT - 44, WIDTH - MARGIN, HEIGHT - 44)
        self.canvas.drawCentredString(WIDTH / 2, 32, str(self.canvas.getPageNumber()))
        for item in plan:
            self.flow(self.prose(self.dice.randint(20, 45 if len(plan) > 1 else 140)))
            if item == "table":
                self.flow(self.table())
            elif item == "pair":
                self.top -= max(self.figure("chart", MARGIN + n * COLUMN / 2, COLUMN / 2 - 8, 1, 260) for n in (0, 1))
            elif self.pictures[item]:
                self.top -= self.figure(item, MARGIN, COLUMN, self.dice.uniform(0.45, 0.95), 400 / len(plan) + 35)
        while self.flow(self.prose(self.dice.randint(25, 90))):
            pass
        self.canvas.showPage()

    def words(self, count):
        return " ".join(self.dice.choices(WORDS.split(), k=count)).capitalize() + "."

    def prose(self, count):
        text = " ".join(self.words(self.dice.randint(7, 16)) for _ in range(count // 11 + 1))
        return Paragraph(text, ParagraphStyle("", fontName=self.font, fontSize=10.5, leading=13, alignment=4))

    def table(self):
        columns = self.dice.randint(3, 6)
        rows = [[self.words(1)[:-1] for _ in range(columns)]]
        for year in range(2010, self.dice.randint(2014, 2020)):
            rows.append([year, *(f"{self.dice.uniform(0, 100):.1f}" for _ in range(columns - 1))])
        grid = [("GRID", (0, 0), (-1, -1), 0.6, "black"), ("BACKGROUND", (0, 0), (-1, 0), "#dde4ee")]
        rules = [("LINEBELOW", (0, 0), (-1, 0), 0.8, "black"), ("LINEAFTER", (0, 0), (0, -1), 0.8, "black")]
        return Table(rows, COLUMN / 6.5, style=self.dice.choice([grid, rules]))

    def flow(self, block):
        width, height = block.wrapOn(self.canvas, COLUMN, HEIGHT)
        if fits := self.top - height > MARGIN:
            block.drawOn(self.canvas, MARGIN + (COLUMN - width) / 2, self.top - height)
            self.top -= height + 12
        return fits

    def figure(self, kind, left, room, share, tallest):
        """Returns its height, with the caption."""
        path = self.pictures[kind].pop()
        image = Image.fromarray(load_picture(path))
        zoom = min(room * share / image.width, tallest / image.height)
        width, height = image.width * zoom, image.height * zoom
        x = left + (room - width) / 2
        self.canvas.drawImage(ImageReader(image), x, self.top - height, width, height)
        self.figures += 1
        style = ParagraphStyle("", fontName=self.font, fontSize=9, leading=11, alignment=1)
        caption = Paragraph(f"<b>Figure 3.{self.figures}</b> {self.words(self.dice.randint(4, 14))}", style)
        below = 6 + caption.wrapOn(self.canvas, room, HEIGHT)[1]
        caption.drawOn(self.canvas, left, self.top - height - below)
        if kind == "chart":
            box = np.array([x, HEIGHT - self.top, x + width, HEIGHT - self.top + height]) * scale_for(*A4)
            self.placed.append(Placed(path.name, self.canvas.getPageNumber(), tuple(box)))
        return height + below + 14


def make_book(path, folders, pages, seed):
    dice = random.Random(seed)
    charts, decoys = [], []
    for folder in folders:
        pictures = sorted(one for one in folder.iterdir() if one.suffix.lower() in (".png", ".jpg", ".jpeg"))
        (decoys if folder.name == "negatives" else charts).extend(pictures)
    if not charts:
        sys.exit("Those folders hold no pictures of charts.")
    book = Book(path, *(dice.sample(found, len(found)) * 2 * pages for found in (charts, decoys)), dice)
    plans = (PLANS * pages)[:pages]
    for plan in dice.sample(plans, pages):
        book.add_page(plan)
    book.canvas.save()
    return book.placed


def lies_in(chart, placed):
    """Its plot is within the picture, give or take a twentieth, and covers a fifth of it or more."""
    if (chart["page"] or 1) != placed.page or not chart["corners"]:
        return False
    start, end = np.reshape(placed.box, (2, 2))
    shares = (np.array(chart["corners"]) - start) / (end - start)
    return bool(np.all(np.abs(shares - 0.5) < 0.55) and np.ptp(shares, axis=0).prod() > 0.2)


def report_charts(book, placed):
    command = [Path(sys.executable).with_name("touchplot"), "convert", book, "--format", "json", "--out", book.parent]
    start = time.perf_counter()
    subprocess.run([*command, "--device", "cpu"], capture_output=True, check=False)
    seconds = time.perf_counter() - start
    missed, false = list(placed), []
    for chart in json.loads(book.with_suffix(".json").read_text())["charts"]:
        if match := next((one for one in missed if lies_in(chart, one)), None):
            missed.remove(match)
        else:
            false.append(chart)
    found = len(placed) - len(missed)
    print(f"found {found} of {len(placed)} charts ({found / max(len(placed), 1):.0%}), and {len(false)} false")
    for one in missed:
        print(f"  missed on page {one.page}: {one.name}")
    for chart in false:
        print(f"  false on page {chart['page']}: {chart['kind']} at {np.round(chart['corners'] or []).tolist()}")
    print(f"the command took {seconds:.1f} s, with its start")


def report_speed(book, placed, pages):
    from touchplot.recognizer.models import load_models
    from touchplot.recognizer.pipeline import recognize

    def seconds(page):
        start = time.perf_counter()
        with suppress(NoChart):
            recognize(load_picture(book, page), models)
        return time.perf_counter() - start

    models = load_models("cpu")
    charted = sorted({one.page for one in placed})
    seconds(charted[0])
    for name, chosen in (("with charts", charted), ("with no chart", set(range(1, pages + 1)) - set(charted))):
        if taken := [seconds(page) for page in chosen]:
            print(f"a page {name}: median {median(taken):.2f} s, slowest {max(taken):.2f} s, of {len(taken)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pages", type=int, default=30)
    parser.add_argument("--keep", type=Path, help="leave book.pdf and book.json in this folder")
    parser.add_argument("--no-timing", action="store_true", help="skip the second pass, which times each page")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        (folder := given.keep or Path(temporary)).mkdir(parents=True, exist_ok=True)
        placed = make_book(folder / "book.pdf", given.folders, given.pages, given.seed)
        report_charts(folder / "book.pdf", placed)
        if not given.no_timing:
            report_speed(folder / "book.pdf", placed, given.pages)


if __name__ == "__main__":
    main()
