"""One seed, one chart and its exact truth."""

import math

from ...maps import WORKING_SIDE, Picture
from .dice import Dice
from .figures.decoys import DECOYS
from .figures.plot import cells_of, draw_facets, draw_plot
from .figures.school import draw_school_graph
from .parts.clutter import draw_surroundings
from .parts.page import draw_margins, draw_page_around
from .style.canvas import Canvas
from .style.theme import pick_theme
from .truth import Box, Truth
from .wear import wear

# Rows and columns of panels, and the shape of such a figure.
GRIDS = {
    (1, 2, 2.2): 4,
    (2, 1, 0.9): 3,
    (2, 2, 1.3): 3,
    (1, 3, 2.8): 1.5,
    (3, 1, 0.9): 1,
    (2, 3, 1.7): 1,
    (5, 1, 1.2): 0.8,
}


def draw_chart(seed: int, decoys: float = 0.03, panels: float = 0.16, in_page: float = 0.2) -> tuple[Picture, Truth]:
    """The options are the chances of no chart, of panels where the type is small, and of prose around it."""
    dice = Dice(seed)
    theme = pick_theme(dice)
    side = WORKING_SIDE * dice.uniform(0.85, 1.12)
    aspect = dice.log_uniform(0.45, 2.8) if theme.look == "wild" or dice.chance(0.1) else dice.uniform(0.95, 1.8)
    rows = columns = 1
    if theme.tick_font.size < 17 and dice.chance(panels):
        rows, columns, aspect = dice.weighted(GRIDS)
        side, aspect = side * (rows * columns) ** dice.uniform(0, 0.25), aspect * dice.log_uniform(0.8, 1.25)
    width, height = (2 * round(side * math.sqrt(aspect) ** power / 2) for power in (1, -1))
    zoom = dice.weighted({1.0: 4, dice.uniform(0.6, 1): 4, dice.uniform(1, 1.5): 2})
    if theme.look == "school" and dice.chance(0.4):  # a small figure, much enlarged
        zoom = dice.uniform(0.25, 0.6)
    canvas = Canvas(width, height, max(zoom, 8.5 / theme.tick_font.size), theme.paper, crisp=dice.chance(0.5))
    room = Box(0, 0, width, height)
    if dice.chance(in_page * (2.2 if theme.inked else 0.4 if theme.look in ("news", "wild") else 1)):
        room = draw_page_around(dice, canvas, theme, room)
    if in_page and dice.chance(0.2):
        room = draw_margins(dice, canvas, room)
    if room.height > 380 and (not theme.inked or dice.chance(0.4)):
        room = draw_surroundings(dice, canvas, theme, room)

    if dice.chance(decoys):
        dice.choice(DECOYS)(dice, canvas, theme, room)
    elif rows * columns > 1 and dice.chance(0.5):
        draw_facets(dice, canvas, theme, room, rows, columns)
    elif rows * columns == 1 and theme.look == "school" and dice.chance(0.7):
        draw_school_graph(dice, canvas, theme, room)
    else:
        for cell in cells_of(room, rows, columns):
            draw_plot(dice, canvas, theme, cell)
    return wear(dice, canvas.picture(), canvas.truth, (width, height), theme.inked), canvas.truth
