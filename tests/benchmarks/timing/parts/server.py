"""A running server and its real worker, over HTTP and Socket.IO. The peak is the worker's."""

import time
from statistics import median

import psutil
from clients import camera_frame, wait_until

from ..measuring import Peak, seconds
from ..plan import megapixels
from ..serving import serving
from ..table import Row, Target, ratio, timed

PHOTO, WORKER_MB, GUIDANCE = Target(1.5, 0.7), Target(1200, 700), Target(0.2, 0.08)
# From the second quarter of a book's pages to the last. The first warms the allocators up.
LEVEL_MEMORY = Target(1.1)
FORMATS = ("svg", "json", "csv", "txt", "html", "pdf")
# A request for the state costs the server a little, so it is made less often than a list is looked at.
LISTENING_SECONDS, POLLING_SECONDS = 0.003, 0.02
ENDED = ("done", "failed")


def time_to_event(server, name, paths, target=None):
    """On the tablet that sent the picture."""
    with (tablet := server.pair()).events() as heard:

        def send(data):
            upload = tablet.upload(data)
            wait_until(lambda: heard.named("figure", upload=upload) or heard.named("failed"), LISTENING_SECONDS)
            return heard.named("figure", upload=upload)

        times, peak = [], Peak(server.worker().pid)
        for path in paths:
            heard.clear()
            times.append(seconds(send, path.read_bytes()))
            wait_until(lambda: all(one["state"] in ENDED for one in server.api("GET", "uploads")["uploads"]))
    return timed(f"socket: {name}, upload to `figure` event", times, target, peak.mb)


def time_http(server, paths):
    figures = []

    def send(data):
        upload = server.upload(data)
        wait_until(lambda: server.status(upload)["state"] in ENDED, POLLING_SECONDS)
        figures.extend(found := server.status(upload)["figures"])
        return found

    yield timed("HTTP: a flat chart, upload to `done`", [seconds(send, path.read_bytes()) for path in paths])
    for format in FORMATS:
        fetches = [seconds(server.get, f"/api/v1/figures/{figure}.{format}") for figure in figures]
        yield timed(f"HTTP: the first fetch of `.{format}`", fetches)


def time_book(server, path):
    """Its row, and for each quarter of its pages the megabytes that the web process and the worker held together."""
    pages, processes = int(path.stem), (psutil.Process(server.process.pid), server.worker())
    quarters, peak = [[] for _ in range(4)], Peak(processes[1].pid)

    def read(data):
        upload = server.upload(data)
        while (status := server.status(upload))["state"] not in ENDED:
            held = sum(process.memory_info().rss for process in processes) / 1e6
            quarters[min(4 * status["pages_read"] // pages, 3)].append(held)
            time.sleep(5 * POLLING_SECONDS)
        return status["figures"]

    taken = seconds(read, path.read_bytes())
    return timed(f"HTTP: a PDF of {pages} pages, every sixth with a chart", [taken], peak_mb=peak.mb), quarters


def time_guidance(server, paths, book):
    frames = [camera_frame(path.read_bytes()) for path in paths]
    with server.pair().events() as camera:

        def aim(jpeg):
            return camera.client.call("aim", {"jpeg": jpeg})["advice"]

        yield timed("socket: advice on a camera frame", [seconds(aim, frame) for frame in frames], GUIDANCE)
        upload = server.upload(book.read_bytes())
        beside = [seconds(aim, frame) for frame in frames if server.status(upload)["state"] not in ENDED]
        yield timed("socket: advice while a PDF is read", beside, GUIDANCE)


def measure(plan):
    sizes, charts = plan.sizes, plan.charts(3 * plan.sizes.repeats)
    photos, huge_photos = plan.photos(), plan.huge_photos()
    books = plan.drawn("books", (sizes.pages, 10 * sizes.pages), plan.drawn("charts", sizes.charts)[:2])
    start = time.perf_counter()
    with serving(plan.device) as server:
        yield timed("`touchplot serve`, until it can read pictures and aim", [time.perf_counter() - start])
        server.figure("rainfall")
        yield from time_http(server, charts)
        yield time_to_event(server, "a flat chart", charts)
        megabytes = median(path.stat().st_size for path in photos) / 1e6
        yield time_to_event(server, f"a {megapixels(sizes.photo)} photo of {megabytes:.1f} MB", photos, PHOTO)
        for path in huge_photos:
            name = f"a {megapixels(sizes.huge_photo)} {path.suffix[1:].upper()} of {path.stat().st_size / 1e6:.1f} MB"
            yield (sent := time_to_event(server, name, [path]))
            yield Row(f"the worker's peak memory on {name}", sent.value and sent.peak_mb, "MB", WORKER_MB)

        (short, _), (long, quarters) = (time_book(server, path) for path in books)
        yield from (short, long, ratio("ten times the pages", long, short))
        if quarters[1] and quarters[3]:
            growth = median(quarters[3]) / median(quarters[1])
            yield Row("memory in that PDF's last quarter, against its second", growth, "times", LEVEL_MEMORY)
        yield from time_guidance(server, plan.charts(8 * sizes.repeats), books[-1])
