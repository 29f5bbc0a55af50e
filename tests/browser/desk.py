"""What the tests of the caregiver's page share."""

from clients import wait_until
from playwright.sync_api import expect

# Where a pixel of the figure's picture is in the window.
ON_SCREEN = """([x, y]) => {
    const seen = new DOMPoint(x, y).matrixTransform(document.querySelector("#overlay").getScreenCTM());
    return [seen.x, seen.y];
}"""


def choose_files(page, files):
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    page.get_by_label("Choose files").set_input_files(chosen)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def dialog(page):
    return page.locator("dialog[open]")


def editing(visit, figure, **options):
    page = visit(f"/#all&figure={figure}", **options)
    expect(page.locator("#editor-heading")).to_be_focused()
    return page


def on_screen(page, pixel):
    page.locator("#stage").scroll_into_view_if_needed()
    return page.evaluate(ON_SCREEN, list(pixel))


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=3)
    page.mouse.up()


def type_in(field, text):
    field.fill(text)
    field.press("Enter")


def saved(page, server, figure):
    """The chart, once the page has nothing left to save."""
    expect(page.locator("#saving")).to_have_text("Saved")
    return server.draft(figure)["chart"]


def hold(page, pattern):
    """Keeps the next such request waiting, as a slow network would, until the result is called."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    # Playwright hands a request over only during a call to it.
    return lambda: wait_until(lambda: page.evaluate("true") and held)[0].continue_()
