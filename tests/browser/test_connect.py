"""Connecting a tablet in Chromium, from both ends."""

import io
import re

import pytest
import zxingcpp
from clients import Client
from PIL import Image
from playwright.sync_api import expect
from running import LAN_ADDRESS
from stock import add_figure, small_chart

from .axe import check_on_phone


def scan(image):
    """Reads the QR code off the screen, as a camera would."""
    return zxingcpp.read_barcode(Image.open(io.BytesIO(image.screenshot()))).text


def invite(desk, name):
    desk.get_by_label("Name").fill(name)
    desk.keyboard.press("Enter")
    expect(desk.locator("#code")).to_be_focused()
    return re.search(r"(\d ){7}\d$", desk.locator("#code").text_content())[0]


@pytest.fixture
def on_lan(web):
    """Where a tablet finds the server. The browser does not check this certificate: test_lan.py does."""
    return {"at": Client(f"https://{LAN_ADDRESS}:{web.port}"), "sign_in": False, "ignore_https_errors": True}


def test_a_tablet_pairs_by_keyboard_gets_what_is_sent_and_is_revoked(visit, web, on_lan):
    name = "<b>Sam's iPad"
    add_figure(web, small_chart("The answers"))
    figure = add_figure(web, small_chart("Homework"))
    desk = visit("/connect", at=web)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Start serving tablets").click()
    code = invite(desk, name)
    desk.get_by_role("button", name="Say the code").click()
    assert desk.evaluate("record.spoken") == [code.replace(" ", ", ")]
    check_on_phone(desk)

    # A home-screen app starts at the manifest's page, with no cookie and no address bar.
    tablet = visit(web.get("/static/manifest.webmanifest").json()["start_url"], **on_lan)
    for typed in ("0000 000", code):
        expect(tablet.get_by_label("Pairing code")).to_be_focused()
        tablet.keyboard.type(typed)
        with tablet.expect_navigation():
            tablet.keyboard.press("Enter")
        if typed != code:
            expect(tablet.get_by_label("Pairing code")).to_have_accessible_description(re.compile("That code is wrong"))
            check_on_phone(tablet)
    expect(tablet.get_by_text("There are no figures yet")).to_be_visible()
    expect(desk.locator("[aria-live]")).to_contain_text(f"{name} is paired.")
    expect(desk.locator("#invitation")).to_be_hidden()

    desk.goto("/")
    desk.get_by_role("button", name="Send Homework").click()
    desk.get_by_role("dialog").get_by_label(name).check()
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Homework")
    expect(tablet.locator("#figures li")).to_have_count(1)
    web.retitle(figure, "Homework, corrected")
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Homework, corrected")
    desk.get_by_role("button", name="Make a link").click()
    expect(desk.get_by_label("Anyone with this link")).to_be_focused()
    link = "/shared/" + desk.get_by_label("Anyone with this link").input_value().partition("/shared/")[2]
    assert web.stranger("GET", link).status_code == 200
    check_on_phone(desk)

    desk.goto("/connect")
    for revoked in (name, "Homework, corrected"):
        desk.get_by_role("button", name=f"Revoke {revoked}").click()
        expect(desk.locator("[aria-live]")).to_contain_text(f"Revoked: {revoked}")
    expect(tablet.locator("#connection")).to_contain_text("You are signed out")
    assert (tablet.reload().status, web.stranger("GET", link).status_code) == (401, 404)


def test_the_qr_codes_lead_to_the_setup_page_and_pair_a_tablet(visit, web, on_lan):
    web.api("PUT", "network", lan=True)
    desk = visit("/connect", at=web, device_scale_factor=2)
    invite(desk, "Scanned")
    desk.get_by_label("choose another address").select_option(LAN_ADDRESS)
    setup, pairing = (scan(desk.locator(f"{box} img")) for box in ("#setup", "#invitation"))
    # Only now is each known to lead to loopback.
    assert setup == f"http://{LAN_ADDRESS}:{web.port}/setup"
    assert pairing.startswith(f"{on_lan['at'].url}/pair#")

    guide = visit(setup, at=Client(setup.removesuffix("/setup")), sign_in=False)
    expect(guide.get_by_role("heading", name="Turn on Full Trust")).to_be_visible()
    check_on_phone(guide)
    tablet = visit(pairing, **on_lan)
    tablet.wait_for_url("/read")
    expect(desk.locator("#members")).to_contain_text("Scanned")
