"""`touchplot convert`: pictures, PDFs and tables in, output files out."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from touchplot.recognizer.chart import Chart
from touchplot.recognizer.errors import NoChart, SetupError, TouchplotError
from touchplot.server.convert.destinations import Archive, Destination, Folder
from touchplot.server.convert.figures import Figures, Outputs
from touchplot.server.convert.pages import Inputs, Page, Pages
from touchplot.server.settings import RecognizerOptions
from touchplot.server.text import printable
from touchplot.svg.wording.sentences import counted

__all__ = ["Inputs", "Outputs", "convert_files"]


def convert_files(inputs: Inputs, outputs: Outputs, options: RecognizerOptions) -> bool:
    """Returns whether every file gave a chart, and nothing failed."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    folder = Folder(outputs.folder, inputs.files)
    several = len(inputs.files) > 1
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        closing(Archive(folder, outputs.archive) if outputs.archive else folder) as destination,
        Progress(*columns, console=console, disable=not (several or console.is_terminal)) as progress,
        Pages(inputs, options, keep_pictures=outputs.overlay) as pages,
    ):
        run = Run(outputs, destination, progress)
        task = progress.add_task("Files", total=len(inputs.files), visible=several)
        for file, its_pages in groupby(pages, lambda page: page.file):
            run.write_file(inputs.files[file], its_pages)
            progress.advance(task)
    if run.failed and several:
        console.print(f"{len(run.failed)} of {len(inputs.files)} files could not be converted in full.")
    return not run.failed


class Run:
    def __init__(self, outputs: Outputs, destination: Destination, progress: Progress) -> None:
        self.outputs = outputs
        self.destination = destination
        self.progress = progress
        self.failed: set[Path] = set()

    def write_file(self, path: Path, pages: Iterable[Page]) -> None:
        figures = Figures(path.stem, self.outputs, self.destination, partial(self.say, path))
        task = self.progress.add_task("Pages", visible=False)
        with self.reporting(path), closing(figures):
            for page in pages:
                with self.reporting(path, f"page {page.number}: " if page.number else ""):
                    self.write_page(page, figures)
                self.progress.update(task, advance=1, total=page.total, visible=page.total > 1)
            if page.number and not figures.count:
                raise NoChart(f"No supported chart was found on {counted(page.total, 'page')}.")
        self.progress.remove_task(task)

    def write_page(self, page: Page, figures: Figures) -> None:
        """Among several pages, one without a chart is no failure."""
        charts, refusal = list[Chart](), None
        try:
            charts = page.charts.result()
        except NoChart as error:
            refusal = error
        figures.add([chart.model_copy(update={"page": page.number}) for chart in charts] if page.number else charts)
        if page.picture is not None and (charts or not page.number):
            from touchplot.recognizer.overlay import draw_overlay

            figures.add_overlay(page.number, draw_overlay(page.picture, charts))
        if refusal and not page.number:
            raise refusal

    @contextmanager
    def reporting(self, path: Path, place: str = "") -> Iterator[None]:
        try:
            yield
        except SetupError:
            raise
        except Exception as error:  # noqa: BLE001
            self.failed.add(path)
            self.say(path, place + explain(error), "red")

    def say(self, path: Path, message: str, style: str | None = None) -> None:
        self.progress.console.print(printable(f"{path}: {message}"), style=style)


def explain(error: Exception) -> str:
    if isinstance(error, TouchplotError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"The result cannot be written: {error.strerror}."
    return f"Touchplot failed on this picture ({type(error).__name__}: {error})."
