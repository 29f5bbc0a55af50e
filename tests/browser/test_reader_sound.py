"""The client's own sound, rendered offline and measured."""

import base64
import json

import numpy as np
import pytest

RATE = 24_000
# Each step is a time and a function of the Sound, which is called when the rendering has come that far.
RENDER = """async ([seconds, rate, steps, chosen]) => {
    const { Sound } = await import("/static/js/reader/audio/sound.js");
    Object.assign((await import("/static/js/reader/settings.js")).settings, { mono: false, pitch: "200 1000" }, chosen);
    const context = new OfflineAudioContext(2, seconds * rate, rate);
    const sound = new Sound(context);
    for (const [time, step] of steps) context.suspend(time).then(() => (step(sound), context.resume()));
    const buffer = await context.startRendering();
    return [0, 1].map((side) => new Uint8Array(buffer.getChannelData(side).buffer).toBase64());
}"""
SINE = "{ voice: 'sine', volume: 0.8 }"


@pytest.fixture(scope="module")
def render(browser, web):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{web.url}/sign-in")

        def render(seconds, steps, **settings):
            listed = ", ".join(f"[{time}, (sound) => {{ {code} }}]" for time, code in steps.items())
            sides = page.evaluate(f"(chosen) => ({RENDER})([{seconds}, {RATE}, [{listed}], chosen])", settings)
            return np.array([np.frombuffer(base64.b64decode(side), np.float32) for side in sides])

        yield render


def during(audio, start, end):
    return audio[:, round(start * RATE) : round(end * RATE)]


def pitch(audio):
    mixed = audio.sum(axis=0) * np.hanning(audio.shape[1])
    return abs(np.fft.rfft(mixed, 4 * RATE)).argmax() / 4


def loudness(audio):
    return np.sqrt((audio**2).mean(axis=-1))


def pan(audio):
    """The inverse of equal-power panning."""
    left, right = loudness(audio)
    return np.arctan2(right, left) * 4 / np.pi - 1


def clicks(audio, above=6000):
    """The loudest moment of what lies far above the tones, as a share of their peak. A cut sine gives about 0.2."""
    spectrum = np.fft.rfft(audio)
    spectrum[:, np.fft.rfftfreq(audio.shape[1], 1 / RATE) < above] = 0
    return abs(np.fft.irfft(spectrum)).max() / abs(audio).max()


@pytest.mark.parametrize("voice", ["sine", "square", "triangle-tremolo", "sawtooth-vibrato"])
def test_a_held_voice_has_the_pitch_and_pan_of_its_place(render, voice):
    steps = {
        0.05: f"window.tone = sound.hold({{ voice: '{voice}', volume: 0.8 }}, 0, -1)",
        0.5: "tone.move(0.5, 0)",
        1: "tone.move(1, 0.5)",
        1.5: "tone.stop()",
    }
    audio = render(1.8, steps)
    for start, hertz, side in [(0.15, 200, -1), (0.6, 447.2, 0), (1.1, 1000, 0.5)]:
        part = during(audio, start, start + 0.3)
        assert (pitch(part), pan(part)) == (pytest.approx(hertz, rel=0.02), pytest.approx(side, abs=0.01))
    assert not during(audio, 0, 0.04).any() and abs(during(audio, 1.65, 1.8)).max() < 1e-6


def test_volume_mono_and_pitch_range_are_followed(render):
    loud, soft = (
        render(0.4, {0.05: f"sound.hold({{ voice: 'sine', volume: {volume} }}, 1, 0)"}) for volume in (0.8, 0.2)
    )
    assert loudness(loud) / loudness(soft) == pytest.approx([4, 4], rel=0.02)
    audio = during(render(0.5, {0.05: f"sound.hold({SINE}, 1, -1)"}, mono=True, pitch="130 520"), 0.1, 0.5)
    assert (pitch(audio), pan(audio)) == (pytest.approx(520, abs=1), pytest.approx(0, abs=0.01))


def test_a_series_glides_through_its_values_and_is_silent_in_its_gap(render):
    notes = json.dumps(
        [{"time": t, "level": y, "joined": not t, "pan": t - 0.5} for t, y in [(0, 0), (1, 1), (1.5, 0.5)]]
    )
    audio = render(2, {0.1: f"sound.perform({SINE}, {notes}, 0.18)"})
    for time, level in [(0.25, 0.25), (0.75, 0.75), (1.6, 0.5)]:
        part = during(audio, 0.08 + time, 0.14 + time)
        assert (pitch(part), pan(part)) == (
            pytest.approx(200 * 5**level, rel=0.02),
            pytest.approx(min(time - 0.5, 1), abs=0.02),
        )
    assert abs(during(audio, 1.25, 1.55)).max() < 1e-4
    assert clicks(audio) < 0.005


def test_the_guide_tells_above_from_below_and_quickens(render):
    audio = render(
        4.2, {0.05: "window.guide = sound.guide(); guide.lead('above', 0, -1)", 2.1: "guide.lead('below', 1, 1)"}
    )
    for start, hertz, side, pulses in [(0.1, 1400, -1, 2.5), (2.2, 160, 1, 13)]:
        part = during(audio, start, start + 2)
        envelope = abs(part).sum(axis=0)
        beats = abs(np.fft.rfft(envelope - envelope.mean()))[:60].argmax() / 2
        assert (pitch(part), pan(part), beats) == pytest.approx((hertz, side, pulses), abs=0.3)


def test_no_start_leap_or_stop_clicks(render):
    steps = {
        0.05: f"window.tone = sound.hold({SINE}, 0.9, -1)",
        0.153: "tone.move(0, 1)",
        0.207: "tone.move(1, -1)",
        0.301: "tone.stop()",
        0.41: f"window.tune = sound.perform({SINE}, [{{ time: 0, level: 1, pan: 0 }}], 2)",
        0.503: "tune.stop()",
        0.6: "sound.cue('crossing')",
        0.9: "sound.cue('peak')",
        1.1: "sound.cue('marker')",
    }
    audio = render(1.3, steps)
    assert clicks(audio) < 0.005
    audio[:, round(0.1 * RATE) :] = 0
    assert clicks(audio) > 0.02, "the measure would notice a click"


def test_ten_fingers_and_every_cue_at_once_do_not_clip(render):
    everything = """for (let finger = 0; finger < 10; finger++) {
        sound.hold({ voice: "sine", volume: 1 }, finger / 10, 1), sound.hiss().move(1, 1), sound.buzz();
    }
    for (const cue of "click marker crossing peak trough zero outlier edge news".split(" ")) sound.cue(cue)"""
    assert 0.5 < abs(render(0.5, {0.05: everything})).max() < 0.99
