"""The best path through the strokes for one style, by dynamic programming.

A path earns one for each pixel that it advances to the right. It pays for ink of other styles, for jumps over
blank paper and for sharp turns. The earnings depend only on its two ends, so the best path is a shortest path,
which lets it climb a step or a steep side where a rule of one y per column could not.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from ...geometry import unit
from ...maps import Floats
from .strokes import Strokes

# Costs, in pixels of advance.
PER_GAP_PIXEL = 1.8
PER_JUMP = 2.0
PER_TURN = 7.0  # per square radian
PER_BACKWARD_PIXEL = 1.5
# Height counts for this much of width when a stroke is paid for.
RISE_WEIGHT = 0.4
# A path grows at its ends over strokes that cost less than this per pixel.
OWN_INK = 0.55
# It takes a link that costs no more than this, or a corner: pixels and radians.
MOST_TO_GROW = 22.0
CORNER_GAP = 5.0
SHARPEST_CORNER = 2.4


def best_path(strokes: Strokes, prices: Floats) -> list[int]:
    """The steps of the best path. `prices` is each stroke's cost per pixel: 0 for its own ink, about 1 for others'."""
    run, rise = (strokes.ends - strokes.starts).T
    step_costs = np.repeat(prices, 2) * np.hypot(run, RISE_WEIGHT * rise) + PER_BACKWARD_PIXEL * np.maximum(-run, 0)
    before, after = strokes.links.T
    costs = step_costs[after] + link_costs(strokes) + 1e-3
    count = len(run)
    entry = step_costs + strokes.starts[:, 0] + 1
    # The links are in order. The last node is the start, which leads to every step.
    columns, firsts = np.concatenate([after, np.arange(count)]), np.searchsorted(before, np.arange(count + 1))
    graph = csr_array(
        (np.concatenate([costs, np.maximum(entry, 1e-3)]), columns, np.append(firsts, len(columns))), (count + 1,) * 2
    )
    totals, previous = dijkstra(graph, indices=count, return_predecessors=True)
    steps = [int(np.argmax(strokes.ends[:, 0] - totals[:count]))]
    while previous[steps[-1]] != count:
        steps.append(int(previous[steps[-1]]))
    return steps[::-1]


def link_costs(strokes: Strokes) -> Floats:
    return np.asarray(PER_GAP_PIXEL * strokes.gaps + PER_JUMP * (strokes.gaps > 0) + PER_TURN * strokes.turns**2)


def reverse(steps: list[int]) -> list[int]:
    return [step ^ 1 for step in reversed(steps)]


def grow(strokes: Strokes, steps: list[int], prices: Floats) -> list[int]:
    """Follow the path's own ink on from both ends, in any direction: up a steep end, or back round a loop."""
    costs = link_costs(strokes)
    before, after = strokes.links.T
    # A corner that sends the path back the way it came is where two lines start together.
    runs = unit(strokes.ends - strokes.starts)[:, 0]
    corner = (strokes.gaps < CORNER_GAP) & (strokes.turns < SHARPEST_CORNER) & (runs[before] * runs[after] > -0.3)
    reachable = (costs < MOST_TO_GROW) | corner
    free = prices < OWN_INK
    free[np.array(steps) // 2] = False
    for _ in range(2):
        steps = reverse(steps)
        while True:
            first, last = np.searchsorted(before, [steps[-1], steps[-1] + 1])
            options = [i for i in range(first, last) if free[after[i] // 2] and reachable[i]]
            if not options:
                break
            steps.append(int(after[min(options, key=lambda i: costs[i] + 10 * prices[after[i] // 2])]))
            free[steps[-1] // 2] = False
    return steps
