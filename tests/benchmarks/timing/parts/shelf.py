"""The list, searches and a ZIP over HTTP, with many figures: copies of a 100-point chart, each under its own words."""

import random

from sqlalchemy import insert
from stock import database_of, small_chart

from touchplot.server.store.library.figures import words_of
from touchplot.server.store.tables import Content, Figure, Job, Upload

from ..measuring import Peak, seconds
from ..serving import serving
from ..table import Target, ratio, timed

ANSWER = Target(0.2)
TOPICS = ["rainfall", "speed", "population", "growth", "voltage", "prices", "height", "distance", "energy", "votes"]
REQUESTS = {
    "the list": "figures",
    "the list to review": "figures?show=review",
    "a search with many matches": "figures?search=rainfall+speed",
    "a search with one match": "figures?search=number+00017",
    "a search with no match": "figures?search=zebra",
    "the counts": "counts",
    "the unfinished uploads": "uploads",
}


def id_of(number):
    return f"{number:024x}"


def fill(session, numbers):
    dice, chart = random.Random(0), small_chart()
    chart.series[0].points = chart.series[0].pixels = [(dice.random(), dice.random()) for _ in range(100)]
    rows = {Upload: [], Job: [], Figure: [], Content: []}
    for number in numbers:
        id = id_of(number)
        chart.title, chart.nearby_text = f"Number {number:05}", " ".join(dice.choices(TOPICS, k=40))
        standing = {"doubts": [], "doubtful": number % 5 == 0, "checked": number % 2 == 0}
        words = {"title": chart.title, "words": words_of(chart, "a.png")}
        rows[Upload].append({"id": id, "name": "a.png"})
        rows[Job].append({"id": number, "upload_id": id, "page": 1, "priority": 0, "state": "done"})
        rows[Figure].append({"id": id, "number": number, "upload_id": id, "page": 1, **standing, **words})
        rows[Content].append({"figure_id": id, "chart": chart.model_dump_json(), "thumbnail": bytes(15_000)})
    for table, values in rows.items():
        session.execute(insert(table), values)


def time_requests(server, numbers, repeats):
    """After adding the figures with these numbers."""
    with database_of(server) as database:
        database.write(fill, numbers)
    for name, path in REQUESTS.items():
        peak = Peak(server.process.pid)
        times = [seconds(server.get, f"/api/v1/{path}") for _ in range(repeats)]
        yield timed(f"{name}, of {numbers.stop:,} figures", times, ANSWER, peak.mb)


def time_zip(server, numbers):
    collection = server.api("POST", "collections", title="Unit", figures=[id_of(number) for number in numbers])["id"]
    peak, path = Peak(server.process.pid), f"/api/v1/collections/{collection}.zip"
    return timed(f"a ZIP of {len(numbers):,} figures as SVG", [seconds(server.get, path)], peak_mb=peak.mb)


def measure(plan):
    count, repeats = plan.sizes.figures, 4 * plan.sizes.repeats
    with serving(None) as server:
        few = list(time_requests(server, range(count), repeats))
        many = list(time_requests(server, range(count, 10 * count), repeats))
        # Of other figures each time, since a figure that was just drawn is remembered.
        step = plan.sizes.batch * plan.sizes.repeats
        short, long = time_zip(server, range(step)), time_zip(server, range(step, 11 * step))
    yield from (*many, short, long, ratio("ten times the figures in a ZIP", long, short))
    growths = [ratio("ten times the figures on the shelf, at the worst", *rows) for rows in zip(many, few, strict=True)]
    yield max(growths, key=lambda row: row.value or 0)
