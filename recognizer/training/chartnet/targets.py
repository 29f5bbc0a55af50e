"""Turns a chart's truth into what the network should say about it."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...geometry import resample
from ...maps import (
    BAR_INSET,
    CORE_END_INSET,
    CORE_HEIGHT,
    DASHES,
    LAYERS,
    MARKERS,
    STRIDE,
    TICK_OFFSET_UNIT,
    Floats,
    Ints,
    Picture,
    Role,
    values_at,
)
from ..charts.marks.looks import SHAPE_OF
from ..charts.truth import INWARD, Drawn, Truth, Words

FRACTION_BITS = 4  # of OpenCV's fixed-point coordinates
LINE_SIGMA = 1.7  # pixels
TICK_SIGMAS = (1.8, 4.5)  # pixels, along the axis and across it; only the first matters to a value
SAMPLE_WIDTH = 7  # pixels, of the stripe along a legend's sample
MISSING = -1
# A ridge's height at each sixteenth of a pixel from its path.
RIDGE = (255 * np.exp(-0.5 * (np.arange(256) / 16 / LINE_SIGMA) ** 2)).astype(np.uint8)

# One row for a cell on a series' ink, or in a text's core.
INK = np.dtype(
    [("at", "f4", 2), ("style", "i8"), ("color", "f4", 3), ("dash", "i8"), ("shape", "i8"), ("weight", "f4")]
)
TEXT = np.dtype(
    [
        ("at", "f4", 2),
        ("role", "i8"),
        ("direction", "f4", 2),
        ("log_height", "f4", 1),
        ("to_tick", "f4", 2),
        ("weight", "f4"),
    ]
)


@dataclass(frozen=True)
class Targets:
    """`layers` is cells by cells by LAYERS, from 0 to 255. A row's `weight` is how often to draw it."""

    layers: Picture
    ink: NDArray[np.void]
    text: NDArray[np.void]


def fixed(points: Floats) -> Ints:
    return np.asarray(np.round((points - 0.5) * 2**FRACTION_BITS), np.int32)


def fill(sheet: Picture, quads: list[Floats], value: int = 255) -> None:
    """OpenCV paints every pixel that an edge touches, so each quad is first drawn in by half a pixel."""
    for quad in quads:
        cv2.fillConvexPoly(sheet, fixed(inset(quad, 0.5, 0.5)), value, cv2.LINE_8, FRACTION_BITS)


def stroke(sheet: Picture, paths: list[Floats], value: int, width: int) -> None:
    cv2.polylines(sheet, [fixed(path) for path in paths], False, value, width, cv2.LINE_8, FRACTION_BITS)


def inset(quad: Floats, ends: float, sides: float, least: float = 0.5) -> Floats:
    """The quad drawn in along its first edge by `ends` and along its second by `sides`, but never below `least`."""
    steps = []
    for edge, amount in ((quad[1] - quad[0], ends), (quad[3] - quad[0], sides)):
        length = float(np.hypot(*edge)) + 1e-6
        steps.append(edge / length * min(amount, (length - least) / 2))
    return np.asarray(quad + INWARD @ np.array(steps))


def cap_height(words: Words) -> float:
    return float(np.hypot(*(words.quad[3] - words.quad[0])))


def core(words: Words) -> Floats:
    height = cap_height(words)
    return inset(words.quad, height * CORE_END_INSET, height * (1 - CORE_HEIGHT) / 2, max(3.2, height * 0.35))


def stamp(layer: Floats, points: Floats, sigmas: tuple[float, float]) -> None:
    """A Gaussian peak at each point."""
    reach = int(max(sigmas) * 3 / STRIDE) + 1
    steps = np.arange(-reach, reach + 1)
    cells = (points // STRIDE).astype(int)[:, None] + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    heights = np.exp(-0.5 * ((((cells + 0.5) * STRIDE - points[:, None]) / sigmas) ** 2).sum(-1))
    inside = ((cells >= 0) & (cells < layer.shape[::-1])).all(-1)
    np.maximum.at(layer, (cells[inside][:, 1], cells[inside][:, 0]), heights[inside].astype(np.float32))


def ridges(paths: list[Floats], size: tuple[int, int]) -> Picture:
    """A Gaussian ridge along each path."""
    sheet = np.full(size, 255, np.uint8)
    if not paths:
        return ~sheet
    stroke(sheet, paths, 0, 1)
    distance = cv2.convertScaleAbs(cv2.distanceTransform(sheet, cv2.DIST_L2, 3), alpha=16)
    return np.asarray(cv2.LUT(distance, RIDGE), np.uint8)


def rule_ridges(rules: list[Floats], cells: tuple[int, int], along: int) -> Picture:
    """The same for the rules that run along x or y, at the size of the cells. `cells` is width, then height."""
    layer = np.zeros((cells[1 - along], cells[along]), np.float32)
    lanes = (np.arange(len(layer)) + 0.5) * STRIDE
    for ends in rules:
        if np.ptp(ends[:, 1 - along]) < 1:
            start, end = np.maximum(np.sort(ends[:, along]) / STRIDE + 0.5, 0).astype(int)
            near = np.flatnonzero(np.abs(lanes - ends[0, 1 - along]) < 3 * LINE_SIGMA)
            heights = 255 * np.exp(-0.5 * ((lanes[near] - ends[0, 1 - along]) / LINE_SIGMA) ** 2)
            layer[near, start:end] = np.maximum(layer[near, start:end], heights[:, None])
    return np.ascontiguousarray(layer.T if along else layer, np.uint8)


def dense_layers(truth: Truth, size: tuple[int, int]) -> Picture:
    cells = (size[1] // STRIDE, size[0] // STRIDE)
    sheets = {name: np.zeros(size, np.uint8) for name in ("bar", "text", "sample", "plot")}
    peaks = {name: np.zeros(cells[::-1], np.float32) for name in ("marker", "x_tick", "y_tick")}
    for one in truth.series:
        fill(sheets["bar"], [inset(bar, BAR_INSET, BAR_INSET, 2.0) for bar in one.bars])
        if len(one.sample):
            stroke(sheets["sample"], [one.sample], 255, SAMPLE_WIDTH)
        sigma = float(np.clip(1.2 + one.pen.size * 0.07, 1.6, 2.6))
        stamp(peaks["marker"], one.markers, (sigma, sigma))
    sheets["line"] = ridges([path for one in truth.series for path in one.paths], size)
    fill(sheets["text"], [core(words) for words in truth.words])
    fill(sheets["plot"], truth.plots)
    for name, role, sigmas in (("x_tick", Role.X_TICK, TICK_SIGMAS), ("y_tick", Role.Y_TICK, TICK_SIGMAS[::-1])):
        stamp(peaks[name], np.vstack([np.empty((0, 2)), *(w.tick for w in truth.words if w.role == role)]), sigmas)
    layers: dict[str, Any] = {
        name: cv2.resize(one, cells, interpolation=cv2.INTER_AREA) for name, one in sheets.items()
    }
    layers |= {name: (layer * 255).astype(np.uint8) for name, layer in peaks.items()}
    for along, name in enumerate(("level", "upright")):
        layers[name] = rule_ridges(truth.rules, cells, along)
        fill(layers[name], [inset(bar, 3, 3) / STRIDE for one in truth.series for bar in one.bars], 0)
    for name in ("marker", "line", "bar", "level", "upright"):
        fill(layers[name], [cover / STRIDE for cover in truth.covers], 0)
    return np.asarray(cv2.merge([layers[name] for name in LAYERS]), np.uint8)


def spread(quad: Floats, count: int, rng: np.random.Generator) -> Floats:
    return np.asarray(quad[0] + rng.random((count, 2)) @ (quad[[1, 3]] - quad[0]))


def visible_styles(truth: Truth, size: tuple[int, int]) -> Picture:
    """Each cell's topmost style, plus one."""
    top = np.zeros(size, np.uint8)
    for one in truth.series:
        stroke(top, one.paths, one.style + 1, max(2, round(one.pen.width)))
        radius = round(one.pen.size * (0.4 if one.pen.face else 0.2)) + 1
        for x, y in one.markers.astype(int).tolist():
            cv2.circle(top, (x, y), radius, one.style + 1, -1)
        fill(top, one.bars, one.style + 1)
    fill(top, truth.covers, 0)
    return top[::STRIDE, ::STRIDE]


def ink_rows(one: Drawn, top: Picture, rng: np.random.Generator) -> NDArray[np.void]:
    pen = one.pen
    dash = DASHES.index(pen.dash) if one.paths else MISSING
    shape = MARKERS.index(SHAPE_OF.get(pen.marker, "other")) if pen.marker else MISSING
    # Each is places, with their dash, shape and weight.
    parts = [(resample(path, 4), dash, MISSING, 1.0) for path in one.paths]
    parts += [(spread(inset(bar, 2, 2), 12, rng), MISSING, MISSING, 1.0) for bar in one.bars]
    parts.append((np.repeat(one.markers, 2, 0), MISSING, shape, 3.0))
    parts = [(part[0][values_at(top, part[0]) == one.style + 1], *part[1:]) for part in parts]
    if len(one.sample):
        parts.append((np.linspace(one.sample[0], one.sample[1], 8), dash, MISSING, 3.0))
    rows = []
    for at, its_dash, its_shape, weight in parts:
        part = np.zeros(len(at), INK)
        part["at"], part["style"], part["color"] = at + rng.normal(0, 0.5, at.shape), one.style, pen.color
        part["dash"], part["shape"], part["weight"] = its_dash, its_shape, weight
        rows.append(part)
    return np.concatenate(rows)


def text_rows(words: Words, rng: np.random.Generator) -> NDArray[np.void]:
    run, height = words.quad[1] - words.quad[0], cap_height(words)
    length = float(np.hypot(*run))
    rows = np.zeros(6 + int(length / height), TEXT)
    rows["at"] = (spread(core(words), len(rows), rng) // STRIDE + 0.5) * STRIDE
    rows["role"], rows["weight"] = words.role, 1
    rows["direction"], rows["log_height"] = run / length, np.log(height / 10)
    if len(words.tick):
        rows["to_tick"] = (words.tick - rows["at"]) / TICK_OFFSET_UNIT
    return rows


def make_targets(truth: Truth, size: tuple[int, int], rng: np.random.Generator) -> Targets:
    """`size` is the picture's height and width."""
    top = visible_styles(truth, size)
    ink = np.concatenate([np.zeros(0, INK), *(ink_rows(one, top, rng) for one in truth.series)])
    text = np.concatenate([np.zeros(0, TEXT), *(text_rows(words, rng) for words in truth.words)])
    return Targets(dense_layers(truth, size), ink, text)
