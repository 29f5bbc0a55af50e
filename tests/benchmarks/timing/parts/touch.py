"""From a touch to the change of sound being scheduled, in Chromium with the CPU slowed four times.

The page is the exported file with the network off, so no request can be on the path. Chromium takes several
milliseconds to hand an emulated touch to even a bare page, so the whole and the page's own part are both shown.
"""

import tempfile
import time
from pathlib import Path

import numpy as np

from touchplot.recognizer.chart import Axis, Chart, Series
from touchplot.svg.formats import render

from ..browsing import chromium
from ..table import Row, Target, timed

IN_THE_PAGE = Target(0.008, 0.002)
SLOWDOWN, MOVES = 4, 25
# As fast as an iPad reports a finger.
BETWEEN_MOVES_SECONDS = 1 / 120
# For each touch that changes the sound: milliseconds to its last change, from the touch's own time stamp and from
# when the page was handed it.
STOPWATCH = """
window.times = [];
let touch;
for (const name of ["pointerdown", "pointerrawupdate", "pointermove"]) {
  addEventListener(name, (event) => (touch = { made: event.timeStamp, handed: performance.now() }), { capture: true });
  addEventListener(name, () => touch.sounded && times.push([touch.sounded - touch.made, touch.sounded - touch.handed]));
}
const schedule = AudioParam.prototype.setTargetAtTime;
AudioParam.prototype.setTargetAtTime = function (...given) {
  schedule.apply(this, given);
  if (touch) touch.sounded = performance.now();
  return this;
};
"""
# What the browser's delivery of an emulated touch costs, with nothing of ours.
BARE = """<body style="margin: 0; height: 100vh; touch-action: none"><button>Explore by touch</button><script>
const { gain } = new GainNode(new AudioContext());
for (const name of ["pointerdown", "pointerrawupdate"]) {
  document.body.addEventListener(name, () => gain.setTargetAtTime(1, 0, 1));
}
</script>"""


def page_of(kind, count, rng):
    axis, xs = Axis(scale="linear", range=(0, 100), precision=0.2), np.linspace(0, 100, count)
    line = np.column_stack([xs, 50 + 30 * np.sin(xs / 8) + rng.normal(0, 3, count)])
    points = line if kind == "line" else rng.normal(50, 15, (count, 2))
    return render(
        Chart(kind=kind, x_axis=axis, y_axis=axis, series=[Series(kind=kind, points=points.tolist())]), "html"
    )


def stroke(browser, html, sizes, rng):
    """For the touches that changed the sound: the seconds in all, and the seconds in the page."""
    tablet = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "offline": True}
    with tempfile.TemporaryDirectory() as folder, browser.new_context(**tablet) as context:
        (file := Path(folder, "figure.html")).write_text(html, encoding="utf-8")
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        page.goto(file.as_uri())
        page.get_by_role("button", name="Explore by touch").click()
        time.sleep(sizes.pause)
        screen = context.new_cdp_session(page)
        screen.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for _ in range(2 * sizes.repeats):
            start, end = rng.uniform((150, 150), (400, 700)), rng.uniform((850, 150), (1100, 700))
            for step, (x, y) in enumerate(np.linspace(start, end, MOVES).tolist()):
                kind = "touchMove" if step else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
                time.sleep(BETWEEN_MOVES_SECONDS)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            time.sleep(sizes.pause / 4)
        return (np.reshape(page.evaluate("times"), (-1, 2)).T / 1000).tolist()


def measure(plan):
    rng, count = np.random.default_rng(plan.seed), 2 * plan.sizes.points
    pages = {"a bare page": (BARE, None)}
    for kind, points, target in (
        ("line", count, IN_THE_PAGE),
        ("scatter", count, IN_THE_PAGE),
        ("scatter", 10 * count, None),
    ):
        pages[f"a {kind} of {points:,} points"] = page_of(kind, points, rng), target
    with chromium() as browser:
        for name, (html, target) in pages.items():
            whole, own = stroke(browser, html, plan.sizes, rng)
            yield timed(f"a touch to its sound: {name}", whole)
            yield Row("· of that in the page, 95th percentile", timed("", own).late, "s", target)
