"""`touchplot convert`: pictures, PDFs and tables in, output files out."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from touchplot.recognizer.chart import Chart, SeriesKind
from touchplot.recognizer.errors import BadPicture, NoChart, SetupError, TouchplotError
from touchplot.recognizer.page_range import PageRange
from touchplot.server.convert.destinations import Archive, Destination, Folder
from touchplot.server.convert.figures import Figures, Outputs
from touchplot.server.settings import RecognizerOptions
from touchplot.server.text import printable
from touchplot.svg.imports import MAX_BYTES, read_charts
from touchplot.svg.wording.sentences import counted

if TYPE_CHECKING:
    from touchplot.recognizer.load import Source
    from touchplot.recognizer.models import Models

__all__ = ["Inputs", "Outputs", "convert_files"]


@dataclass(frozen=True)
class Inputs:
    files: Sequence[Path]
    pages: PageRange
    kind: SeriesKind | None


def convert_files(inputs: Inputs, outputs: Outputs, options: RecognizerOptions) -> bool:
    """Returns whether every file gave a chart, and nothing failed."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    folder = Folder(outputs.folder, inputs.files)
    several = len(inputs.files) > 1
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        closing(Archive(folder, outputs.archive) if outputs.archive else folder) as destination,
        Progress(*columns, console=console, disable=not (several or console.is_terminal)) as progress,
    ):
        run = Run(inputs, outputs, options, destination, progress)
        for path in progress.track(inputs.files, description="Files") if several else inputs.files:
            run.convert(path)
    if run.failed and several:
        console.print(f"{len(run.failed)} of {len(inputs.files)} files could not be converted in full.")
    return not run.failed


class Run:
    def __init__(
        self, inputs: Inputs, outputs: Outputs, options: RecognizerOptions, destination: Destination, progress: Progress
    ) -> None:
        self.inputs = inputs
        self.outputs = outputs
        self.options = options
        self.destination = destination
        self.progress = progress
        self.failed: set[Path] = set()

    @cached_property
    def models(self) -> "Models":
        """Loaded for the first picture. Tables and JSON need none of it."""
        from touchplot.recognizer.models import load_models

        return load_models(self.options.device, self.options.ocr, self.options.lang)

    def convert(self, path: Path) -> None:
        figures = Figures(path.stem, self.outputs, self.destination, partial(self.say, path))
        with self.reporting(path), closing(figures):
            source, charts = open_file(path, self.inputs.kind)
            if charts:
                figures.add(charts)
            else:
                self.read_pages(path, source, figures)

    def read_pages(self, path: Path, source: "Source", figures: Figures) -> None:
        from touchplot.recognizer.load import count_pages

        count = count_pages(source)
        pages = self.inputs.pages.within(count)
        if count == 1:
            return self.read_page(source, None, figures)
        task = self.progress.add_task("Pages")
        for page in self.progress.track(pages, task_id=task):
            with self.reporting(path, f"page {page}: "):
                self.read_page(source, page, figures)
        self.progress.remove_task(task)
        if not figures.count:
            raise NoChart(f"No supported chart was found on {counted(len(pages), 'page')}.")

    def read_page(self, source: "Source", page: int | None, figures: Figures) -> None:
        """`page` is None for a file's only page. Among several, one without a chart is no failure."""
        from touchplot.recognizer.load import load_picture
        from touchplot.recognizer.overlay import draw_overlay
        from touchplot.recognizer.pipeline import recognize

        picture = load_picture(source, page or 1)
        charts, refusal = list[Chart](), None
        try:
            charts = [chart.model_copy(update={"page": page}) for chart in recognize(picture, self.models)]
        except NoChart as error:
            refusal = str(error)
        figures.add(charts)
        if self.outputs.overlay and (charts or not page):
            figures.add_overlay(page, draw_overlay(picture, charts))
        if refusal and not page:
            raise NoChart(refusal)

    @contextmanager
    def reporting(self, path: Path, place: str = "") -> Iterator[None]:
        """One bad file or page must not stop the others."""
        try:
            yield
        except SetupError:
            raise
        except Exception as error:  # noqa: BLE001
            self.failed.add(path)
            self.say(path, place + explain(error), "red")

    def say(self, path: Path, message: str, style: str | None = None) -> None:
        self.progress.console.print(printable(f"{path}: {message}"), style=style)


def open_file(path: Path, kind: SeriesKind | None) -> tuple["Source", list[Chart] | None]:
    """Where to read pages from, and the charts of a file that has no pages."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadPicture(f"The file cannot be opened: {error.strerror}.") from error
    # A pipe can be read only once.
    return path if path.is_file() else data, read_charts(data, kind)


def explain(error: Exception) -> str:
    if isinstance(error, TouchplotError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"The result cannot be written: {error.strerror}."
    return f"Touchplot failed on this picture ({type(error).__name__}: {error})."
