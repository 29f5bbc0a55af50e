/** A short spoken lesson on a practice chart. Each step waits until the reader has done it. */

import { words } from "../words.js";

/** The deed that ends each of the steps in `words.tutorial`. */
const AWAITED = {
  touch: ["data", "rest", "met crossing", "tell", "play", "isolate", "zoom", "silence"],
  keys: ["next", "nextSeries", "highest", "crossing", "play", "describe"],
};
/** @type {Record<string, number>} In milliseconds: the next step waits for what this one plays. */
const PAUSES = { play: 5500 };

export class Tutorial {
  /** @type {keyof typeof AWAITED | undefined} */
  lesson;
  #step = 0;
  #timer = 0;
  #speech;

  /**
   * @param {import("../explore/explorer.js").Explorer} explorer
   * @param {import("../audio/speech.js").Speech} speech
   * @param {() => void} onDone
   */
  constructor(explorer, speech, onDone) {
    this.#speech = speech;
    explorer.watch((deed) => {
      if (!this.lesson) return;
      if (deed === "help") return this.#instruct();
      if (deed !== AWAITED[this.lesson][this.#step]) return;
      clearTimeout(this.#timer);
      if (++this.#step < AWAITED[this.lesson].length) {
        this.#timer = setTimeout(() => this.#instruct(), PAUSES[deed] ?? 0);
        return;
      }
      this.stop();
      speech.say(words.tutorial.done, { wait: true });
      onDone();
    });
  }

  /** @param {keyof typeof AWAITED} lesson */
  start(lesson) {
    [this.lesson, this.#step] = [lesson, 0];
    this.#speech.say(words.tutorial.begins, { wait: true });
    this.#instruct();
  }

  stop() {
    clearTimeout(this.#timer);
    this.lesson = undefined;
  }

  #instruct() {
    if (this.lesson) this.#speech.say(words.tutorial[this.lesson][this.#step], { wait: true, firm: true });
  }
}
