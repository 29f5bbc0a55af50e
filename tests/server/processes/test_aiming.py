"""Guidance for a camera, through the socket and the real aiming process."""

import psutil
import pytest
from clients import PATIENCE_SECONDS, camera_frame, encoded, sample, wait_until
from PIL import Image

DARK = encoded(Image.new("RGB", (640, 480), (8, 8, 8)), "JPEG")
NO_ADVICE = {"advice": "", "capture": False}


def aim(camera, jpeg):
    return camera.client.call("aim", {"jpeg": jpeg}, timeout=PATIENCE_SECONDS)


def advice_on(camera, jpeg):
    """A process that is starting gives none."""
    return wait_until(lambda: (answer := aim(camera, jpeg)) != NO_ADVICE and answer)


@pytest.fixture
def camera(server):
    with server.pair().events() as heard:
        advice_on(heard, DARK)
        yield heard


def test_frames_get_advice_while_the_worker_is_held_up(server, camera):
    worker = server.freeze_worker()
    try:
        dark, whole = advice_on(camera, DARK), advice_on(camera, camera_frame(sample("rainfall")))
    finally:
        worker.resume()
    assert ("dark" in dark["advice"].lower(), dark["capture"], whole["capture"]) == (True, False, True)


def test_only_a_cameras_newest_frame_waits(server, camera):
    aimer, answers = server.child("aiming"), {}
    aimer.suspend()
    try:
        for number in range(10):
            camera.client.emit("aim", {"jpeg": DARK}, callback=lambda answer, n=number: answers.update({n: answer}))
        # One frame is in the pipe and one waits. All the others are answered while the process stands still.
        wait_until(lambda: len(answers) >= 8)
        assert (9 in answers, list(answers.values())[:8]) == (False, [NO_ADVICE] * 8)
    finally:
        aimer.resume()
    wait_until(lambda: len(answers) == 10)


@pytest.mark.parametrize("jpeg", [b"", "text", DARK[:300], sample("fruit")], ids=["empty", "text", "cut", "png"])
def test_a_bad_frame_gets_its_reason_and_stops_nothing(server, camera, jpeg):
    aimer = server.child("aiming")
    assert advice_on(camera, jpeg)["error"]
    assert (bool(advice_on(camera, DARK)["advice"]), server.child("aiming")) == (True, aimer)


def test_the_aiming_process_holds_no_text_reader_and_is_restarted(server, camera):
    aimer = server.child("aiming")
    assert not any("onnxruntime" in mapped.path for mapped in aimer.memory_maps())
    aimer.kill()
    wait_until(lambda: not psutil.pid_exists(aimer.pid))
    assert advice_on(camera, DARK)["advice"]
