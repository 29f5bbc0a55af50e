"""How series are told apart by touch: five line styles, five point symbols and five textures."""

import numpy as np
import shapely
from shapely import Geometry, LineString, MultiLineString, Point, Polygon, affinity, box

from touchplot.svg.tactile.paper import DATA_WIDTH, GRID_WIDTH, OUTLINE_WIDTH, Page, Stroke

# Ink and gap. Ink as long as the line is wide makes a dot.
DASHES = ((), (10, 5), (DATA_WIDTH, 2.5), (6, 3), (8, 4, DATA_WIDTH, 4))
REFERENCE_WIDTH, REFERENCE_DASHES = 0.9, (6, 3)

SYMBOLS: tuple[Geometry, ...] = (
    Point(0, 0).buffer(1.9),
    box(-2.2, -2.2, 2.2, 2.2) - box(-1.4, -1.4, 1.4, 1.4),
    Polygon([(0, -3), (2.6, 1.5), (-2.6, 1.5)]),
    affinity.rotate(box(-3, -0.5, 3, 0.5) | box(-0.5, -3, 0.5, 3), 45),
    Point(0, 0).buffer(3) - Point(0, 0).buffer(2.2),
)
RADII = [float(np.hypot(*shapely.get_coordinates(symbol).T).max()) for symbol in SYMBOLS]

# Hatching, as angles and spacings. A large solid area would blister, so none is solid.
TEXTURES: tuple[tuple[tuple[float, float], ...], ...] = (
    ((45, 2.6),),
    ((0, 4.5), (90, 4.5)),
    ((-45, 6),),
    (),
    ((45, 2.8), (-45, 2.8)),
)
# A shorter piece of a line feels like a stray dot.
SHORTEST_PIECE = 3.0


def line(path: Geometry, style: int) -> Page:
    return Page(strokes=[Stroke(path, DATA_WIDTH, DASHES[style], rounded=True)])


def reference_line(path: Geometry) -> Page:
    return Page(strokes=[Stroke(path, REFERENCE_WIDTH, REFERENCE_DASHES)])


def symbol(x: float, y: float, style: int) -> Geometry:
    return affinity.translate(SYMBOLS[style], x, y)


def area(shape: Geometry, style: int, bare: Geometry, broken: Geometry) -> Page:
    """An outline and its texture. The texture keeps out of `bare`, and both keep out of `broken`."""
    inside = shapely.difference(shapely.difference(shape, bare), broken)
    hatching = [_hatch(inside, angle, spacing) for angle, spacing in TEXTURES[style] if not inside.is_empty]
    outline = shapely.boundary(shape) if shapely.area(shape) else shape
    return Page(
        strokes=[
            Stroke(shapely.difference(outline, broken), OUTLINE_WIDTH, rounded=True),
            *(Stroke(lines, GRID_WIDTH) for lines in hatching),
        ]
    )


def _hatch(shape: Geometry, angle: float, spacing: float) -> Geometry:
    left, top, right, bottom = shapely.bounds(shape)
    reach = np.hypot(right - left, bottom - top) / 2
    offsets = np.arange(-(reach // spacing), reach // spacing + 1) * spacing
    lines = affinity.rotate(MultiLineString([((-reach, at), (reach, at)) for at in offsets]), -angle, (0, 0))
    return shapely.intersection(affinity.translate(lines, (left + right) / 2, (top + bottom) / 2), shape)


def pieces(path: Geometry) -> list[LineString]:
    return [part for part in shapely.get_parts(shapely.get_parts(path)) if isinstance(part, LineString) and part.length]


def broken_by(path: Geometry, obstacle: Geometry, shortest: float = SHORTEST_PIECE) -> Geometry:
    """What is left of a line that gives way."""
    if not shapely.intersects(path, obstacle):
        return path
    left = shapely.line_merge(MultiLineString(pieces(shapely.difference(path, obstacle))), directed=True)
    return MultiLineString([piece for piece in pieces(left) if piece.length >= shortest])
