"""Draws horizontal bars, stacked bars and histograms with gnuplot and Vega-Lite, which training never sees.

It writes three folders of 30 pictures, each with its data beside it as JSON. It needs gnuplot and the extra `vega`.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import vl_convert

COUNT = 30
LABELS = [
    ["Apples", "Pears", "Plums", "Cherries", "Grapes", "Melons", "Figs", "Lemons", "Dates"],
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep"],
    [str(year) for year in range(2011, 2020)],
    ["Chile", "Ghana", "Italy", "Japan", "Nepal", "Spain", "Kenya", "Peru", "Cuba"],
    list("ABCDEFGHJ"),
]
NAMES = ["Walk", "Cycle", "Bus", "Train", "Car"]
PALETTES = [
    ["#4c78a8", "#f58518", "#e45756", "#72b7b2", "#54a24b"],
    ["#9400d3", "#009e73", "#56b4e9", "#e69f00", "#f0e442"],
    ["#303030", "#787878", "#b4b4b4", "#e0e0e0", "#545454"],
    ["#08519c", "#4292c6", "#9ecae1", "#deebf7", "#fd8d3c"],
]
MARGINS = (120, 40, 130, 70)  # left, top, right, bottom


@dataclass
class Plan:
    kind: str
    sideways: bool
    labels: list
    values: np.ndarray  # series by category
    top: float
    edges: np.ndarray | None
    colors: list
    outlined: bool
    grid: bool
    thickness: float
    size: tuple
    font: int

    @property
    def inner(self):
        return self.size[0] - MARGINS[0] - MARGINS[2], self.size[1] - MARGINS[1] - MARGINS[3]

    @property
    def tips(self):
        return np.cumsum(self.values, 0)


def make_plan(kind, rng):
    count = rng.integers(6, 22) if kind == "histogram" else rng.integers(3, 10)
    series = rng.integers(2, 6) if kind == "stacked" else 1
    values = rng.uniform(0.06, 1, (series, count))
    edges = None
    if kind == "histogram":
        values = np.histogram(rng.normal(size=rng.integers(60, 600)), count)[0][None].astype(float)
        edges = (rng.integers(0, 8) + np.arange(count + 1)) * rng.choice([0.5, 1, 2, 5, 10])
    else:
        values *= rng.choice([8, 25, 60, 300, 4000])
    return Plan(
        kind=kind,
        sideways=kind == "horizontal" or (kind == "stacked" and rng.random() < 0.3),
        labels=LABELS[rng.integers(len(LABELS))][:count],
        values=values,
        top=float(values.sum(0).max() * rng.uniform(1.03, 1.2)),
        edges=edges,
        colors=PALETTES[rng.integers(len(PALETTES))],
        outlined=rng.random() < 0.5,
        grid=rng.random() < 0.5,
        thickness=1.0 if kind == "histogram" else rng.uniform(0.5, 0.9),
        size=(int(rng.integers(680, 1000)), int(rng.integers(440, 700))),
        font=int(rng.integers(10, 15)),
    )


def slots(plan):
    """Each bar's two sides, and the ends of the axis that they stand on."""
    if plan.edges is not None:
        return plan.edges[:-1], plan.edges[1:], plan.edges[0], plan.edges[-1]
    middles = np.arange(len(plan.labels))
    return middles - plan.thickness / 2, middles + plan.thickness / 2, -0.5, len(middles) - 0.5


def draw_with_gnuplot(plan, path):
    (width, height), (lows, highs, start, end) = plan.size, slots(plan)
    base, value = "yx" if plan.sideways else "xy"
    script = [
        f"set terminal pngcairo size {width},{height} font 'Sans,{plan.font - 2}'; set output '{path}'",
        f"set lmargin at screen {MARGINS[0] / width}; set rmargin at screen {1 - MARGINS[2] / width}",
        f"set tmargin at screen {1 - MARGINS[1] / height}; set bmargin at screen {MARGINS[3] / height}",
        f"set {value}range [0:{plan.top}]; set {value}label 'Count'; set key outside right top samplen 2",
        f"set {base}range [{end}:{start}]" if plan.sideways else f"set {base}range [{start}:{end}]",
        f"set style fill solid {'border -1' if plan.outlined else 'noborder'}",
        f"set grid {value}tics" if plan.grid else "",
    ]
    if plan.edges is None:
        script.append(f"set {base}tics ({', '.join(f'{label!r} {i}' for i, label in enumerate(plan.labels))})")
    titles = [f"title '{name}'" if len(plan.values) > 1 else "notitle" for name in NAMES]
    parts = [f"'-' with boxxyerror lc rgb '{plan.colors[i]}' {titles[i]}" for i in range(len(plan.values))]
    script.append(f"plot {', '.join(parts)}")
    for values, tips in zip(plan.values, plan.tips, strict=True):
        for low, high, size, tip in zip(lows, highs, values, tips, strict=True):
            across, up = (low, high), (tip - size, tip)
            xs, ys = (up, across) if plan.sideways else (across, up)
            script.append(" ".join(map(str, (xs[0], ys[0], *xs, *ys))))
        script.append("e")
    subprocess.run(["gnuplot"], input="\n".join(script), text=True, check=True)


def draw_with_vega_lite(plan, path):
    base, value = "yx" if plan.sideways else "xy"
    lows, highs, start, end = slots(plan)
    labels = plan.labels if plan.edges is None else lows
    rows = [
        {"label": label, "high": float(high), "Count": float(size), "Way": NAMES[i], "order": i}
        for i, values in enumerate(plan.values)
        for label, high, size in zip(np.asarray(labels).tolist(), highs, values, strict=True)
    ]
    scale = {"domain": [0, plan.top], "nice": False}
    encoding = {value: {"field": "Count", "type": "quantitative", "scale": scale, "axis": {"grid": bool(plan.grid)}}}
    if plan.edges is None:
        padding = {"paddingInner": 1 - plan.thickness, "paddingOuter": (1 - plan.thickness) / 2}
        encoding[base] = {"field": "label", "type": "nominal", "sort": None, "scale": padding, "title": None}
    else:
        bins = {"bin": {"binned": True}, "scale": {"domain": [float(start), float(end)]}, "title": "Size"}
        encoding |= {"x": {"field": "label", "type": "quantitative", **bins}, "x2": {"field": "high"}}
    if len(plan.values) > 1:
        encoding["color"] = {"field": "Way", "scale": {"domain": NAMES[: len(plan.values)], "range": plan.colors}}
        encoding["order"] = {"field": "order"}
    text = {"labelFontSize": plan.font, "titleFontSize": plan.font + 1}
    spec = {
        "data": {"values": rows},
        "mark": {"type": "bar", "color": plan.colors[0], **({"stroke": "black"} if plan.outlined else {})},
        "encoding": encoding,
        "width": plan.inner[0],
        "height": plan.inner[1],
        "autosize": "none",
        "padding": dict(zip(("left", "top", "right", "bottom"), MARGINS, strict=True)),
        "config": {"axis": text, "legend": text},
    }
    path.write_bytes(vl_convert.vegalite_to_png(spec))


def truth_of(plan):
    lows, highs, start, end = slots(plan)
    middles = (lows + highs) / 2
    across, (width, height) = (middles - start) / (end - start), plan.inner
    series = []
    for name, values, tips in zip(NAMES, plan.values, plan.tips / plan.top, strict=False):
        pixels = np.column_stack([tips, across] if plan.sideways else [across, 1 - tips]) * (width, height)
        xs = plan.labels if plan.edges is None else middles.tolist()
        series.append(
            {
                "name": name if len(plan.values) > 1 else None,
                "kind": "bar",
                "points": list(zip(xs, values.tolist(), strict=True)),
                "pixels": (pixels + MARGINS[:2]).tolist(),
            }
        )
    x_axis = {"scale": "category" if plan.edges is None else "linear"}
    y_axis = {"scale": "linear", "label": "Count"}
    return {"source": "drawn", "kind": "bar", "tags": [], "x_axis": x_axis, "y_axis": y_axis, "series": series}


def main(folder, seed):
    rng = np.random.default_rng(seed)
    for kind in ("horizontal", "stacked", "histogram"):
        Path(folder, kind).mkdir(parents=True, exist_ok=True)
        for i in range(COUNT):
            plan, path = make_plan(kind, rng), Path(folder, kind, f"{kind}-{i:02}.png")
            (draw_with_gnuplot, draw_with_vega_lite)[i % 2](plan, path)
            path.with_suffix(".json").write_text(json.dumps(truth_of(plan)), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
