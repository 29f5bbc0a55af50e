"""Finishes traced paths: their sharp peaks, their hidden ends, and their gaps."""

import numpy as np
from scipy.spatial import KDTree

from ...geometry import is_near, resample, unit
from ...maps import Floats, Maps, values_at
from ..found import SAME_STYLE, Found, paths_of

# Pixels. Ink this near a path is explained by it.
ON_PATH = 3.5
# Pixels of blank paper that make a gap in a line rather than a space between its dashes.
LEAST_GAP = 36.0
# Pixels by which two pieces of one line may overlap along x, or miss each other's ends.
SLACK = 14.0


def continue_under(path: Floats, others: list[Floats]) -> Floats:
    """A line that runs into another at its end, and is not seen again, goes on underneath it."""
    tail = resample(path)[-16:]
    heading = unit(tail[-1] - tail[0])
    onward = np.sign(path[-1, 0] - path[0, 0])
    options = []
    for other in others:
        dense = resample(other)
        gap, at = KDTree(dense).query(path[-1] + heading * 2)
        for rest in (dense[at:], dense[at::-1]):
            along = unit(rest[:16][-1] - rest[0]) @ heading
            if gap < 2 * ON_PATH and len(rest) > 8 and along > 0.55 and (rest[-1, 0] - rest[0, 0]) * onward > -SLACK:
                options.append((gap - 5 * along, rest))
    return np.vstack([path, min(options, key=lambda option: option[0])[1][3:]]) if options else path


def splice_peaks(path: Floats, spurs: list[Floats]) -> Floats:
    """Thinning merges the two sides of a sharp peak into one spur, which the path then walks up and back."""
    tree = KDTree(path)
    feet = sorted(((int(tree.query(spur[0])[1]), spur) for spur in spurs), key=lambda foot: -foot[0])
    for at, spur in feet:
        path = np.vstack([path[: at + 1], spur[-1:], path[at:]])
    return path


def is_blank(maps: Maps, start: Floats, end: Floats) -> bool:
    """Whether nothing lies between the two that could hide a line."""
    between = resample(np.array([start, end]), 2)
    cover = np.max([values_at(layer, between) for layer in (maps.line, maps.marker, maps.text, maps.bar)], axis=0)
    return bool(np.mean(cover < 0.15) * np.hypot(*(end - start)) > LEAST_GAP)


def split_at_gaps(maps: Maps, path: Floats) -> list[Floats]:
    jumps = np.flatnonzero(np.hypot(*np.diff(path, axis=0).T) > LEAST_GAP)
    # A spliced peak is also a long step, but it comes back to where it left.
    return np.split(path, [i + 1 for i in jumps if is_blank(maps, path[i], path[i + 1])])


def follows(first: Found, second: Found, others: list[Found]) -> bool:
    """Whether `second` is the rest of `first`: it starts where that ends or, in the same style, further on."""
    end, start = first.paths[-1][-1], second.paths[0][0]
    unlike = float(np.linalg.norm(first.embedding - second.embedding))
    if start[0] < end[0] - SLACK or second.paths[-1][-1, 0] < start[0]:
        return False
    shared = is_near(end[None], paths_of(others), ON_PATH)[0]
    return unlike < (1.6 if np.hypot(*(end - start)) < SLACK and not shared else 0.8) * SAME_STYLE


def join_pieces(maps: Maps, lines: list[Found]) -> list[Found]:
    joined: list[Found] = []
    for line in sorted(lines, key=lambda line: line.paths[0][0, 0]):
        before = [one for one in joined if follows(one, line, [o for o in lines if o is not one and o is not line])]
        if not before:
            joined.append(line)
            continue
        first = min(before, key=lambda one: np.hypot(*(one.paths[-1][-1] - line.paths[0][0])))
        first.embedding = np.average([first.embedding, line.embedding], 0, [len(first.ink), len(line.ink)])
        first.paths, first.ink = [np.vstack([*first.paths, *line.paths])], np.vstack([first.ink, line.ink])
    for line in joined:
        line.paths = split_at_gaps(maps, line.paths[0])
    return joined
