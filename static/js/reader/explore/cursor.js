/** The reader's place in a figure, and every way to move it. Touch and keys share it. */

import { words } from "../words.js";
import { cheapest, stopAt, tagged } from "./figure.js";
import { sayPlace } from "./phrases.js";
import { findValue, sayRiseAndRun } from "./values.js";

/**
 * @typedef {import("./figure.js").Place} Place
 * @typedef {import("./figure.js").Series} Series
 * @typedef {{series?: number, at?: import("./figure.js").Point}} Bookmark outlasts a correction and a reload
 * @typedef {{text: string, moved?: boolean, blocked?: boolean}} Answer
 */

/** @type {Record<keyof typeof words.has, string[]>} */
const TAGS = {
  highest: ["highest"],
  lowest: ["lowest"],
  turn: ["turn"],
  intercept: ["zero", "intercept"],
  crossing: ["crossing"],
  outlier: ["outlier"],
};
// In the figure's units: being this much further along x outweighs any difference in height.
const ALONG_WEIGHT = 1000;

export class Cursor {
  /** @type {Place} */
  place;
  /** Until it first moves, it stands before the first stop. */
  started = false;
  /** @type {Place | undefined} */
  #mark;
  /** @type {Series | undefined} */
  #lastNamed;
  #figure;

  /**
   * @param {import("./figure.js").Figure} figure with at least one series
   * @param {Bookmark} bookmark
   */
  constructor(figure, { series: id, at }) {
    this.#figure = figure;
    const series = figure.series.find((series) => series.id === id) ?? figure.series[0];
    this.place = { series, index: at ? this.#nearest(series, at) : 0 };
    this.started = Boolean(at);
  }

  /** @returns {Bookmark} */
  get bookmark() {
    return { series: this.place.series.id, at: this.started ? stopAt(this.place).at : undefined };
  }

  /**
   * @param {Place} place
   * @returns {Answer}
   */
  go(place, before = "", after = "") {
    const text = sayPlace(this.#figure, place, place.series === this.#lastNamed);
    [this.place, this.started, this.#lastNamed] = [place, true, place.series];
    return { text: [before && `${before} `, text, after && `, ${after}`].join(""), moved: true };
  }

  repeat() {
    this.#lastNamed = undefined;
    return this.go(this.place);
  }

  /**
   * @param {1 | -1} way
   * @param {boolean} fine to the very next stop, and not the series' next value
   * @returns {Answer}
   */
  step(way, fine = false) {
    const { series, index } = this.place;
    const stops = fine ? [...series.stops.keys()] : tagged(series, "step");
    const next = !this.started ? stops[0] : way > 0 ? stops.find((i) => i > index) : stops.findLast((i) => i < index);
    return next === undefined ? { text: words.ends[way], blocked: true } : this.go({ series, index: next });
  }

  /** @param {0 | -1} end */
  toEnd(end) {
    const { series } = this.place;
    return this.go({ series, index: tagged(series, "step").at(end) ?? 0 });
  }

  /**
   * @param {1 | -1} way
   * @returns {Answer}
   */
  stepSeries(way) {
    const all = this.#figure.series;
    if (all.length < 2) return { text: words.onlySeries, blocked: true };
    return this.toSeries(all[(all.indexOf(this.place.series) + way + all.length) % all.length]);
  }

  /**
   * At the same x.
   * @param {Series} series
   */
  toSeries(series) {
    return this.go({ series, index: this.#nearest(series, stopAt(this.place).at) });
  }

  /**
   * @param {keyof typeof TAGS} kind
   * @returns {Answer}
   */
  jump(kind) {
    const { series } = this.place;
    if (this.#figure.withheld) return { text: words.withheld, blocked: true };
    const indices = tagged(series, ...TAGS[kind]);
    return indices.length ? this.#nextOf(indices) : { text: words.hasNo(series.name, words.has[kind]), blocked: true };
  }

  /**
   * @param {"x" | "y"} key
   * @param {string} typed
   * @returns {Answer}
   */
  seek(key, typed) {
    const { series } = this.place;
    const axis = this.#figure.axes[key === "x" ? "x" : series.axis];
    if (axis.scale === "unknown" || !axis.places.length) return { text: words.noScale(axis.name), blocked: true };
    const found = findValue(this.#figure, series, key, typed);
    if (found) return this.#nextOf(found.indices, found.exact ? "" : words.nearest(typed.trim()));
    return { text: words.notAValue(typed.trim(), axis.name, axis.places[axis.places.length >> 1][1]), blocked: true };
  }

  /** @returns {Answer} */
  mark() {
    const [from, to] = [this.#mark, this.place];
    const name = (/** @type {Place} */ place) => Object.values(stopAt(place).words).join(", ");
    this.started = true;
    this.#mark = from ? undefined : to;
    if (!from) return { text: words.marked(name(to)) };
    if (stopAt(from) === stopAt(to)) return { text: words.unmarked };
    return { text: `${sayRiseAndRun(this.#figure, from, to)} ${words.fromTo(name(from), name(to))}` };
  }

  /**
   * The next of these after the place, and after the last the first again.
   * @param {number[]} indices
   */
  #nextOf(indices, before = "") {
    const { series, index } = this.place;
    const following = this.started ? indices.findIndex((one) => one > index) : 0;
    const rank = Math.max(following, 0);
    const after = indices.length > 1 ? words.rank(rank + 1, indices.length) : "";
    return this.go({ series, index: indices[rank] }, before, after);
  }

  /**
   * @param {Series} series
   * @param {import("./figure.js").Point} point
   */
  #nearest({ stops }, point) {
    const along = this.#figure.axes.x.upright ? 1 : 0;
    const apart = (/** @type {number} */ index, /** @type {number} */ axis) =>
      Math.abs(stops[index].at[axis] - point[axis]);
    return cheapest(stops.keys(), (index) => ALONG_WEIGHT * apart(index, along) + apart(index, 1 - along));
  }
}
