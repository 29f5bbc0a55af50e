"""Sets a PDF like a textbook: prose, with tables, charts and other pictures among it."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

from touchplot.recognizer.load import load_picture

WIDTH, HEIGHT = A4
MARGIN = 56
COLUMN = WIDTH - 2 * MARGIN
WORDS = (
    "the of and a in to is that for each from with as graph value rate shows between over when change during more "
    "students measured results average temperature sample growth compare describe explain table data year time 12 2019"
)


class Placed(NamedTuple):
    name: str
    page: int
    box: tuple[float, float, float, float]  # in shares of the page, from its top left


class Book:
    """`charts` and `decoys` are lists of picture files, which it uses up. `placed` says where the charts went."""

    def __init__(self, path, charts, decoys, dice):
        self.canvas = Canvas(str(path), A4)
        self.pictures = {"chart": charts, "decoy": decoys}
        self.dice = dice
        self.placed = []
        self.figures = 0

    def add_page(self, plan):
        """`plan` lists what stands among the prose: "chart", "pair" of charts, "decoy" or "table"."""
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

    def save(self):
        self.canvas.save()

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
            box = np.array([x, HEIGHT - self.top, x + width, HEIGHT - self.top + height]) / np.tile(A4, 2)
            self.placed.append(Placed(path.name, self.canvas.getPageNumber(), tuple(box)))
        return height + below + 14
