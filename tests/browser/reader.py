"""Touches the reading page, types on it, and listens to it."""

import math
import re
import time

from clients import wait_until
from playwright.sync_api import expect
from stock import add_figure

IPAD = {"landscape": {"width": 1180, "height": 820}, "portrait": {"width": 820, "height": 1180}}
# In seconds on the clock that touches are stamped with, which makes a gesture as quick on a busy machine.
LEISURELY, QUICK = 1, 0.03


class Reader:
    def __init__(self, page, chart=None):
        self.page = page
        self.chart = chart
        self.touchscreen = page.context.new_cdp_session(page)
        self.fingers = 0
        self.clock = 0

    @classmethod
    def paired(cls, visit, server, charts, **options):
        client = server.pair()
        figures = [send(server, client, chart) for chart in charts]
        invitation = server.api("POST", f"members/{client.id}/invitations")["links"][0]["url"]
        page = visit(f"/pair#{invitation.split('#')[1]}", at=server, sign_in=False, **options)
        page.wait_for_url("/read")
        reader = cls(page, charts[0] if charts else None)
        reader.server, reader.client, reader.figures = server, client, figures
        expect(page.locator("#figures li" if charts else "#none:visible")).to_have_count(len(charts) or 1)
        if charts:
            reader.open(figures[0])
        return reader

    def read(self, chart, viewport=IPAD["landscape"]):
        """Starts afresh, with this chart open."""
        if self.fingers:
            self.touch()
        if self.page.locator("#touch").is_visible():
            self.page.keyboard.press("Escape")
            expect(self.page.locator("#home #chart")).to_be_attached()
        self.page.set_viewport_size(viewport)
        self.chart, self.figures = chart, [self.send(chart)]
        return self.open(self.figures[0])

    def open(self, figure):
        link = self.page.locator(f"#figures [data-id='{figure}'] a")
        expect(link).to_be_attached()
        self.quiet()
        link.press("Enter")
        expect(link).to_have_attribute("aria-current", "page")
        expect(self.page.locator("#title")).to_be_focused()
        return self.opened()

    def send(self, chart):
        return send(self.server, self.client, chart)

    def opened(self):
        expect(self.page.locator("#summary")).to_be_visible()
        self.hears(self.page.locator("#summary").text_content())
        return self

    def enter(self):
        """Into touch mode."""
        self.page.get_by_role("button", name="Explore by touch").press("Enter")
        expect(self.page.locator("#touch #chart")).to_be_focused()
        return self.quiet()

    def quiet(self):
        """Waits for all to be said, and forgets it."""
        self.page.evaluate("""async () => {
            for (let said = -1; said !== record.told.length; ) {
                said = record.told.length;
                for (const _ of [1, 2]) await new Promise((resolve) => setTimeout(resolve));
            }
            record.told = [], record.spoken = [], record.announced = [], record.vibrations = [];
            record.sources = record.sources.filter(({ stopped }) => !stopped);
        }""")
        return self

    def plot(self):
        return self.page.evaluate("document.querySelector('#chart .plot').getBoundingClientRect().toJSON()")

    def at(self, x, y):
        """Where data lies on the screen, if the chart is not zoomed."""
        plot, across, up = self.plot(), self.chart.x_axis.position(x), self.chart.y_axis.position(y)
        return plot["left"] + across * plot["width"], plot["bottom"] - up * plot["height"]

    def touch(self, *places, after=LEISURELY):
        """Puts fingers at these places of the screen, moving those that are down. With none, lifts them all."""
        kind = "touchEnd" if not places else "touchStart" if len(places) > self.fingers else "touchMove"
        self.fingers, self.clock = len(places), max(self.clock, time.time() if after >= LEISURELY else 0) + after
        points = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(places)]
        self.touchscreen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.clock}
        )
        if kind == "touchMove":
            # A move reaches the page with its next frame.
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def rest(self, place):
        """What is said to a finger that rests there. It stays down."""
        self.quiet().touch(place)
        return self.hears("")

    def tap(self, *places, times=1):
        for count in range(times):
            self.touch(*places, after=QUICK if count else LEISURELY)
            self.touch(after=QUICK)

    def flick(self, dx, dy):
        """With two fingers, from a corner of the plot that the tests' charts leave empty."""
        x, y = self.plot()["left"] + 110, self.plot()["top"] + 110
        for step in range(3):
            places = [(x + apart + 40 * step * dx, y + 40 * step * dy) for apart in (0, 60)]
            self.touch(*places, after=QUICK if step else LEISURELY)
        self.touch(after=QUICK)

    def choose(self, name):
        """Double taps one of touch mode's controls."""
        self.tap(self.control(name), times=2)

    def control(self, name):
        box = self.page.locator("dialog[open]").last.get_by_role("button", name=name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tab_to(self, selector):
        for _ in range(80):
            if self.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return self
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press(self, *keys):
        """What is said after the last of these keys."""
        for key in keys:
            self.quiet().page.keyboard.press(key)
        return self.hears("")

    def seek(self, axis, text):
        """From the chart and back to it, by keys alone."""
        self.page.keyboard.press(axis)
        self.page.keyboard.type(text)
        said = self.press("Enter")
        self.page.keyboard.press("Escape")
        return said

    def recorded(self, name):
        return self.page.evaluate(f"record.{name}")

    def hears(self, words):
        return hears(self.page, words)

    def tones(self, count):
        """Waits until so many sounds are held."""
        return wait_until(lambda: [tones] if len(tones := self.recorded("tones()")) == count else None)[0]

    def cues(self):
        """The names of those that were played."""
        cues = self.page.evaluate("import('/static/js/reader/audio/cues.js').then(({ CUES }) => CUES)")
        names = {(cue["wave"], cue["hertz"][0]): name for name, cue in cues.items()}
        return [name for one in self.recorded("played()") if (name := names.get((one["wave"], one["first"])))]


def send(server, tablet, chart, **options):
    figure = add_figure(server, chart, **options)
    server.api("PUT", f"figures/{figure}/tablets/{tablet.id}")
    return figure


def hears(page, words):
    """Waits until these words are spoken or handed to the screen reader, and returns all of that utterance."""
    try:
        return wait_until(lambda: [text for text in page.evaluate("record.told") if words in text])[-1]
    except TimeoutError:
        raise AssertionError(f"{words!r} is not among {page.evaluate('record.told')}") from None


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text.replace("minus ", "-"))]


def level(hertz):
    """From 0 to 1 over the standard range."""
    return math.log(hertz / 200, 5)
