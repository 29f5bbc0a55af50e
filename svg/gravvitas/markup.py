"""Shapes as GraVVITAS SVG. docs/svg-format.md defines the result."""

import json
from functools import cache

from lxml import etree

from touchplot.recognizer.chart import Chart
from touchplot.svg.analysis.whole_chart import Study
from touchplot.svg.description.whole_chart import describe_series, in_full, introduce_series, kind_of, title_of
from touchplot.svg.gravvitas.client_data import Spans, reading_of
from touchplot.svg.gravvitas.drawing import Profile, draw
from touchplot.svg.gravvitas.feedback import Feedback, false_colours, feedback_for
from touchplot.svg.gravvitas.shapes import GUIDE_WIDTH, LINE_WIDTH, MARGIN, POLYLINES, Shape, short
from touchplot.svg.plot.series_track import Track
from touchplot.svg.plot.size import plot_size
from touchplot.svg.wording.sentences import tidy

SVG = "http://www.w3.org/2000/svg"
XLINK = "http://www.w3.org/1999/xlink"
TOUCHPLOT = "urn:touchplot:svg:1"

Element = etree._Element


def to_svg(chart: Chart, profile: Profile, conclusions: bool = True) -> str:
    full, study = profile == "full", Study(chart, conclusions)
    shapes, losses = draw(study, profile)
    width, height = plot_size(chart)
    root = _root(width + 2 * MARGIN, height + 2 * MARGIN, full)
    _add(root, "title", title_of(chart))
    group = _add(root, "g")
    metadata = _metadata(root, chart)
    _add(metadata, "summary", " ".join(in_full(study) + losses))
    reading, spans = reading_of(study, shapes, losses) if full else ({}, {})

    @cache
    def on_series(track: Track, at_length: bool) -> str:
        # Two thousand points would each repeat the long form.
        return describe_series(study, track) if at_length else introduce_series(track)

    for shape, colour in zip(shapes, false_colours(len(shapes)), strict=True):
        element = _element(group, shape, colour)
        if full:
            for name, value in _client_attributes(shape, spans).items():
                element.set(f"{{{TOUCHPLOT}}}{name}", value)
        annotation = on_series(shape.track, shape.role == "line") if full and shape.track else ""
        _block(metadata, shape, colour, feedback_for(shape) if full else Feedback(), annotation)
    if full:
        group.set(f"{{{TOUCHPLOT}}}plot", f"{MARGIN} {MARGIN} {width} {height}")
        text = json.dumps(reading, ensure_ascii=False, separators=(",", ":"))
        etree.SubElement(metadata, f"{{{TOUCHPLOT}}}reading").text = text
    etree.indent(root, "")
    return etree.tostring(root, encoding="unicode") + "\n"


def _add(parent: Element, tag: str, text: str = "", attributes: dict[str, str] | None = None) -> Element:
    element = etree.SubElement(parent, f"{{{SVG}}}{tag}", attributes)
    element.text = tidy(text) or None
    return element


def _root(width: int, height: int, full: bool) -> Element:
    attributes = {
        "id": "svg-graphic",
        "width": str(width),
        "height": str(height),
        "viewBox": f"0 0 {width} {height}",
        "preserveAspectRatio": "xMidYMid meet",
        # Smoothing would blend two false colours into a third shape's.
        "shape-rendering": "crispEdges",
    }
    namespaces = {None: SVG, "xlink": XLINK} | ({"tp": TOUCHPLOT} if full else {})
    return etree.Element(f"{{{SVG}}}svg", attributes, namespaces)  # type: ignore[arg-type]  # The stubs lack None.


def _metadata(root: Element, chart: Chart) -> Element:
    names = "id rpid title description category group subgroup keywords collections orientation targetdevicename"
    known = {"title": title_of(chart), "description": kind_of(chart), "orientation": "landscape"}
    return _add(root, "metadata", attributes={name: known.get(name, "") for name in names.split()})


def _element(group: Element, shape: Shape, colour: str) -> Element:
    style = f"fill:#{colour};stroke:#{colour};stroke-width:0"
    if shape.radius:
        x, y = shape.points[0]
        tag, geometry = "circle", {"cx": str(short(x)), "cy": str(short(y)), "r": str(shape.radius)}
    else:
        tag, geometry = "polygon", {"points": " ".join(f"{short(x)},{short(y)}" for x, y in shape.points)}
    if shape.role in POLYLINES:
        width = LINE_WIDTH if shape.role == "line" else GUIDE_WIDTH
        # Round ends would reach into a line's gaps.
        tag, style = "polyline", f"fill:none;stroke:#{colour};stroke-width:{width};stroke-linejoin:round"
    element = _add(group, tag, attributes={"id": shape.id, **geometry, "style": style})
    _add(element, "title", shape.text)
    return element


def _client_attributes(shape: Shape, spans: Spans) -> dict[str, str]:
    attributes: dict[str, str] = {"role": shape.role}
    if shape.ruler:
        attributes["axis"] = shape.ruler.key
    if shape.ruler and shape.role == "axis":
        attributes["scale"] = shape.ruler.axis.scale
        attributes["range"] = " ".join(f"{end:.15g}" for end in shape.ruler.ends)
    if label := tidy(shape.label):
        attributes["label"] = label
    if shape.track:
        attributes["series"] = str(shape.track.series.id)
        attributes["stops"] = " ".join(map(str, spans[shape]))
    return attributes


def _block(metadata: Element, shape: Shape, colour: str, feedback: Feedback, annotation: str) -> None:
    fields = {
        "id": shape.id,
        "interiorcolor": colour,
        "bordercolor": "",
        "cornercolor": "",
        "audio": feedback.audio,
        "volume": feedback.volume,
        "text": shape.text,
        "vibration": feedback.vibration,
        "annotation": annotation,
    }
    block = _add(metadata, "gravvitas")
    for tag, text in fields.items():
        _add(block, tag, text)
