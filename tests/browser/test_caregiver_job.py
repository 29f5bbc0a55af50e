"""The whole job, from a PDF to the tablet and every export."""

import csv
import io
import json

import pytest
from clients import blank_picture, document, sample, wait_until
from lxml import etree
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from touchplot.recognizer.chart import Chart
from touchplot.svg.tactile import tactile_pdf

from .desk import choose_files, dialog, on_screen, press, saved, type_in

DOWNLOADS = {
    "html": "Web page",
    "plain": "SVG for the GraVVITAS app",
    "svg": "SVG with sound",
    "csv": "Table",
    "txt": "Description",
    "json": "JSON",
    "pdf": "Tactile PDF",
}


def spoil(server, figure):
    """As if the y axis had been read ten times too small, and the line of Perth missed."""
    chart = server.draft(figure)["chart"]
    (perth,) = (series for series in chart["series"] if series["name"] == "Perth")
    server.edit(figure, "delete-series", series=perth["id"])
    ends = [f"{chart['y_axis']['ticks'][end]['value'] / 10}" for end in (0, -1)]
    draft = server.edit(figure, "scale", axis="y", scale="linear", values=ends).json()
    draft["chart"]["y_axis"]["confirmed"] = []
    server.api("PUT", f"figures/{figure}", revision=draft["revision"], chart=draft["chart"])
    return perth


def table_on(page):
    page.get_by_text("Data table", exact=True).click()
    expect(page.locator("#values")).to_contain_text("Hobart")
    return page.locator("#values").inner_text()


def printed(pdf):
    return PdfDocument(pdf)[0].render().to_numpy().tobytes()


def test_a_pdf_is_corrected_approved_sent_and_exported(visit, tablet, server, tmp_path):
    reader = tablet(at=server)
    page = visit("/")
    choose_files(page, {"chapter 4.pdf": document(sample("fruit"), blank_picture(), sample("rainfall"))})
    type_in(dialog(page).get_by_label("chapter 4.pdf"), "2-3")
    (figure,) = wait_until(lambda: server.figures("search=chapter+4.pdf"))
    perth = spoil(server, figure)
    page.locator("#figures > li", has_text="chapter 4.pdf, page 3").get_by_role("link").click()

    # A tick: click it, type, Enter.
    page.locator("#overlay .tick[data-axis=y]", has_text="60").click()
    page.keyboard.type("600")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Y axis, tick 1", exact=True)).to_have_value("200")
    # A line: the tool, and a click.
    page.get_by_label("Trace a line").check()
    (x0, y0), (x1, y1) = perth["pixels"][1:3]
    page.mouse.click(*on_screen(page, ((x0 + x1) / 2, (y0 + y1) / 2)))
    # A name: click it, type, Enter.
    name = page.get_by_label("Name of series 2")
    type_in(name, "Darwin")
    type_in(page.get_by_label("Name of series 1"), "A slip")
    saved(page, server, figure)
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Name of series 1")).to_have_value("Hobart")
    page.locator("#editor-heading").focus()
    page.keyboard.press("a")
    expect(page.locator("#toast")).to_contain_text("Approved “Rainfall”")

    page.goto(f"/#all&figure={figure}")
    expect(page.locator("#as-heard .badges")).to_contain_text("Checked")
    press(page, "Send")
    newest = dialog(page).get_by_role("listitem").last
    newest.get_by_role("checkbox").check()
    expect(newest).to_contain_text("Saved there")
    press(dialog(page), "Done")
    expect(reader.page.get_by_role("heading", level=1)).to_have_text("Rainfall")

    press(page, "Download")
    files = {}
    for key, label in DOWNLOADS.items():
        with page.expect_download() as download:
            dialog(page).locator("button", has=page.get_by_text(label, exact=key != "svg")).click()
        files[key] = download.value.path().read_bytes()

    (chart,) = json.loads(files["json"])["charts"]
    assert ([series["name"] for series in chart["series"]], chart["checked"]) == (["Hobart", "Darwin"], True)
    rows = list(csv.reader(io.StringIO(files["csv"].decode())))
    highest = {city: max((row[2] for row in rows if row[0] == city), key=float) for city in ("Hobart", "Darwin")}
    assert [float(value) for value in highest.values()] == pytest.approx([640, 820], abs=10)
    exported = tmp_path / "figure.html"
    exported.write_bytes(files["html"])
    offline = page.context.browser.new_page()
    offline.goto(exported.as_uri())
    told = [table_on(reader.page), table_on(offline), files["txt"].decode()]
    told += [" ".join(etree.fromstring(files[key]).itertext()) for key in ("svg", "plain")]
    offline.close()
    for text in told:
        assert all(part in text for part in (*highest, *highest.values())), text
        assert "A slip" not in text
    assert printed(files["pdf"]) == printed(tactile_pdf(Chart.model_validate(chart)))
