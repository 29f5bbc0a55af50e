"""A reader's tasks by touch alone, at an iPad's size, checked by what is spoken and played."""

import pytest
from clients import wait_until
from playwright.sync_api import expect

from touchplot.recognizer.chart import Doubt

from .charts import CLOUD, FRUIT, OUTLIER, PARABOLA, RACE, SCORES, VOTES, axis, changed
from .reader import IPAD, level, numbers

# 4 mm at an iPad mini's 163 CSS pixels to the inch.
FOUR_MILLIMETRES = 25.7
either_way = pytest.mark.parametrize("viewport", IPAD.values(), ids=IPAD)


def follow_the_guide(reader, x, y):
    """Moves as the pulses say, knowing nothing else, until a steady tone sounds. Returns where, and the pulse rates."""
    rates = []
    for _ in range(120):
        reader.touch((x, y))
        (sound,) = reader.tones(1)
        if not sound["pulses"]:
            return (x, y), rates
        rates.append(sound["pulses"])
        stride = 60 / sound["pulses"] + 4
        x, y = x + stride * sound["pan"], y + stride * (-1 if sound["hertz"] > 1000 else sound["hertz"] < 200)
    raise AssertionError("the guide led nowhere")


@either_way
def test_the_value_at_a_given_x(read, viewport):
    reader = read(RACE, viewport).enter()
    plot = reader.plot()
    assert plot["width"] > 0.85 * viewport["width"] and plot["height"] > 0.75 * viewport["height"]
    widths = reader.page.evaluate(
        "[...document.querySelectorAll('#chart path')].map((p) => getComputedStyle(p).strokeWidth)"
    )
    assert min(float(width.removesuffix("px")) for width in widths) >= FOUR_MILLIMETRES

    x, y = reader.at(4, 0)
    assert reader.rest((x + 3, y + 30)) == "4 seconds, x axis"
    assert "click" in reader.cues()
    # Straight up from the tick, past the other line.
    assert reader.rest((x + 3, reader.at(4, 30)[1])) == "Tortoise, 4 seconds, about 30 metres"
    assert reader.rest((x + 3, reader.at(4, 50)[1])) == "Hare, 4 seconds, about 50 metres, peak, highest"
    (tone,) = reader.tones(1)
    assert (level(tone["hertz"]), tone["pan"]) == pytest.approx((0.5, -0.2), abs=0.02)
    assert (tone["wave"], reader.recorded("vibrations")[-1], reader.cues()) == ("sine", [200, 50], ["peak"])
    reader.touch()
    assert reader.tones(0) == [] and reader.recorded("vibrations")[-1] == 0
    assert reader.recorded("announced") == []


def test_where_two_lines_cross(read):
    reader = read(RACE).enter()
    for x in (4.4, 4.6, 4.8, 5.2, 5.4):
        reader.touch(reader.at(x, 10 * x - 10))
        (tone,) = reader.tones(1)
        assert (tone["wave"], level(tone["hertz"])) == ("square", pytest.approx(x / 10 - 0.1, abs=0.01))
        assert ("crossing" in reader.cues()) == (x > 5)
    assert reader.rest(reader.at(5.04, 40)) == "Tortoise, about 5 seconds, about 40 metres, crosses Hare"


def test_which_series_ends_highest_with_a_finger_on_each(read):
    reader = read(RACE).enter()
    reader.touch(reader.at(10, 25), reader.at(10, 90))
    hare, tortoise = reader.tones(2)
    assert hare["hertz"] < tortoise["hertz"] and hare["wave"] != tortoise["wave"]
    assert [numbers(reader.hears(f"{name}, ")) for name in ("Hare", "Tortoise")] == [[10, 25], [10, 90]]
    reader.touch()
    reader.flick(0, -1)
    assert reader.hears("Line chart titled Race").endswith("Tortoise rises. The lines cross once.")
    reader.flick(0, -1)
    reader.hears("Tortoise ends highest, at about 90 metres.")


def test_the_outlier_in_a_scatter(read):
    reader = read(SCORES).enter()
    for _ in range(2):
        reader.flick(0, -1)
    reader.hears("1 outlier: about 15 where x is about 16.")
    place, _ = follow_the_guide(reader.quiet(), *reader.at(19, 30))
    assert place == pytest.approx(reader.at(*OUTLIER), abs=20)
    assert reader.hears("Score, ") == "Score, about 16, about 15, outlier, lowest"
    assert reader.cues() == ["outlier"]


def test_the_tallest_bar(read):
    reader = read(FRUIT).enter()
    pitches = {}
    for name in VOTES:
        said = reader.rest(reader.at(name, 4))
        pitches[said] = reader.tones(1)[0]["hertz"]
    assert max(pitches, key=pitches.get) == "Votes, Banana, about 18, highest"
    assert [20 * level(hertz) for hertz in pitches.values()] == pytest.approx(list(VOTES.values()), abs=0.05)


@pytest.mark.parametrize(("way", "start", "pitch"), [("landscape", (1, 95), 160), ("portrait", (9.5, 5), 1400)])
def test_the_guiding_sound_alone_leads_to_a_line(read, way, start, pitch):
    reader = read(RACE, IPAD[way]).enter()
    said = reader.rest(reader.at(*start))
    assert said.startswith("Empty, near ") and f"Hare is {'above' if pitch > 1000 else 'below'}" in said
    assert reader.tones(1)[0]["hertz"] == pitch
    _, rates = follow_the_guide(reader, *reader.at(*start))
    assert rates == sorted(rates) and rates[-1] > 1.5 * rates[0]
    reader.hears("Hare, ")


@either_way
def test_axes_cross_where_printed_and_equal_scales_stay_equal(read, viewport):
    reader = read(PARABOLA, viewport).enter()
    plot = reader.plot()
    assert plot["width"] == pytest.approx(plot["height"]) and plot["width"] > 600
    assert reader.rest(reader.at(5, 0)).startswith("X axis: marked from minus 6 to 6")
    assert reader.rest(reader.at(0, 4)) == "4, y axis"
    assert reader.rest(reader.at(2, 0)) == "f, 2, 0, crosses zero"
    assert reader.cues() == ["zero"]
    reader.touch(reader.at(-5, -1))
    reader.quiet().touch((plot["left"] + 100, plot["top"] + 50))
    reader.touch((plot["left"] - 30, plot["top"] + 50))
    reader.hears("Outside the plot")
    assert reader.cues() == ["zero", "edge"]


def test_long_labels_stay_clear_of_the_plot_and_their_ticks_are_at_the_edge(read):
    reader = read(changed(RACE, y_axis=axis(0, 100_000_000, 20_000_000))).enter()
    label = reader.page.locator("#chart text", has_text="100000000").bounding_box()
    assert label["x"] >= 0 and label["x"] + label["width"] < reader.plot()["left"]
    assert reader.rest((12, reader.at(0, 40_000_000)[1])) == "40 million, y axis"


def test_a_dense_scatter_sounds_its_density(read):
    reader = read(CLOUD).enter()
    heard = []
    for x in (50, 68):
        count, *_ = numbers(reader.rest(reader.at(x, 50)))
        heard.append((count, next(sound["gain"] for sound in reader.tones(2) if sound["wave"] == "noise")))
    (many, loud), (few, soft) = heard
    assert many > 2 * few and loud > soft > 0


def test_with_no_motor_the_vibration_is_a_low_buzz(tablet):
    reader = tablet(RACE, script="window.withoutMotor = true;").enter()
    reader.touch(reader.at(8, 70))
    assert wait_until(lambda: [tone for tone in reader.recorded("tones()") if tone["hertz"] < 100])
    reader.touch()
    assert reader.tones(0) == []


def test_gestures_play_isolate_zoom_and_silence(read):
    reader = read(RACE).enter()
    two = reader.at(1, 90), reader.at(2, 90)
    reader.tap(*two, times=2)
    assert reader.hears("Hare") == "Hare"
    (sweep,) = wait_until(lambda: [one for one in reader.recorded("played()") if len(one["glide"]) > 50])
    levels = [level(hertz) for hertz in (sweep["first"], max(sweep["glide"]), sweep["glide"][-1])]
    assert levels == pytest.approx([0.1, 0.5, 0.25], abs=0.002) and "crossing" in reader.cues()

    reader.page.evaluate("record.talking = true")
    reader.flick(0, -1)
    reader.hears("Line chart")
    assert reader.page.evaluate("speechSynthesis.speaking")
    reader.tap(*two)
    assert not reader.page.evaluate("speechSynthesis.speaking")
    reader.page.evaluate("record.talking = false")

    reader.flick(1, 0)
    reader.hears("Alone: Hare, red line: 6 markers.")
    assert reader.rest(reader.at(8, 70)).startswith("Empty")
    reader.touch()
    reader.flick(-1, 0)
    reader.hears("All series.")

    x, y = reader.at(5, 40)
    reader.tap((x, y), times=2)
    assert numbers(reader.hears("Zoomed in")) == pytest.approx([3.3, 6.7, 27, 60], rel=0.04)
    assert "crosses" in reader.rest((x, y))
    reader.touch()
    far_x, far_y = reader.at(6, 50)
    assert reader.rest((x + 3 * (far_x - x), y + 3 * (far_y - y))) == "Tortoise, 6 seconds, about 50 metres"
    reader.touch()
    reader.tap((x, y), times=2)
    reader.hears("The whole chart.")


def test_exploring_is_never_taken_for_a_gesture(read):
    reader = read(RACE).enter()
    x, y = reader.at(2, 80)
    for steps in ([(0, 0), (150, 0)], [(0, 0), (0, 150)], [(0, 0)], [(0, 0)]):
        for dx, dy in steps:
            reader.touch((x + dx, y + dy), (x + dx + 60, y + dy))
        reader.touch()
    for _ in range(2):
        reader.tap((x, y))
    reader.tap((x, y), (x + 60, y), (x + 120, y), times=2)
    assert {said.split(",")[0] for said in reader.recorded("told")} == {"Empty"}


def test_every_control_speaks_before_it_acts(read):
    reader = read(RACE).enter()
    buttons = reader.page.locator("#touch button").all()
    names = [button.get_attribute("aria-label") or button.text_content() for button in buttons]
    for name in names:
        reader.touch(reader.control(name))
        reader.hears(f"{name}. Tap again")
    reader.touch()
    assert len(reader.recorded("told")) == len(names) == 8
    reader.tap(reader.control("Isolate"))
    reader.hears("Isolate the next series. Tap again")
    reader.choose("Isolate")
    reader.hears("Alone: Hare")
    reader.choose("Help")
    reader.hears("Double tap with one finger: Zoom in or out.")
    assert sum("Alone" in said for said in reader.recorded("told")) == 1


def test_entering_and_leaving_explain_the_switch_and_keep_the_place(read):
    reader = read(RACE)
    reader.tab_to("#chart").press("ArrowRight", "ArrowRight")
    assert reader.recorded("spoken") == []
    reader.page.get_by_role("button", name="Explore by touch").click()
    assert "three times" in reader.hears("Turn your screen reader off")
    reader.hears("Your place: Hare, 2 seconds")
    reader.rest(reader.at(8, 70))
    reader.touch()
    reader.flick(0, 1)
    reader.hears("Flick down again")
    expect(reader.page.locator("#touch")).to_be_visible()
    reader.flick(0, 1)
    assert "three times" in reader.hears("Turn your screen reader back on")
    reader.hears("Your place: Tortoise, 8 seconds")
    expect(reader.page.locator("#home #chart")).to_be_focused()
    assert reader.press("ArrowLeft") == "Tortoise, 6 seconds, about 50 metres"
    assert reader.recorded("spoken") == []


def test_doubts_come_first_and_a_touch_does_not_cut_them_short(tablet):
    doubt = "Only two numbers could be read on the y axis."
    reader = tablet(changed(RACE, doubts=[Doubt(code="few-ticks", message=doubt)]))
    assert reader.recorded("told")[0] == f"Take care. {doubt}"
    reader.enter()
    # The page must not give up on the utterance that this test holds open.
    reader.page.evaluate("record.talking = true; window.setTimeout = () => 1; null")
    reader.flick(0, -1)
    reader.tap(reader.at(8, 70))
    assert reader.recorded("spoken") == [f"Take care. {doubt}"]
    reader.recorded("finish()")
    assert reader.recorded("spoken")[1].startswith("Tortoise, ")


def test_the_tutorial_waits_for_each_step_and_then_gives_the_figure_back(read):
    reader = read(RACE)
    reader.page.get_by_role("button", name="Tutorial: touch").click()
    reader.hears("Find a steady tone")
    plot = reader.plot()

    def at(x, y):
        return plot["left"] + plot["width"] * x / 6, plot["bottom"] - plot["height"] * y / 100

    two = at(0.5, 90), at(1, 90)
    lesson = [
        (lambda: reader.touch(at(3.5, 70)), "Rest your finger"),
        (lambda: reader.hears("Kite, "), "two chimes"),
        (lambda: (reader.touch(at(4.25, 55)), reader.touch()), "flick two fingers up"),
        (lambda: reader.flick(0, -1), "Double tap with two fingers"),
        (lambda: reader.tap(*two, times=2), "to the right"),
        (lambda: reader.flick(1, 0), "to zoom in"),
        (lambda: reader.tap(at(3, 80), times=2), "silences everything"),
        (lambda: reader.tap(*two), "Well done"),
    ]
    for do, next_step in lesson:
        do()
        reader.hears(next_step)
    assert reader.rest(reader.at(8, 70)).startswith("Tortoise, 8 seconds")
