"""Times the touch client from a touch to the change of sound being scheduled, with the CPU slowed four times.

python tests/benchmarks/touch.py

The page is the exported file with the network off, so no request can be on the path. Chromium takes
several milliseconds to hand an emulated touch to even a bare page, so the whole and the page's own part are both shown.
It exits with 1 if, with 2,000 points, the page's part takes over 8 ms at the 95th percentile.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from touchplot.recognizer.chart import Axis, Chart, Series
from touchplot.svg.formats import render

TARGET_MS = 8
SLOWDOWN, STROKES, MOVES = 4, 12, 25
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


def charts():
    axis, rng = Axis(scale="linear", range=(0, 100), precision=0.2), np.random.default_rng(0)
    xs = np.linspace(0, 100, 2000)
    data = {
        "scatter of 2,000": ("scatter", rng.normal(50, 15, (2000, 2))),
        "line of 2,000": ("line", np.column_stack([xs, 50 + 30 * np.sin(xs / 8) + rng.normal(0, 3, 2000)])),
        "scatter of 20,000": ("scatter", rng.normal(50, 15, (20_000, 2))),
    }
    for name, (kind, points) in data.items():
        yield name, Chart(kind=kind, x_axis=axis, y_axis=axis, series=[Series(kind=kind, points=points.tolist())])


def measure(browser, file):
    with browser.new_context(viewport={"width": 1180, "height": 820}, has_touch=True, offline=True) as context:
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        page.goto(file.as_uri())
        page.get_by_role("button", name="Explore by touch").click()
        page.wait_for_timeout(1000)
        screen = context.new_cdp_session(page)
        screen.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        rng = np.random.default_rng(1)
        for _ in range(STROKES):
            start, end = rng.uniform((150, 150), (1100, 700), (2, 2))
            for step, (x, y) in enumerate(np.linspace(start, end, MOVES).tolist()):
                kind = "touchMove" if step else "touchStart"
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
                time.sleep(BETWEEN_MOVES_SECONDS)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            time.sleep(0.2)
        return np.array(page.evaluate("times"))


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        print(f"{'milliseconds':20}{'touches':>8}{'whole: median':>15}{'p95':>6}{'in the page: median':>21}{'p95':>6}")
        for name, page in [("a bare page", BARE), *((name, render(chart, "html")) for name, chart in charts())]:
            file = Path(folder, "figure.html")
            file.write_text(page, encoding="utf-8")
            times = measure(browser, file)
            (whole, own), (whole_95, own_95) = np.percentile(times, [50, 95], axis=0)
            print(f"{name:20}{len(times):8}{whole:15.1f}{whole_95:6.1f}{own:21.1f}{own_95:6.1f}")
            missed |= name.endswith(" 2,000") and own_95 > TARGET_MS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
