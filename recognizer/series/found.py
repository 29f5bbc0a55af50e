"""A series as it is found in the picture, in working pixels."""

from dataclasses import dataclass, field

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist

from ..chart import SeriesKind
from ..maps import Floats, Ints

# Embedding distance. The network is trained so that ink this far apart is as likely of two styles as of one.
SAME_STYLE = 0.5
# Clustering is quadratic, so it looks at no more rows than this.
MOST_CLUSTERED = 600


@dataclass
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


def cluster_styles(embeddings: Floats, apart: float) -> Ints:
    """A cluster number for each row, by average linkage."""
    if len(embeddings) < 2:
        return np.zeros(len(embeddings), int)
    some = embeddings[:: len(embeddings) // MOST_CLUSTERED + 1]
    numbers = fcluster(linkage(some, "average"), apart, "distance")
    return np.asarray(numbers[cdist(embeddings, some).argmin(1)])
