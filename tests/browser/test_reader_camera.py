"""Taking a photo without sight: Chromium's fake camera plays a clip to the real aiming process and worker."""

import io
import json
import re

import cv2
import numpy as np
import pytest
from clients import SAMPLES, blank_picture, encoded, wait_until
from photographed import photo, worksheet
from PIL import Image
from playwright.sync_api import expect

from .axe import violations

SIZE = WIDTH, HEIGHT = 1600, 1200
FAKE_CAMERA = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")


def write_clip(path, frames):
    """As Y4M, at two frames a second. Chromium plays it over and over."""
    planes = (b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes() for frame in frames)
    path.write_bytes(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F2:1 Ip A1:1 C420jpeg\n".encode() + b"".join(planes))
    return path


@pytest.fixture(scope="module")
def with_camera(launch, tmp_path_factory):
    """It sees a worksheet with its chart cut off at the left, and then whole."""
    page, _ = worksheet(np.asarray(Image.open(SAMPLES / "fruit.png").convert("RGB")), caption="")
    whole, cut = (photo(page, turn=3, zoom=1.3, shift=(shift, 0), size=SIZE)[0] for shift in (0, -0.4))
    clip = write_clip(tmp_path_factory.mktemp("camera") / "clip.y4m", [cut] * 10 + [whole] * 14)
    with launch(*FAKE_CAMERA, f"--use-file-for-fake-video-capture={clip}") as browser:
        yield browser


def watch_aiming(page):
    """Gives the growing list of the frames that are sent, as pictures, and of the answers, in their order."""
    traffic = []

    def note(payload):
        if isinstance(payload, bytes):
            traffic.append(Image.open(io.BytesIO(payload)))
        elif answer := re.fullmatch(r"43\d+\[(.*)\]", payload):
            traffic.append(json.loads(answer[1]))

    page.on("websocket", lambda socket: [socket.on(name, note) for name in ("framesent", "framereceived")])
    with page.expect_websocket():
        page.reload()
    return traffic


def test_the_camera_guides_takes_the_photo_itself_and_the_chart_answers(tablet, server, with_camera):
    with server.events() as heard:
        wait_until(lambda: heard.client.call("aim", {"jpeg": blank_picture("JPEG")})["advice"], pause=0.3)
    reader = tablet(at=server, using=with_camera)
    traffic = watch_aiming(reader.page)
    expect(reader.page.locator("#none")).to_be_visible()
    reader.enter().choose("Take a photo")
    reader.hears("chart titled Favourite fruit")

    frames, answers = traffic[0::2], traffic[1::2]
    assert {frame.size for frame in frames} == {(640, 480)}, "a frame is sent only when the last is answered"
    captures = "".join(".+"[answer["capture"]] for answer in answers)
    assert captures.endswith("++") and "++" not in captures[:-1]
    spoken = reader.recorded("spoken")
    assert sum(said in ("Move left", "Hold still") for said in spoken) < len(answers)
    assert spoken.index("Move left") < spoken.index("Photo taken.") < spoken.index("Waiting its turn.")
    assert not any("arrived" in said for said in spoken)
    (figure,) = reader.client.figures()
    assert Image.open(io.BytesIO(server.get(f"/api/v1/figures/{figure}/picture").content)).size == SIZE
    assert reader.page.evaluate("document.querySelector('video').srcObject.active") is False
    assert "Apple" in reader.press("Home")


def test_with_no_guidance_the_reader_takes_the_photo_and_it_is_kept(tablet, with_camera):
    reader = tablet(using=with_camera)
    page = reader.page
    page.context.set_offline(True)
    reader.hears("connection to Touchplot is lost")
    for button, said in [("Cancel", "The camera is off."), ("Take it now", "The photo is kept on this tablet")]:
        reader.quiet().page.get_by_role("button", name="Take a photo").press("Enter")
        reader.hears("There is no guidance just now")
        assert violations(page) == []
        page.get_by_role("button", name=button).press("Enter")
        reader.hears(said)
    assert reader.recorded("spoken") == []


def test_advice_is_spoken_when_it_settles_and_repeated_only_now_and_then(tablet):
    advice = ["Higher"] * 10 + ["Closer", "Higher"] * 5 + ["Move left"] * 30
    spoken = tablet().page.evaluate(
        """async (advice) => {
            const adviser = new (await import("/static/js/reader/tablet/advice.js")).Adviser();
            return [...advice.entries()].filter(([frame, text]) => adviser.worthSaying(text, 200 * frame));
        }""",
        advice,
    )
    assert spoken == [[0, "Higher"], [21, "Move left"], [46, "Move left"]]


def test_with_no_live_camera_the_pickers_is_used_and_failure_and_several_charts_are_spoken(tablet, server):
    reader = tablet(at=server, script="delete Navigator.prototype.mediaDevices;")
    page = reader.page
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Take a photo").click()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "a.png", "mimeType": "", "buffer": blank_picture()})
    expect(page.locator("#failure")).to_be_visible()
    (upload,) = reader.client.api("GET", "uploads")["uploads"]
    reader.hears(upload["message"])

    first, second = (Image.open(SAMPLES / f"{name}.png").convert("RGB") for name in ("rainfall", "fruit"))
    pages = encoded(first, "TIFF", save_all=True, append_images=[second])
    page.get_by_label("Choose a picture").set_input_files({"name": "b.tif", "mimeType": "", "buffer": pages})
    reader.hears("2 charts were found: 1, Rainfall. 2, Favourite fruit.")
    reader.hears("Line chart titled Rainfall")
    assert violations(page) == []
    page.locator("#found").get_by_role("link", name="Favourite fruit").click()
    reader.hears("chart titled Favourite fruit")
