/** The reader's own photos: sends each or keeps it for later, and speaks its progress and its failure. */

import { NotNow, Unreachable, reasonOf } from "../../shared/api.js";
import { part } from "../../shared/dom.js";
import { deliver, keep, waiting } from "../../shared/outbox.js";
import { words as shared } from "../../shared/words.js";
import { words } from "../words.js";

// The stages come faster than they can be said. After the first, one is told only if the reader has waited this long.
const QUIET_MS = 2500;

export class Photos {
  /** @type {Map<string, {late: boolean, spoken: number, ended?: boolean}>} By upload. A late one was kept. */
  #uploads = new Map();
  /** @type {Set<Promise<unknown>>} */
  #sending = new Set();
  /** @type {Set<string>} The keys of the kept photos that are on their way. */
  #keys = new Set();
  #speech;
  #found;

  /**
   * @param {import("../audio/speech.js").Speech} speech
   * @param {(ids: string[]) => Promise<void>} found
   */
  constructor(speech, found) {
    this.#speech = speech;
    this.#found = found;
    this.#count();
  }

  /**
   * @param {File} file
   * @param {boolean} connected
   */
  async send(file, connected) {
    part("#failure").textContent = "";
    this.#speech.say(shared.stages.sending, { wait: true });
    const entry = await keep(file, { urgent: true });
    // With the server away, a request may hang for a minute before it fails.
    if (connected || !entry.kept) await this.#deliver(entry, false, entry.kept);
    else this.#speech.say(words.photos.kept, { wait: true, firm: true });
    await this.#count();
  }

  /** Sends the photos that were kept. */
  async sendKept() {
    for (const entry of await waiting()) if (!this.#keys.has(entry.key)) await this.#deliver(entry, true, true);
    await this.#count();
  }

  /**
   * Whether the reader is waiting to hear of this upload's figures, which are then no news.
   * @param {string | undefined} upload
   */
  async awaits(upload) {
    await Promise.all(this.#sending);
    return this.#uploads.get(upload ?? "")?.late === false;
  }

  /** @param {{upload: string, stage: import("../../shared/words.js").Stage}} event */
  async advance({ upload, stage }) {
    await Promise.all(this.#sending);
    const photo = this.#uploads.get(upload);
    if (!photo || photo.late || photo.ended) return;
    part("#progress").textContent = shared.stages[stage];
    if (performance.now() - photo.spoken < QUIET_MS) return;
    photo.spoken = performance.now();
    this.#speech.say(shared.stages[stage], { wait: true });
  }

  /** @param {{upload: string, figures?: string[], message: string | null}} event */
  async end({ upload, figures = [], message }) {
    await Promise.all(this.#sending);
    const photo = this.#uploads.get(upload);
    if (!photo || photo.ended) return;
    photo.ended = true;
    if (figures.length && !photo.late) await this.#found(figures);
    if (message) this.#fail(photo.late ? words.photos.failedLater(message) : message, photo.late);
    else if (!photo.late) part("#progress").textContent = "";
  }

  /**
   * @param {import("../../shared/outbox.js").Entry} entry
   * @param {boolean} late
   * @param {boolean} kept
   */
  async #deliver(entry, late, kept) {
    this.#keys.add(entry.key);
    // An upload's events may come before its id does, so they wait for this.
    const sending = deliver(entry).then(
      (upload) => {
        this.#uploads.set(upload, { late, spoken: -Infinity });
        if (late) this.#speech.say(words.photos.sentLater, { wait: true });
      },
      (error) => {
        if (!kept || !(error instanceof Unreachable || error instanceof NotNow)) this.#fail(reasonOf(error), late);
        else if (!late)
          this.#fail(error instanceof NotNow ? `${error.message} ${words.photos.keptForNow}` : words.photos.kept, late);
      },
    );
    this.#sending.add(sending);
    await sending;
    this.#sending.delete(sending);
    this.#keys.delete(entry.key);
  }

  /**
   * @param {string} reason
   * @param {boolean} wait
   */
  #fail(reason, wait) {
    part("#progress").textContent = "";
    part("#failure").textContent = reason;
    this.#speech.say(reason, { wait, firm: true });
  }

  async #count() {
    const { length } = await waiting();
    part("#unsent").textContent = length ? words.photos.waiting(length) : "";
  }
}
