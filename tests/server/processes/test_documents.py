"""Files that are more than one picture, and files that fail, through a real worker."""

import io

import pytest
from clients import blank_picture, document, sample
from PIL import Image


def chart_of(server, figure):
    return server.draft(figure)["chart"]


@pytest.mark.parametrize("format", ["PDF", "TIFF"])
def test_the_chosen_pages_arrive_one_by_one_and_one_without_a_chart_is_no_failure(server, format):
    pages = sample("heights"), sample("fruit"), blank_picture(), sample("rainfall")
    with server.events() as heard:
        upload = server.upload(document(*pages, format=format), "misnamed.png", pages="2-")
        done = heard.wait_for("done", upload=upload)
    story = [(name, data.get("page")) for name, data in heard if data.get("upload") == upload]
    assert story.index(("figure", None)) < story.index(("progress", 3))
    status = server.status(upload)
    assert (status["state"], status["message"], status["pages"], status["figures"]) == (
        "done",
        None,
        3,
        done["figures"],
    )
    charts = [chart_of(server, figure) for figure in done["figures"]]
    assert [(chart["page"], chart["kind"]) for chart in charts] == [(2, "bar"), (4, "line")]

    picture = Image.open(io.BytesIO(server.get(f"/api/v1/figures/{done['figures'][0]}/picture").content))
    across, tip = charts[0]["series"][0]["pixels"][1]
    red, _, blue = picture.getpixel((across, tip + picture.height / 20))
    assert red - blue > 120, "the pixels of a bar are those of the stored page"


def test_a_document_with_no_chart_fails_and_can_be_tried_again_on_other_pages(server):
    upload = server.upload(document(blank_picture(), blank_picture(), sample("fruit")), pages="9")
    assert server.outcome(upload)["message"] == "There is no page 9: the file has 3 pages."
    server.api("POST", f"uploads/{upload}/retry", pages="1-2")
    assert "any of the 2 pages" in server.outcome(upload)["message"]
    server.api("POST", f"uploads/{upload}/retry", pages="")
    (figure,) = server.outcome(upload)["figures"]
    assert server.api("GET", f"figures/{figure}")["page"] == 3
    assert server.request("POST", f"/api/v1/uploads/{upload}/retry", json={}).status_code == 409


def test_a_senseless_range_is_refused_at_once_and_too_many_pages_before_any_is_read(server):
    refused = server.offer(b"", pages="five")
    assert (refused.status_code, "is not a page" in refused.json()["message"]) == (422, True)
    first, buffer = Image.new("1", (8, 8)), io.BytesIO()
    first.save(buffer, "PDF", save_all=True, append_images=[first] * 1000)
    upload = server.upload(buffer.getvalue())
    assert "at most 1,000" in server.outcome(upload)["message"]
    server.api("DELETE", f"uploads/{upload}")


def test_a_spreadsheets_csv_and_an_exported_json_become_figures(server, rainfall):
    table = "Température;;\r\nJour;Matin;Soir\r\n1;1,5;3\r\n2;2,5;4\r\n".encode("utf-8-sig")
    (figure,) = server.outcome(server.upload(table, "table.csv"))["figures"]
    draft = server.draft(figure)
    assert (draft["title"], draft["has_picture"]) == ("Température", False)
    assert [y for _, y in draft["chart"]["series"][0]["points"]] == [1.5, 2.5]
    (copy,) = server.outcome(server.upload(server.get(f"/api/v1/figures/{rainfall}.json").content))["figures"]
    assert chart_of(server, copy) == chart_of(server, rainfall)


def test_a_readers_photo_of_no_chart_is_described_by_a_caregiver(server):
    tablet = server.pair()
    upload = tablet.upload(blank_picture())
    assert tablet.outcome(upload)["has_thumbnail"]
    figure = server.api("POST", f"uploads/{upload}/figure", words_only=True)["id"]
    assert "not finished" in tablet.get(f"/api/v1/figures/{figure}.txt").text
    server.edit(figure, "text", field="description", text="A white cat in the snow.")
    server.edit(figure, "approve")
    told = tablet.get(f"/api/v1/figures/{figure}.txt").text
    assert ("A white cat in the snow." in told, "not finished" in told, "axis" in told) == (True, False, False)
    assert (tablet.status(upload)["state"], tablet.api("GET", "uploads")["uploads"]) == ("done", [])
