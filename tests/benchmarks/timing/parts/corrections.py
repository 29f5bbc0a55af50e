"""Corrections, from the caregiver's last key or click until the tablet's page has changed, both in Chromium."""

from collections import defaultdict

from browser.desk import on_screen, saved

from ..browsing import chromium
from ..serving import serving
from ..table import Target, timed

SHOWN = Target(0.3)
ACTING = "for (const type of ['keydown', 'pointerup']) addEventListener(type, () => (window.acted = Date.now()), true)"
WATCHING = """() => {
    window.shown = new Promise((resolve, reject) => {
        const painted = () => requestAnimationFrame(() => resolve(Date.now()));
        new MutationObserver(painted).observe(document.querySelector("#details"), { childList: true, subtree: true });
        setTimeout(reject, 120000, new Error("The tablet's page did not change."));
    });
}"""


def measure(plan):
    times = defaultdict(list)
    with serving(plan.device) as server, chromium() as browser:
        figure, reader = server.figure("rainfall"), server.pair()
        missed = server.draft(figure)["chart"]["series"][0]
        server.edit(figure, "delete-series", series=missed["id"])
        server.api("PUT", f"figures/{figure}/tablets/{reader.id}")
        page, tablet = (
            browser.new_page(extra_http_headers={"Authorization": f"Bearer {client.token}"})
            for client in (server, reader)
        )
        tablet.goto(f"{server.url}/read/{figure}")
        page.goto(f"{server.url}/#all&figure={figure}")
        page.evaluate(ACTING)

        def correct(name, action, *arguments):
            page.wait_for_timeout(1000 * plan.sizes.pause)
            tablet.evaluate(WATCHING)
            action(*arguments)
            times[name].append((tablet.evaluate("shown") - page.evaluate("acted")) / 1000)
            saved(page, server, figure)

        for number in range(plan.sizes.repeats):
            page.get_by_label("Y axis, tick 1", exact=True).fill("200" if number % 2 else "20")
            correct("a corrected tick", page.keyboard.press, "Enter")
            page.get_by_label("Name of series 1").fill(f"City {number}")
            correct("a renamed series", page.keyboard.press, "Enter")
            page.get_by_label("Trace a line").check()
            (x0, y0), (x1, y1) = missed["pixels"][1:3]
            correct("a traced line", page.mouse.click, *on_screen(page, ((x0 + x1) / 2, (y0 + y1) / 2)))
            correct("an undo", page.keyboard.press, "Control+z")
    for name, taken in times.items():
        yield timed(f"{name}, until the tablet shows it", taken, SHOWN)
