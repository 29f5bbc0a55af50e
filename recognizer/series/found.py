"""A series as it is found in the picture, in working pixels."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist
from scipy.special import softmax

from ..chart import SeriesKind
from ..maps import TRAITS, Floats, Ints, Maps

# Embedding distance. The network is trained so that ink this far apart is as likely of two styles as of one.
SAME_STYLE = 0.5
# Clustering is quadratic, so it looks at no more rows than this.
MOST_CLUSTERED = 600
# What a difference in colour, from 0 to 1, adds to a distance in the embedding.
COLOR_WEIGHT = 0.5
# The parts of a look.
EMBEDDING = slice(0, TRAITS["embedding"] + TRAITS["color"])
COLOR = slice(EMBEDDING.stop, EMBEDDING.stop + TRAITS["color"])
DASH = slice(COLOR.stop, COLOR.stop + TRAITS["dash"])
SHAPE = slice(DASH.stop, None)


@dataclass(eq=False)
class Found:
    """`paths` are a line's unbroken pieces. `boxes` holds each bar's top left and bottom right corners."""

    kind: SeriesKind
    embedding: Floats
    ink: Floats  # positions where it shows, from which its style is read
    paths: list[Floats] = field(default_factory=list)
    markers: Floats = field(default_factory=lambda: np.empty((0, 2)))
    boxes: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    color: Floats | None = None  # from 0 to 1, where it was measured in the picture
    name: str | None = None
    in_legend: bool = False
    name_at_end: bool = False
    faint: bool = False  # the network is much less sure of it than of most ink
    under: "Found | None" = None  # the line that hides this one, and whose course it was given


def paths_of(series: Iterable[Found]) -> list[Floats]:
    return [path for one in series for path in one.paths]


def style_at(maps: Maps, at: Floats) -> Floats:
    """A row for each position, near for ink of one series. The colour sharpens what the embedding says."""
    return np.hstack([maps.trait("embedding", at), maps.trait("color", at) * COLOR_WEIGHT])


def look_at(maps: Maps, at: Floats) -> Floats:
    """A row for each position: its style, then its colour, and how likely each dash and marker shape is."""
    classes = [softmax(maps.trait(name, at), axis=1) for name in ("dash", "shape")]
    return np.hstack([style_at(maps, at), maps.trait("color", at), *classes])


def cluster_styles(embeddings: Floats, apart: float) -> Ints:
    """A cluster number for each row, by average linkage."""
    if len(embeddings) < 2:
        return np.zeros(len(embeddings), int)
    some = embeddings[:: len(embeddings) // MOST_CLUSTERED + 1]
    numbers = fcluster(linkage(some, "average"), apart, "distance")
    return np.asarray(numbers[cdist(embeddings, some).argmin(1)])
