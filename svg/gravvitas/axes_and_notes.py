"""The shapes that are not data: axes, ticks, reference lines and notes."""

import math

from touchplot.recognizer.chart import Annotation
from touchplot.svg.description.whole_chart import describe_annotation
from touchplot.svg.gravvitas.shapes import GUIDE_WIDTH, Shape, limits, place
from touchplot.svg.plot.axis_ruler import Ruler, clamp
from touchplot.svg.wording.sentences import tidy

# In canvas units, outwards from the middle of the axis: a tick starts at its side and is longer than a fingertip.
TICK_REACH = (GUIDE_WIDTH / 2, 54)
# Where an axis runs through the plot, its ticks cross it, and are short so as to leave the data room.
INNER_TICK_REACH = (-24, 24)
# In canvas units, from a note's centre to its corners.
NOTE_RADIUS = 18


def axis_shapes(ruler: Ruler) -> list[Shape]:
    """The axis, then those of its ticks that fit side by side."""
    id = "Y2 axis" if ruler.key == "y2" else "Y axis" if ruler.upright else "X axis"
    edge, outwards = (1.0, 1) if ruler.key == "y2" else (0.0, -1)
    reaches: tuple[float, float] = TICK_REACH
    breadth = ruler.plot[not ruler.upright]
    if ruler.axis.crosses_at is not None:
        printed = clamp(ruler.axis.crosses_at, 0, 1)
        edge, reaches = printed, INNER_TICK_REACH if abs(printed - edge) * breadth > TICK_REACH[1] else TICK_REACH
    shapes = [Shape(id, "axis", [place(ruler, 0, edge), place(ruler, 1, edge)], ruler.describe(), ruler=ruler)]

    first, last = limits(ruler)
    free = -math.inf
    for position, index in sorted((ruler.position(tick.value), i) for i, tick in enumerate(ruler.axis.ticks)):
        if max(first, free) <= position <= last:
            free = position + GUIDE_WIDTH / ruler.length
            points = [place(ruler, position, edge + outwards * reach / breadth) for reach in reaches]
            tick = ruler.axis.ticks[index]
            text, label = f"{ruler.say_tick(tick)}, {ruler.name.lower()}", tidy(tick.text)
            shapes.append(Shape(f"{ruler.key}-tick{index + 1}", "tick", points, text, ruler=ruler, label=label))
    return shapes


def annotation_shapes(annotations: list[Annotation], x_ruler: Ruler, y_ruler: Ruler) -> list[Shape]:
    """A line for an annotation with one value, and a diamond for one with two. The description has the others."""
    shapes = []
    for number, annotation in enumerate(annotations, 1):
        id, text = f"annotation{number}", describe_annotation(annotation, x_ruler, y_ruler)
        values = ((x_ruler, annotation.x), (y_ruler, annotation.y))
        match [(ruler, ruler.position(value)) for ruler, value in values if value is not None]:
            case [(ruler, along), (_, across)]:
                (x, y), r = place(ruler, along, across), NOTE_RADIUS
                shapes.append(Shape(id, "note", [(x, y - r), (x + r, y), (x, y + r), (x - r, y)], text))
            case [(ruler, along)] if annotation.kind == "reference-line":
                shapes.append(Shape(id, "reference-line", [place(ruler, along, 0), place(ruler, along, 1)], text))
    return shapes
