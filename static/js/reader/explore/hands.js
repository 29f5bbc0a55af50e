/** Follows the pointers on the glass: each is a finger that explores, and together they may make a gesture. */

import { Finger } from "./finger.js";
import { Gestures } from "./gestures.js";

/**
 * @typedef {object} Listener
 * @property {() => void} press
 * @property {(text: string, wait: boolean) => void} say
 * @property {(place: import("./figure.js").Place, crowd: number, wait: boolean) => void} rest
 * @property {(cue?: string) => void} meet
 * @property {(gesture: import("./gestures.js").Gesture, point: import("./figure.js").Point) => void} gesture
 */

export class Hands {
  enabled = false;
  /** @type {Map<number, Finger>} */
  #down = new Map();
  #gestures = new Gestures();
  #lastSpeaker = NaN;
  // Measured once for each touch: asking while a caption changes would lay the page out again.
  #corner = { left: 0, top: 0 };
  #glass;
  #listener;

  /**
   * @param {import("./glass.js").Glass} glass
   * @param {Listener} listener
   */
  constructor(glass, listener) {
    this.#glass = glass;
    this.#listener = listener;
    const { element } = glass;
    element.addEventListener("pointerdown", (event) => this.enabled && this.#press(event));
    // A plain move waits for the next frame.
    const move = "onpointerrawupdate" in element ? "pointerrawupdate" : "pointermove";
    element.addEventListener(move, (event) => this.#move(/** @type {PointerEvent} */ (event)));
    element.addEventListener("pointerup", (event) => this.#lift(event));
    element.addEventListener("pointercancel", () => this.liftAll());
    // A resting finger is a long press, which would open a menu. Safari would magnify on a double tap.
    for (const name of ["contextmenu", "touchend"]) {
      element.addEventListener(name, (event) => this.enabled && event.cancelable && event.preventDefault());
    }
    addEventListener("blur", () => this.liftAll());
    document.addEventListener("visibilitychange", () => this.liftAll());
  }

  liftAll() {
    for (const finger of this.#down.values()) finger.leave();
    this.#down.clear();
    this.#gestures.cancel();
  }

  /** Fingers that are down forget what they were on, and go on with the figure that is there now. */
  forget() {
    for (const finger of this.#down.values()) finger.leave();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const id = event.pointerId;
    // The first finger of a touch is the primary one, so any that are still listed never reported lifting.
    if (event.isPrimary && this.#down.size) this.liftAll();
    if (!this.#down.size) this.#corner = this.#glass.element.getBoundingClientRect();
    // A finger cuts its own words short, but not those of another that is still down.
    const waits = () => {
      const wait = this.#lastSpeaker !== id && this.#down.has(this.#lastSpeaker);
      this.#lastSpeaker = id;
      return wait;
    };
    const { say, rest, meet } = this.#listener;
    this.#down.set(
      id,
      new Finger({ say: (text) => say(text, waits()), rest: (place, crowd) => rest(place, crowd, waits()), meet }),
    );
    this.#gestures.press(event);
    this.#move(event);
    this.#glass.element.setPointerCapture(id);
    this.#listener.press();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [finger, { scene }] = [this.#down.get(event.pointerId), this.#glass];
    if (!finger) return;
    if (scene) finger.moveTo(scene, this.#pointOf(event));
    this.#gestures.move(event);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const finger = this.#down.get(event.pointerId);
    if (!finger) return;
    const undecided = this.#gestures.undecided(event);
    const gesture = this.#gestures.lift(event);
    if (!gesture && !undecided) finger.speakNow();
    finger.leave();
    this.#down.delete(event.pointerId);
    if (gesture) this.#listener.gesture(gesture, this.#pointOf(event));
  }

  /** @type {(event: PointerEvent) => import("./figure.js").Point} */
  #pointOf({ clientX, clientY }) {
    return [clientX - this.#corner.left, clientY - this.#corner.top];
  }
}
