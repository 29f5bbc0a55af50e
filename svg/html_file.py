"""One HTML file that holds the touch client and a figure, for use with no server."""

import posixpath
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, Template
from markupsafe import Markup

from touchplot.svg.description.whole_chart import Description, title_of
from touchplot.svg.gravvitas.markup import to_svg
from touchplot.svg.practice import practice_svg

# static/ and templates/ lie beside svg/, in a checkout and in an installed copy alike.
ROOT = Path(__file__).parents[1]
ENTRY = "js/reader/alone.js"
STYLES = ("css/base.css", "css/glass.css", "css/reader.css")
RELATIVE_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)";', re.MULTILINE)


def to_html(description: Description) -> str:
    title, svg = title_of(description.study.chart), to_svg(description, "full")
    return _template().render(title=title, paragraphs=description.paragraphs, figure=svg)


@cache
def _template() -> Template:
    environment = Environment(loader=FileSystemLoader(ROOT / "templates"), autoescape=True)
    styles = Markup("".join(map(_static, STYLES)))
    shared = {"styles": styles, "entry": ENTRY, "modules": _modules(ENTRY, {}), "practice": practice_svg()}
    return environment.get_template("reader/alone.html", globals=shared)


def _static(name: str) -> str:
    return (ROOT / "static" / name).read_text(encoding="utf-8")


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """An import map of this module and all that it imports. In a data URL, a relative import has no meaning."""

    def by_name(match: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
        _modules(imported, found)
        return f'{match[1]}"{imported}";'

    if name not in found:
        found[name] = ""
        source = RELATIVE_IMPORT.sub(by_name, _static(name))
        found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return found
