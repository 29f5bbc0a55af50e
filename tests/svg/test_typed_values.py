"""What was typed is told as it was typed, however coarse its axes."""

import pytest

from touchplot.svg.formats import render
from touchplot.svg.imports import read_table

from .examples import reading

CASES = {
    "an x beside a tick": ("x,y\n0,1\n2003,9\n16000,2", "Highest value: 9, where x is 2003.", "x is 2000"),
    "every digit": ("Land,People\nA,1402112345\nB,5", "1,402,112,345, for A", "1,402,112,300"),
    "small beside large": ("x,y\n1,1\n2,2\n3,3\n4,90000", "starts at 1 where x is 1, and overall rises", "zero"),
    "close but apart": ("x,A,B\n1,1000,1002\n2,9000,20000", "The lines do not cross.", "meet"),
    "a true meeting": ("x,A,B\n1,1,5\n2,3.3,3.3\n3,1,5", "meet at 3.3 where x is 2.", "cross"),
    "close ends": ("x,A,B\n1,0,9000\n2,5001,5002", "B ends highest, at 5002.", "same value"),
    "months": ("Month,y\n2020-01-01,1\n2020-03-01,9\n2020-06-01,2", "Highest value: 9, in March 2020.", "1 March"),
    "days in a century": ("Day,y\n1900-01-01,1\n1960-01-09,9\n2020-06-01,2", "9, on 9 January 1960.", "in 1960"),
}


@pytest.mark.parametrize("case", CASES)
def test_it_says_what_is_true_and_not_what_is_false(case):
    table, true, false = CASES[case]
    said = render(read_table(table), "txt")
    assert true in said
    assert false not in said


def test_a_finger_gets_the_typed_words_and_numbers():
    stops = reading(read_table("x,y\n0,1\n2003,1402112345\n16000,2"))["series"][0]["stops"]
    assert ["2003", "1,402,112,345", 2003, 1402112345] in [stop[3:7] for stop in stops]


def test_totals_are_exact():
    stack = read_table("Shop,A,B\nNorth,10000.1,0.2\nSouth,10000,1").model_copy(update={"stacked": True})
    assert "Highest total: 10,001, for South. Lowest total: 10,000.3, for North." in render(stack, "txt")


def test_the_csv_keeps_seconds():
    assert "2020-01-01 10:00:30" in render(read_table("Time,y\n2020-01-01 10:00:30,1\n2020-01-01 11:00,2"), "csv")
