"""The system's Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# It would otherwise emulate a GPU and look for updates, on the cores that are being timed.
SWITCHES = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=SWITCHES)
