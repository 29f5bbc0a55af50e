"""The caregiver's page and the sign-in page in Chromium."""

import re

import pytest
from clients import sample
from playwright.sync_api import expect
from stock import add_figure

PHONE = {"width": 320, "height": 640}


def test_several_files_each_end_as_a_figure_or_a_reason(visit):
    page = visit("/")
    files = {"<b>notes.png": b"words", "<i>lunch.png": sample("fruit")}
    chosen = [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    page.get_by_label("Choose pictures").set_input_files(chosen)
    failure = page.locator("#uploads li", has_text="<b>notes.png")
    expect(page.locator("#figures > li", has_text="<i>lunch.png")).to_contain_text("Favourite fruit")
    expect(page.locator("#uploads li", has_text="<i>lunch.png")).to_have_count(0)
    expect(failure).to_contain_text("not a picture")

    page.reload()
    failure.get_by_role("button", name="Dismiss").click()
    expect(failure).to_have_count(0)


def test_a_dropped_file_is_sent(visit):
    page = visit("/")
    page.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([], "dropped.png"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
    )
    expect(page.locator("#uploads li", has_text="dropped.png")).to_contain_text("The file is empty.")


def test_a_sample_is_one_click_and_can_be_downloaded_and_deleted(visit, server):
    page = visit("/")
    page.get_by_role("button", name="Heights", exact=True).click()
    expect(page.locator("[aria-live]")).to_contain_text("Height and age is ready")
    card = page.locator("#figures > li").first
    with page.expect_download() as download:
        card.get_by_role("link", name="SVG for the GraVVITAS app").click()
    figure = card.locator("h3 a").get_attribute("href").rsplit("/", 1)[1]
    assert download.value.suggested_filename == "Height and age (plain).svg"
    assert download.value.path().read_bytes() == server.get(f"/api/v1/figures/{figure}.svg?profile=plain").content

    page.on("dialog", lambda dialog: dialog.accept())
    card.get_by_role("button", name="Delete").click()
    expect(page.locator(f"a[href='/read/{figure}']")).to_have_count(0)


def test_older_figures_come_a_page_at_a_time(visit, server, rainfall):
    add_figure(server)
    page = visit("/")
    page.route("**/api/v1/figures", lambda route: route.continue_(url=f"{route.request.url}?limit=1"))
    page.reload()
    expect(page.locator("#figures > li")).to_have_count(1)
    page.get_by_role("button", name="Show older figures").click()
    expect(page.locator("#figures > li")).to_have_count(2)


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


@pytest.mark.parametrize("path", ["/", "/read/{}"])
def test_a_phone_needs_no_sideways_scrolling(visit, rainfall, path):
    page = visit(path.format(rainfall))
    page.set_viewport_size(PHONE)
    expect(page.locator("#figures > li").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
