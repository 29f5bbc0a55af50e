"""Numbers, units and dates in words."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchplot.recognizer.chart import Tick
from touchplot.svg.plot.axis_ruler import Ruler
from touchplot.svg.wording.numbers import decimal, round_to, say_number

from .examples import UNKNOWN, YEARS, categories, dates, linear, log

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
sizes = st.builds(lambda lead, power: lead * 10.0**power, st.floats(1, 10), st.integers(-12, 18))
numbers = sizes | sizes.map(lambda size: -size)

CLOCK = {"1970-01-01T09:00": "9:00", "1970-01-01T17:00": "17:00"}
DAYS = {"2020-03-04": "4 Mar 2020", "2020-03-07": "7 Mar 2020"}


def ruler(axis):
    return Ruler(axis, "y", "Y axis", upright=True)


@pytest.mark.parametrize(
    ("axis", "value", "words"),
    [
        (linear(0, 1000, precision=3), 731.3, "about 730"),
        (linear(0, 1000), 731, "731"),
        (linear(0, 1000), 731.28374, "about 731"),
        (linear(-1, 1, precision=0.01), -0.001, "about 0"),
        (linear(1990, 2020, precision=0.5), 2004.2, "about 2004"),
        (linear(0, 1e5), 25_000, "25,000"),
        (linear(0, 1e7, unit="$", precision=5e4), 2_512_345, "about 2.5 million dollars"),
        (linear(unit="$"), 1, "1 dollar"),
        (linear(-10, 10, label="Temperature (°C)"), -5, "minus 5 degrees Celsius"),
        (linear(label="Sales in millions ($)"), 5, "5"),
        (linear(label="Sales (m)"), 5, "5"),
        (log(precision=0.02), 1234, "about 1230"),
        (log(precision=0.02), 1.234, "about 1.23"),
        (log(1e-9, 1e-5), 3e-7, "3 times 10 to the power minus 7"),
        (log(precision=5), 4, "about 4"),
        (dates(YEARS, precision=200), "2019-12-02", "about 2020"),
        (dates(YEARS, precision=20), "2020-02-27", "about March 2020"),
        (dates(YEARS), "2020-03-05", "5 March 2020"),
        (dates(DAYS, precision=0.011), "2020-03-05T14:33", "about 5 March 2020 14:30"),
        (dates(CLOCK), "1970-01-01T14:30", "14:30"),
        (dates({"1970-01-01": "Jan", "1970-06-01": "Jun"}, precision=1), "1970-03-05", "about 5 March"),
        (categories("Jan", "Feb"), 0.5, "between Jan and Feb"),
        (categories("Jan", "Feb"), 1.3, "after Feb"),
        (categories("Jan", ""), 1, "category 2"),
        (UNKNOWN, 0.4, "about 40 percent of the way up"),
    ],
)
def test_a_value_is_worded_to_the_precision_of_its_axis(axis, value, words):
    assert ruler(axis).say(value) == words


def test_only_a_place_on_a_printed_tick_loses_its_about():
    years = ruler(linear(2000, 2010, precision=0.05))
    assert [years.say_place(x) for x in (2004.03, 2004.2, 2005)] == ["2004", "about 2004.2", "about 2005"]


@pytest.mark.parametrize(
    ("axis", "tick", "words"),
    [
        (linear(0, 1e5, precision=5000), Tick(value=12_500, text="12.5k"), "12,500"),
        (linear(0, 1), Tick(value=0.1 + 0.2 - 0.3, text="0.0"), "0"),
        (linear(0, 7), Tick(value=math.pi / 2, text="π/2"), "π/2"),
        (dates(DAYS), Tick(value="2020-03-04", text="4 Mar 2020"), "4 March 2020"),
        (UNKNOWN, Tick(value=0.3, text="7"), "printed as 7"),
    ],
)
def test_a_tick_speaks_what_is_printed_without_rounding(axis, tick, words):
    assert ruler(axis).say_tick(tick) == words


@quick
@given(numbers, st.floats(1e-9, 0.25))
def test_rounding_moves_a_number_by_at_most_the_precision_and_drops_finer_digits(number, share):
    precision = abs(number) * share
    rounded = round_to(number, precision)
    assert abs(float(rounded) - number) <= precision * 1.0001
    assert 10.0 ** rounded.normalize().as_tuple().exponent > precision / 5.0001


@quick
@given(numbers, st.integers(1, 9))
def test_the_words_for_a_number_mean_that_number(number, digits):
    number = float(f"{number:.{digits}g}")
    text = say_number(decimal(number))
    for words, symbols in {
        " times 10 to the power ": "e",
        "10 to the power ": "1e",
        "minus ": "-",
        ",": "",
        " million": "e6",
        " billion": "e9",
        " trillion": "e12",
    }.items():
        text = text.replace(words, symbols)
    assert float(text) == number
