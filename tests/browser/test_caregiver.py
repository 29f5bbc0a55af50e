"""Adding and organising figures on the caregiver's page, and the sign-in page, in Chromium."""

import io
import re
from zipfile import ZipFile

import pytest
from clients import blank_picture, sample
from playwright.sync_api import expect
from running import Server
from stock import add_figure, add_upload, database_of, small_chart

from .axe import PHONE, violations
from .desk import choose_files, dialog, hold, press

TRANSFER = """([type, name, text]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([], name));
    if (text) data.setData("text/plain", text);
    const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
    document.body.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
}"""
KEPT = "import('/static/js/shared/outbox.js').then(async ({ waiting }) => (await waiting()).map(({ key }) => key))"


def library(visit, **options):
    page = visit("/", **options)
    expect(page.locator("#figures-heading")).to_have_text("All figures")
    return page


def test_several_files_each_end_as_a_figure_or_a_reason(visit):
    page = library(visit)
    choose_files(page, {"<b>blank.png": blank_picture(), "<i>lunch.png": sample("fruit")})
    failure = page.locator("#uploads li.failed", has_text="<b>blank.png")
    card = page.locator("#figures > li", has_text="<i>lunch.png")
    expect(card).to_contain_text("Favourite fruit")
    expect(page.locator("#uploads li", has_text="<i>lunch.png")).to_have_count(0)
    for row in (card, failure):
        expect(row.locator("img")).to_have_js_property("complete", True)
        assert row.locator("img").evaluate("image => image.naturalWidth") > 0

    page.reload()
    failure.get_by_role("button", name="Dismiss").click()
    expect(failure).to_have_count(0)


def test_files_are_dropped_and_pasted_and_so_are_a_spreadsheets_cells(visit, web):
    page = library(visit, at=web)
    for manner in ("drop", "paste"):
        page.evaluate(TRANSFER, [manner, f"{manner}.png", ""])
        expect(page.locator("#uploads li", has_text=f"{manner}.png")).to_contain_text("Waiting its turn")
    page.evaluate(TRANSFER, ["paste", "image.png", "Pet\tVotes\nCat\t3\nDog\tmany\nFish\t1"])
    press(dialog(page), "Make the figure")
    expect(dialog(page).get_by_role("alert")).to_contain_text("many")
    dialog(page).get_by_role("textbox", name="Table").fill("Pet\tVotes\nCat\t3\nDog\t5,5")
    press(dialog(page), "Make the figure")
    expect(page.get_by_label("Votes, row 2")).to_have_value("5.5")


def test_a_file_that_was_not_sent_when_the_page_closed_is_sent_at_the_next_visit(visit, web):
    page = library(visit, at=web)
    page.route("**/api/v1/uploads", lambda route: route.abort())
    choose_files(page, {"patient.png": sample("fruit")})
    expect(page.locator("#uploads li", has_text="patient.png")).to_contain_text("The file is kept here")
    later = page.context.new_page()
    page.close()
    later.goto("/")
    expect(later.locator("#uploads li", has_text="patient.png")).to_have_text(re.compile("Waiting its turn"))


def test_a_file_whose_answer_was_lost_is_listed_once(visit, web):
    page = library(visit, at=web)
    page.route("**/api/v1/uploads", lambda route: route.abort())
    choose_files(page, {"once.png": sample("fruit")})
    expect(page.locator("#uploads li", has_text="once.png")).to_contain_text("The file is kept here")
    web.upload(sample("fruit"), "once.png", key=page.evaluate(KEPT)[0])
    later = page.context.new_page()
    page.close()
    later.goto("/")
    expect(later.locator("#uploads li", has_text="once.png")).to_have_text([re.compile("Waiting its turn")])
    assert later.evaluate(KEPT) == []


def test_a_dropped_folder_says_what_to_do_and_holds_up_no_file(visit, web, tmp_path):
    page = library(visit, at=web)
    (tmp_path / "Week 3").mkdir()
    (tmp_path / "after.png").write_bytes(sample("fruit"))
    data = {"items": [], "files": [str(tmp_path / name) for name in ("Week 3", "after.png")], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 120, "data": data})
    expect(page.locator("#uploads li", has_text="Week 3")).to_contain_text("If it is a folder")
    expect(page.locator("#uploads li", has_text="after.png")).to_contain_text("Waiting its turn")


def test_a_tick_that_is_taken_back_at_once_leaves_nothing_sent(visit, web):
    tablet = web.pair("Slow iPad")
    add_figure(web, small_chart("Exam answers"))
    page = library(visit, at=web)
    press(page, "Send Exam answers")
    let_go = hold(page, "**/tablets/*")
    box = dialog(page).get_by_label("Slow iPad")
    box.check()
    box.uncheck()
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        let_go()
    assert tablet.figures() == []
    expect(box).not_to_be_checked()


def test_an_empty_library_offers_samples(visit, tmp_path):
    with Server(tmp_path, "--no-worker") as fresh:
        page = library(visit, at=fresh)
        assert violations(page) == []
        press(page, "Heights")
        expect(page.locator("#uploads")).to_contain_text("heights.png")
        page.close()


def test_figures_are_found_collected_ordered_sent_and_downloaded_together(visit, web):
    tablet = web.pair("Ari's iPad")
    figures = [add_figure(web, small_chart(f"Tides {name}")) for name in ("one", "two", "three")]
    add_figure(web, small_chart("Other"))
    page = library(visit, at=web)
    titles = page.locator("#figures h3")
    page.get_by_label("Search figures").fill("tides")
    expect(titles).to_have_count(3)
    page.get_by_label("Select all").check()
    press(page, "Add to a collection")
    dialog(page).get_by_label("Name").fill("Week <1>")
    press(dialog(page), "Save")
    page.get_by_role("link", name="Week <1> 3").click()
    expect(titles).to_have_text(["Tides one", "Tides two", "Tides three"])
    press(page, "More for Tides three")
    press(dialog(page), "Move earlier")
    expect(titles).to_have_text(["Tides one", "Tides three", "Tides two"])
    expect(page.get_by_role("button", name="More for Tides three")).to_be_focused()

    press(page, "Send collection")
    row = dialog(page).locator("li", has_text="Ari's iPad")
    row.get_by_role("checkbox").check()
    expect(row).to_contain_text("not saved there yet")
    for figure in figures:
        tablet.api("PUT", f"figures/{figure}/saved", revision=1)
    expect(row).to_contain_text("Saved there")
    press(dialog(page), "Done")
    press(page, "Download ZIP")
    with page.expect_download() as download:
        dialog(page).get_by_role("button", name="Tactile PDF").click()
    names = ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()
    assert names == ["1 Tides one.pdf", "2 Tides three.pdf", "3 Tides two.pdf"]
    press(dialog(page), "Done")

    page.get_by_role("switch", name="Test mode on Ari's iPad").check()
    expect(page.locator("#tablets li", has_text="Ari's iPad")).to_contain_text("0 of 3 figures saved")
    tablet.api("PUT", f"figures/{figures[1]}/check-request")
    expect(page.locator("#figures > li", has_text="Tides two")).to_contain_text("Ari's iPad asks for a check")
    press(page, "Review them")
    expect(page.locator("#editor-heading")).to_have_text("Tides two")


def test_a_deletion_is_undone_and_the_bin_is_emptied(visit, web):
    figure = add_figure(web, small_chart("Unwanted"))
    page = library(visit, at=web)
    card = page.locator("#figures > li", has_text="Unwanted")
    for undo in (True, False):
        press(page, "More for Unwanted")
        press(dialog(page), "Delete")
        expect(card).to_have_count(0)
        if undo:
            press(page.locator("#toast"), "Undo")
    page.get_by_role("link", name="Bin").click()
    expect(card.get_by_role("button", name="Restore")).to_be_visible()
    press(page, "Empty the bin")
    press(dialog(page), "Delete")
    expect(page.locator("#no-figures")).to_have_text("The bin is empty.")
    expect(card).to_have_count(0)
    assert web.get(f"/api/v1/figures/{figure}/picture").status_code == 404


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_no_state_of_the_library_breaks_a_rule_of_accessibility(visit, web, scheme, phone):
    title = f"<script>=1+1]]> {scheme}"
    figure = add_figure(web, small_chart(title), web.pair("<b>Tablet").id)
    collection = web.api("POST", "collections", title=title, figures=[figure])["id"]
    with database_of(web) as database:
        database.write(add_upload)
    page = visit(f"/#collection={collection}", at=web, color_scheme=scheme)
    if phone:
        page.set_viewport_size(PHONE)
    expect(page.locator("#figures h3")).to_have_text([title])
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for button in ("Type a table", "Send collection", "Download ZIP", "Rename", "Delete collection"):
        press(page, button)
        expect(dialog(page)).to_be_visible()
        assert violations(page) == []
        page.keyboard.press("Escape")
    page.get_by_label("Select all").check()
    press(page, "Delete selected")
    page.get_by_role("link", name="Bin").click()
    expect(page.get_by_role("button", name=f"Restore {title}")).to_be_visible()
    assert violations(page) == []
    choose_files(page, {"book.pdf": b""})
    assert violations(page) == []


def test_older_figures_come_a_page_at_a_time(visit, web):
    with database_of(web) as database:
        database.write(add_upload, charts=[small_chart("Many")] * 50)
    page = library(visit, at=web)
    page.get_by_label("Search figures").fill("many")
    expect(page.locator("#figures h3")).to_have_text(["Many"] * 48)
    press(page, "Show more")
    expect(page.locator("#figures h3")).to_have_text(["Many"] * 50)


def test_a_stranger_signs_in_reaches_the_page_asked_for_and_signs_out(visit, server):
    page = visit("/connect", sign_in=False)
    for token, heading in [("wrong", "Sign in"), (server.token, "Connect a tablet")]:
        page.get_by_label("Token").fill(token)
        with page.expect_navigation():
            page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    assert page.evaluate("document.cookie") == ""
    page.get_by_role("button", name="Sign out").click()
    expect(page).to_have_url(re.compile("/sign-in$"))
    assert page.goto("/").status == 401
