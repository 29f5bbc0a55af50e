"""The pages in Chromium: loading, opening a figure, a tablet's download of all its figures, and a photo."""

import numpy as np
from browser.charts import axis
from clients import PATIENCE_SECONDS
from stock import add_figure, add_upload, database_of, small_chart

from touchplot.recognizer.chart import Chart, Series

from ..browsing import chromium
from ..measuring import seconds
from ..serving import serving
from ..table import ratio, timed

PAINTED = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 0, true)))"
POLL_MS = 10


def page_of(browser, client):
    """With nothing in its cache."""
    page = browser.new_page(base_url=client.url, extra_http_headers={"Authorization": f"Bearer {client.token}"})
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    return page


def until(page, condition, action, *arguments, polling=POLL_MS):
    """The seconds from an action until the page meets a condition, and has painted it."""

    def run():
        action(*arguments)
        page.wait_for_function(f"() => {condition}", polling=polling)
        return page.evaluate(PAINTED)

    return seconds(run)


def scatter(title, points, rng):
    series = Series(kind="scatter", points=rng.normal(50, 12, (points, 2)).tolist())
    return Chart(kind="scatter", title=title, x_axis=axis(0, 100, 20), y_axis=axis(0, 100, 20), series=[series])


def first_loads(plan, browser, server):
    add_figure(server)
    for name, path in (("the caregiver's page", "/"), ("the reading page", "/read")):
        times = []
        for _ in range(plan.sizes.repeats):
            with page_of(browser, server) as page:
                times.append(until(page, "document.querySelector('#figures li')", page.goto, path))
        yield timed(f"{name}, first load", times)


def openings(plan, browser, server):
    """Of a scatter plot, whose drawing is the largest, once the server has drawn it."""
    rng, sizes = np.random.default_rng(plan.seed), (plan.sizes.points, 10 * plan.sizes.points)
    figures = {points: add_figure(server, scatter(f"{points}", points, rng)) for points in sizes}
    for figure in figures.values():
        server.get(f"/api/v1/figures/{figure}.svg")
    for name, path, heading in (("the editor", "/", "#editor-heading"), ("the reading page", "/read", "#title")):
        times = {points: [] for points in sizes}
        with page_of(browser, server) as page:
            for points in sizes * plan.sizes.repeats:
                page.goto(path)
                link = page.locator(f"#figures a[href$='{figures[points]}']")
                link.wait_for(state="attached")
                opened = f"document.querySelector('{heading}').textContent === '{points}'"
                times[points].append(until(page, opened, link.dispatch_event, "click"))
                page.evaluate("localStorage.clear()")
        few, many = (timed(f"{name} opens {points:,} points", times[points]) for points in sizes)
        yield from (few, many, ratio(f"{name}, ten times the points", many, few))


def downloads(plan, browser, server):
    rows = []
    for count in (max(plan.sizes.figures // 10, 1), plan.sizes.figures):
        tablet = server.pair()
        with database_of(server) as database:
            database.write(add_upload, tablet.id, [small_chart(f"Figure {number}") for number in range(count)])
        with page_of(browser, tablet) as page:
            kept = f"document.querySelectorAll('#figures .unkept[hidden]').length === {count}"
            taken = until(page, kept, page.goto, "/read", polling=10 * POLL_MS)
        rows.append(timed(f"a new tablet downloads {count:,} figures", [taken]))
    yield from (*rows, ratio("a new tablet, ten times the figures", *reversed(rows)))


def photos(plan, browser, server):
    times = []
    with page_of(browser, server.pair()) as page:
        page.goto("/read")
        page.locator("#none").wait_for()
        for photo in plan.photos():
            page.wait_for_timeout(1000 * plan.sizes.pause)
            told = f"location.href !== '{page.evaluate('location.href')}' || failure.textContent"
            taken = until(page, told, page.get_by_label("Choose a picture").set_input_files, photo)
            times.append(None if page.locator("#failure").is_visible() else taken)
    yield timed("a photo, from being chosen until it is described", times)


def measure(plan):
    with serving(plan.device) as server, chromium() as browser:
        for part in (first_loads, photos, openings, downloads):
            yield from part(plan, browser, server)
