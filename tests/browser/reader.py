"""Touches the reading page, and listens to it."""

from clients import wait_until
from lxml import etree
from playwright.sync_api import expect

TP = "{urn:touchplot:svg:1}"


class Reader:
    """A reading page with a figure open and the sound on."""

    def __init__(self, page, server):
        self.page = page
        self.touchscreen = page.context.new_cdp_session(page)
        expect(page.locator("#surface path").first).to_be_attached()
        figure = page.url.rsplit("/", 1)[1]
        self.svg = etree.fromstring(server.get(f"/api/v1/figures/{figure}.svg").content)
        self.fingers = []

    def start(self):
        self.page.get_by_role("button", name="Start sound").click()
        self.hears(self.page.locator("#summary").text_content())
        return self

    def share(self, axis, value):
        """How far along an axis a value lies, by the SVG's calibration."""
        low, high = map(float, self.svg.find(f".//*[@id='{axis} axis']").get(TP + "range").split())
        return (value - low) / (high - low)

    def place(self, x, y):
        """Where data lies in the figure."""
        left, top, width, height = map(float, self.svg.find("{*}g").get(TP + "plot").split())
        return left + width * self.share("X", x), top + height * (1 - self.share("Y", y))

    def middle_of(self, shape):
        corners = [pair.split(",") for pair in self.svg.find(f".//*[@id='{shape}']").get("points").split()]
        return [sum(map(float, values)) / len(corners) for values in zip(*corners, strict=True)]

    def feedback(self, text):
        """The `gravvitas` block of the first shape whose words begin so."""
        block = next(block for block in self.svg.iter("{*}gravvitas") if block.findtext("{*}text").startswith(text))
        return {etree.QName(field).localname: field.text for field in block}

    def touch(self, *places):
        """Puts fingers at these places of the figure, moving those that are down. With none, lifts them all."""
        to_screen = """([x, y]) => new DOMPoint(x, y).matrixTransform(surface.getScreenCTM()).toJSON()"""
        points = [self.page.evaluate(to_screen, list(place)) for place in places]
        kind = "touchEnd" if not places else "touchStart" if len(places) > len(self.fingers) else "touchMove"
        self.fingers = [{"id": index, "x": point["x"], "y": point["y"]} for index, point in enumerate(points)]
        self.touchscreen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": self.fingers})

    def recorded(self, name):
        return self.page.evaluate(f"record.{name}")

    def hears(self, words):
        return hears(self.page, words)

    def tones(self, count):
        """Waits until so many tones sound, and have eased into place."""
        last = None

        def steady():
            nonlocal last
            self.page.wait_for_timeout(50)
            before, last = last, [{**tone, "gain": round(tone["gain"], 3)} for tone in self.recorded("tones()")]
            return last == before and len(last) == count and all(tone["gain"] for tone in last)

        wait_until(steady)
        return last


def hears(page, words):
    """Waits for an utterance that holds these words, and returns it."""
    return wait_until(lambda: [text for text in page.evaluate("record.spoken") if words in text])[-1]
