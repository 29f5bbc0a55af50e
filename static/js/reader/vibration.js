/** Repeats a shape's vibration pattern: with the motor where the browser offers one, and elsewhere as a low buzz. */

const BUZZ = { voice: "sawtooth", volume: 0.25, hertz: 70 };

/**
 * @param {number[]} pattern milliseconds on, off, on, ...
 * @param {import("./sound.js").Sound} sound
 * @returns {() => void} stops it
 */
export function vibrate(pattern, sound) {
  if (!pattern.some(Boolean)) return () => {};
  return "vibrate" in navigator ? withMotor(pattern) : withBuzz(pattern, sound);
}

/** @param {number[]} pattern */
function withMotor(pattern) {
  navigator.vibrate(pattern);
  const timer = setInterval(() => navigator.vibrate(pattern), pattern.reduce((sum, length) => sum + length));
  return () => {
    clearInterval(timer);
    navigator.vibrate(0);
  };
}

/**
 * @param {number[]} pattern
 * @param {import("./sound.js").Sound} sound
 */
function withBuzz(pattern, sound) {
  /** @type {import("./sound.js").Tone | undefined} */
  let buzz;
  let timer = 0;
  /** @param {number} index */
  function step(index) {
    buzz?.stop();
    buzz = index % 2 ? undefined : sound.hold(BUZZ.voice, BUZZ.volume, BUZZ.hertz, 0);
    timer = setTimeout(step, pattern[index], (index + 1) % pattern.length);
  }
  step(0);
  return () => {
    clearTimeout(timer);
    buzz?.stop();
  };
}
