/**
 * Tells gestures from exploring. A gesture is over in a moment, which exploring never is.
 * None has three fingers or more, which the system keeps for itself.
 */

/**
 * @typedef {keyof typeof import("../words.js").words.gestures} Gesture
 * @typedef {{x: number, y: number, dx: number, dy: number, travel: number}} Trace
 */

// In milliseconds: from the first finger down to the last one up, and between the taps of a double tap.
export const TAP_MS = 280;
const FLICK_MS = 500;
const BETWEEN_TAPS_MS = 350;
// In pixels: the most that a tap moves, the least that a flick does, and how far apart a double tap's taps may land.
export const TAP_TRAVEL = 16;
const FLICK_TRAVEL = 50;
const BETWEEN_TAPS = 30;

export class Gestures {
  /** @type {Map<number, Trace>} Every finger since the glass was last clear. */
  #traces = new Map();
  #down = 0;
  #began = 0;
  /** @type {{fingers: number, time: number, x: number, y: number} | undefined} */
  #lastTap;

  /** @param {PointerEvent} event */
  press({ pointerId, clientX, clientY, timeStamp }) {
    if (!this.#down++) [this.#traces, this.#began] = [new Map(), timeStamp];
    this.#traces.set(pointerId, { x: clientX, y: clientY, dx: 0, dy: 0, travel: 0 });
  }

  /** @param {PointerEvent} event */
  move({ pointerId, clientX, clientY }) {
    const trace = this.#traces.get(pointerId);
    if (!trace) return;
    [trace.dx, trace.dy] = [clientX - trace.x, clientY - trace.y];
    trace.travel = Math.max(trace.travel, Math.hypot(trace.dx, trace.dy));
  }

  /**
   * Whether the fingers that are down may yet turn out to be making a gesture together.
   * @param {PointerEvent} event
   */
  undecided({ timeStamp }) {
    return this.#traces.size > 1 && timeStamp - this.#began <= FLICK_MS;
  }

  /**
   * @param {PointerEvent} event
   * @returns {Gesture | undefined}
   */
  lift({ timeStamp }) {
    if (--this.#down) return;
    const [traces, lasted] = [[...this.#traces.values()], timeStamp - this.#began];
    const before = this.#lastTap;
    this.#lastTap = undefined;
    if (traces.length > 2 || lasted > FLICK_MS) return;
    if (lasted > TAP_MS || traces.some(({ travel }) => travel > TAP_TRAVEL)) {
      const [first, second] = traces.map(flickOf);
      return first === second ? first : undefined;
    }
    const [fingers, { x, y }] = [traces.length, traces[0]];
    if (before?.fingers === fingers && this.#began - before.time <= BETWEEN_TAPS_MS) {
      if (fingers === 2) return "twoFingerDoubleTap";
      if (Math.hypot(x - before.x, y - before.y) <= BETWEEN_TAPS) return "doubleTap";
    }
    this.#lastTap = { fingers, time: timeStamp, x, y };
    return fingers === 2 ? "twoFingerTap" : undefined;
  }

  /** The system has taken the touches, or the glass has gone from under them. */
  cancel() {
    [this.#down, this.#lastTap] = [0, undefined];
  }
}

/**
 * @param {Trace} trace
 * @returns {Gesture | undefined}
 */
function flickOf({ dx, dy }) {
  if (Math.hypot(dx, dy) < FLICK_TRAVEL) return;
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "flickRight" : "flickLeft";
  return dy > 0 ? "flickDown" : "flickUp";
}
