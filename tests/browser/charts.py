"""Invented charts, whose answers are known, for the reading page's tests."""

import numpy as np

from touchplot.recognizer.chart import Axis, Chart, Series, Style, Tick


def axis(start, end, step, label=None, **fields):
    ticks = [Tick(value=value, text=str(value)) for value in range(start, end + 1, step)]
    return Axis(scale="linear", range=(start, end), ticks=ticks, label=label, precision=(end - start) / 500, **fields)


def marked(name, ys, **style):
    points = [(2 * index, y) for index, y in enumerate(ys)]
    return Series(name=name, kind="line", points=points, markers=list(range(len(ys))), style=Style(**style))


# They cross where x is 5 and y is 40.
RACE = Chart(
    kind="line",
    title="Race",
    x_axis=axis(0, 10, 2, "Time (s)"),
    y_axis=axis(0, 100, 20, "Distance (m)"),
    series=[
        marked("Hare", [10, 30, 50, 30, 20, 25], color="red"),
        marked("Tortoise", [2, 12, 30, 50, 70, 90], color="blue"),
    ],
)

OUTLIER = (16, 15)
SCORES = Chart(
    kind="scatter",
    title="Scores",
    x_axis=axis(0, 20, 5, "Hours"),
    y_axis=axis(0, 100, 20, "Score"),
    series=[Series(kind="scatter", points=[*((x, 15 + 4 * x + 3 * (x % 3)) for x in range(1, 20)), OUTLIER])],
)

VOTES = {"Apple": 12, "Banana": 18, "Mango": 7, "Pear": 14}
FRUIT = Chart(
    kind="bar",
    title="Fruit",
    x_axis=Axis(scale="category", range=(-0.5, 3.5), ticks=[Tick(value=n, text=name) for n, name in enumerate(VOTES)]),
    y_axis=axis(0, 20, 5, "Votes"),
    series=[Series(kind="bar", points=list(VOTES.items()))],
)

# y = x² − 4, on squared paper with the axes through the origin.
PARABOLA = Chart(
    kind="line",
    title="Parabola",
    aspect=1,
    x_axis=axis(-6, 6, 2, crosses_at=0.5),
    y_axis=axis(-6, 6, 2, crosses_at=0.5),
    series=[Series(name="f", kind="line", points=[(x, x * x - 4) for x in np.linspace(-3.1, 3.1, 311).tolist()])],
)

CLOUD = Chart(
    kind="scatter",
    title="Cloud",
    x_axis=axis(0, 100, 20),
    y_axis=axis(0, 100, 20),
    series=[Series(kind="scatter", points=np.random.default_rng(2).normal(50, 11, (2000, 2)).tolist())],
)


def changed(chart, **fields):
    return chart.model_copy(update=fields, deep=True)
