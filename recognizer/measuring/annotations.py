"""What is printed on the plot that questions refer to, but is not data: notes, letters and reference lines."""

import numpy as np
from scipy.signal import find_peaks

from ..axes.ruler import Ruler
from ..chart import Annotation
from ..filters import grey_of, row_percentiles
from ..geometry import inside, is_near, overhang, window
from ..maps import Floats, Picture
from ..series.found import Found, paths_of
from ..text.labels import Label

# The reader's confidence. Nothing else confirms a note, so it must be high.
SURE_NOTE = 0.9
# Pixels: to each side of a thin line where its ground is sampled, and within which two lines are one.
SIDE = 4
SAME_LINE = 6.0
# Grey levels by which a reference line stands out. Grids are paler.
CONTRAST = 45
# The plot is cut into this many lengths, and a line must show in nearly all of them. Dashes do.
LENGTHS = 12
# More lines than this, alike in strength, are a grid.
MOST_ALIKE = 2
# Cap heights from a reference line or a point within which its name is printed.
BESIDE = 1.5


def find_crossing_lines(picture: Picture, ruler: Ruler, plot: Floats) -> list[float]:
    """The places along this axis where a straight line crosses the whole plot, and is neither grid nor axis."""
    part = window(plot)
    grey = grey_of(picture)[part].astype(np.int16)
    grey = grey if ruler.along else np.ascontiguousarray(grey.T)
    if min(grey.shape) < 4 * LENGTHS:
        return []
    above, below = grey[SIDE:-SIDE] - grey[: -2 * SIDE], grey[SIDE:-SIDE] - grey[2 * SIDE :]
    ridge = np.maximum(np.minimum(above, below), -np.maximum(above, below)).clip(0)
    strength = np.sort([row_percentiles(length, 75) for length in np.array_split(ridge, LENGTHS, axis=1)], axis=0)[1]
    rows = find_peaks(strength, CONTRAST / 3, distance=SAME_LINE)[0]
    alike = (np.abs(np.log(strength[rows, None] / strength[rows])) < 0.55).sum(1)
    places = part[1 - ruler.along].start + SIDE + 0.5 + rows[(strength[rows] > CONTRAST) & (alike <= MOST_ALIKE)]
    axes = np.array([*plot[:, ruler.along], ruler.origin(plot)])
    return [float(place) for place in places if np.abs(place - axes).min() > 2 * SAME_LINE]


def reference_lines(
    picture: Picture, ruler: Ruler, plot: Floats, series: list[Found], traced: list[Found]
) -> list[tuple[float, str | None]]:
    """Each line's place along the axis, and its name if it was given one."""
    known = [(float(np.median(line.ink[:, 1])), line.name) for line in traced] if ruler.along else []
    paths = paths_of(series)
    for place in find_crossing_lines(picture, ruler, plot) if ruler.scale != "unknown" else ():
        course = np.linspace(plot[0], plot[1], LENGTHS)
        course[:, ruler.along] = place
        is_data = np.mean(is_near(course, paths, SAME_LINE)) > 0.5
        if not is_data and all(abs(place - other) > SAME_LINE for other, _ in known):
            known.append((place, None))
    return known


def find_annotations(
    picture: Picture, notes: list[Label], x: Ruler, y: Ruler, plot: Floats, series: list[Found], traced: list[Found]
) -> list[Annotation]:
    """`traced` are the reference lines that the tracer found. A note beside a line or a point is put on it."""

    def at(place: Floats, kind: str, text: str | None, rulers: tuple[Ruler, ...]) -> Annotation:
        across = x.values(place[[x.along]], snap=True)[0] if x in rulers else None
        up = y.rounded(y.amounts(place[[y.along]])[0]) if y in rulers else None
        return Annotation.model_validate({"kind": kind, "text": text, "x": across, "y": up})

    notes = [note for note in notes if note.confidence > SURE_NOTE and inside(note.centre, plot, note.height)]
    annotations = []
    for ruler in (y,) if series[0].kind == "bar" else (y, x):
        for place, name in reference_lines(picture, ruler, plot, series, traced):
            near = [n for n in notes if np.abs(n.box[:, ruler.along] - place).min() < BESIDE * n.height]
            if name is None and len(near) == 1:
                name, notes = near[0].text, [note for note in notes if note is not near[0]]
            annotations.append(at(np.full(2, place), "reference-line", name, (ruler,)))
    markers = np.vstack([one.markers for one in series])
    for note in notes:
        gaps = np.hypot(*overhang(markers, note.box).T) / note.height
        close = markers[gaps < BESIDE]
        annotations.append(at(close[0] if len(close) == 1 else note.centre, "note", note.text, (x, y)))
    return annotations
