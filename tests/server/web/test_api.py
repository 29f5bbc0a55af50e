"""The HTTP API of a real server."""

import io
import re
import sqlite3
from contextlib import closing

import pytest
from clients import blank_picture, encoded, sample, wait_until
from PIL import ExifTags, Image
from stock import add_figure

from touchplot.recognizer.chart import Document
from touchplot.server.exports import FORMATS


def test_an_upload_becomes_a_listed_figure(server):
    outcome = server.outcome(server.upload(sample("fruit"), "fruit.png"))
    assert (outcome["state"], outcome["message"], outcome["name"]) == ("done", None, "fruit.png")
    newest = server.get("/api/v1/figures").json()["figures"][0]
    assert ([newest["id"]], newest["title"], newest["revision"]) == (outcome["figures"], "Favourite fruit", 1)
    assert server.get(f"/api/v1/figures/{newest['id']}").json() == newest


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_has_its_type_and_an_etag(server, rainfall, format):
    path = f"/api/v1/figures/{rainfall}.{format}"
    response = server.get(path)
    assert response.headers["Content-Type"].startswith(FORMATS[format])
    assert response.content.startswith(b"%PDF") if format == "pdf" else "Perth" in response.text
    assert server.get(path, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304


def test_the_json_is_the_shared_document(server, rainfall):
    (chart,) = Document.model_validate_json(server.get(f"/api/v1/figures/{rainfall}.json").text).charts
    assert chart.title == "Rainfall"


def test_the_plain_profile_is_another_file(server, rainfall):
    full, plain = (server.get(f"/api/v1/figures/{rainfall}.svg?profile={name}") for name in ("full", "plain"))
    assert ("xmlns:tp" in full.text, "xmlns:tp" in plain.text) == (True, False)
    assert full.headers["ETag"] != plain.headers["ETag"]


def test_paging_is_not_upset_by_a_new_figure(web):
    everything = [add_figure(web) for _ in range(3)][::-1]
    page = web.get("/api/v1/figures?limit=1").json()
    add_figure(web)
    seen = page["figures"]
    while page["next"]:
        page = web.get(page["next"]).json()
        seen += page["figures"]
    assert [figure["id"] for figure in seen] == everything


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(sample("fruit")[:2000], "cut short", id="truncated"),
        pytest.param(b"<script>", "not a picture", id="text"),
        pytest.param(blank_picture(), "", id="blank"),
    ],
)
def test_a_bad_picture_fails_with_its_reason_until_dismissed(server, data, reason):
    upload = server.upload(data)
    outcome = server.outcome(upload)
    assert (outcome["state"], outcome["figures"]) == ("failed", [])
    assert outcome["message"] and reason in outcome["message"]
    assert outcome in server.get("/api/v1/uploads").json()["uploads"]
    assert server.request("DELETE", f"/api/v1/uploads/{upload}").status_code == 204
    assert server.get(f"/api/v1/uploads/{upload}").status_code == 404


def test_a_figures_upload_cannot_be_dismissed(server, rainfall):
    upload = server.get(f"/api/v1/figures/{rainfall}").json()["upload"]
    assert server.request("DELETE", f"/api/v1/uploads/{upload}").status_code == 409


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("POST", "/api/v1/uploads", 422),
        ("PUT", "/api/v1/uploads", 405),
        ("GET", "/api/v1/uploads/none", 404),
        ("GET", "/api/v1/figures?limit=0", 422),
        ("GET", f"/api/v1/figures?before={10**30}", 422),
        ("GET", "/api/v1/figures/none.svg", 404),
        ("GET", "/api/v1/figures/{}.docx", 404),
        ("GET", "/api/v1/figures/{}.svg?profile=fancy", 422),
        ("DELETE", "/api/v1/figures/none", 404),
        ("GET", "/api/v1/figures/%00", 404),
        ("PUT", "/api/v1/figures/{}", 400),
        ("GET", "/api/v2/anything", 404),
    ],
)
def test_every_error_has_one_shape(server, rainfall, method, path, status):
    response = server.request(method, path.format(rainfall))
    assert (response.status_code, set(response.json())) == (status, {"message", "detail"})


def test_text_past_its_limit_is_refused_in_plain_words(web):
    refused = web.edit(add_figure(web), "rename-series", series=1, text="a" * 301)
    assert (refused.status_code, refused.json()["message"]) == (
        422,
        "The text is too long. The limit is 300 characters.",
    )


def test_a_stored_photo_is_upright_and_keeps_no_location(server):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "S", ExifTags.GPS.GPSLatitude: (31.0, 57.0, 0.0)}
    exif[ExifTags.Base.ImageDescription] = "12 Home Street"
    upright = Image.open(io.BytesIO(sample("rainfall"))).convert("RGB")
    photo = encoded(upright.rotate(90, expand=True), "JPEG", quality=95, exif=exif)
    upload = server.upload(photo)
    assert server.outcome(upload)["state"] == "done"
    assert b"12 Home Street" in photo
    wait_until(lambda: not any(b"12 Home Street" in file.read_bytes() for file in server.data.iterdir()), pause=0.3)

    with closing(sqlite3.connect(server.data / "touchplot.db")) as connection:
        wait_until(lambda: not connection.execute("SELECT 1 FROM file_parts WHERE upload_id = ?", (upload,)).fetchall())
        (data,) = connection.execute("SELECT data FROM pictures WHERE upload_id = ?", (upload,)).fetchone()
    stored = Image.open(io.BytesIO(data))
    assert (stored.size, dict(stored.getexif())) == (upright.size, {})


def test_the_openapi_document_is_whole_and_names_no_other_host(server):
    response = server.stranger("GET", "/openapi.json")
    document = response.json()
    assert {"/api/v1/uploads", "/api/v1/uploads/{id}", "/api/v1/figures/{id}.{format}"} <= set(document["paths"])
    assert "multipart/form-data" in document["paths"]["/api/v1/uploads"]["post"]["requestBody"]["content"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', response.text)) <= set(document["components"]["schemas"])
    assert set(re.findall(r"https?://[^/]+", response.text)) == set()
