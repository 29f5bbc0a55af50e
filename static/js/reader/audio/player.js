/** Plays a series from left to right, or one stop of it. */

import { clamp } from "../explore/figure.js";
import { cueOf } from "./cues.js";
import { sound } from "./sound.js";

/**
 * @typedef {import("../explore/figure.js").Figure} Figure
 * @typedef {import("../explore/figure.js").Place} Place
 * @typedef {import("../explore/figure.js").Series} Series
 */

// In seconds: the whole width of the plot, a stop on its own, and the time for a series' name to be said.
const SWEEP = 4;
const NOTE = 0.18;
const NAMING = 1;
// More separate notes than this blur together.
const MOST_NOTES = 160;
// With more markers than this, their sound would hide the line's.
const MOST_CUES = 30;

/** @type {(figure: Figure, stop: import("../explore/figure.js").Stop) => number} */
function panOf({ axes, plot }, { along }) {
  const share = axes.x.upright ? (along - plot.top) / plot.height : (along - plot.left) / plot.width;
  return clamp(2 * share - 1, -1, 1);
}

/**
 * Time follows x, so that series keep step with each other. Where a line runs straight up or down, it slows.
 * @param {Figure} figure
 * @param {Series} series
 * @param {number} from
 */
function notesOf(figure, series, from) {
  const { stops, kind } = series;
  const pans = stops.map((stop) => panOf(figure, stop));
  const upright = kind === "line" && pans.every((pan) => Math.abs(pan - pans[0]) < 0.02);
  const cued = stops.filter(cueOf).length <= MOST_CUES;
  const stride = kind === "line" ? 1 : Math.ceil(stops.length / MOST_NOTES);
  let time = 0;
  const notes = stops.slice(from).map((stop, offset) => {
    const [index, { level, joined }, cue] = [from + offset, stop, cueOf(stop)];
    if (offset)
      time += SWEEP * Math.abs(upright ? level - stops[index - 1].level : (pans[index] - pans[index - 1]) / 2);
    return { index, time, level, joined, pan: pans[index], cue: cued || cue !== "marker" ? cue : undefined };
  });
  // A line that doubles back and forth would go on for minutes.
  const haste = Math.max(1, time / (2 * SWEEP));
  return notes
    .filter(({ cue }, offset) => cue || offset % stride === 0)
    .map((note) => ({ ...note, time: note.time / haste }));
}

export class Player {
  /** @type {{stop: () => void} | undefined} */
  #playing;
  /** @type {(() => void) | undefined} */
  #onStop;
  #timer = 0;

  /**
   * @param {Figure} figure
   * @param {Place} place
   */
  note(figure, { series, index }) {
    this.stop();
    const stop = series.stops[index];
    const note = { time: 0, level: stop.level, pan: panOf(figure, stop), cue: cueOf(stop) };
    this.#playing = sound().perform(series.feel, [note], NOTE);
  }

  /**
   * Plays each in turn, after its name.
   * @param {Figure} figure
   * @param {Series[]} all
   * @param {(name: string) => void} say
   */
  each(figure, [series, ...rest], say) {
    this.stop();
    if (!series) return;
    say(series.name);
    this.#timer = setTimeout(
      () => this.#sweep(figure, { series, index: 0 }, () => this.each(figure, rest, say)),
      1000 * NAMING,
    );
  }

  /**
   * @param {Figure} figure
   * @param {Place} place
   * @param {(reached: Place) => void} onStop is told how far it came, whether it ended or was stopped
   */
  onwards(figure, place, onStop) {
    this.stop();
    const began = performance.now();
    const notes = this.#sweep(figure, place, () => this.stop());
    this.#onStop = () => {
      const reached = notes.findLast(({ time }) => 1000 * time <= performance.now() - began);
      onStop({ ...place, index: (reached ?? place).index });
    };
  }

  stop() {
    const onStop = this.#onStop;
    clearTimeout(this.#timer);
    this.#playing?.stop();
    this.#playing = this.#onStop = undefined;
    onStop?.();
  }

  /**
   * @param {Figure} figure
   * @param {Place} place
   * @param {() => void} then
   */
  #sweep(figure, { series, index }, then) {
    const notes = notesOf(figure, series, index);
    this.#playing = sound().perform(series.feel, notes, clamp(SWEEP / notes.length / 2, NOTE / 5, NOTE));
    this.#timer = setTimeout(then, 1000 * (notes[notes.length - 1].time + 2 * NOTE));
    return notes;
  }
}
