"""Shapes as GraVVITAS SVG. docs/svg-format.md defines the result."""

import json
from copy import copy

from lxml import etree

from touchplot.recognizer.chart import Chart
from touchplot.svg.description.whole_chart import Description, introduce_series, kind_of, title_of
from touchplot.svg.gravvitas.client_data import Spans, reading_of
from touchplot.svg.gravvitas.drawing import Profile, draw
from touchplot.svg.gravvitas.feedback import false_colours, feedback_for
from touchplot.svg.gravvitas.shapes import GUIDE_WIDTH, LINE_WIDTH, MARGIN, POLYLINES, Role, Shape, short
from touchplot.svg.plot.series_track import Track
from touchplot.svg.plot.size import plot_size

SVG = "http://www.w3.org/2000/svg"
XLINK = "http://www.w3.org/1999/xlink"
TOUCHPLOT = "urn:touchplot:svg:1"
TP = f"{{{TOUCHPLOT}}}"
# A block's children, in order.
FIELDS = ("id", "interiorcolor", "bordercolor", "cornercolor", "audio", "volume", "text", "vibration", "annotation")

Element = etree._Element


def to_svg(description: Description, profile: Profile) -> str:
    full, chart = profile == "full", description.study.chart
    shapes, losses = draw(description.study, profile)
    width, height = plot_size(chart)
    root = _root(width + 2 * MARGIN, height + 2 * MARGIN, full)
    _add(root, "title", title_of(chart))
    group = _add(root, "g")
    metadata = _metadata(root, chart)
    _add(metadata, "summary", " ".join(description.summary + losses))
    reading, spans = reading_of(description, shapes, losses) if full else ({}, {})

    # Copying a block is several times faster than building one, and those of a series differ in only three fields.
    blanks: dict[tuple[Track | None, Role], Element] = {}
    for shape, colour in zip(shapes, false_colours(len(shapes)), strict=True):
        _element(group, shape, colour, _client_attributes(shape, spans) if full else {})
        if (like := (shape.track, shape.role)) not in blanks:
            blanks[like] = _blank_block(_feedback_fields(shape, description) if full else {})
        block = copy(blanks[like])
        for name, text in (("id", shape.id), ("interiorcolor", colour), ("text", shape.text)):
            block[FIELDS.index(name)].text = text
        metadata.append(block)
    if full:
        group.set(f"{TP}plot", f"{MARGIN} {MARGIN} {width} {height}")
        etree.SubElement(metadata, f"{TP}reading").text = json.dumps(reading, ensure_ascii=False, separators=(",", ":"))
    etree.indent(root, "")
    return etree.tostring(root, encoding="unicode") + "\n"


def _add(parent: Element, tag: str, text: str = "", attributes: dict[str, str] | None = None) -> Element:
    element = etree.SubElement(parent, f"{{{SVG}}}{tag}", attributes)
    element.text = text or None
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


def _element(group: Element, shape: Shape, colour: str, extras: dict[str, str]) -> None:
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
    element = _add(group, tag, attributes={"id": shape.id, **geometry, "style": style, **extras})
    _add(element, "title", shape.text)


def _client_attributes(shape: Shape, spans: Spans) -> dict[str, str]:
    attributes: dict[str, str] = {f"{TP}role": shape.role}
    if shape.ruler:
        attributes[f"{TP}axis"] = shape.ruler.key
    if shape.ruler and shape.role == "axis":
        attributes[f"{TP}scale"] = shape.ruler.axis.scale
        attributes[f"{TP}range"] = " ".join(f"{end:.15g}" for end in shape.ruler.ends)
    if shape.label:
        attributes[f"{TP}label"] = shape.label
    if shape.track:
        first, last = spans[shape]
        attributes[f"{TP}series"] = str(shape.track.series.id)
        attributes[f"{TP}stops"] = f"{first} {last}"
    return attributes


def _feedback_fields(shape: Shape, description: Description) -> dict[str, str]:
    fields = feedback_for(shape)._asdict()
    if track := shape.track:
        # Two thousand points would each repeat the long form.
        fields["annotation"] = description.series[track] if shape.role == "line" else introduce_series(track)
    return fields


def _blank_block(fields: dict[str, str]) -> Element:
    block = etree.Element(f"{{{SVG}}}gravvitas")
    for name in FIELDS:
        _add(block, name, fields.get(name, ""))
    return block
