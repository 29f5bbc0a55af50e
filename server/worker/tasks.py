"""What a worker does with a job: opens a file, reads one of its pages, or runs an errand."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import TypeVar

from sqlalchemy.orm import Session

from touchplot.recognizer.by_hand import look_within, read_within, trace_line
from touchplot.recognizer.errors import NoChart
from touchplot.recognizer.load import count_pages, load_picture
from touchplot.recognizer.maps import Picture
from touchplot.recognizer.models import Models
from touchplot.recognizer.page_range import parse_pages
from touchplot.recognizer.pipeline import recognize
from touchplot.server.corrections.edits import made_whole
from touchplot.server.corrections.pictured import Reread, read_again, with_line
from touchplot.server.corrections.placement import corners_of
from touchplot.server.store.database import Database
from touchplot.server.store.errors import StorageFault
from touchplot.server.store.intake import errands, jobs, uploads
from touchplot.server.store.library import figures, history
from touchplot.server.worker import pictures
from touchplot.server.worker.cutout import plot_alone
from touchplot.svg.imports import read_charts

T = TypeVar("T")
# The step that ends a job.
Ending = Callable[[Session], None]

log = logging.getLogger(__name__)

RETRY_SECONDS = 2


class Tasks:
    def __init__(self, database: Database, models: Models) -> None:
        self.database = database
        self.models = models
        # The pages of one file mostly follow each other.
        self.file = lru_cache(1)(lambda upload_id: patiently(lambda: database.read(uploads.content, upload_id)))
        # So do the lines that are traced on one figure.
        self.sheet = lru_cache(1)(lambda figure_id, corners: look_within(self.picture(figure_id), corners, models))

    def do(self, claim: jobs.Claim) -> Ending:
        if claim.errand:
            errand = errands.parse(claim.errand)
            return self.cut_out(claim, errand) if isinstance(errand, errands.CutOut) else self.run_errand(claim, errand)
        data = self.file(claim.upload_id)
        if claim.page_count:
            return self.read_page(claim, data, several=claim.page_count > 1, first=False)
        if charts := read_charts(data):
            return partial(jobs.finish, claim=claim, charts=[made_whole(chart) for chart in charts])
        count = count_pages(data)
        if count > 1:
            pages = parse_pages(claim.pages).within(count)
            patiently(lambda: self.database.write(jobs.spread, claim, pages, count))
            claim = replace(claim, page=pages[0])
        return self.read_page(claim, data, several=count > 1, first=True)

    def read_page(self, claim: jobs.Claim, data: bytes, several: bool, first: bool) -> Ending:
        """Progress is stored beside the reading. So is a file's first page, which is kept whatever it holds."""
        picture = load_picture(data, claim.page)
        with ThreadPoolExecutor(1) as keeper, ThreadPoolExecutor(1) as reporter:
            keeping = keeper.submit(self.keep, claim, picture) if first else None

            def progress(stage: str) -> None:
                reporter.submit(self.report, claim, stage)

            try:
                charts = recognize(picture, self.models, progress)
            except NoChart as advice:
                return partial(jobs.fail, claim=claim, message=str(advice), state="blank")
            finally:
                if keeping:
                    keeping.result()
        if not keeping:
            self.keep(claim, picture)
        charts = [made_whole(chart.model_copy(update={"page": claim.page if several else None})) for chart in charts]
        thumbnails = [pictures.thumbnail(picture, chart) for chart in charts]
        return partial(jobs.finish, claim=claim, charts=charts, thumbnails=thumbnails)

    def run_errand(self, claim: jobs.Claim, errand: errands.Errand) -> Ending:
        chart = patiently(lambda: self.database.read(history.chart_at, errand.figure, errand.revision))
        done, edit = partial(errands.finish, claim=claim, errand=errand), errand.edit
        if isinstance(edit, Reread):
            picture = self.picture(errand.figure)
            chart = made_whole(read_again(chart, read_within(picture, edit.corners, self.models)))
            return partial(done, chart=chart, thumbnail=pictures.thumbnail(picture, chart))
        sheet = self.sheet(errand.figure, corners_of(chart))
        if edit.at is None:
            return done
        return partial(done, chart=made_whole(with_line(chart, trace_line(sheet, chart, edit.at))))

    def cut_out(self, claim: jobs.Claim, errand: errands.CutOut) -> Ending:
        jpeg = pictures.encode(plot_alone(self.picture(errand.figure), errand.corners))
        return partial(errands.keep_cutout, claim=claim, errand=errand, jpeg=jpeg)

    def picture(self, figure_id: str) -> Picture:
        return load_picture(patiently(lambda: self.database.read(figures.picture, figure_id)))

    def keep(self, claim: jobs.Claim, picture: Picture) -> None:
        data, thumbnail = pictures.encode(picture), pictures.thumbnail(picture)
        patiently(lambda: self.database.write(jobs.keep_picture, claim, data, thumbnail))

    def report(self, claim: jobs.Claim, stage: str) -> None:
        with suppress(StorageFault):
            self.database.write(jobs.report, claim, stage)

    def rest(self) -> None:
        self.file.cache_clear()


def patiently(transaction: Callable[[], T]) -> T:
    """A full disk, or a database that is away, is not the picture's fault. The work waits for it."""
    told = False
    while True:
        try:
            return transaction()
        except StorageFault as fault:
            if not told:
                log.warning("The worker is waiting. %s", fault)
            told = True
            time.sleep(RETRY_SECONDS)
