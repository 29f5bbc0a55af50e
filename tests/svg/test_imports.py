"""Tables as people type, paste and save them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touchplot.recognizer.errors import BadTable
from touchplot.svg.formats import render
from touchplot.svg.imports import read_charts, read_date, read_number, read_table

RAIN = {"Rain": [("Jan", 1250.5), ("Feb", 980)], "Low": [("Jan", -3.2), ("Feb", 4.5)]}


def data(text, kind=None):
    return {series.name: series.points for series in read_table(text, kind).series}


@pytest.mark.parametrize(
    "text",
    [
        "Month,Rain,Low\nJan,1250.5,-3.2\nFeb,980,4.5",
        "\ufeffMonth,Rain,Low\r\nJan,1250.5,-3.2\r\n\r\nFeb,980,4.5\r\n,,\r\n",
        "Month,Rain,Low\rJan,1.2505E+03,−3.2\rFeb,９８０,4.5",
        'Month, Rain, Low,\nJan, "1,250.5", (3.2),\nFeb, 980, 4.5,',
        "sep=;\nMonth;Rain;Low\nJan;1.250,5;-3,2\nFeb;980;4,5",
        "Month;Rain;Low\nJan;1\xa0250,5;3,2-\nFeb;980;4,5",
        "Month;Rain;Low\nJan;1'250.5;-3.2\nFeb;980;4.5",
        'Month,Rain,Low\nJan,"1250,5","-3,2"\nFeb,980,"4,5"',
        "Month\tRain\tLow\nJan\t1250,5\t-3,2\nFeb\t980\t4,5",
        "Month Rain Low\nJan 1250.5 -3.2\nFeb 980 4.5",
        "Month Rain Low\nJan 1250,5 -3,2\nFeb 980 4,5",
        "Month   Rain     Low\n-----   ----     ---\nJan     1250.5   -3.2\nFeb     980      4.5",
        "```\n| Month | Rain | Low |\n|---|--:|--:|\n| Jan | 1250.5 | -3.2 |\n| Feb | 980 | 4.5 |\n```",
        ",Weather,,\n,,,\n,Month,Rain,Low\n,Jan,1250.5,-3.2\n,Feb,980,4.5",
        "# Exported: 2024-05-01\nRows,2\nMonth,Rain,Low\nJan,1250.5,-3.2\nFeb,980,4.5\n\nSource: the school's gauge",
        "Month,Rain,Low\nJan,1250.5,-3.2\nMonth,Rain,Low\nFeb,980,4.5\nTotal,2230.5,1.3",
        "When,Measured,\nMonth,Rain,Low\nJan,1250.5,-3.2\nFeb,980,4.5",
        ",Month,Rain,Low\n0,Jan,1250.5,-3.2\n1,Feb,980,4.5",
        "Month,What,Value\nJan,Rain,1250.5\nJan,Low,-3.2\nFeb,Rain,980\nFeb,Low,4.5",
    ],
)
def test_every_form_of_a_table_gives_the_same_data(text):
    assert data(text) == RAIN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_as_spreadsheets_encode_them(encoding):
    (chart,) = read_charts("Größe;Höhe (°C)\r\nMärz;−1,5\r\nAoût;2,5\r\n".encode(encoding))
    assert (chart.y_axis.label, chart.series[0].points) == ("Höhe (°C)", [("März", -1.5), ("Août", 2.5)])


def test_an_old_code_page_is_not_guessed():
    with pytest.raises(BadTable, match="Line 2 .* “CSV UTF-8”"):
        read_charts("Monat;Regen\nMärz;1,5".encode("cp1252"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("New York 12\nPerth 5", {None: [("New York", 12), ("Perth", 5)]}),
        ("Apples: 3\nPears: 5", {None: [("Apples", 3), ("Pears", 5)]}),
        ("Week 1,3\nWeek 2,5", {None: [("Week 1", 3), ("Week 2", 5)]}),
        ("1,2\n2,4\n3,9", {None: [(1, 2), (2, 4), (3, 9)]}),
        ("Apple 1,200\nPear 950", {None: [("Apple", 1200), ("Pear", 950)]}),
        ("Day,Rain\nJan 5,3\nFeb 6,4", {"Rain": [("Jan 5", 3), ("Feb 6", 4)]}),
        ("x y\n1 2,5\n2 3,5", {"y": [(1, 2.5), (2, 3.5)]}),
        ("x,y\n1,2\n2,4\nMy own data", {"y": [(1, 2), (2, 4)]}),
        ("Time (s) Way (m)\n0 0\n1 5", {"Way (m)": [(0, 0), (1, 5)]}),
        ("x 1 2 3\ny 2 4 9", {"y": [(1, 2), (2, 4), (3, 9)]}),
        ("Month,Jan,Feb\nRain,3,4", {"Rain": [("Jan", 3), ("Feb", 4)]}),
        ("Town,2019,2020,2021\nA,1,2,3\nB,4,,6", {"A": [(2019, 1), (2020, 2), (2021, 3)], "B": [(2019, 4), (2020, None), (2021, 6)]}),
        ("Town,2019,2020\nA,1,2\nB,4,6", {"2019": [("A", 1), ("B", 4)], "2020": [("A", 2), ("B", 6)]}),
        ("Plant,10 mg,20 mg\nA,1,2\nB,4,6", {"10 mg": [("A", 1), ("B", 4)], "20 mg": [("A", 2), ("B", 6)]}),
        ("Votes,Fruit\n3,Apple\n5,Pear", {"Votes": [("Apple", 3), ("Pear", 5)]}),
        ("A,B,Fruit\n3,1,Fig\n5,2,Pear\n4,3,Plum", {"A": [("Fig", 3), ("Pear", 5), ("Plum", 4)], "B": [("Fig", 1), ("Pear", 2), ("Plum", 3)]}),
        ("A,B,Fruit\n9,1,Fig\n5,2,Pear\n4,3,Plum", {"A": [("Fig", 9), ("Pear", 5), ("Plum", 4)], "B": [("Fig", 1), ("Pear", 2), ("Plum", 3)]}),
        ("Time,Way\ns,m\n0,0\n1,5", {"Way (m)": [(0, 0), (1, 5)]}),
        (",Boys,,Girls,\nAge,Low,High,Low,High\nA,1,2,3,4\nB,,,,", {"Boys Low": [("A", 1)], "Boys High": [("A", 2)], "Girls Low": [("A", 3)], "Girls High": [("A", 4)]}),
        ("Mon,Tue,Wed\n3,4,5", {None: [("Mon", 3), ("Tue", 4), ("Wed", 5)]}),
        ("Sales, all shops\nYear,Sales\n2019,3\n2020,4", {"Sales": [(2019, 3), (2020, 4)]}),
        ("Until,Price\n2020-01-01,1\n9999-12-31,2", {"Price": [("2020-01-01", 1), ("9999-12-31", 2)]}),
        ("Day,Rain\nMon,n/a\nTue,4\nWed,\nThu,2", {"Rain": [("Tue", 4), ("Thu", 2)]}),
        ("Day,Rain\nMon,1\nTue,4\nMon,2", {"Rain": [(0, 1), ("Tue", 4), (2, 2)]}),
        ("Age,People\n10-14,20k\n15-19,1.5 million", {"People": [("10-14", 20_000), ("15-19", 1_500_000)]}),
        ("Year,Pupils\n2010-11,3\n2011-12,4", {"Pupils": [("2010-11", 3), ("2011-12", 4)]}),
        ("Town\tPeople\nA\t950\nB\t1,200", {"People": [("A", 950), ("B", 1200)]}),
        ("Town\tPeople\nA\t1,200.0\nB\t3,400", {"People": [("A", 1200), ("B", 3400)]}),
        ("Town\tSize\nA\t1,2000\nB\t3,400", {"Size": [("A", 1.2), ("B", 3.4)]}),
    ],
)  # fmt: skip
def test_layouts(text, expected):
    assert data(text) == expected


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-05", "2024-02-15"),
        ("2024/1/5", "2024/2/15"),
        ("05/01/2024", "15/02/2024"),
        ("1/5/24", "2/15/24"),
        ("05.01.2024", "15.02.2024"),
        ("5-Jan-24", "15-Feb-24"),
        ("January 5th, 2024", "February 15, 2024"),
        ("1/5/2024 12:00 AM", "2/15/2024 12:00 AM"),
        ("2024-01-05T00:00:00Z", "2024-02-15T01:00:00+01:00"),
    ],
)
def test_dates(dates):
    assert data("Day;Rain\n{1};2\n{0};1".format(*dates)) == {"Rain": [("2024-01-05", 1), ("2024-02-15", 2)]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "table with numbers"),
        ("Month,Rain", "table with numbers"),
        ("Day,Rain\n01/02/2024,1\n01/03/2024,2", "“01/02/2024” on line 2 could be 1 February or 2 January"),
        ("Date,Rain\n45306,1\n45337,2", "count of days"),
        ("Town\tPeople\nA\t1,234\nB\t2,345", "“1,234” on line 2, the comma could mark thousands or decimals"),
        ("Town;People\nA;1.234\nB;2.345", "“1.234” on line 2, the point could"),
        ("Town;Size\nA;1.5\nB;2,5", "“1.5” on line 2 has a decimal point, but “2,5” on line 3"),
        ("Town,People\nA,1,200\nB,950", "Line 2 has 3 cells"),
        ("Town,People\nA,5\nB,about 6\nC,7", "“about 6” on line 3 is not a number"),
        ("Town,People\nA,about 6\nB,5\nC,7", "“about 6” on line 2 is not a number"),
        ("Town,People\nA,5\nB,7\nC,#DIV/0!", "“#DIV/0!” on line 4 is not a number"),
        ("Town,People\nA,5\nB,10²", "not a number"),
        ("Town,People\nA,5\nB,1e999", "not a number"),
        ("Town,People\nA,15\nB,1O", "“1O” on line 3 has a letter where a digit"),
        ("Town,People\nA,2O\nB,1O", "“2O” on line 2 has a letter"),
        ("Town,Share\nA,45%\nB,0.3", "not in the same unit"),
        ("Fruit,2020\nApple,5\nPear,6", "Line 1 could be headings or data"),
        ("Apple 1,200\nPear 3,400", "“Apple 1,200”, the comma could part two cells"),
        ("Day   Low   High\nMon   1     5\nTue         6", "Line 3 has 2 cells, where 3 are expected"),
        ("x" + ",y" * 4000 + "\n1,2" * 100, "100,000 cells"),
        ("Rain\n1,5\n2,5", "two columns"),
        ("Town,People\nA,5\n,6", "Line 3 has values, but no label"),
        ('Town,People\nA,5\n"B,6\nC,7', "line 3 is never closed"),
        ("x,y\n" + "1,2\n" * 20_001, "too large"),
        ("x," + ",".join(f"s{n}" for n in range(51)) + ("\n1" + ",2" * 51) * 2, "limit is 50"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unclear_table_gets_a_message_naming_the_cause(text, cause):
    with pytest.raises(BadTable, match=cause):
        read_table(text)


def test_one_typed_value():
    assert list(map(read_number, ["1,5", " −3", "45%", "1e6", "1.234"])) == [1.5, -3, 45, 1e6, 1.234]
    assert list(map(read_date, ["2020", "5 Mar 2020", "2020-03-05 14:30"])) == [
        "2020-01-01",
        "2020-03-05",
        "2020-03-05T14:30",
    ]
    for read, text in ((read_number, "1,234"), (read_number, "many"), (read_date, "1/2/2020"), (read_date, "")):
        with pytest.raises(BadTable, match=f"“{text}”"):
            read(text)


@pytest.mark.parametrize("text", ["5O", "1o", "2l", "5M", "5K"])
def test_a_typed_value_loses_no_letter_that_could_be_a_digit_or_a_multiplier(text):
    assert (read_number("5 kg"), read_number("5k")) == (5, 5000)
    with pytest.raises(BadTable, match="in digits alone"):
        read_number(text)


def test_the_kind_suits_the_first_column_unless_one_is_asked_for():
    tables = ("A,1\nB,2", "1,1\n2,2\n3,1", "2,1\n1,2\n3,1")
    assert [read_table(text).kind for text in tables] == ["bar", "line", "scatter"]
    assert data("2019,1\n2020,2", "bar") == {None: [("2019", 1), ("2020", 2)]}


def test_title_notes_and_units_are_kept():
    chart = read_table("Perth, 2020 to 2024\n\nMonth;Rain (mm);High (°C)\nJan;20;31\nJul;170;18\nTotal;190;49")
    assert (chart.title, chart.nearby_text) == ("Perth, 2020 to 2024", "Total, 190, 49")
    assert [series.axis for series in chart.series] == ["y", "y2"]
    assert (chart.y_axis.range, chart.y2_axis.label) == ((0, 200), "High (°C)")
    assert read_table("Shop,Takings\nA,$5\nB,-$2.50").y_axis.unit == "$"


def test_a_column_of_words_is_left_out_with_a_doubt():
    (doubt,) = read_table("Day,Rain,Remark\nMon,1,wet\nTue,0,dry").doubts
    assert "“Remark”" in doubt.message


def test_touchplots_own_csv_and_json_come_back():
    chart = read_table("Age,=1+1,Girls\n10-14,1.25,-2\n15-19,3,4")
    assert read_charts(render(chart, "json").encode()) == [chart]
    (again,) = read_charts(render(chart, "csv").encode())
    assert again.series == chart.series


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 1, "charts": [', "cut short"),
        ('{"version": 1, "charts": []}', "no chart"),
        ('{"version": 2, "charts": []}', "At version"),
        ('{"version": 1, "charts": [{"kind": "pie"}]}', "At charts.0.kind"),
        ('[{"x": 1}]', "not JSON as Touchplot writes it"),
    ],
)
def test_other_json_is_refused(text, cause):
    with pytest.raises(BadTable, match=cause):
        read_charts(text.encode())


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0", b"%PDF-1.4\n1 0 obj\n2 0 obj", b"<svg x='1'>"])
def test_other_content_is_left_to_the_picture_loader(content):
    assert read_charts(content) is None


PIECES = [
    "1",
    "25",
    "1,5",
    "1.234",
    "-3",
    "0",
    "2020",
    "A",
    "Total",
    "5%",
    "n/a",
    "",
    '"',
    "1/2/2020",
    "2020-01-02",
    "#",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4), max_size=6), st.sampled_from(",;\t |"))
def test_any_table_is_refused_or_lies_within_its_axes(rows, separator):
    try:
        chart = read_table("\n".join(map(separator.join, rows)))
    except BadTable:
        return
    for series in chart.series:
        for x, y in series.points:
            assert 0 <= chart.x_axis.position(x) <= 1
            assert y is None or 0 <= chart.value_axis(series).position(y) <= 1
    assert render(chart, "svg")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6), st.sampled_from([",.", ".,", " ,", "'."]))
def test_grouped_numbers_keep_their_value(cents, marks):
    cells = [f"{value / 100:,.2f}".translate(str.maketrans(",.", marks)) for value in cents]
    text = "Name\tSum\n" + "\n".join(f"Row {chr(65 + row)}\t{cell}" for row, cell in enumerate(cells))
    assert [y for _, y in data(text)["Sum"]] == [value / 100 for value in cents]
