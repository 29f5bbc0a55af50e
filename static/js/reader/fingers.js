/** Answers each finger on the figure: the tone at once, and the words when it rests or lifts. */

import { words } from "../shared/words.js";
import { shapeAt, valueAt } from "./geometry.js";
import { vibrate } from "./vibration.js";

/**
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {import("./figure.js").Shape} Shape
 * @typedef {import("./sound.js").Sound} Sound
 */

const LOWEST_HERTZ = 200;
const HIGHEST_HERTZ = 1000;
// Long enough that a sliding finger hears only the tone.
const REST_MS = 250;
// On a small screen a shape is narrower than a finger can follow, so it answers from this far beyond its edge.
const REACH_PIXELS = 8;

class Finger {
  /** @type {Shape | undefined} */
  #shape;
  /** @type {import("./sound.js").Tone | undefined} */
  #tone;
  /** @type {(() => void) | undefined} */
  #stopVibrating;
  #text = "";
  #timer = 0;
  #say;

  /** @param {(text: string) => void} say */
  constructor(say) {
    this.#say = say;
  }

  /**
   * @param {Shape | undefined} shape
   * @param {import("./figure.js").Point} point
   * @param {number} pan
   * @param {Sound | undefined} sound
   */
  moveTo(shape, point, pan, sound) {
    const entered = shape !== this.#shape;
    if (entered) this.leave();
    if (!shape) return;
    this.#shape = shape;
    const value = shape.stops.length ? valueAt(shape.stops, point) : undefined;

    if (sound && value) {
      const hertz = LOWEST_HERTZ * (HIGHEST_HERTZ / LOWEST_HERTZ) ** value.level;
      if (this.#tone) this.#tone.move(hertz, pan);
      else this.#tone = sound.hold(shape.voice, shape.volume, hertz, pan);
    }
    if (sound && entered) {
      if (!value) sound.click(shape.volume, pan);
      this.#stopVibrating = vibrate(shape.vibration, sound);
    }

    const text = value ? words.reading(shape.name, value.words) : shape.text;
    if (text === this.#text) return;
    this.#text = text;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.speakNow(), REST_MS);
  }

  /** Says what is waiting to be said. */
  speakNow() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#say(this.#text);
  }

  leave() {
    this.#tone?.stop();
    this.#stopVibrating?.();
    clearTimeout(this.#timer);
    this.#shape = this.#tone = this.#stopVibrating = undefined;
    this.#text = "";
    this.#timer = 0;
  }
}

export class Fingers {
  /** @type {Figure | undefined} */
  figure;
  /** @type {Sound | undefined} Absent while sound is off. */
  sound;
  /** @type {Map<number, Finger>} */
  #down = new Map();
  /** @type {number | undefined} */
  #lastSpeaker;
  #surface;

  /**
   * @param {SVGSVGElement} surface
   * @param {import("./speech.js").Speech} speech
   */
  constructor(surface, speech) {
    this.#surface = surface;
    surface.addEventListener("pointerdown", (event) => {
      const id = event.pointerId;
      surface.setPointerCapture(id);
      this.#lift(id);
      const finger = new Finger((text) => {
        // A finger cuts its own words short, but not those of another that is still down.
        speech.say(text, { wait: this.#lastSpeaker !== id && this.#down.has(this.#lastSpeaker ?? NaN) });
        this.#lastSpeaker = id;
      });
      this.#down.set(id, finger);
      this.#move(event);
    });
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", ({ pointerId }) => {
      this.#down.get(pointerId)?.speakNow();
      this.#lift(pointerId);
    });
    surface.addEventListener("pointercancel", ({ pointerId }) => this.#lift(pointerId));
    // A resting finger is a long press, which would open a menu.
    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => this.liftAll());
  }

  liftAll() {
    for (const id of this.#down.keys()) this.#lift(id);
  }

  /** @param {number} id */
  #lift(id) {
    this.#down.get(id)?.leave();
    this.#down.delete(id);
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX, clientY }) {
    const finger = this.#down.get(pointerId);
    const toFigure = this.#surface.getScreenCTM()?.inverse();
    if (!finger || !toFigure || !this.figure) return;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toFigure);
    const { shapes, plot } = this.figure;
    const pan = Math.min(1, Math.max(-1, (2 * (x - plot.left)) / plot.width - 1));
    finger.moveTo(shapeAt(shapes, [x, y], REACH_PIXELS * toFigure.a), [x, y], pan, this.sound);
  }
}
