"""The sample charts and their true data. Run this file to draw static/samples/ again."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

FOLDER = Path(__file__).parent.parent / "static" / "samples"

# Invented figures.
YEARS = [2000, 2002, 2004, 2006, 2008, 2010, 2012, 2014, 2016, 2018, 2020]
RAINFALL = {
    "Perth": [820, 740, 680, 480, 800, 500, 610, 670, 720, 740, 660],
    "Hobart": [450, 560, 590, 340, 400, 620, 540, 470, 640, 570, 530],
}
AGES = np.arange(4, 16, 0.5)
HEIGHTS = np.round(80 + 5.8 * AGES + np.random.default_rng(4).normal(0, 5, len(AGES)))
FRUIT = {"Apple": 12, "Banana": 18, "Mango": 7, "Orange": 14, "Pear": 4}


def new_axes(title, x_label, y_label):
    axes = Figure(figsize=(7.2, 5), dpi=110, layout="constrained").subplots()
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    return axes


def draw_samples():
    lines = new_axes("Rainfall", "Year", "Rainfall (mm)")
    lines.plot(YEARS, RAINFALL["Perth"], "o-", color="tab:red", label="Perth")
    lines.plot(YEARS, RAINFALL["Hobart"], "s--", color="tab:blue", label="Hobart")
    lines.set(xticks=YEARS[::2], ylim=(200, 1000))
    lines.legend()
    points = new_axes("Height and age", "Age (years)", "Height (cm)")
    points.scatter(AGES, HEIGHTS, color="tab:green")
    bars = new_axes("Favourite fruit", "Fruit", "Votes")
    bars.bar(list(FRUIT), list(FRUIT.values()), color="tab:orange")
    bars.set(yticks=range(0, 21, 5))
    for name, axes in (("rainfall", lines), ("heights", points), ("fruit", bars)):
        axes.figure.savefig(FOLDER / f"{name}.png")


if __name__ == "__main__":
    draw_samples()
