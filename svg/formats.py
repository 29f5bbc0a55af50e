"""Every output format that is text, by name."""

from touchplot.recognizer.chart import Chart, Document
from touchplot.svg.analysis.whole_chart import Study
from touchplot.svg.csv_file import to_csv
from touchplot.svg.description.whole_chart import Description, title_of
from touchplot.svg.garbage import collector_paused
from touchplot.svg.gravvitas.drawing import Profile
from touchplot.svg.gravvitas.markup import to_svg

__all__ = ["MEDIA_TYPES", "Profile", "render", "title_of"]

MEDIA_TYPES: dict[str, str] = {
    "svg": "image/svg+xml",
    "json": "application/json",
    "csv": "text/csv",
    "txt": "text/plain",
    "html": "text/html",
}


@collector_paused()
def render(chart: Chart, format: str, profile: Profile = "full", conclusions: bool = True) -> str:
    """The chart in one of `MEDIA_TYPES`. Write it as UTF-8 without translating line ends: the CSV has its own.

    Without `conclusions`, it tells no trends, extremes or crossings.
    """
    description = Description(Study(chart, conclusions))
    match format:
        case "svg":
            return to_svg(description, profile)
        case "html":
            # Only now, so that a command which writes another format does not wait for Jinja to load.
            from touchplot.svg.html_file import to_html

            return to_html(description)
        case "json":
            return Document(charts=[chart]).model_dump_json()
        case "csv":
            return to_csv(chart)
        case "txt":
            return "\n".join(description.paragraphs) + "\n"
    raise ValueError(f"unknown format: {format}")
