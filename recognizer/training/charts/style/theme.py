"""The look of a chart's furniture, in imitation of the programs that people use."""

from dataclasses import dataclass, replace

from ..dice import Dice
from ..truth import Color, Pen
from .canvas import Font
from .colors import grey, tint
from .fonts import families, pick_face
from .pens import dashed

# For each look: the chance of a full frame, of left and bottom axis lines, of tick marks, of inward ticks,
# of a grid across and a grid upwards, and of a tinted panel.
LOOKS = {
    "journal": (0.45, 1.0, 0.97, 0.4, 0.12, 0.1, 0.02),  # R, Origin, MATLAB, gnuplot, Prism, matplotlib
    "office": (0.25, 0.8, 0.65, 0.1, 0.75, 0.25, 0.12),  # Excel and its relatives
    "panel": (0.25, 0.15, 0.6, 0.0, 1.0, 0.9, 0.75),  # ggplot, seaborn, plotly, Vega
    "news": (0.0, 0.15, 0.25, 0.0, 0.85, 0.1, 0.03),  # statistics and news sites
    "school": (0.2, 1.0, 0.7, 0.3, 0.75, 0.75, 0.03),  # worksheets on squared paper
    "drafted": (0.75, 1.0, 0.6, 0.7, 0.55, 0.97, 0.0),  # old reports and journals, drawn in ink and scanned
    "wild": (0.5, 0.7, 0.75, 0.4, 0.5, 0.5, 0.35),  # every setting at random
}


@dataclass(frozen=True)
class Theme:
    """`inked` is black on white and nothing between."""

    look: str
    inked: bool
    paper: Color
    panel: Color
    dark: bool
    tick_font: Font
    label_font: Font
    title_font: Font
    small_font: Font
    axis_pen: Pen
    tick_pen: Pen
    grid_pen: Pen
    spines: frozenset[str]
    tick_out: float
    tick_in: float
    minor_ticks: bool
    mirror_ticks: bool
    grid_across: bool
    grid_up: bool
    minor_grid: bool
    pad: float


def pick_theme(dice: Dice) -> Theme:
    looks = {"journal": 33, "office": 14, "panel": 10, "news": 17, "school": 11, "drafted": 7, "wild": 19}
    look = dice.weighted(looks)
    frame, lines, ticks, inward, across, up, tinted = map(dice.chance, LOOKS[look])
    wild, dark = look == "wild", dice.chance(0.035)
    paper = dice.weighted({grey(1): 12, tint(dice, 0.9, 1): 1.5, grey(dice.uniform(0.7, 0.95)): 2 if wild else 0.2})
    panel = tint(dice, 0.78 if look == "office" else 0.88, 0.98) if tinted else dice.choice([paper, grey(1)])
    ink = grey(dice.uniform(0.2, 0.58) if dice.chance(0.85 if look == "news" else 0.25) else dice.uniform(0, 0.15))
    grid = grey(1) if tinted and dice.chance(0.7) else grey(dice.uniform(0.72, 0.95))
    if look != "news" and dice.chance(0.55 if wild else 0.25):
        colored = look in ("wild", "school") and dice.chance(0.5)
        grid = tint(dice, 0.1, 0.8, 0.6) if colored else grey(max(0, dice.uniform(-0.3, 0.65)))
    inked = look == "drafted" or (look == "school" and dice.chance(0.5))
    if inked:
        paper, panel, ink, grid, dark = grey(1), grey(1), grey(0), grey(0), False
    if dark:
        paper = tint(dice, 0.0, 0.22)
        panel, ink, grid = paper, grey(dice.uniform(0.7, 1)), grey(dice.uniform(0.25, 0.5))

    size = dice.uniform(9.5, 17) if look == "news" else dice.triangular(7.5, 38, 14) * (1.3 if dice.chance(0.06) else 1)
    size *= dice.uniform(1, 1.5) if look == "school" else 1
    family, bold = dice.weighted(families()), dice.choice([0, 0, 0, 0.5, 1])

    def font(low: float, high: float, heavy: float) -> Font:
        face = pick_face(dice, dice.weighted(families()) if wild else family, heavy)
        return Font(face, min(52, max(8.5, size * dice.uniform(low, high))), ink)

    width = dice.log_uniform(0.6, 3.2 if dice.chance(0.85) else 5.5)
    greyed = look != "journal" and not inked and dice.chance(0.3)
    axis_pen = Pen(grey(dice.uniform(0.55, 0.87)) if greyed else ink, width)
    grid_pen = Pen(grid, dice.log_uniform(0.6, 4.2 if wild else 2.2 if inked else 1.8))
    spines = {"left", "bottom"} if lines else {"bottom"} if dice.chance(0.6) else set()
    length = dice.log_uniform(2, 28) * ticks if wild else dice.uniform(3, max(12, size * 0.8)) * ticks
    dashed_grid = 0.3 + 0.2 * wild - 0.22 * (look == "drafted")
    return Theme(
        look=look,
        inked=inked,
        paper=paper,
        panel=panel,
        dark=dark,
        tick_font=font(1, 1, bold * 0.8),
        label_font=font(0.6, 1.8, 0.3) if wild else font(0.85, 1.35, max(bold, 0.2)),
        title_font=font(1, 1.8, 0.5),
        small_font=font(0.65, 1.1, bold * 0.6),
        axis_pen=axis_pen,
        tick_pen=replace(axis_pen, width=dice.log_uniform(0.6, 9), color=ink) if wild else axis_pen,
        grid_pen=dashed(dice, grid_pen, dice.choice(["dashed", "dotted"])) if dice.chance(dashed_grid) else grid_pen,
        spines=frozenset({"left", "bottom", "right", "top"} if frame else spines),
        tick_out=0 if inward and dice.chance(0.8) else length,
        tick_in=length if inward else 0,
        minor_ticks=dice.chance(0.25),
        mirror_ticks=(frame or wild) and dice.chance(0.75 if inward or wild else 0.08),
        grid_across=across,
        grid_up=up and (across or dice.chance(0.3)),
        minor_grid=dice.chance({"panel": 0.5, "school": 0.6, "drafted": 0.4}.get(look, 0.1)),
        pad=dice.uniform(1, 32) if wild else size * dice.uniform(0.1, 1.3 if look == "news" else 0.9),
    )
