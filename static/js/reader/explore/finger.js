/** Answers one finger on the glass: with sound at once, and with words when it rests or lifts. */

import { cueOf } from "../audio/cues.js";
import { sound } from "../audio/sound.js";
import { vibrate } from "../audio/vibration.js";
import { clamp } from "./figure.js";
import { sayEmpty, waysTo } from "./phrases.js";
import { meantStop, probe } from "./probe.js";

/**
 * @typedef {import("./figure.js").Point} Point
 * @typedef {import("./figure.js").Series} Series
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("../audio/sound.js").Sound} Sound
 *
 * @typedef {object} Listener
 * @property {(text: string) => void} say
 * @property {(place: import("./figure.js").Place, crowd: number) => void} rest the finger rests on data
 * @property {(cue?: string) => void} meet it has come to a stop on the data
 */

// Long enough that a sliding finger hears only the tone. A finger that is searching pauses for longer.
const REST_MS = 300;
const SEARCHING_MS = 800;
// In pixels: a resting finger trembles by this much.
const TREMBLE = 3;
// In pixels: the guide's pulse is slowest from this far away.
const FAR = 400;
// So many points under a fingertip are a crowd, and so many are as dense as it sounds.
const CROWD = 3;
const DENSEST = 100;

export class Finger {
  /** @type {Series | import("./figure.js").Shape | undefined} What it is on. */
  #on;
  /** @type {import("./figure.js").Place | undefined} */
  #place;
  /** @type {ReturnType<Sound["hold"]> | undefined} */
  #tone;
  /** @type {ReturnType<Sound["guide"]> | undefined} */
  #guide;
  /** @type {ReturnType<Sound["hiss"]> | undefined} */
  #hiss;
  /** @type {(() => void) | undefined} */
  #stopVibrating;
  /** @type {(() => void) | undefined} What it will say if it rests. */
  #pending;
  /** @type {Point} Where that was decided. */
  #anchor = [Infinity, Infinity];
  #inside = true;
  /** Of zero. */
  #side = 0;
  #timer = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {Scene} scene
   * @param {Point} point
   */
  moveTo(scene, point) {
    const { touched, share, crowd, nearest } = probe(scene, point, this.#place?.series);
    const pan = scene.panAt(point[0]);
    const shape = touched?.shape;
    const on = shape?.series ?? shape;
    const entered = on !== this.#on;
    if (entered) this.#change(on);
    const moved = entered || Math.hypot(point[0] - this.#anchor[0], point[1] - this.#anchor[1]) > TREMBLE;
    if (moved) this.#anchor = point;

    if (touched && shape?.series) {
      const { series } = shape;
      const [from, to] = [series.stops[touched.index], series.stops[touched.index + 1]];
      const level = share ? from.level + share * (to.level - from.level) : from.level;
      if (this.#tone) this.#tone.move(level, pan);
      else this.#tone = sound().hold(shape.feel, level, pan);
      const index = shape.role === "line" ? meantStop(scene, series, touched, share) : touched.index;
      if (moved) this.#reach(series, index, crowd, pan);
    } else if (shape && entered) {
      sound().cue("click", { pan, volume: shape.feel.volume });
      this.#await(() => this.#listener.say(shape.text), REST_MS);
    } else if (!shape && moved) {
      if (nearest) this.#lead(nearest);
      this.#await(() => this.#listener.say(sayEmpty(scene, point, nearest)), SEARCHING_MS);
    }
    if (entered && shape) this.#stopVibrating = vibrate(shape.feel.vibration);
    this.#soundCrowd(crowd, pan);
    this.#soundBorders(scene, point, shape?.role === "line");
  }

  /** Says what is waiting to be said. */
  speakNow() {
    const speak = this.#pending;
    this.#pending = undefined;
    this.#guide?.duck();
    speak?.();
  }

  leave() {
    this.#change(undefined);
    this.#soundCrowd(0, 0);
  }

  /** @param {Series | import("./figure.js").Shape | undefined} on */
  #change(on) {
    this.#tone?.stop();
    this.#guide?.stop();
    this.#stopVibrating?.();
    clearTimeout(this.#timer);
    this.#tone = this.#guide = this.#stopVibrating = this.#pending = this.#place = undefined;
    this.#on = on;
  }

  /**
   * @param {Series} series
   * @param {number} index
   * @param {number} crowd
   * @param {number} pan
   */
  #reach(series, index, crowd, pan) {
    const before = this.#place?.index;
    if (index === before) return;
    const place = (this.#place = { series, index });
    // A quick finger leaps over stops, and must still hear what it passed.
    const along = series.kind === "line" && before !== undefined;
    const passed = along
      ? series.stops.slice(Math.min(before + 1, index), Math.max(before, index + 1))
      : [series.stops[index]];
    const cues = passed.flatMap((stop) => cueOf(stop) ?? []);
    const cue =
      cues.find((name) => name !== "marker") ??
      cues[0] ??
      (series.kind === "line" || crowd >= CROWD ? undefined : "marker");
    if (cue) sound().cue(cue, { pan });
    this.#listener.meet(cue);
    this.#await(() => this.#listener.rest(place, crowd >= CROWD && series.kind === "scatter" ? crowd : 0), REST_MS);
  }

  /** @param {{dx: number, dy: number}} offset */
  #lead(offset) {
    const distance = Math.hypot(offset.dx, offset.dy);
    this.#guide ??= sound().guide();
    this.#guide.lead(waysTo(offset)[0] ?? "level", 1 - Math.sqrt(Math.min(1, distance / FAR)), offset.dx / distance);
  }

  /**
   * The plot's edge, and the level of zero, which a line sounds for itself.
   * @param {Scene} scene
   * @param {Point} point
   * @param {boolean} onLine
   */
  #soundBorders(scene, point, onLine) {
    const [{ y }, pan] = [scene.figure.axes, scene.panAt(point[0])];
    const inside = scene.holds(point, scene.stroke / 2);
    const side = y?.zero ? Math.sign(scene.positionOn(y, point) - y.zero) : 0;
    if (inside !== this.#inside) sound().cue("edge", { pan });
    else if (side * this.#side < 0 && !onLine) sound().cue("zero", { pan });
    [this.#inside, this.#side] = [inside, side || this.#side];
  }

  /**
   * @param {number} crowd
   * @param {number} pan
   */
  #soundCrowd(crowd, pan) {
    if (crowd >= CROWD)
      return (this.#hiss ??= sound().hiss()).move(clamp(Math.log(crowd) / Math.log(DENSEST), 0, 1), pan);
    this.#hiss?.stop();
    this.#hiss = undefined;
  }

  /**
   * @param {() => void} speak
   * @param {number} delay
   */
  #await(speak, delay) {
    clearTimeout(this.#timer);
    this.#pending = speak;
    this.#timer = setTimeout(() => this.speakNow(), delay);
  }
}
