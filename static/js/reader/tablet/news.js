/** Tells the reader of figures that arrive and of corrections, without chatter. */

import { find } from "../../shared/dom.js";
import { soundIfStarted } from "../audio/sound.js";
import { words } from "../words.js";

/** @typedef {import("./library.js").Entry} Entry */

// In milliseconds. Figures that come this close together are announced as one piece of news.
const GATHER_MS = 400;
// A caregiver's page saves at every change. The reader hears of the first, and of the rest after this long a pause.
const CORRECTING_MS = 8000;

export class News {
  /** @type {string[]} Those that were last announced, until the first is opened. */
  offered = [];
  /** @type {Map<string, Entry>} Those that are still to be announced. */
  #gathered = new Map();
  /** @type {Set<string>} One that the reader opens before it is announced is no news. */
  #opened = new Set();
  #button = find("#arrival", HTMLButtonElement);
  #gathering = 0;
  #correcting = 0;
  #speech;
  #awaited;
  #openIfIdle;

  /**
   * @param {import("../audio/speech.js").Speech} speech
   * @param {(upload?: string) => Promise<boolean>} awaited whether an upload is a photo that the reader is waiting for
   * @param {(ids: string[], preface: string) => boolean} openIfIdle opens the first, and says whether it did
   */
  constructor(speech, awaited, openIfIdle) {
    this.#speech = speech;
    this.#awaited = awaited;
    this.#openIfIdle = openIfIdle;
  }

  /** @param {Entry} entry */
  arrived(entry) {
    this.#gathered.set(entry.id, entry);
    clearTimeout(this.#gathering);
    this.#gathering = setTimeout(() => this.#announce(), GATHER_MS);
  }

  /** @param {string} id of a figure that the reader has asked for */
  opened(id) {
    this.#opened.add(id);
    if (this.offered[0] === id) this.#offer([]);
  }

  /** @param {string} id */
  removed(id) {
    this.#opened.delete(id);
    this.#gathered.delete(id);
    if (this.offered[0] === id) this.#offer([]);
  }

  /** @param {string} title of the open figure */
  corrected(title) {
    const first = !this.#correcting;
    if (first) this.#tell(words.corrected(title));
    clearTimeout(this.#correcting);
    this.#correcting = setTimeout(() => {
      this.forgetCorrections();
      if (!first) this.#tell(words.corrected(title));
    }, CORRECTING_MS);
  }

  forgetCorrections() {
    clearTimeout(this.#correcting);
    this.#correcting = 0;
  }

  async #announce() {
    const arrivals = [...this.#gathered.values()];
    const awaited = await Promise.all(arrivals.map(({ upload }) => this.#awaited(upload)));
    const still = (/** @type {Entry} */ { id }) => this.#gathered.delete(id) && !this.#opened.has(id);
    const news = arrivals.filter((entry, index) => still(entry) && !awaited[index]);
    if (!news.length) return;
    const preface = words.arrived(news.map(({ title }) => title));
    soundIfStarted()?.cue("news");
    if (
      this.#openIfIdle(
        news.map(({ id }) => id),
        preface,
      )
    )
      return;
    this.#offer(news);
    this.#tell(`${preface} ${words.howToOpen}`);
  }

  /** @param {Entry[]} entries */
  #offer(entries) {
    this.offered = entries.map(({ id }) => id);
    this.#button.hidden = !entries.length;
    this.#button.textContent = words.openArrived(entries[0]?.title);
  }

  /** @param {string} text is firm, since a finger that is exploring would otherwise cut it off unheard */
  #tell(text) {
    this.#speech.say(text, { wait: true, firm: true });
  }
}
