"""Axes from made-up ticks, with no network."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchplot.recognizer.axes.calibrate import calibrate
from touchplot.recognizer.axes.dates import parse_dates
from touchplot.recognizer.axes.numbers import parse_clock, parse_multiplier, parse_number, parse_power
from touchplot.recognizer.axes.ticks import PrintedTick
from touchplot.recognizer.chart import iso_date
from touchplot.recognizer.maps import Role
from touchplot.recognizer.text.labels import Label

seeded = settings(derandomize=True, deadline=None, database=None)
PLOT = np.array([[100.0, 50.0], [700.0, 450.0]])


def ruler_of(texts, places=None, may_be_category=True):
    ticks = []
    for text, place in zip(texts, np.linspace(100, 700, len(texts)) if places is None else places, strict=True):
        at = np.array([place, 470.0])
        label = Label(at[None], Role.X_TICK, at, np.array([1.0, 0]), 30, 10, at, text, 0.99)
        ticks.append(PrintedTick(place, at, [label]))
    return calibrate(ticks, 0, PLOT, 1.0, may_be_category)


def ends(ruler):
    return ruler.values(PLOT[:, 0])


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("45%", 45, "%"),
        ("−0.5", -0.5, None),
        ("-$1.5M", -1.5e6, "$"),
        ("20k", 2e4, None),
        ("1.2 billion t", 1.2e9, "t"),
        ("12 000", 12000, None),
        ("1,00,000", 1e5, None),
        ("3.2E − 4", 3.2e-4, None),
        ("2×10³", 2000, None),
        ("10⁻²", 0.01, None),
        (".25", 0.25, None),
        ("3/4", 0.75, None),
        ("-3π/2", -1.5 * math.pi, None),
        ("O", 0, None),
        ("5 m", 5, "m"),
    ],
)
def test_a_label_means(text, value, unit):
    assert parse_number(text) == (pytest.approx(value), unit)


@pytest.mark.parametrize("text", ["", "-", ".", "Q1", "16-24", "2019/20", "1.2.3", "0,100", "1e999"])
def test_a_label_is_no_number(text):
    assert parse_number(text) is None


@seeded
@given(st.text("0123456789.,-−+eE^×/π%$kM: ⁻²'OlI|JanFeb", max_size=12) | st.text(max_size=8))
def test_any_text_gives_a_finite_number_or_none(text):
    for number in (parse_number(text), parse_number(text, ","), parse_clock(text), parse_power(text)):
        assert number is None or math.isfinite(number.value)
    assert (parse_multiplier(text) or 1) > 0
    assert len(parse_dates([text, "Jan 2020", "Feb"], True)) == 3


@seeded
@given(st.integers(-(10**9), 10**9), st.integers(0, 4), st.sampled_from([".,", ",.", ", ", ".'"]))
def test_a_formatted_number_comes_back(digits, decimals, marks):
    value = digits / 10**decimals
    text = f"{value:,.{decimals}f}".translate(str.maketrans(".,", marks))
    assert parse_number(text, marks[0]).value == pytest.approx(value)


@seeded
@given(st.integers(-20, 20), st.sampled_from([0.02, 0.5, 5, 250, 2e4]), st.integers(5, 12), st.data())
def test_a_scale_survives_one_misread_label(first, step, count, data):
    values = (first + np.arange(count)) * step
    texts = [f"{value:g}" for value in values]
    texts[data.draw(st.integers(1, count - 2))] = data.draw(st.sampled_from(["777", "x", "-1.3", "8e8"]))
    assert ends(ruler_of(texts)) == pytest.approx(values[[0, -1]], abs=step / 50)


@pytest.mark.parametrize(
    ("texts", "scale", "expected"),
    [
        ("30 -20 10 0 10 20", "linear", [-30, 20]),
        ("0,5 1,0 1,5 2,0", "linear", [0.5, 2]),
        ("1,000 2,000 3,000", "linear", [1000, 3000]),
        ("0 1.000 2.000 3.000", "linear", [0, 3000]),
        ("0.000 1.000 2.000", "linear", [0, 2]),
        ("100 101 102 103", "linear", [100, 103]),
        ("10⁰ 101 10² 103", "log", [1, 1000]),
        ("0.1 1 10 100", "log", [0.1, 100]),
        ("9am 11am 1pm 3pm", "linear", [9, 15]),
        ("0 1 2 5 10 20 50", "category", [0, 6]),
    ],
)
def test_the_fit_decides_what_labels_mean(texts, scale, expected):
    ruler = ruler_of(texts.split())
    assert (ruler.scale, ends(ruler)) == (scale, pytest.approx(expected))


def test_a_broken_axis_is_followed_and_doubted():
    ruler = ruler_of(["0", "10", "20", "30", "200", "210"], may_be_category=False)
    assert ruler.values(np.array([160.0, 640.0])) == pytest.approx([5, 205])
    assert [concern.code for concern in ruler.concerns] == ["uneven-axis"]


def test_two_labels_give_a_scale_with_a_doubt():
    assert [concern.code for concern in ruler_of(["0", "5"]).concerns] == ["few-ticks"]


def test_words_on_a_value_axis_give_no_numbers():
    assert ruler_of(["low", "mid", "high"], may_be_category=False).scale == "unknown"


def test_months_take_their_year_from_a_neighbour():
    days = parse_dates(["Oct", "2024", "Apr", "Jul", "Oct", "Jan"], True)
    assert [iso_date(day)[:7] for day in days] == ["2023-10", "2024-01", "2024-04", "2024-07", "2024-10", "2025-01"]


def test_no_year_is_made_up():
    assert ruler_of(["Jan", "Feb", "Mar", "Apr"]).scale == "category"


def test_years_whose_ticks_are_a_little_off_are_never_a_log_scale():
    places = np.linspace(100, 700, 4) + np.random.default_rng(0).uniform(-8, 8, (200, 4))
    assert "log" not in {ruler_of(["2000", "2005", "2010", "2015"], row).scale for row in places}
