"""The same tasks by keyboard alone, and the plain HTML that a screen reader or a braille display uses."""

import pytest
from clients import wait_until
from playwright.sync_api import expect
from stock import add_figure

from touchplot.recognizer.chart import Axis, Chart, Series, Tick

from .charts import FRUIT, PARABOLA, RACE, SCORES, axis, changed
from .reader import IPAD, level, numbers


def notes(reader):
    """The levels of the notes that were played in the first series' voice."""
    return [
        level(one["first"])
        for one in reader.recorded("played()")
        if 200 <= one["first"] <= 1000 and one["wave"] == "sine"
    ]


@pytest.mark.parametrize("viewport", IPAD.values(), ids=IPAD)
def test_the_value_at_a_given_x(read, viewport):
    reader = read(RACE, viewport).tab_to("#chart")
    assert reader.seek("x", "2.5") == "Hare, 2.5 seconds, about 35 metres"
    (note,) = reader.recorded("played()")
    assert (level(note["first"]), note["pan"]) == pytest.approx((0.35, -0.5), abs=0.002)
    assert reader.press("ArrowDown") == "Tortoise, 2.5 seconds, about 16.5 metres"
    assert reader.recorded("played()")[0]["wave"] == "square"
    assert reader.press("ArrowRight") == "Tortoise, 4 seconds, about 30 metres"
    assert 4 < numbers(reader.press("Shift+ArrowRight"))[0] <= 4.1
    assert reader.recorded("spoken") == []


def test_where_two_lines_cross(read):
    reader = read(RACE).tab_to("#chart")
    assert reader.press("c") == "Hare, about 5 seconds, about 40 metres, crosses Tortoise"
    assert reader.cues() == ["crossing"] and notes(reader) == [pytest.approx(0.4)]


def test_which_series_ends_highest(read):
    reader = read(RACE).tab_to("#chart")
    assert [numbers(reader.press(key)) for key in ("End", "ArrowDown")] == [[10, 25], [10, 90]]
    assert level(reader.recorded("played()")[-1]["first"]) == pytest.approx(0.9)
    assert (reader.press("ArrowRight"), reader.cues()) == ("End.", ["edge"])
    reader.press("l")
    reader.hears("Tortoise ends highest")


def test_the_outlier_in_a_scatter(read):
    reader = read(SCORES).tab_to("#chart")
    assert reader.press("o") == "Score, about 16, about 15, outlier, lowest"
    assert reader.cues() == ["outlier"] and notes(reader) == [pytest.approx(0.15)]
    assert reader.press("c") == "Score has no crossing."


def test_the_tallest_bar(read):
    reader = read(FRUIT).tab_to("#chart")
    assert reader.press("]") == "Votes, Banana, about 18, highest"
    assert notes(reader) == [pytest.approx(0.9)]
    assert reader.press("[") == "Votes, Mango, about 7, lowest"
    assert reader.seek("x", " pear") == "Votes, Pear, about 14"
    assert reader.seek("x", "Plum") == "Plum is not a value on the x axis. Try one such as Mango."
    reader.press("p")
    wait_until(lambda: notes(reader))
    assert notes(reader) == pytest.approx([0.6, 0.9, 0.35, 0.7])


def test_a_key_finds_a_line_at_once_and_plays_every_series(read):
    reader = read(RACE).tab_to("#chart")
    assert reader.press("ArrowRight").startswith("Hare, 0 seconds, about 10 metres")
    assert reader.press("a") == "Hare"
    wait_until(lambda: len([one for one in reader.recorded("played()") if len(one["glide"]) > 50]) == 2)
    assert reader.recorded("told") == ["Hare", "Tortoise"]
    reader.seek("x", "9")
    reader.page.keyboard.press("Shift+End")
    expect(reader.page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Hare, 10 seconds, about 25 metres")


def test_turning_points_intercepts_and_a_given_y(read):
    reader = read(PARABOLA).tab_to("#chart")
    assert reader.press("t").startswith("f, 0, about minus 4, trough")
    assert [numbers(reader.press("i"))[:2] for _ in range(3)] == [[2, 0], [-2, 0], [0, -4]]
    assert [reader.seek("y", "5") for _ in range(2)] == ["f, 3, about 5, 2 of 2", "f, minus 3, about 5, 1 of 2"]
    assert reader.seek("y", "-9").startswith("Nearest to -9: f, 0, about minus 4")


def test_two_marks_give_rise_and_run(read):
    reader = read(RACE).tab_to("#chart")
    assert reader.press("]", "m").startswith("Marked 4 seconds, about 50 metres.")
    assert reader.press("ArrowRight", "ArrowRight", "m") == (
        "Rise: about minus 30 metres. Run: 4 seconds. Slope: about minus 7.5 metres per second. "
        "From 4 seconds, about 50 metres, to 8 seconds, about 20 metres."
    )


def test_a_small_rise_between_large_values_has_no_noise(read):
    y_axis = Axis(scale="linear", range=(100_000_000, 100_000_001), precision=0.001)
    line = Series(
        name="A", kind="line", points=[(0, 100_000_000.1), (2, 100_000_000.4)], markers=[0, 1], printed=[0, 1]
    )
    reader = read(Chart(kind="line", x_axis=axis(0, 2, 1), y_axis=y_axis, series=[line])).tab_to("#chart")
    assert reader.press("Home", "m", "End", "m").startswith("Rise: 0.3. Run: 2. Slope: 0.15.")


def test_values_are_found_as_people_type_them(read):
    years = [Tick(value=f"{year}-01-01", text=str(year)) for year in (2018, 2020, 2022)]
    dates = Axis(scale="date", range=(years[0].value, years[-1].value), ticks=years)
    line = Series(name="A", kind="line", points=[("2018-01-01", -2e6), ("2022-01-01", 2e6)])
    y_axis = axis(-2_000_000, 2_000_000, 1_000_000, unit="$")
    reader = read(Chart(kind="line", x_axis=dates, y_axis=y_axis, series=[line])).tab_to("#chart")
    for typed in ("March 2020", "2020-03", "1 Mar 2020"):
        assert "March 2020" in reader.seek("x", typed), typed
    for typed in ("-1,200,000", "−1.2 million", "minus $1200k", "-1,2 million", "-1.2e6 dollars"):
        assert reader.seek("y", typed).endswith(", about minus 1.2 million dollars"), typed
    for key, typed in [("y", "1.2 km"), ("y", ""), ("x", "March"), ("x", "3/4/2020")]:
        assert "is not a value" in reader.seek(key, typed), typed


def test_buttons_slider_table_and_braille_do_it_all_again(read):
    reader = read(RACE)
    page = reader.page
    page.get_by_role("button", name="Next crossing").click()
    reader.hears("crosses Tortoise")
    reader.quiet()
    page.get_by_role("slider", name="Point").press("End")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Hare, 10 seconds, about 25 metres")
    assert notes(reader) == [pytest.approx(0.25)] and reader.recorded("told") == []

    page.get_by_text("Data table").click()
    table = page.get_by_role("table", name="Tortoise, blue line")
    expect(table.get_by_role("columnheader")).to_have_text(["Time", "Distance", "Notes"])
    expect(table.get_by_role("row", name="6 seconds").get_by_role("cell").first).to_have_text("about 50 metres")

    page.locator("#chart").press("b")
    line = page.get_by_label("Braille line of Hare")
    expect(line).to_be_focused()
    cells = line.input_value()
    assert (len(cells), cells[0], cells[12], cells[26]) == (32, "⣀", "⠉", "⠤")
    assert numbers(reader.press("End")) == pytest.approx([10, 25], abs=0.5)
    page.keyboard.type("abc")
    expect(line).to_have_value(cells)


def test_recognised_text_stays_text(read):
    markup = '<img src=x onerror="alert(1)"> style="x" ]]>'
    chart = changed(RACE, title=markup, nearby_text=markup, caption=markup)
    chart.series[0].name = chart.x_axis.ticks[0].text = markup
    reader = read(chart).tab_to("#chart")
    expect(reader.page.get_by_role("heading", level=1)).to_have_text(markup)
    assert reader.press("ArrowRight").startswith(markup)
    assert reader.press("n") == f"Text near the figure: {markup}"
    assert reader.page.locator("img[src=x]").count() == 0


def test_a_picture_that_is_no_chart_has_only_its_words(read):
    words = "A cell, with its nucleus in the middle."
    reader = read(changed(Chart.blank(words_only=True), title="Cell", description=words, checked=True))
    expect(reader.page.locator("#summary")).to_have_text(
        f"A caregiver has checked this figure. Picture titled Cell. {words}"
    )
    expect(reader.page.get_by_role("application")).to_have_count(0)
    assert reader.enter().rest((500, 400)) == "This figure has no data to explore."


def test_the_tutorial_for_keys(read):
    reader = read(FRUIT)
    reader.page.get_by_role("button", name="Tutorial: keys").press("Enter")
    reader.hears("Press the Right arrow")
    for key, next_step in [("ArrowRight", "Down arrow"), ("ArrowDown", "bracket"), ("]", "Press C"), ("c", "Press P")]:
        reader.press(key)
        reader.hears(next_step)
    reader.press("p", "d")
    reader.hears("Well done")
    expect(reader.page.get_by_role("heading", level=1)).to_have_text("Fruit")


def test_settings_and_the_place_are_remembered(tablet, web):
    reader = tablet()
    reader.chart = changed(RACE, corners=((50, 40), (370, 20), (350, 280), (30, 260)))
    add_figure(web, reader.chart, sender=reader.client.id)
    reader.opened()
    page = reader.page
    reader.tab_to("#chart").press("ArrowDown", "End")
    page.get_by_text("Settings", exact=True).click()
    for label, option in [("Speech rate", "Fast"), ("Verbosity", "Brief"), ("Pitch range", "High, 400 to 1600 hertz")]:
        page.get_by_label(label).select_option(label=option)
    for label in ("Mono", "own voice", "High contrast", "Large text", "original picture"):
        page.get_by_label(label).check()
    page.goto("/read")
    reader.opened().tab_to("#chart")
    assert [reader.press("ArrowLeft") for _ in "12"] == [
        "Tortoise, 8 seconds, about 70 metres",
        "6 seconds, about 50 metres",
    ]
    note = reader.recorded("played()")[-1]
    assert (note["first"], note["pan"], reader.recorded("rate"), reader.recorded("announced")) == (
        800,
        0,
        pytest.approx(1.7),
        [],
    )
    expect(page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(page.locator("html")).to_have_css("font-size", "24px")

    expect(page.locator("#chart img")).to_be_visible()
    corner = """([x, y]) => {
        const point = new DOMMatrix(getComputedStyle(chart.querySelector("img")).transform).transformPoint({ x, y });
        const { left, top } = chart.getBoundingClientRect();
        return [left + point.x / point.w, top + point.y / point.w];
    }"""
    for pixel, values in [((50, 40), (0, 100)), ((350, 280), (10, 0)), ((30, 260), (0, 0))]:
        assert page.evaluate(corner, list(pixel)) == pytest.approx(reader.at(*values), abs=1.5)
