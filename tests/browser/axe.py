"""Checks a page, as it is now, with axe-core and at a phone's width."""

from pathlib import Path

SOURCE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 320, "height": 640}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    """A line for each element that breaks a rule of WCAG 2.2 AA."""
    if not page.evaluate("'axe' in window"):
        # Evaluated, since the pages' Content-Security-Policy would refuse it as a script.
        page.evaluate(SOURCE.read_text())
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [f"{rule['id']}: {node['target']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]


def check_on_phone(page):
    page.set_viewport_size(PHONE)
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], "it scrolls sideways"
