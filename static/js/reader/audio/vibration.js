/** Repeats a shape's vibration pattern: with the motor where the browser offers one, and elsewhere as a low buzz. */

import { settings } from "../settings.js";
import { sound } from "./sound.js";

/**
 * @param {number[]} pattern milliseconds on, off, on, ...
 * @returns {() => void} stops it
 */
export function vibrate(pattern) {
  if (!settings.vibration || !pattern.some(Boolean)) return () => {};
  return "vibrate" in navigator ? withMotor(pattern) : withBuzz(pattern);
}

/** @param {number[]} pattern */
function withMotor(pattern) {
  navigator.vibrate(pattern);
  const timer = setInterval(
    () => navigator.vibrate(pattern),
    pattern.reduce((sum, length) => sum + length),
  );
  return () => {
    clearInterval(timer);
    navigator.vibrate(0);
  };
}

/** @param {number[]} pattern */
function withBuzz(pattern) {
  /** @type {{stop: () => void} | undefined} */
  let buzz;
  let timer = 0;
  /** @param {number} index */
  function step(index) {
    buzz?.stop();
    buzz = index % 2 ? undefined : sound().buzz();
    timer = setTimeout(step, pattern[index], (index + 1) % pattern.length);
  }
  step(0);
  return () => {
    clearTimeout(timer);
    buzz?.stop();
  };
}
