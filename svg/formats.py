"""Every output format by name: the one door into this package."""

from typing import Literal

from touchplot.recognizer.chart import Chart, Document

Profile = Literal["full", "plain"]

MEDIA_TYPES: dict[str, str] = {
    "svg": "image/svg+xml",
    "json": "application/json",
    "csv": "text/csv",
    "txt": "text/plain",
}


def title_of(chart: Chart) -> str:
    return chart.title or f"{chart.kind.capitalize()} chart"


def render(chart: Chart, format: str, profile: Profile = "full") -> str:
    """The chart in one of `MEDIA_TYPES`. Write it as UTF-8 without translating line ends: the CSV has its own."""
    if format == "json":
        return Document(charts=[chart]).model_dump_json()
    raise ValueError(f"unknown format: {format}")
