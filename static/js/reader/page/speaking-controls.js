/** With the screen reader off, a control says its name when a finger finds it, and acts when tapped again. */

import { sound } from "../audio/sound.js";
import { TAP_MS, TAP_TRAVEL } from "../explore/gestures.js";
import { settings } from "../settings.js";
import { words } from "../words.js";

// In milliseconds: a control stays chosen this long, and ignores the second tap of a double tap for this long.
const CHOSEN_MS = 6000;
const SETTLE_MS = 400;

/**
 * @param {HTMLElement} bar holds the buttons
 * @param {import("../audio/speech.js").Speech} speech
 */
export function makeControlsSpeak(bar, speech) {
  /** @type {{button?: HTMLElement, since: number}} */
  let chosen = { since: 0 };
  /** @type {{event: PointerEvent, again: boolean} | undefined} */
  let press;
  let acted = -Infinity;

  const nameOf = (/** @type {Element} */ button) => button.getAttribute("aria-label") ?? button.textContent;

  /** @param {PointerEvent} event */
  function find({ clientX, clientY, timeStamp }) {
    const button = document.elementFromPoint(clientX, clientY)?.closest("button");
    const again = button === chosen.button && timeStamp - chosen.since < CHOSEN_MS;
    if (!button || !bar.contains(button)) return false;
    chosen = { button, since: timeStamp };
    if (again) return true;
    sound().cue("click");
    speech.say(settings.verbosity === "brief" ? nameOf(button) : words.touch.control(nameOf(button)));
    return false;
  }

  bar.addEventListener("pointerdown", (event) => {
    const wanted = speech.selfVoicing && event.pointerType === "touch" && event.timeStamp - acted > SETTLE_MS;
    press = wanted ? { event, again: find(event) } : undefined;
  });
  bar.addEventListener("pointermove", (event) => {
    if (!press) return;
    const travel = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (!find(event) || travel > TAP_TRAVEL) press.again = false;
  });
  bar.addEventListener("pointerup", ({ timeStamp }) => {
    const { event, again } = press ?? {};
    press = undefined;
    if (!event || !chosen.button) return;
    if (again && timeStamp - event.timeStamp <= TAP_MS) {
      acted = timeStamp;
      chosen.button.click();
    } else if (again) speech.say(nameOf(chosen.button));
  });
  // A touch makes no click of its own. A mouse, a key and a screen reader still do.
  bar.addEventListener("touchend", (event) => speech.selfVoicing && event.cancelable && event.preventDefault());
  bar.addEventListener("keyup", ({ key, target }) => {
    if (speech.selfVoicing && key === "Tab" && target instanceof Element) speech.say(nameOf(target));
  });
  // Whoever has gone back to the chart no longer knows which control was chosen.
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !bar.contains(target)) chosen = { since: 0 };
  });
}
