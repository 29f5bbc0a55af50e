"""Reviewing and correcting a figure in Chromium."""

import re

import pytest
from clients import encoded, wait_until
from PIL import Image
from playwright.sync_api import expect
from stock import add_figure, add_upload, database_of

from touchplot.recognizer.chart import Annotation, Axis, Chart, Doubt, Series, Tick

from .axe import PHONE, violations
from .charts import SCORES
from .desk import dialog, drag, editing, hold, on_screen, press, saved, type_in
from .reader import hears

PAGE = encoded(Image.new("RGB", (700, 600), "white"), "JPEG")
UPRIGHT = ((100, 100), (600, 100), (600, 500), (100, 500))
DOUBT = Doubt(code="lines-meet", message="Two lines meet.", where=(330, 280, 370, 320))


def crossing(title="Crossing", upside_down=False, **fields):
    def turned(pixels):
        return [(700 - x, 600 - y) if upside_down else (x, y) for x, y in pixels]

    axis = Axis(scale="linear", range=(0, 10), ticks=[Tick(value=value, text=f"{value}") for value in (0, 5, 10)])
    lines = {"Up": [(2, 2), (5, 5), (8, 8)], "Down": [(2, 8), (5, 4), (8, 2)]}
    series = [
        Series(name=name, kind="line", points=own, pixels=turned([(100 + 50 * x, 500 - 40 * y) for x, y in own]))
        for name, own in lines.items()
    ]
    return Chart(kind="line", title=title, x_axis=axis, y_axis=axis, series=series, corners=turned(UPRIGHT), **fields)


def flat(series):
    return [value for point in series["points"] for value in point]


def test_points_are_dragged_added_and_deleted_on_a_photo_that_was_upside_down(visit, web):
    figure = add_figure(web, crossing(upside_down=True), picture=PAGE)
    page = editing(visit, figure, at=web)
    assert on_screen(page, (600, 100)) < on_screen(page, (100, 500)), "the origin is shown on the left"
    drag(page, (500, 420), (500, 460))
    assert flat(saved(page, web, figure)["series"][1])[:2] == pytest.approx([2, 9], abs=0.05)
    page.mouse.click(*on_screen(page, (200, 180)))
    press(page, "Delete point")
    page.get_by_label("Add points").check()
    page.mouse.click(*on_screen(page, (400, 340)))
    assert flat(saved(page, web, figure)["series"][1]) == pytest.approx([2, 9, 4, 6, 5, 4], abs=0.05)
    press(page, "Undo")
    press(page, "Undo")
    press(page, "Redo")
    assert len(saved(page, web, figure)["series"][1]["points"]) == 2


def test_the_keyboard_alone_corrects_the_table_and_reviews_the_doubtful_first(visit, web):
    figures = [add_figure(web, crossing(*one[:1], doubts=one[1:]), picture=PAGE) for one in (["Sure"], ["Odd", DOUBT])]
    collection = web.api("POST", "collections", title="Keys", figures=figures[::-1])["id"]
    page = visit(f"/#collection={collection}&figure={figures[1]}", at=web)
    expect(page.locator("#announcements")).to_contain_text(DOUBT.message)
    page.get_by_text("Table of Up").press("Enter")
    page.get_by_label("y, row 3").press("Control+a")
    page.keyboard.type("7,5")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    dialog(page).get_by_role("button", name="swap with Down").press("Enter")
    assert [flat(one)[-1] for one in saved(page, web, figures[1])["series"]] == [2, 7.5]

    page.get_by_label("Description").press("a")
    page.keyboard.press("Escape")
    assert not web.draft(figures[1])["checked"]
    page.get_by_role("button", name="Approve").press("Enter")
    expect(page.locator("#editor-heading")).to_have_text("Sure")
    page.keyboard.press("a")
    expect(page.locator("#figures .badges")).to_have_text(["Checked"] * 2)
    assert web.draft(figures[1])["chart"]["description"] is None
    press(page.locator("#toast"), "Undo")
    expect(page.locator("#as-heard .badges")).to_have_text("Not checked yet")


def test_of_two_people_the_later_is_told_and_nothing_is_overwritten_unasked(visit, web):
    figure, colleague = add_figure(web, crossing(), picture=PAGE), web.pair("Kim", "caregiver")
    page = editing(visit, figure, at=web)
    title = page.get_by_role("textbox", name="Title")
    title.fill("Mine")
    colleague.edit(figure, "text", field="title", text="Theirs")
    expect(page.locator("#editor-heading")).to_have_text("Theirs")
    expect(title).to_have_value("Mine")
    title.press("Enter")
    expect(page.locator("#toast")).to_contain_text("by Kim. Your own change, “Mine”, was not saved.")
    assert saved(page, web, figure)["title"] == "Theirs"
    press(page, "Make it anyway")
    expect(page.locator("#editor-heading")).to_have_text("Mine")


def test_a_correction_waits_for_a_lost_connection_and_one_being_typed_survives_leaving(visit, web):
    figure = add_figure(web, crossing(), picture=PAGE)
    page = editing(visit, figure, at=web)
    page.route("**/edits", lambda route: route.abort(), times=1)
    type_in(page.get_by_label("Name of series 1"), "Rising")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    assert saved(page, web, figure)["series"][0]["name"] == "Rising"
    page.get_by_label("Description").fill("Half a thought")
    page.goto("/connect")
    wait_until(lambda: web.draft(figure)["chart"]["description"] == "Half a thought")


def test_a_figure_is_not_approved_over_a_correction_that_did_not_take(visit, web):
    figure = add_figure(web, crossing(), picture=PAGE)
    page = editing(visit, figure, at=web)
    tick, toast = page.get_by_label("Y axis, tick 2", exact=True), page.locator("#toast")
    tick.fill("fifty")
    press(page, "Approve")
    expect(toast).to_contain_text(re.compile("Not approved yet.*not a number"))
    expect(tick).to_have_value("fifty")
    expect(tick).to_have_attribute("aria-invalid", "true")
    tick.press("Escape")
    expect(tick).to_have_value("5")

    page.get_by_role("group", name="Y axis").get_by_label("Last value").fill("100")
    press(page, "Approve")
    expect(toast).to_contain_text("“100” does not count until you choose “Set scale”")
    assert not web.draft(figure)["checked"]
    press(page, "Approve")
    expect(toast).to_contain_text("Approved “Crossing”")


def test_a_second_press_never_acts_on_a_row_that_has_taken_the_place_of_the_first(visit, web):
    doubts = [Doubt(code="odd", message=f"Doubt {letter}.") for letter in "ABCDE"]
    figure = add_figure(web, crossing(doubts=doubts), picture=PAGE)
    page = editing(visit, figure, at=web)
    first, left = page.get_by_role("button", name="Done with doubt 1"), page.locator("#doubts .message")
    first.click()
    expect(left).to_have_count(4)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.down("Enter")
    expect(left).to_have_count(3)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert len(saved(page, web, figure)["doubts"]) == 3

    let_go = hold(page, "**/edits")
    first.click()
    press(page, "Done with doubt 2")
    let_go()
    assert [doubt["message"] for doubt in saved(page, web, figure)["doubts"]] == ["Doubt D.", "Doubt E."]
    expect(page.locator("#toast:visible")).to_contain_text("still changing")


def test_a_series_with_no_name_is_called_what_the_reader_hears(visit, web):
    page = editing(visit, add_figure(web, SCORES), at=web)
    expect(page.get_by_label("Name of series 1")).to_have_attribute("placeholder", "Score")
    expect(page.locator("#preview .caption")).to_contain_text("Hours")
    page.locator("#preview").get_by_role("application").press("o")
    hears(page, "Score, about 16, about 15, outlier")


def test_a_failed_picture_is_drawn_by_hand(visit, web):
    with database_of(web) as database:
        upload = database.write(add_upload, picture=PAGE).id
    page = visit("/", at=web)
    press(page, "Draw by hand chart.png")
    expect(page.get_by_label("Corners", exact=True)).to_be_checked()
    drag(page, (105, 90), UPRIGHT[0])
    for corner in UPRIGHT[1:]:
        drag(page, (corner[0] + (5 if corner[0] < 300 else -5), corner[1] + (-10 if corner[1] < 300 else 10)), corner)
    press(page, "Only set the corners")
    for name, last in (("X axis", "10"), ("Y axis", "80")):
        axis = page.get_by_role("group", name=name)
        axis.get_by_label("First value").fill("0")
        type_in(axis.get_by_label("Last value"), last)
    press(page, "Add a series")
    press(dialog(page), "Points")
    expect(page.get_by_label("Add points")).to_be_checked()
    page.mouse.click(*on_screen(page, (350, 200)))
    (figure,) = web.status(upload)["figures"]
    assert flat(saved(page, web, figure)["series"][0]) == pytest.approx([5, 60], rel=0.02)


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_no_state_of_the_editor_breaks_a_rule_of_accessibility(visit, web, scheme, phone):
    chart = crossing("<script>]]>=1+1", doubts=[DOUBT], annotations=[Annotation(kind="note", text="<b>A", x=1, y=2)])
    page = editing(visit, add_figure(web, chart, picture=PAGE), at=web, color_scheme=scheme)
    if phone:
        page.set_viewport_size(PHONE)
    expect(page.locator("#editor-heading")).to_have_text(chart.title)
    for summary in page.locator("#editor summary").all():
        summary.click()
    page.get_by_label("x, row 1").focus()
    type_in(page.get_by_label("Y axis, tick 2", exact=True), "five")
    expect(page.locator("#toast")).to_contain_text("not a number")
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Corners", exact=True).check()
    assert violations(page) == []
    press(page, "More for Up")
    assert violations(page) == []
