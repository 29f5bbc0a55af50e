"""Measures a tactile PDF as it prints. All lengths are in millimetres."""

import subprocess
from functools import cached_property

import cv2
import numpy as np
import pypdfium2 as pdfium
from scipy.spatial import KDTree

PIXELS = 10  # to the millimetre
POINT = 25.4 / 72
# Where a cell's dots lie from its corner, in Unicode's order.
PLACES = np.array([(0.72 + 2.34 * column, 0.72 + 2.34 * row) for column in range(2) for row in range(3)])


class Print:
    def __init__(self, page):
        self.size = np.array(page.get_size()) * POINT
        grey = page.render(scale=PIXELS * POINT, grayscale=True).to_numpy().squeeze()
        self.ink = (grey < 128).astype(np.uint8)
        _, self.blot_at, stats, centres = cv2.connectedComponentsWithStats(self.ink)
        self.centres = (centres + 0.5) * self.size / grey.shape[::-1]
        self.extents = stats[:, 2:4] / PIXELS
        self.diameters = np.sqrt(stats[:, 4] / np.pi) * 2 / PIXELS
        # The file says where it means each cell to be. What stands there is read from the pixels.
        forms = [one.get_matrix() for one in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_FORM], max_depth=1)]
        self.cells = np.array([(form.e * POINT, self.size[1] - form.f * POINT) for form in forms])

    def discs(self, least, most):
        """The round blots with a diameter in this range."""
        even = np.abs(self.extents - self.diameters[:, None]).max(axis=1) < 0.25
        return np.flatnonzero(even & (least < self.diameters) & (self.diameters < most))

    @cached_property
    def cell_blots(self):
        """For each cell, the blot on each of its six places, or 0."""
        x, y = np.moveaxis(((self.cells[:, None] + PLACES) * PIXELS).astype(int), -1, 0)
        return self.blot_at[y, x]

    @cached_property
    def dots(self):
        return self.cell_blots[self.cell_blots > 0]

    def clearances(self, blots):
        """From each of these round blots' rim to the nearest ink that is none of them."""
        theirs = np.zeros(len(self.centres), bool)
        theirs[[0, *blots]] = True
        distance = cv2.distanceTransform(theirs[self.blot_at].view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        x, y = (self.centres[blots] * PIXELS).astype(int).T
        return distance[y, x] / PIXELS - self.diameters[blots] / 2

    @cached_property
    def labels(self):
        """Each run of braille as its cells' indices, its left and top, and its Unicode text."""
        found = []
        for index in np.lexsort((self.cells[:, 0], self.cells[:, 1].round(2))):
            cell = chr(0x2800 + sum(1 << dot for dot in np.flatnonzero(self.cell_blots[index])))
            step = self.cells[index] - self.cells[found[-1]["cells"][-1]] if found else (0, 1)
            if abs(step[1]) < 0.01 and (follows := np.isclose(step[0], [6.2, 12.4], atol=0.01)).any():
                found[-1]["cells"].append(index)
                found[-1]["text"] += " " * int(follows[1]) + cell
            else:
                found.append({"cells": [index], "at": self.cells[index], "text": cell})
        return found

    def runs(self, x=None, y=None):
        """The start and end of each stretch of ink along one upright or level line."""
        line = self.ink[int(y * PIXELS)] if x is None else self.ink[:, int(x * PIXELS)]
        return np.flatnonzero(np.diff(line, prepend=0, append=0)).reshape(-1, 2) / PIXELS

    def faults(self):
        """Each rule of spacing that this page breaks."""
        centres, corners = self.centres[self.dots], self.cells
        owner = np.empty(len(corners), int)
        for number, label in enumerate(self.labels):
            owner[label["cells"]] = number
        a, b = KDTree(corners).query_pairs(15, output_type="ndarray").T
        across, down = np.abs(corners[a] - corners[b])[owner[a] != owner[b]].T
        points = self.discs(3, 5)
        ink = np.array(cv2.boundingRect(self.ink)) / PIXELS
        rules = {
            "every dot is round, 1.44 wide and touches nothing": set(self.dots) <= set(self.discs(1.34, 1.58)),
            "dots are 2.34 apart": np.abs(centres - (corners[:, None] + PLACES)[self.cell_blots > 0]).max() < 0.12,
            "labels are a line or a blank cell apart": np.all((down > 9.99) | (across > 3.78 + 6.2)),
            "labels are 3 from every line": self.clearances(self.dots).min() > 2.9,
            "points are 3 from every line": np.all(self.clearances(points) > 2.9),
            "points are 3 apart": not KDTree(self.centres[points]).query_pairs(3.8 + 2.9),
            "at most 40 cells by 25 lines": np.all(np.ptp(corners, axis=0) < (39 * 6.2 + 0.1, 24 * 10 + 0.1)),
            "a printer reaches everything": min(*ink[:2], *(self.size - ink[:2] - ink[2:])) > 8,
        }
        return [rule for rule, holds in rules.items() if not holds]


def prints(pdf):
    return [Print(page) for page in pdfium.PdfDocument(pdf)]


def in_print(cells, grade=2):
    """Braille turned back into print."""
    command = ["lou_translate", "--backward", f"unicode.dis,en-ueb-g{grade}.ctb"]
    lines = "\n".join(cells).replace(" ", "\u2800") + "\n"
    return subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=True).stdout.splitlines()


def words_on(page, grade=2):
    return in_print([label["text"] for label in page.labels], grade)
