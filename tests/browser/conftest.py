import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from clients import PATIENCE_SECONDS
from playwright.sync_api import expect, sync_playwright

from .reader import Reader

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LOCAL = ("data:", "blob:", "file:")

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def launch():
    """Starts a Chromium with these further switches."""
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on PATH. `make test` installs it."
    with sync_playwright() as playwright:
        yield lambda *switches: playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *switches])


@pytest.fixture(scope="session")
def browser(launch):
    with launch() as launched:
        yield launched


@contextmanager
def visitor(browser, default_server):
    contexts, faults = [], []

    def open_page(path, at=None, sign_in=True, script="", using=browser, **options):
        at = at or default_server()
        context = using.new_context(base_url=at.url, **TABLET | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.add_init_script(script + Path(__file__).with_name("recorder.js").read_text())
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith((at.url, *LOCAL)) or faults.append(sent.url))
        if sign_in:
            page.goto(at.link)
            page.wait_for_url("/")
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(browser, request):
    """Opens a path in a browser of its own, signed in by the printed link.

    The test fails if a page throws, breaks its Content-Security-Policy or asks another host for anything.
    """
    with visitor(browser, lambda: request.getfixturevalue("server")) as open_page:
        yield open_page


@pytest.fixture
def tablet(visit, request):
    """Gives a newly paired tablet's reading page. The charts are sent to it beforehand, and the first is opened."""

    def pair(*charts, at=None, **options):
        return Reader.paired(visit, at or request.getfixturevalue("web"), charts, **options)

    return pair


@pytest.fixture(scope="module")
def read(browser, web):
    """Sends a chart to the module's one tablet and opens it there, for tests that leave nothing else behind."""
    with visitor(browser, None) as open_page:
        yield Reader.paired(open_page, web, []).read
