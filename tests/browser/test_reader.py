"""The reading page in Chromium, against the samples' true data."""

import math
import re

import pytest
import samples
from clients import SAMPLES, blank_picture, wait_until
from playwright.sync_api import expect
from running import Server
from stock import add_figure, small_chart

from touchplot.recognizer.chart import Chart, Doubt

from .reader import Reader, hears

# 2% of the rainfall chart's y axis.
MILLIMETRES = 16


def rain(city, year):
    """The true value on the line, at a marker or half way between two."""
    index = (year - 2000) / 2
    return (samples.RAINFALL[city][math.floor(index)] + samples.RAINFALL[city][math.ceil(index)]) / 2


def numbers(text):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", text)]


def level(tone):
    return math.log(tone["hertz"] / 200, 5)


@pytest.fixture
def add_variant(server, rainfall):
    """Stores the rainfall chart again with changes, as a worker would."""
    chart = Chart.model_validate(server.get(f"/api/v1/figures/{rainfall}.json").json()["charts"][0])
    return lambda **changes: add_figure(server, chart.model_copy(update=changes))


def test_an_upload_arrives_on_a_second_page_where_a_line_sounds_and_speaks(visit, server):
    tablet, desk = visit("/read"), visit("/")
    tablet.get_by_role("button", name="Start sound").click()
    desk.get_by_label("Choose pictures").set_input_files(SAMPLES / "rainfall.png")
    expect(tablet.get_by_role("heading", level=1)).to_have_text("Rainfall")
    hears(tablet, "Line chart titled Rainfall")
    reader = Reader(tablet, server)

    for city, year in [("Perth", 2015), ("Hobart", 2001)]:
        tablet.evaluate("record.spoken = []; record.vibrations = []")
        reader.touch(reader.place(year, rain(city, year)))
        spoken = reader.hears(f"{city}, ")
        assert numbers(spoken) == [pytest.approx(year, abs=0.3), pytest.approx(rain(city, year), abs=MILLIMETRES)]
        assert spoken.endswith("millimetres")

        (tone,) = reader.tones(1)
        feedback = reader.feedback(city)
        assert level(tone) == pytest.approx((rain(city, year) - 200) / 800, abs=0.03)
        assert tone["pan"] == pytest.approx((year - 2010) / 11, abs=0.03)
        assert tone["wave"] == feedback["audio"]
        assert reader.recorded("vibrations")[0] == numbers(feedback["vibration"])
        reader.touch()
        assert reader.tones(0) == []
        assert reader.recorded("vibrations")[-1] == 0
    assert reader.feedback("Perth")["audio"] != reader.feedback("Hobart")["audio"]


def test_the_pitch_follows_a_sliding_finger_and_empty_glass_is_silent(visit, server, rainfall):
    reader = Reader(visit(f"/read/{rainfall}"), server).start()
    for year in (2006, 2007, 2008):
        reader.touch(reader.place(year, rain("Perth", year)))
        assert level(*reader.tones(1)) == pytest.approx((rain("Perth", year) - 200) / 800, abs=0.03)
    reader.touch(reader.place(2008, 950))
    assert reader.tones(0) == []


def test_the_volume_is_the_one_in_the_svg(visit, server, rainfall):
    page = visit(f"/read/{rainfall}")
    gains = []
    for volume in ("0.8", "0.2"):
        svg = re.sub(r"<volume>[^<]*", f"<volume>{volume}", server.get(f"/api/v1/figures/{rainfall}.svg").text)
        page.route("**/figures/*.svg", lambda route, _, svg=svg: route.fulfill(body=svg))
        page.reload()
        reader = Reader(page, server).start()
        reader.touch(reader.place(2015, rain("Perth", 2015)))
        gains.append(reader.tones(1)[0]["gain"])
        reader.touch()
    assert gains[0] / gains[1] == pytest.approx(4, rel=0.1)


def test_two_fingers_each_have_a_tone_and_words(visit, server, rainfall):
    reader = Reader(visit(f"/read/{rainfall}"), server).start()
    reader.page.evaluate("record.spoken = []")
    reader.touch(*(reader.place(2001, rain(city, 2001)) for city in samples.RAINFALL))
    perth, hobart = reader.tones(2)
    assert perth["hertz"] > hobart["hertz"]
    assert all(reader.hears(f"{city}, ") for city in samples.RAINFALL)


def test_axes_and_ticks_click_and_speak(visit, server, rainfall):
    reader = Reader(visit(f"/read/{rainfall}"), server).start()
    for shape, words in [("X axis", "X axis: Year"), ("x-tick2", "2004, x axis"), ("y-tick1", "200 millimetres, y")]:
        reader.page.evaluate("record.spoken = []")
        reader.touch(reader.middle_of(shape))
        reader.touch()
        assert reader.hears(words).startswith(words)
    assert reader.recorded("clicks") == 3


def test_a_bar_and_a_point_speak_their_values(visit, server):
    reader = Reader(visit(f"/read/{server.figure('fruit')}"), server).start()
    reader.page.evaluate("record.spoken = []")
    reader.touch(reader.middle_of("bar1-2"))
    assert numbers(reader.hears("Banana"))[-1] == pytest.approx(samples.FRUIT["Banana"], abs=0.4)
    assert level(*reader.tones(1)) == pytest.approx(reader.share("Y", samples.FRUIT["Banana"]), abs=0.03)

    reader = Reader(visit(f"/read/{server.figure('heights')}"), server).start()
    reader.page.evaluate("record.spoken = []")
    age, height = samples.AGES[10], samples.HEIGHTS[10]
    reader.touch(reader.place(age, height))
    assert numbers(reader.hears("centimetres"))[-2:] == [pytest.approx(age, abs=0.2), pytest.approx(height, abs=1.5)]


def test_with_no_motor_the_vibration_is_a_low_buzz(visit, server, rainfall):
    reader = Reader(visit(f"/read/{rainfall}", script="window.withoutMotor = true;"), server).start()
    reader.touch(reader.place(2015, rain("Perth", 2015)))
    assert wait_until(lambda: [tone for tone in reader.recorded("tones()") if tone["hertz"] < 100])
    reader.touch()
    assert reader.tones(0) == []


def test_doubts_come_first_and_a_touch_does_not_cut_them_short(visit, server, add_variant):
    page = visit("/read")
    page.get_by_role("button", name="Start sound").click()
    hears(page, "No figure is open")
    page.evaluate("record.spoken = []; record.talking = true")
    # Or the page would give up on the utterance that this test holds open.
    page.evaluate("window.setTimeout = () => 1; null")
    add_variant(doubts=[Doubt(code="few-ticks", message="Only two numbers could be read on the y axis.")])
    reader = Reader(page, server)
    expect(page.locator("#doubts")).to_contain_text("Only two numbers")
    expect(page.locator("#summary")).to_contain_text(re.compile("^Line chart titled Rainfall"))

    reader.touch(reader.place(2015, rain("Perth", 2015)))
    reader.touch()
    expect(page.locator("#caption")).to_contain_text(re.compile("^Perth, "))
    assert reader.recorded("spoken") == ["Take care. Only two numbers could be read on the y axis."]
    reader.recorded("finish()")
    assert reader.recorded("spoken")[1].startswith("Perth, ")


def test_recognised_text_stays_text_on_both_pages(visit, add_variant):
    markup = '<img src=x onerror="alert(1)"> style="x" ]]>'
    tablet, desk = visit("/read"), visit("/")
    add_variant(title=markup, doubts=[Doubt(code="odd", message=markup)])
    expect(tablet.get_by_role("heading", level=1)).to_have_text(markup)
    expect(tablet.locator("#doubts li")).to_have_text(markup)
    expect(desk.get_by_role("heading", level=3).first).to_have_text(markup)
    assert [page.locator("img[src=x]").count() for page in (tablet, desk)] == [0, 0]


def test_with_the_sound_off_words_go_to_the_screen_reader_only(visit, rainfall):
    page = visit(f"/read/{rainfall}")
    expect(page.get_by_role("region", name="Summary")).to_contain_text("Hobart")
    expect(page.locator("[aria-live]")).to_contain_text("Line chart titled Rainfall")
    assert page.evaluate("record.spoken") == []


def test_a_readers_photo_speaks_its_progress_then_opens_or_says_why_not(visit, rainfall):
    page = visit(f"/read/{rainfall}")
    page.get_by_role("button", name="Start sound").click()
    page.get_by_label("Take a photo").set_input_files({"name": "a.png", "mimeType": "", "buffer": blank_picture()})
    hears(page, "No supported chart was found")
    page.evaluate("record.spoken = []")
    page.get_by_label("Choose a picture").set_input_files(SAMPLES / "fruit.png")
    hears(page, "Bar chart titled Favourite fruit")
    assert {"Sending the picture.", "Tracing the data."} <= set(page.evaluate("record.spoken"))


def test_a_new_figure_is_announced_and_does_not_replace_the_open_one(visit, server, rainfall):
    page = Reader(visit(f"/read/{rainfall}"), server).start().page
    fruit = server.figure("fruit")
    hears(page, "A new figure has arrived: Favourite fruit")
    expect(page.get_by_role("heading", level=1)).to_have_text("Rainfall")
    page.get_by_role("button", name="Open the new figure").click()
    expect(page).to_have_url(f"/read/{fruit}")
    server.request("DELETE", f"/api/v1/figures/{fruit}")
    hears(page, "Favourite fruit was removed")
    expect(page.locator("#surface path")).to_have_count(0)


def test_the_page_catches_up_after_the_server_was_away(visit, tmp_path):
    with Server(tmp_path, "--no-worker", token=None) as server:
        page = visit("/read", at=server)
        expect(page.get_by_text("There are no figures yet")).to_be_visible()
    expect(page.locator("#connection")).to_contain_text("connection to Touchplot is lost")
    add_figure(server, small_chart("Made meanwhile"))
    server.start()
    with server:
        expect(page.get_by_role("heading", level=1)).to_have_text("Made meanwhile")
        expect(page.locator("#connection")).to_be_hidden()
