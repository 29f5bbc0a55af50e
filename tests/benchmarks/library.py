"""Times the list and searches over HTTP with 10,000 figures, each a copy of a 100-point chart under its own words.

python tests/benchmarks/library.py
"""

import random
import sys

from sqlalchemy import insert
from timing import report, seconds, serving

# isort: split
from stock import database_of, small_chart

from touchplot.server.store.library.figures import words_of
from touchplot.server.store.tables import Content, Figure, Job, Upload

FIGURES = 10_000
LIMIT_SECONDS = 0.2
TOPICS = ["rainfall", "speed", "population", "growth", "voltage", "prices", "height", "distance", "energy", "votes"]
REQUESTS = {
    "the list": "figures",
    "the list, to review": "figures?show=review",
    "a search with many matches": "figures?search=rainfall+speed",
    "a search with one match": "figures?search=number+00017",
    "a search with none": "figures?search=zebra",
    "the counts": "counts",
    "the unfinished uploads": "uploads",
}


def fill(session):
    dice, chart = random.Random(0), small_chart()
    chart.series[0].points = chart.series[0].pixels = [(dice.random(), dice.random()) for _ in range(100)]
    stored, rows = chart.model_dump_json(), {Upload: [], Job: [], Figure: [], Content: []}
    for number in range(FIGURES):
        id = f"{number:024x}"
        chart.title, chart.nearby_text = f"Number {number:05}", " ".join(dice.choices(TOPICS, k=40))
        standing = {"doubts": [], "doubtful": number % 5 == 0, "checked": number % 2 == 0}
        words = {"title": chart.title, "words": words_of(chart, "a.png")}
        rows[Upload].append({"id": id, "name": "a.png"})
        rows[Job].append({"id": number, "upload_id": id, "page": 1, "priority": 0, "state": "done"})
        rows[Figure].append({"id": id, "number": number, "upload_id": id, "page": 1, **standing, **words})
        rows[Content].append({"figure_id": id, "chart": stored, "thumbnail": bytes(15_000)})
    for table, values in rows.items():
        session.execute(insert(table), values)


def main():
    with serving("--no-worker") as server:
        with database_of(server) as database:
            database.write(fill)
        times = {name: [seconds(server.api, "GET", path) for _ in range(20)] for name, path in REQUESTS.items()}
    return all([report(name, taken, LIMIT_SECONDS) for name, taken in times.items()])  # noqa: C419 (prints each)


if __name__ == "__main__":
    sys.exit(not main())
