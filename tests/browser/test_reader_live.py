"""The reading page and its server: what arrives, what is kept for when the server is away, and the exported file."""

import signal

import pytest
from clients import blank_picture, wait_until
from playwright.sync_api import expect
from running import Server, touchplot
from stock import add_figure

from touchplot.recognizer.chart import Doubt
from touchplot.svg.formats import render

from .axe import check_on_phone, violations
from .charts import FRUIT, RACE, SCORES, changed
from .reader import IPAD, Reader, send


def correct(server, figure, chart):
    revision = server.api("GET", f"figures/{figure}")["revision"]
    server.api("PUT", f"figures/{figure}", revision=revision, chart=chart.model_dump(mode="json"))


def is_saved(server, figure):
    return server.api("GET", f"figures/{figure}")["tablets"][0]["saved"]


def heading(reader):
    return expect(reader.page.locator("h1"))


def test_news_and_corrections_leave_the_reader_in_place(tablet, web):
    reader = tablet(RACE).enter()
    reader.flick(-1, 0)
    assert reader.rest(reader.at(8, 70)).startswith("Tortoise, 8 seconds")
    reader.touch()
    fruit = reader.send(FRUIT)
    reader.hears("A new figure has arrived: Fruit. Choose Next figure")
    assert "news" in reader.cues()

    mended = changed(RACE, doubts=[Doubt(code="odd", message="A line may be missing.")])
    del mended.series[0]
    mended.series[0].points[4] = (8.0, 60.0)
    correct(web, reader.figures[0], mended)
    reader.hears("Race was updated")
    reader.hears("Take care. A line may be missing.")
    assert reader.press("Space") == "Tortoise, 8 seconds, about 60 metres"

    reader.choose("Ask for a check")
    reader.hears("A caregiver has been asked")
    assert web.api("GET", f"figures/{reader.figures[0]}")["asked_by"] == "Tablet"
    reader.choose("Next figure")
    reader.hears("Bar chart titled Fruit")
    web.api("DELETE", f"figures/{fruit}")
    reader.hears("Fruit was removed")
    reader.choose("Next figure")
    reader.hears("Line chart titled Race")
    assert reader.press("Space") == "Tortoise, 8 seconds, about 60 metres"


def test_a_collection_arrives_as_one_and_is_read_in_its_order(tablet, web):
    reader = tablet()
    figures = [add_figure(web, chart) for chart in (SCORES, RACE, FRUIT)]
    collection = web.api("POST", "collections", title="Week 3", figures=figures)["id"]
    web.api("PUT", f"collections/{collection}/tablets/{reader.client.id}")
    reader.hears("arrived")
    reader.page.get_by_text("Week 3, 3 figures").click()
    reader.page.locator("#collections").get_by_role("link", name="Scores").click()
    for title in ("Race", "Fruit", "Scores"):
        expect(reader.page.locator("h1")).not_to_have_text(title)
        expect(reader.page.locator("#title")).to_be_focused()
        reader.page.get_by_role("button", name="Next figure").click()
        heading(reader).to_have_text(title)


def test_test_mode_withholds_conclusions_and_keeps_values(tablet, web):
    reader = tablet(RACE).tab_to("#chart")
    web.api("PATCH", f"members/{reader.client.id}", test_mode=True)
    reader.hears("Test mode is on.")
    expect(reader.page.get_by_role("button", name="Highest")).to_be_hidden()
    for word in ("rises", "cross once", "ends highest"):
        expect(reader.page.get_by_role("region", name="Summary")).not_to_contain_text(word)
    assert [reader.press(key) for key in "c]"] == ["In test mode, that is for you to find."] * 2
    assert reader.seek("x", "4") == "Hare, 4 seconds, about 50 metres"
    assert "cross" not in reader.enter().rest(reader.at(5, 40))
    assert reader.cues() == []


def test_with_the_server_stopped_a_reload_opens_a_figure_that_was_never_opened(tablet, tmp_path):
    with Server(tmp_path, "--no-worker") as server:
        reader = tablet(RACE, at=server).tab_to("#chart")
        page = reader.page
        reader.press("ArrowDown", "End")
        fruit = reader.send(FRUIT)
        wait_until(lambda: is_saved(server, fruit))
        assert reader.touchscreen.send("Page.getAppManifest")["errors"] == []
        # As on another network, where a request gets no answer at all.
        server.process.send_signal(signal.SIGSTOP)
        try:
            page.reload()
            reader.opened()
        finally:
            server.process.send_signal(signal.SIGCONT)

    page.reload()
    reader.hears("connection to Touchplot is lost")
    assert reader.opened().tab_to("#chart").press("Space").startswith("Tortoise, 10 seconds")
    page.goto(f"/read/{fruit}")
    assert reader.opened().tab_to("#chart").press("]") == "Votes, Banana, about 18, highest"
    page.get_by_role("button", name="Ask for a check").click()
    reader.hears("will be asked when it is back")
    page.get_by_label("Choose a picture").set_input_files({"name": "a.png", "mimeType": "", "buffer": blank_picture()})
    reader.hears("The photo is kept on this tablet")
    page.reload()
    expect(page.get_by_text("1 photo will be sent")).to_be_visible()
    assert violations(page) == []

    server.start()
    with server:
        reader.hears("The photo that was kept has been sent.")
        assert [upload["name"] for upload in server.api("GET", "uploads")["uploads"]] == ["a.png"]
        expect(page.locator("#unsent")).to_be_hidden()
        wait_until(lambda: server.api("GET", f"figures/{fruit}")["asked_by"])
        assert reader.tab_to("#chart").press("Space").startswith("Votes, Banana")

        server.api("DELETE", f"members/{reader.client.id}")
        page.reload()
        expect(page.locator("#chart")).to_have_count(0)
        assert page.evaluate("caches.keys()") == []


def test_after_lost_wi_fi_the_page_catches_up_and_keeps_its_place(tablet, web):
    reader = tablet(RACE).tab_to("#chart")
    reader.press("End")
    reader.page.context.set_offline(True)
    reader.hears("connection to Touchplot is lost")
    mended = changed(RACE)
    mended.series[0].points[-1] = (10.0, 33.0)
    correct(web, reader.figures[0], mended)
    send(web, reader.client, FRUIT)
    reader.page.context.set_offline(False)
    reader.hears("Race was updated")
    reader.hears("A new figure has arrived: Fruit")
    expect(reader.page.locator("#chart")).to_be_focused()
    assert reader.press("Space") == "Hare, 10 seconds, about 33 metres"


def test_a_copy_that_is_known_to_be_old_opens_with_a_doubt(tablet, web):
    reader = tablet(RACE, FRUIT)
    page, fruit = reader.page, reader.figures[1]
    wait_until(lambda: is_saved(web, fruit))
    page.goto("about:blank")
    correct(web, fruit, changed(FRUIT, title="Fruit, corrected"))
    page.route(f"**/{fruit}.svg", lambda route: route.abort())
    page.goto("/read")
    page.get_by_role("link", name="Fruit, corrected Not downloaded yet").click()
    reader.hears("Take care. A newer version of this figure has not been downloaded yet.")
    expect(page.locator("#doubts")).to_contain_text("A newer version")


def test_a_restore_reaches_an_open_page_and_a_tablet_that_was_off(tablet, visit, web, tmp_path):
    reader = tablet(RACE)
    (figure,) = reader.figures
    correct(web, figure, changed(RACE, title="As backed up"))
    touchplot("backup", tmp_path / "file", "--data", web.data)
    correct(web, figure, changed(RACE, title="Spoilt"))
    heading(reader).to_have_text("Spoilt")
    wait_until(lambda: is_saved(web, figure))
    reader.page.goto("about:blank")
    desk = visit("/", at=web)
    expect(desk.locator("#figures")).to_contain_text("Spoilt")
    touchplot("restore", tmp_path / "file", "--data", web.data)
    expect(desk.locator("#figures")).to_contain_text("As backed up")
    # As many corrections since the backup as the tablet's copy has had.
    correct(web, figure, changed(RACE, title="Corrected again"))
    reader.page.goto(f"/read/{figure}")
    heading(reader).to_have_text("Corrected again")


def test_a_photo_outlasts_a_fault_of_the_servers_and_one_taken_while_asleep_is_not_late(tablet, web):
    reader = tablet()
    page = reader.page

    def choose(name):
        reader.quiet()
        page.get_by_label("Choose a picture").set_input_files({"name": name, "mimeType": "", "buffer": blank_picture()})

    page.route("**/api/v1/uploads", lambda route: route.fulfill(status=500, json={"message": "It failed."}), times=1)
    choose("a.png")
    reader.hears("It failed. The photo is kept on this tablet")
    reader.send(RACE)
    reader.hears("The photo that was kept has been sent.")
    expect(page.locator("#failure")).to_be_hidden()
    expect(page.locator("#summary")).to_be_visible()

    # As when the system's camera has been in front: the socket is gone, and the next try to connect succeeds.
    held = []
    page.route_web_socket("**/socket.io/**", lambda socket: held.append(socket) or socket.connect_to_server())
    page.reload()
    reader.opened()
    wait_until(lambda: page.evaluate("true") and held)[0].close()
    choose("b.png")
    reader.hears("Waiting its turn")
    assert not any("kept" in said for said in reader.recorded("told"))


def test_the_exported_file_works_by_touch_and_by_keys_with_no_server(visit, web, tmp_path):
    title = "</script><script>alert(1)</script><!-- =1+1 ]]>"
    file = tmp_path / "figure.html"
    file.write_text(render(changed(RACE, title=title), "html"), encoding="utf-8")
    reader = Reader(visit(file.as_uri(), at=web, sign_in=False, offline=True), RACE)
    heading(reader).to_have_text(title)
    assert reader.tab_to("#chart").press("c").endswith("crosses Tortoise")
    assert violations(reader.page) == []
    assert reader.enter().rest(reader.at(8, 70)) == "Tortoise, 8 seconds, about 70 metres"
    assert reader.tones(1)[0]["wave"] == "square"

    preview = visit(file.as_uri(), at=web, sign_in=False, java_script_enabled=False)
    assert "Hare and Tortoise cross at about 40 metres" in preview.locator("main").inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation_in_any_state(tablet, scheme):
    reader = tablet(color_scheme=scheme)
    page = reader.page
    assert violations(page) == []
    reader.send(changed(RACE, doubts=[Doubt(code="odd", message="Odd.")], nearby_text="When do they meet?"))
    reader.opened().send(FRUIT)
    expect(page.locator("#arrival")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((section) => (section.open = true))")
    expect(page.get_by_role("table", name="Hare")).to_be_visible()
    assert violations(page) == []
    reader.enter()
    assert violations(page) == []
    if scheme == "dark":
        return

    page.keyboard.press("Escape")
    page.get_by_label("High contrast").check()
    page.get_by_label("Large text").check()
    check_on_phone(page)
    page.set_viewport_size(IPAD["portrait"])
    page.get_by_role("button", name="Tutorial: keys").click()
    assert violations(page) == []
    page.get_by_role("button", name="Tutorial: touch").click()
    assert violations(page) == []
