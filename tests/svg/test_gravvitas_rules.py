"""The rules of the GraVVITAS format, held over every kind of chart in both profiles."""

import re

import numpy as np
import pytest

from touchplot.svg.gravvitas.feedback import false_colours

from .examples import EXAMPLES, TP, parse, reading_in, shapes_in, tag

METADATA = "id rpid title description category group subgroup keywords collections orientation targetdevicename"
FIELDS = "id interiorcolor bordercolor cornercolor audio volume text vibration annotation"


@pytest.mark.parametrize("profile", ["full", "plain"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_svg_obeys_every_rule_of_the_format(name, profile):
    root = parse(EXAMPLES[name], profile)
    shapes = shapes_in(root)
    check_document(root, EXAMPLES[name])
    assert len(shapes) == len(root[1]), "ids are unique"
    check_axes(shapes)
    for id, shape in shapes.items():
        check_shape(id, shape)
    colours = [shape.block["interiorcolor"] for shape in shapes.values()]
    assert least_difference(colours) >= (40 if len(shapes) <= 100 else 16)
    (check_full if profile == "full" else check_plain)(root, shapes)


def check_document(root, chart):
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert root.nsmap["xlink"] == "http://www.w3.org/1999/xlink"
    assert root.get("id") == "svg-graphic"
    assert root.get("viewBox") == f"0 0 {root.get('width')} {root.get('height')}" == "0 0 1360 960"
    assert root.get("preserveAspectRatio")
    assert root.get("shape-rendering") == "crispEdges"
    assert [tag(child) for child in root] == ["title", "g", "metadata"]
    title, group, metadata = root
    assert title.text == metadata.get("title")
    assert list(metadata.attrib) == METADATA.split()
    assert [tag(child) for child in metadata if tag(child) != "reading"] == ["summary"] + ["gravvitas"] * len(group)
    assert metadata[0].text.startswith(" ".join(doubt.message for doubt in chart.doubts))


def check_axes(shapes):
    for id, extent in (("X axis", [1200, 0]), ("Y axis", [0, 800])):
        assert tag(shapes[id].element) == "polyline"
        assert np.ptp(shapes[id].points, axis=0).tolist() == extent


def check_shape(id, shape):
    kind, style, text = tag(shape.element), shape.style, shape.block["text"]
    assert kind in ("polyline", "circle", "polygon")
    assert list(shape.block) == FIELDS.split()
    assert shape.block["id"] == id
    assert text and text == text.strip()
    assert [(tag(child), child.text) for child in shape.element] == [("title", text)]
    assert re.fullmatch("[0-9a-f]{6}", shape.block["interiorcolor"])
    assert style["stroke"] == f"#{shape.block['interiorcolor']}"
    assert style["fill"] == ("none" if kind == "polyline" else style["stroke"])
    assert kind != "polyline" or 20 <= float(style["stroke-width"]) <= 24
    reach = float(shape.element.get("r", 0)) + float(style["stroke-width"]) / 2
    left, top, right, bottom = shape.box
    assert min(left, top, 1360 - right, 960 - bottom) >= reach


def check_full(root, shapes):
    assert root[1].get(f"{TP}plot") == "80 80 1200 800"
    assert len(shapes["X axis"].element.get(f"{TP}range").split()) == 2
    voices, names = {}, {str(one["id"]): one["name"] for one in reading_in(root)["series"]}
    for shape in shapes.values():
        assert shape.block["audio"]
        assert 0 < float(shape.block["volume"]) <= 1
        assert re.fullmatch(r"\d+,\d+(,\d+,\d+)*", shape.block["vibration"])
        if number := shape.element.get(f"{TP}series"):
            assert voices.setdefault(number, shape.block["audio"]) == shape.block["audio"]
            assert shape.block["annotation"].startswith(names[number])
            assert shape.stops and all(0 <= stop[2] <= 1 and stop[3] and stop[4] for stop in shape.stops)
    assert len(set(voices.values())) == min(len(voices), 12)


def check_plain(root, shapes):
    assert len(shapes) <= 100
    assert set(root.nsmap) == {None, "xlink"} and not reading_in(root)
    for shape in shapes.values():
        assert len(shape.points) <= 82
        assert shape.block["audio"] == shape.block["volume"] == shape.block["vibration"] == ""
        assert not any(name.startswith("{") for name in shape.element.attrib)


def least_difference(colours):
    """Between any two of these colours and the white ground, in the channel where they differ most."""
    rgb = np.array([list(bytes.fromhex(colour)) for colour in [*colours, "ffffff"]], dtype=np.int16)
    differences = np.maximum.reduce([abs(channel[:, None] - channel) for channel in rgb.T])
    np.fill_diagonal(differences, 255)
    return differences.min()


@pytest.mark.parametrize("number", [1, 8, 9, 125, 126, 20_000])
def test_there_is_a_colour_for_any_number_of_shapes(number):
    assert len(set(false_colours(number))) == number
