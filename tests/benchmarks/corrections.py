"""Times corrections from the caregiver's last key or click until the tablet's page has changed, both in Chromium.

python tests/benchmarks/corrections.py
"""

import shutil
import sys
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import report, serving

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))

from desk import on_screen, saved

LIMIT_SECONDS = 0.3
ROUNDS = 7
# The time that a person takes to find a line, or the next thing to do.
PAUSE_MS = 800
ACTING = "for (const type of ['keydown', 'pointerup']) addEventListener(type, () => (window.acted = Date.now()), true)"
WATCHING = """() => {
    window.shown = new Promise((resolve) => {
        const painted = () => requestAnimationFrame(() => resolve(Date.now()));
        new MutationObserver(painted).observe(document.querySelector("#details"), { childList: true, subtree: true });
    });
}"""


def main():
    times = defaultdict(list)
    with serving() as server, sync_playwright() as playwright:
        figure, reader = server.figure("rainfall"), server.pair()
        missed = server.draft(figure)["chart"]["series"][0]
        server.edit(figure, "delete-series", series=missed["id"])
        server.api("PUT", f"figures/{figure}/tablets/{reader.id}")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, tablet = (
            browser.new_page(extra_http_headers={"Authorization": f"Bearer {client.token}"})
            for client in (server, reader)
        )
        tablet.goto(f"{server.url}/read/{figure}")
        page.goto(f"{server.url}/#all&figure={figure}")
        page.evaluate(ACTING)

        def timed(name, action, *arguments):
            page.wait_for_timeout(PAUSE_MS)
            tablet.evaluate(WATCHING)
            action(*arguments)
            times[name].append((tablet.evaluate("shown") - page.evaluate("acted")) / 1000)
            saved(page, server, figure)

        for number in range(ROUNDS):
            page.get_by_label("Y axis, tick 1", exact=True).fill("20" if number % 2 == 0 else "200")
            timed("correct a tick", page.keyboard.press, "Enter")
            page.get_by_label("Name of series 1").fill(f"City {number}")
            timed("rename a series", page.keyboard.press, "Enter")
            page.get_by_label("Trace a line").check()
            (x0, y0), (x1, y1) = missed["pixels"][1:3]
            timed("trace a line", page.mouse.click, *on_screen(page, ((x0 + x1) / 2, (y0 + y1) / 2)))
            timed("undo", page.keyboard.press, "Control+z")
    return all([report(name, taken, LIMIT_SECONDS) for name, taken in times.items()])  # noqa: C419 (prints each)


if __name__ == "__main__":
    sys.exit(not main())
