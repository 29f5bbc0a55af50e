"""Sending, correcting, collections and links."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from clients import Client
from stock import add_figure, small_chart


def follow(url):
    return Client(url).get("")


def on_tablets(client, figure):
    return {tablet["id"]: tablet["saved"] for tablet in client.api("GET", f"figures/{figure}")["tablets"]}


def test_a_tablet_has_a_figure_from_when_it_is_sent_until_it_is_taken_back(web):
    tablet, figure = web.pair(), add_figure(web)
    delivery = f"figures/{figure}/tablets/{tablet.id}"
    with tablet.events() as heard:
        assert tablet.figures() == []
        web.api("PUT", delivery)
        assert heard.wait_for("figure", id=figure)["svg"] == tablet.get(f"/api/v1/figures/{figure}.svg").text
        assert (tablet.figures(), on_tablets(web, figure)) == ([figure], {tablet.id: False})
        assert tablet.get(f"/api/v1/uploads/{tablet.api('GET', f'figures/{figure}')['upload']}").status_code == 404
        web.api("DELETE", delivery)
        heard.wait_for("removed", id=figure)
    assert tablet.get(f"/api/v1/figures/{figure}.svg").status_code == 404


def test_a_tablet_that_pairs_again_keeps_its_figures_and_is_revoked_as_one(web):
    browser = web.pair()
    figure = add_figure(web, sender=browser.id)
    secret = web.api("POST", f"members/{browser.id}/invitations")["links"][0]["url"].partition("#")[2]
    app = Client(web.url, Client(web.url).api("POST", "pair", code=secret)["token"])
    assert app.figures() == browser.figures() == [figure]
    web.api("DELETE", f"members/{browser.id}")
    assert [client.get(f"/api/v1/figures/{figure}").status_code for client in (app, browser, web)] == [401, 401, 200]


def test_of_two_corrections_to_one_revision_one_is_refused(web):
    figure = add_figure(web)

    def correct(title):
        body = {"revision": 1, "chart": small_chart(title).model_dump(mode="json")}
        return web.request("PUT", f"/api/v1/figures/{figure}", json=body).status_code

    with ThreadPoolExecutor() as threads:
        answers = dict(zip(threads.map(correct, "AB"), "AB", strict=True))
    summary = web.api("GET", f"figures/{figure}")
    assert (sorted(answers), summary["revision"], summary["title"]) == ([200, 409], 2, answers[200])


@pytest.mark.parametrize(
    "fault",
    [
        {"y_axis": {"scale": "log", "range": [0, 10]}},
        {"x_axis": {"scale": "linear", "range": [0, 10], "ticks": [{"value": "soon", "text": "1"}]}},
        {"x_axis": {"scale": "date", "range": ["2020-01-01T00:00+01:00", "2021-01-01"]}},
        {"series": [{"kind": "line", "points": [[1, 2]]}] * 51},
        {"title": "\ud800"},
    ],
)
def test_a_correction_that_cannot_be_drawn_changes_nothing(web, fault):
    figure = add_figure(web)
    body = json.dumps({"revision": 1, "chart": small_chart().model_dump(mode="json") | fault})
    assert web.request("PUT", f"/api/v1/figures/{figure}", data=body).status_code == 422
    assert web.api("GET", f"figures/{figure}")["revision"] == 1


def test_a_link_gives_the_newest_plain_svg_until_it_is_revoked(web):
    figure = add_figure(web)
    link = web.api("POST", "links", figure=figure)
    web.retitle(figure, "Corrected")
    assert follow(link["url"]).text == web.get(f"/api/v1/figures/{figure}.svg?profile=plain").text
    assert {"id": link["id"], "title": "Corrected"}.items() <= web.api("GET", "links")["links"][-1].items()
    for other in ("index.json", f"figures/{figure}.svg"):
        assert follow(link["url"].replace("figure.svg", other)).status_code == 404
    assert Client(web.url, link["url"].split("/")[-2]).get("/api/v1/figures").status_code == 401
    web.api("DELETE", f"links/{link['id']}")
    assert follow(link["url"]).status_code == 404


def test_a_collections_link_opens_what_is_in_it_now_and_nothing_else(web):
    first, second, outside = (add_figure(web, small_chart(title)) for title in ("First", "Second", "Outside"))
    collection = web.api("POST", "collections", title="Week 1", figures=[second, first])["id"]
    url = web.api("POST", "links", collection=collection)["url"]
    index = follow(url).json()
    assert (index["title"], [entry["title"] for entry in index["figures"]]) == ("Week 1", ["Second", "First"])
    entry = index["figures"][0]["url"]
    assert "<title>Second</title>" in follow(entry).text
    assert follow(entry.replace(second, outside)).status_code == 404

    web.api("DELETE", f"collections/{collection}/figures/{second}")
    assert follow(entry).status_code == 404
    web.api("DELETE", f"figures/{first}")
    assert follow(url).json()["figures"] == []
    web.api("DELETE", f"collections/{collection}")
    assert follow(url).status_code == 404


def test_a_revoked_caregivers_links_end(web):
    caregiver = web.pair(role="caregiver")
    url = caregiver.api("POST", "links", figure=add_figure(web))["url"]
    assert follow(url).status_code == 200
    web.api("DELETE", f"members/{caregiver.id}")
    assert follow(url).status_code == 404


def test_a_figure_is_saved_on_a_tablet_only_while_its_copy_is_the_newest(web):
    tablet, other, figure = web.pair(), web.pair(), add_figure(web)
    for client in (tablet, other):
        web.api("PUT", f"figures/{figure}/tablets/{client.id}")
    with web.events() as heard:
        tablet.api("PUT", f"figures/{figure}/saved", revision=1)
        heard.wait_for("status", id=figure)
    assert on_tablets(web, figure) == {tablet.id: True, other.id: False}
    assert on_tablets(other, figure) == {other.id: False}
    web.retitle(figure, "Corrected")
    assert not on_tablets(web, figure)[tablet.id]
    tablet.api("PUT", f"figures/{figure}/saved", revision=2)
    web.api("PATCH", f"members/{tablet.id}", test_mode=True)
    assert not on_tablets(web, figure)[tablet.id]


def test_a_tablet_follows_a_collection_and_keeps_what_was_sent_by_itself(web):
    tablet, (first, second, third) = web.pair(), (add_figure(web) for _ in range(3))
    collection = f"collections/{web.api('POST', 'collections', title='Week 2', figures=[first, second])['id']}"
    web.api("POST", "collections", title="The answers", figures=[first])
    web.api("PUT", f"figures/{first}/tablets/{tablet.id}")
    with tablet.events() as heard:
        web.api("PUT", f"{collection}/tablets/{tablet.id}")
        web.api("POST", f"{collection}/figures", figures=[third], position=1)
        heard.wait_for("figure", id=third)
        heard.wait_for("collections")
    (seen,) = tablet.api("GET", "collections")["collections"]
    assert (seen["title"], [entry["id"] for entry in seen["figures"]]) == ("Week 2", [first, third, second])
    refused = web.request("DELETE", f"/api/v1/figures/{second}/tablets/{tablet.id}")
    assert (refused.status_code, "Week 2" in refused.json()["message"]) == (409, True)

    web.api("DELETE", f"{collection}/figures/{second}")
    assert tablet.figures() == [third, first]
    web.api("DELETE", f"{collection}/tablets/{tablet.id}")
    assert (tablet.figures(), tablet.api("GET", "collections")["collections"]) == ([first], [])


def test_a_figure_comes_back_from_the_bin_to_its_tablet_and_its_place(web):
    tablet, figures = web.pair(), [add_figure(web) for _ in range(3)]
    collection = web.api("POST", "collections", title="Week 3", figures=figures)["id"]
    web.api("PUT", f"collections/{collection}/tablets/{tablet.id}")
    with tablet.events() as heard:
        web.api("DELETE", f"figures/{figures[1]}")
        heard.wait_for("removed", id=figures[1])
        assert figures[1] not in tablet.figures() + web.figures() + tablet.figures("show=bin")
        assert figures[1] in web.figures("show=bin")
        web.api("POST", f"figures/{figures[1]}/restore")
        heard.wait_for("figure", id=figures[1])
    assert tablet.figures(f"collection={collection}") == figures

    web.api("DELETE", f"figures/{figures[1]}")
    web.api("DELETE", "bin")
    assert web.request("POST", f"/api/v1/figures/{figures[1]}/restore").status_code == 404


def test_a_collection_is_a_zip_of_numbered_files_whose_names_are_safe(web):
    titles = ["../../=1+1", "Same", "Same", "-rf <script>"]
    figures = [add_figure(web, small_chart(title)) for title in titles]
    collection = web.api("POST", "collections", title='Week "4": Größe', figures=figures)["id"]
    response = web.get(f"/api/v1/collections/{collection}.zip?format=svg&profile=plain")
    assert "Week%204%20Gr%C3%B6%C3%9Fe.zip" in response.headers["Content-Disposition"]
    archive = ZipFile(io.BytesIO(response.content))
    assert archive.namelist() == ["1 =1+1.svg", "2 Same.svg", "3 Same.svg", "4 rf script.svg"]
    assert archive.read("3 Same.svg") == web.get(f"/api/v1/figures/{figures[2]}.svg?profile=plain").content
