"""Correcting, reviewing and searching through the API."""

import csv
import io

import pytest
from lxml import etree, html
from pypdfium2 import PdfDocument
from running import Server
from stock import add_figure, add_upload, small_chart

from touchplot.recognizer.chart import Doubt
from touchplot.server.store.library import history
from touchplot.server.store.library.history import STEPS_KEPT
from touchplot.server.store.tables import Step

DOUBTS = [Doubt(code="few-ticks", message="Only two numbers could be read.")]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def either(request, tmp_path_factory):
    env = request.getfixturevalue("services").fresh() if request.param == "postgresql" else {}
    with Server(tmp_path_factory.mktemp("either"), "--no-worker", env=env) as running:
        yield running


def test_undo_and_redo_walk_one_shared_history_and_a_new_correction_ends_the_redo(either):
    figure, colleague = add_figure(either, small_chart("A")), either.pair("Kim", "caregiver")
    for title in "BC":
        either.edit(figure, "text", field="title", text=title)
    walk = [colleague.edit(figure, op).json() for op in ("undo", "undo", "redo")]
    assert [(draft["title"], draft["revision"]) for draft in walk] == [("B", 4), ("A", 5), ("B", 6)]
    assert (walk[1]["undo"], walk[1]["redo"], walk[1]["changed_by"]) == (None, "change the text", "Kim")
    either.edit(figure, "text", field="title", text="D")
    assert either.edit(figure, "redo").status_code == 422
    assert either.edit(figure, "undo").json()["title"] == "B"


def test_only_the_latest_steps_are_kept(database):
    def correct_often(session):
        (figure,) = add_upload(session, charts=[small_chart()]).figures
        for revision in range(1, STEPS_KEPT + 3):
            history.correct(session, figure, revision, small_chart(), "retitle", "Kim")
        return session.query(Step).count()

    assert database.write(correct_often) == STEPS_KEPT


@pytest.mark.parametrize("edit", [{"op": "undo"}, {"op": "approve"}, {"op": "trace", "at": [1, 1]}])
def test_nothing_is_done_to_a_revision_that_someone_else_has_replaced(web, edit):
    figure = add_figure(web)
    web.retitle(figure, "Theirs")
    response = web.request("POST", f"/api/v1/figures/{figure}/edits", json={"revision": 1, "edit": edit})
    assert (response.status_code, web.draft(figure)["revision"]) == (409, 2)


def test_review_takes_requests_then_doubts_then_the_rest_until_each_is_approved(either):
    tablet = either.pair("Sam's iPad")
    asked, doubtful, plain = (
        add_figure(either, small_chart("Queue", checked=True), tablet.id),
        add_figure(either, small_chart("Queue", doubts=DOUBTS)),
        add_figure(either, small_chart("Queue")),
    )
    waiting = "show=review&search=queue&limit=1"
    assert either.figures(waiting) == [doubtful, plain]
    tablet.api("PUT", f"figures/{asked}/check-request")
    assert either.figures(waiting) == [asked, doubtful, plain]
    assert (either.draft(asked)["asked_by"], either.api("GET", "counts")["asked"]) == ("Sam's iPad", 1)
    approved = [either.edit(figure, "approve").json() for figure in (asked, doubtful)]
    assert [(one["checked"], one["doubts"], one["asked_by"]) for one in approved] == [(True, [], None)] * 2
    assert either.figures(waiting) == [plain]


def test_a_search_ignores_case_and_accents_follows_corrections_and_takes_no_wildcards(either):
    cafe, share = (add_figure(either, small_chart(title)) for title in ("CAFÉ Größen", "100% of_it"))
    either.edit(share, "rename-series", series=1, text="Hobart")
    found = {
        text: either.figures(f"search={text}") for text in ("grössen cafe", "%25", "f_i", "c_fe", "hobart", "%00zz")
    }
    assert list(found.values()) == [[cafe], [share], [share], [], [share], []]


def test_a_tablet_in_test_mode_is_told_no_conclusions_by_any_way(web):
    tablet = web.pair()
    figure = add_figure(web, sender=tablet.id)
    path = f"/api/v1/figures/{figure}"
    told = {format: tablet.get(f"{path}.{format}") for format in ("svg", "txt", "html")}
    with tablet.events() as heard:
        web.api("PATCH", f"members/{tablet.id}", test_mode=True)
        assert heard.wait_for("mode")["test_mode"] is tablet.api("GET", "me")["test_mode"] is True
        assert heard.wait_for("figure", id=figure)["svg"] == tablet.get(f"{path}.svg").text
    assert "rises" in told["txt"].text.lower()
    assert "rises" not in tablet.get(f"{path}.txt").text.lower()
    for format, before in told.items():
        assert tablet.get(f"{path}.{format}", headers={"If-None-Match": before.headers["ETag"]}).status_code == 200
        assert web.get(f"{path}.{format}").content == before.content


@pytest.mark.parametrize("text", ["=1+1", "<script>alert(1)</script>", "]]>"])
def test_a_title_stays_text_in_every_export(web, text):
    figure = web.api("POST", "figures", table="x,y\n1,2\n3,4", title=text)["id"]
    web.edit(figure, "rename-series", series=1, text=text)

    def export(format):
        return web.get(f"/api/v1/figures/{figure}.{format}")

    for format in ("svg", "svg?profile=plain"):
        assert etree.fromstring(export(format).content).findtext("{*}title") == text
    assert (export("json").json()["charts"][0]["title"], text in export("txt").text) == (text, True)
    cells = [cell for row in csv.reader(io.StringIO(export("csv").text)) for cell in row]
    assert text in {cell.removeprefix("'") for cell in cells}
    assert not any(cell.startswith("=") for cell in cells)
    page = html.fromstring(export("html").text)
    assert text in page.findtext(".//title")
    assert "alert(1)" not in [script.text for script in page.iter("script")]
    assert PdfDocument(export("pdf").content).get_metadata_value("Title") == text


def test_a_missed_line_is_traced_and_a_plot_is_recognised_again_between_its_corners(server):
    figure = server.figure("rainfall")
    whole = server.draft(figure)["chart"]
    missed = whole["series"][0]
    server.edit(figure, "delete-series", series=missed["id"])
    (x0, y0), (x1, y1) = missed["pixels"][:2]
    traced = server.edit(figure, "trace", at=[(x0 + x1) / 2, (y0 + y1) / 2]).json()["chart"]["series"][-1]
    for end in (0, -1):
        assert traced["points"][end][1] == pytest.approx(missed["points"][end][1], abs=15)
    assert server.edit(figure, "trace", at=[1, 1]).status_code == 422

    server.edit(figure, "text", field="description", text="Mine.")
    server.edit(figure, "words-only")
    again = server.edit(figure, "reread", corners=whole["corners"]).json()["chart"]
    assert (len(again["series"]), again["description"], again["words_only"]) == (2, "Mine.", False)
    assert again["y_axis"]["ticks"] == whole["y_axis"]["ticks"]
