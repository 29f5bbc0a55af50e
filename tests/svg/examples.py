"""Invented charts of every kind, and a reader for the SVG that they give."""

import json
import math
from dataclasses import dataclass

import numpy as np
from lxml import etree

from touchplot.recognizer.chart import Annotation, Axis, Chart, Doubt, Series, Style, Tick
from touchplot.svg.formats import render

TP = "{urn:touchplot:svg:1}"


def linear(start=0, end=100, ticks=6, **fields):
    marks = [Tick(value=value, text=f"{value:g}") for value in np.linspace(start, end, ticks)]
    return Axis(scale="linear", range=(start, end), ticks=marks, **fields)


def log(start=1, end=10_000, **fields):
    marks = [Tick(value=value, text=f"{value:g}") for value in np.geomspace(start, end, 5)]
    return Axis(scale="log", range=(start, end), ticks=marks, **fields)


def dates(labels, **fields):
    marks = [Tick(value=value, text=text) for value, text in labels.items()]
    return Axis(scale="date", range=(marks[0].value, marks[-1].value), ticks=marks, **fields)


def categories(*labels, downwards=False, **fields):
    marks = [Tick(value=index, text=label) for index, label in enumerate(labels)]
    ends = (-0.5, len(labels) - 0.5)
    return Axis(scale="category", range=ends[::-1] if downwards else ends, ticks=marks, **fields)


def series(kind, points, name=None, **fields):
    return Series(kind=kind, name=name, points=list(points), **fields)


def chart(*all_series, x=None, y=None, **fields):
    kinds = {one.kind for one in all_series} or {"line"}
    kind = kinds.pop() if len(kinds) == 1 else "mixed"
    return Chart(kind=kind, x_axis=x or linear(), y_axis=y or linear(), series=list(all_series), **fields)


def line(points, **fields):
    return chart(series("line", points, "A"), **fields)


def scatter(points, **fields):
    return chart(series("scatter", points, "A"), **fields)


def bars(*columns, **fields):
    labels = ["Apple", "Banana", "Mango"]
    all_series = (series("bar", zip(labels, ys, strict=True), "ABC"[n]) for n, ys in enumerate(columns))
    return chart(*all_series, x=categories(*labels, downwards=fields.get("horizontal", False)), **fields)


def wave(count, phase=0.0, noise=0.0):
    xs = np.linspace(0, 100, count)
    ys = 50 + 35 * np.sin(xs / 12 + phase) + np.random.default_rng(1).normal(0, noise, count)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


UNKNOWN = Axis(scale="unknown", range=(0, 1), precision=0.002)
YEARS = {"2018-01-01": "2018", "2020-01-01": "2020", "2022-01-01": "2022"}
DOUBT = Doubt(code="few-ticks", message="Only two numbers could be read on the y axis.")
HOSTILE = ' <script>alert("x")</script> ]]> &amp;\x00\x1b\uffff\n'
CLOUD = np.random.default_rng(2).normal(45, 10, (1999, 2)).tolist()

EXAMPLES = {
    "rainfall": chart(
        series(
            "line",
            [(2000, 820.4), (2002.5, 650), (2005, 480.2), (2010, 660.3)],
            "Perth",
            style=Style(color="red", dash="dashed", marker="square"),
            markers=[0, 2, 3],
        ),
        x=linear(2000, 2010, 3, label="Year", precision=0.03),
        y=linear(200, 1000, 5, label="Rainfall (mm)", precision=3),
        title="Rainfall",
        doubts=[DOUBT],
    ),
    "gaps": line([(0, 10), (20, 30), (30, None), (40, 50), (50, None), (60, 20), (100, 90)]),
    "log by date": line([("2018-01-01", 1), ("2022-01-01", 10_000)], x=dates(YEARS, precision=20), y=log()),
    "category line": line([("Jan", 10), ("Feb", 50), ("Mar", 30)], x=categories("Jan", "Feb", "Mar")),
    "unknown": line([(0.1, 0.2), (0.9, 0.7)], x=UNKNOWN, y=UNKNOWN),
    "reversed": line([(10, 20), (90, 80)], x=linear(100, 0), y=linear(100, 0)),
    "loop": line([(50 + 30 * math.cos(t), 50 + 30 * math.sin(t)) for t in np.linspace(0, math.tau, 200)]),
    "outside": chart(series("line", [(-2, 103), (50, 900), (104, -3)]), series("scatter", [(-40, -40), (101, 101)])),
    "two axes": chart(
        series("bar", [(20, 40), (40, 60), (60, 30)], "Rain"),
        series("line", [(0, 0.1), (100, 0.9)], "Share", axis="y2"),
        y2_axis=linear(0, 1, unit="%"),
    ),
    "annotated": scatter(
        [(10, 20), (80, 70)],
        annotations=[
            Annotation(kind="note", text="P", x=30, y=40),
            Annotation(kind="reference-line", text="Target", y=60),
            Annotation(kind="reference-line", x=50),
            Annotation(kind="note", text="Provisional"),
        ],
    ),
    "grouped": bars([30, -20, 0], [50, 10, None], y=linear(-40, 60)),
    "stacked": bars([30, -20, 10], [20, 10, 0], [5, -10, 40], y=linear(-40, 60), stacked=True),
    "horizontal": bars([30, 80, 55], [20, 60, 10], horizontal=True),
    "log bars": bars([10, 0, 1000], y=log()),
    "histogram": chart(series("bar", [(10, 30), (30, 70), (70, 20)]), edges=[0, 20, 40, 100]),
    "hostile": chart(
        series("line", [(HOSTILE, 1), ("b", 2)], HOSTILE, style=Style(color=HOSTILE, marker=HOSTILE), markers=[0]),
        x=categories(HOSTILE, "b", label=HOSTILE),
        y=linear(unit=HOSTILE),
        title=HOSTILE,
        annotations=[Annotation(kind="note", text=HOSTILE, x="b", y=50)],
    ),
    "no series": chart(),
    "no values": chart(*(series(kind, [(1, None)]) for kind in ("line", "scatter", "bar")), series("line", [])),
    "2000 points": scatter([*CLOUD, (98, 98)]),
    "10 lines": chart(*(series("line", wave(500, phase=n / 2, noise=0.1)) for n in range(10))),
    "jagged": line(wave(600, noise=6)),
    "many markers": chart(series("line", wave(150), markers=list(range(150))), x=linear(ticks=200)),
    "many gaps": line([(n / 4.5, None if n % 4 == 3 else 50) for n in range(450)]),
    "many bars": chart(series("bar", wave(160))),
    "many of everything": chart(
        *(series("line", [(0, n / 2), (100, n / 2)]) for n in range(105)),
        series("scatter", CLOUD[:120]),
        series("bar", wave(110)),
        annotations=[Annotation(kind="note", text="N", x=n, y=90) for n in range(100)],
    ),
}


@dataclass
class Drawn:
    """One shape, as a client sees it."""

    element: etree._Element
    block: dict[str, str]
    # Each is x, y, level, the words for x and for y, the numbers for x and for y, and perhaps tags.
    stops: list

    @property
    def points(self):
        get = self.element.get
        pairs = get("points", f"{get('cx')},{get('cy')}").split()
        return np.array([pair.split(",") for pair in pairs], dtype=float)

    @property
    def box(self):
        return (*self.points.min(axis=0), *self.points.max(axis=0))

    @property
    def style(self):
        return dict(rule.split(":") for rule in self.element.get("style").split(";"))

    def touch(self, point):
        """The level and the words that a finger gets."""
        nearest = min(self.stops, key=lambda stop: math.dist(stop[:2], point))
        return nearest[2], words_of(nearest)


def tag(element):
    return etree.QName(element).localname


def words_of(stop):
    return ", ".join(stop[3:5])


def parse(chart, profile="full", conclusions=True):
    return etree.fromstring(render(chart, "svg", profile, conclusions).encode())


def reading_in(root):
    return json.loads(root.findtext(f"*/{TP}reading", "{}"))


def reading(chart, conclusions=True):
    return reading_in(parse(chart, conclusions=conclusions))


def shapes_in(root):
    stops = {str(one["id"]): one["stops"] for one in reading_in(root).get("series", [])}

    def stops_of(element):
        first, last = map(int, element.get(f"{TP}stops", "0 0").split())
        return stops.get(element.get(f"{TP}series"), [])[first : last + 1]

    return {
        element.get("id"): Drawn(element, {tag(field): field.text or "" for field in block}, stops_of(element))
        for element, block in zip(root[1], root.iter("{*}gravvitas"), strict=True)
    }


def shapes(chart, profile="full"):
    return shapes_in(parse(chart, profile))


def at(across, up):
    """The canvas point at these shares of the plot."""
    return 80 + 1200 * across, 880 - 800 * up
