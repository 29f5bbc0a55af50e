"""Thins the line map to its medial axis, and cuts that into short strokes that a path can be built from."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import binary_dilation
from scipy.sparse import coo_array
from scipy.spatial import KDTree
from skimage.morphology import thin

from ...filters import dilated
from ...geometry import refine, travelled, unit
from ...maps import STRIDE, Floats, Ints, Maps, Mask, centres, values_at
from ..found import style_at
from .rules import joined_to_sure_ink

STROKE_CELLS = 6
# Cells. A dead end no longer than this is an artefact of thinning.
WHISKER = 2
# Cells over which the direction at a stroke's end is measured.
HEADING_CELLS = 7
# Pixels that a path may jump: from any stroke, and from a dead end.
SHORT_JUMP = 12.0
LONG_JUMP = 90.0


@dataclass(frozen=True)
class Strokes:
    """Stroke i is walked forwards as step 2i and backwards as step 2i + 1.

    `links` has a row (from step, to step) for each way to go on, with its `gaps` in pixels and `turns` in radians.
    """

    points: list[Floats]
    middles: Floats
    lengths: Floats
    embeddings: Floats
    strengths: Floats
    starts: Floats  # per step
    ends: Floats
    links: Ints
    gaps: Floats
    turns: Floats

    def walk(self, steps: list[int]) -> Floats:
        return np.vstack([self.points[step // 2][:: -1 if step % 2 else 1] for step in steps])


def medial_axis(line: Floats, inked: Mask) -> Mask:
    """Closing bridges pinholes. Valleys are then cut out again, so that lines side by side stay two.

    `skeletonize` is not used because it eats away a diagonal that is two cells thick.
    """
    closed = cv2.morphologyEx(
        inked.astype(np.uint8), cv2.MORPH_CLOSE, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    )
    crest = line > 0.6 * dilated(line, 3)
    mask = (closed > 0) & crest
    # Thinning passes over every cell many times, so it is spared the empty rows and columns.
    used = np.ix_(*(binary_dilation(mask.any(across)) for across in (1, 0)))
    if mask.any():
        mask[used] = thin(mask[used])
    return mask


def chains_of(cells: Floats) -> list[list[int]]:
    """Runs of neighbouring cells, each from a junction or dead end to the next."""
    pairs = KDTree(cells).query_pairs(STRIDE * 1.5, output_type="ndarray")
    graph = coo_array((np.ones(len(pairs)), pairs.T), shape=(len(cells),) * 2)
    straight = np.abs(cells[pairs[:, 0]] - cells[pairs[:, 1]]).sum(1) == STRIDE
    sides = coo_array((straight * 1.0, pairs.T), shape=graph.shape).tocsr()
    sides += sides.T
    # A diagonal link is redundant where two straight ones go round the same corner.
    around = (sides @ sides)[pairs[:, 0], pairs[:, 1]] > 0 if len(pairs) else straight
    neighbours: list[list[int]] = [[] for _ in cells]
    for a, b in pairs[straight | ~around].tolist():
        neighbours[a].append(b)
        neighbours[b].append(a)
    degrees = [len(others) for others in neighbours]

    chains = []
    for start in sorted(range(len(cells)), key=lambda i: degrees[i] == 2):  # rings last
        while neighbours[start]:
            chain = [start]
            while len(chain) == 1 or (degrees[chain[-1]] == 2 and neighbours[chain[-1]]):
                following = neighbours[chain[-1]].pop()
                neighbours[following].remove(chain[-1])
                chain.append(following)
            if len(chain) > WHISKER + 1 or min(degrees[start], degrees[chain[-1]]) > 1:
                chains.append(chain)
    return chains


def angle(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.arccos(np.clip((first * second).sum(-1), -1, 1)))


def link(starts: Floats, ends: Floats, headings: Floats, chain_of: Ints) -> tuple[Ints, Floats, Floats]:
    """`headings` is each step's direction as it ends."""
    tree = KDTree(starts)
    near = KDTree(ends).sparse_distance_matrix(tree, SHORT_JUMP, output_type="ndarray")
    dead = np.flatnonzero(tree.query(ends, 2)[0][:, 1] > STRIDE / 4)
    far = KDTree(ends[dead]).sparse_distance_matrix(tree, LONG_JUMP, output_type="ndarray")
    far = far[far["v"] > SHORT_JUMP]
    leaving = np.column_stack([dead[far["i"]], far["j"]])
    leaving = leaving[angle(headings[leaving[:, 0]], unit(starts[leaving[:, 1]] - ends[leaving[:, 0]])) < 1.0]
    links = np.vstack([np.column_stack([near["i"], near["j"]]), leaving, leaving[:, ::-1] ^ 1])
    links = np.column_stack(np.divmod(np.unique(links @ (len(starts), 1)), len(starts)))
    links = links[links[:, 0] // 2 != links[:, 1] // 2]
    before, after = links.T
    jump = starts[after] - ends[before]
    gaps = np.hypot(*jump.T)
    onward = -headings[after ^ 1]
    bent = angle(headings[before], unit(jump)) + angle(unit(jump), onward)
    turns = np.where(gaps > 3 * STRIDE, bent, angle(headings[before], onward))
    return links, gaps, np.where((gaps == 0) & (chain_of[before // 2] == chain_of[after // 2]), 0, turns)


def cut_chains(chains: list[list[int]]) -> tuple[Ints, Ints, Ints, Ints]:
    """For each stroke, with the chains laid end to end: its first cell, its last, its chain, and that chain's two."""
    steps = np.array([len(chain) - 1 for chain in chains])
    counts, offsets = (steps - 1) // STROKE_CELLS + 1, np.cumsum(steps + 1) - steps - 1
    chain_of = np.repeat(np.arange(len(chains)), counts)
    number = np.arange(len(chain_of)) - (np.cumsum(counts) - counts)[chain_of]
    cuts = np.round(np.array([number, number + 1]) * (steps / counts)[chain_of]).astype(int)
    first, last = cuts + offsets[chain_of]
    return first, last, chain_of, np.array([offsets, offsets + steps])[:, chain_of]


def find_strokes(maps: Maps, line: Floats) -> Strokes | None:
    """`line` is the line map, less whatever is known not to be data."""
    cells = centres(medial_axis(line, joined_to_sure_ink(maps, line)))
    chains = chains_of(cells) if len(cells) else []
    if not chains:
        return None
    exact, embeddings = refine(maps.line, cells), style_at(maps, cells)
    strengths = values_at(line, cells)
    first, last, chain_of, (chain_start, chain_end) = cut_chains(chains)
    order = np.concatenate(chains)
    exact, embeddings, strengths = exact[order], embeddings[order], strengths[order] + 1e-6

    def totals(values: Floats) -> Floats:
        """Over each stroke's cells. Neighbours share the one at which they meet."""
        return np.asarray(np.add.reduceat(values, np.column_stack([first, last]).ravel())[::2] + values[last])

    behind, ahead = np.maximum(chain_start, last - HEADING_CELLS), np.minimum(chain_end, first + HEADING_CELLS)
    headings = np.stack([exact[last] - exact[behind], exact[first] - exact[ahead]], 1).reshape(-1, 2)
    starts = exact[np.column_stack([first, last]).ravel()]
    ends = starts[np.arange(len(starts)) ^ 1]
    weights, distance = totals(strengths), travelled(exact)
    return Strokes(
        [exact[a : b + 1] for a, b in zip(first.tolist(), last.tolist(), strict=True)],
        exact[(first + last + 1) // 2],
        distance[last] - distance[first] + 1e-3,
        totals(embeddings * strengths[:, None]) / weights[:, None],
        weights / (last - first + 1),
        starts,
        ends,
        *link(starts, ends, unit(headings), chain_of),
    )
