"""Opens a run's files and has their pages read, a few ahead of the one that is being written."""

import gc
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from touchplot.recognizer.chart import Chart, SeriesKind
from touchplot.recognizer.errors import BadPicture, SetupError
from touchplot.recognizer.page_range import PageRange
from touchplot.server.settings import RecognizerOptions
from touchplot.svg.garbage import collector_paused
from touchplot.svg.imports import MAX_BYTES, read_charts

if TYPE_CHECKING:
    from touchplot.recognizer.batch import Batch
    from touchplot.recognizer.load import Source
    from touchplot.recognizer.maps import Picture

# Pages that may be read while an earlier, slower one is awaited.
MOST_AHEAD = 12


@dataclass(frozen=True)
class Inputs:
    files: Sequence[Path]
    pages: PageRange
    kind: SeriesKind | None


@dataclass(frozen=True)
class Page:
    """Every file gives at least one. `charts` raises whatever went wrong with it."""

    file: int  # its index among the inputs
    charts: Future[list[Chart]]
    number: int | None = None  # None for a table, a file's only page, or a file that cannot be opened
    total: int = 1  # of the pages that are read from its file
    picture: "Picture | None" = None


def settled(result: list[Chart] | Exception) -> Future[list[Chart]]:
    """One bad file or page must not stop the others. A missing program or device does."""
    if isinstance(result, SetupError):
        raise result
    charts = Future[list[Chart]]()
    if isinstance(result, Exception):
        charts.set_exception(result)
    else:
        charts.set_result(result)
    return charts


def open_file(path: Path, kind: SeriesKind | None) -> tuple["Source", list[Chart] | None]:
    """Where to read pages from, and the charts of a file that has no pages."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadPicture(f"The file cannot be opened: {error.strerror}.") from error
    # A pipe can be read only once.
    return path if path.is_file() else data, read_charts(data, kind)


class Pages(ExitStack):
    """The recognizer is imported and loaded for the first picture. Tables and JSON need none of it."""

    def __init__(self, inputs: Inputs, options: RecognizerOptions, keep_pictures: bool) -> None:
        super().__init__()
        self.inputs = inputs
        self.options = options
        self.keep_pictures = keep_pictures

    def __iter__(self) -> Iterator[Page]:
        started = deque[Page]()
        for page in (page for file in range(len(self.inputs.files)) for page in self.start_file(file)):
            started.append(page)
            while started and (started[0].charts.done() or len(started) > MOST_AHEAD):
                yield started.popleft()
        yield from started

    @cached_property
    @collector_paused()
    def batch(self) -> "Batch":
        from touchplot.recognizer.batch import Batch
        from touchplot.recognizer.models import load_models

        models = load_models(self.options.device, self.options.ocr, self.options.lang)
        gc.freeze()  # torch's objects live to the end, and searching them then would hold up the exit
        return self.enter_context(Batch(models))

    def start_file(self, file: int) -> Iterator[Page]:
        try:
            source, charts = open_file(self.inputs.files[file], self.inputs.kind)
            if charts:
                yield Page(file, settled(charts))
                return
            from touchplot.recognizer.load import count_pages

            count = count_pages(source)
            numbers = self.inputs.pages.within(count)
        except Exception as error:  # noqa: BLE001
            yield Page(file, settled(error))
            return
        for number in numbers:
            charts_to_come, picture = self.start_page(source, number)
            yield Page(file, charts_to_come, number if count > 1 else None, len(numbers), picture)

    def start_page(self, source: "Source", number: int) -> tuple[Future[list[Chart]], "Picture | None"]:
        from touchplot.recognizer.load import load_picture

        try:
            picture = load_picture(source, number)
            return self.batch.submit(picture), picture if self.keep_pictures else None
        except Exception as error:  # noqa: BLE001
            return settled(error), None
