"""Pages as a PDF: black paths only, since whatever is black swells."""

import io

import pydyf
import shapely

from touchplot.svg.tactile.looks import pieces
from touchplot.svg.tactile.paper import CELL, CELL_HEIGHT, CELL_WIDTH, DOT, DOT_PITCH, Page, Sheet, Stroke

POINTS_PER_MM = 72 / 25.4
BLANK = ord("⠀")
BUTT, ROUND = 0, 1


def write_pdf(pages: list[Page], sheet: Sheet, title: str) -> bytes:
    document = pydyf.PDF()
    document.info["Title"] = pydyf.String(title)
    document.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None", "DisplayDocTitle": "true"})
    cells = sorted({cell for page in pages for label in page.labels for cell in label.cells} - {" "})
    forms = {_name(cell): _added(document, _cell(cell)) for cell in cells}
    resources = _added(document, pydyf.Dictionary({"XObject": pydyf.Dictionary(forms)}))
    size = pydyf.Array([0, 0, *(side * POINTS_PER_MM for side in sheet.size)])
    for page in pages:
        contents = _added(document, _contents(page, sheet))
        fields = {"Type": "/Page", "Parent": document.pages.reference, "MediaBox": size}
        document.add_page(pydyf.Dictionary({**fields, "Resources": resources, "Contents": contents}))
    file = io.BytesIO()
    document.write(file)
    return file.getvalue()


def _added(document: pydyf.PDF, item: pydyf.Object) -> bytes:
    document.add_object(item)
    return bytes(item.reference)


def _name(cell: str) -> str:
    return f"Cell{ord(cell) - BLANK}"


def _cell(cell: str) -> pydyf.Stream:
    extra = {"Type": "/XObject", "Subtype": "/Form", "BBox": pydyf.Array([-1, -1, CELL_WIDTH + 1, CELL_HEIGHT + 1])}
    stream = pydyf.Stream(extra=extra, compress=True)
    # Unicode numbers the dots down the left column, then down the right.
    for column, row in (divmod(dot, 3) for dot in range(6) if (ord(cell) - BLANK) >> dot & 1):
        _fill(
            stream, shapely.Point(DOT / 2 + column * DOT_PITCH, DOT / 2 + row * DOT_PITCH).buffer(DOT / 2, quad_segs=8)
        )
    return stream


def _contents(page: Page, sheet: Sheet) -> pydyf.Stream:
    stream = pydyf.Stream(compress=True)
    left, top = (sheet.size[0] - sheet.width) / 2, (sheet.size[1] + sheet.height) / 2
    stream.set_matrix(POINTS_PER_MM, 0, 0, -POINTS_PER_MM, left * POINTS_PER_MM, top * POINTS_PER_MM)
    stream.set_line_join(ROUND)
    for stroke in page.strokes:
        _stroke(stream, stroke)
    for shape in page.fills:
        _fill(stream, shape)
    for label in page.labels:
        for column, cell in enumerate(label.cells):
            if cell != " ":
                stream.push_state()
                stream.set_matrix(1, 0, 0, 1, label.left + column * CELL, label.top)
                stream.draw_x_object(_name(cell))
                stream.pop_state()
    return stream


def _stroke(stream: pydyf.Stream, stroke: Stroke) -> None:
    stream.set_line_width(stroke.width)
    stream.set_line_cap(ROUND if stroke.rounded else BUTT)
    caps = stroke.width * stroke.rounded
    dashes = [length + caps if gap % 2 else max(length - caps, 0.01) for gap, length in enumerate(stroke.dashes)]
    for piece in pieces(stroke.path):
        stream.set_dash(dashes, _phase(dashes, piece.length))
        _path(stream, piece)
        stream.stroke()


def _phase(dashes: list[float], length: float) -> float:
    """How far into its first dash a line starts, so that it also ends in one and is felt to its full length."""
    if not dashes:
        return 0

    def shorter_end(phase: float) -> float:
        last = (phase + length) % sum(dashes)
        return min(dashes[0] - phase, last if last < dashes[0] + 0.01 else 0)

    return max((dashes[0] * step / 16 for step in range(16)), key=shorter_end)


def _fill(stream: pydyf.Stream, shape: shapely.Geometry) -> None:
    for ring in shapely.get_rings(shape):
        _path(stream, ring)
    stream.fill(even_odd=True)


def _path(stream: pydyf.Stream, line: shapely.Geometry) -> None:
    start, *rest = shapely.get_coordinates(line).round(3).tolist()
    stream.move_to(*start)
    for point in rest:
        stream.line_to(*point)
