/** The reader's own photos: sends each or keeps it for later, and speaks its progress and its failure. */

import { NotNow, mayPass, reasonOf } from "../../shared/api.js";
import { part } from "../../shared/dom.js";
import { deliver, keep, waiting } from "../../shared/outbox.js";
import { words as shared } from "../../shared/words.js";
import { words } from "../words.js";

// The stages come faster than they can be said. After the first, one is told only if the reader has waited this long.
const QUIET_MS = 2500;
// How soon a photo that the server could not take is offered again.
const RESEND_MS = 10_000;

export class Photos {
  /** @type {Map<string, {late: boolean, spoken: number, ended?: boolean}>} By upload. A late one was kept. */
  #uploads = new Map();
  /** @type {Set<Promise<unknown>>} */
  #sending = new Set();
  /** @type {Set<string>} The keys of the photos that are on their way, or have arrived. */
  #keys = new Set();
  #resending = 0;
  #speech;
  #found;
  #reachable;

  /**
   * @param {import("../audio/speech.js").Speech} speech
   * @param {(ids: string[]) => Promise<void>} found
   * @param {() => Promise<boolean>} reachable
   */
  constructor(speech, found, reachable) {
    this.#speech = speech;
    this.#found = found;
    this.#reachable = reachable;
    this.#count();
  }

  /** @param {File} file */
  async send(file) {
    part("#failure").textContent = "";
    this.#speech.say(shared.stages.sending, { wait: true });
    const entry = await keep(file, { urgent: true });
    this.#keys.add(entry.key);
    if (!entry.kept || (await this.#reachable())) await this.#deliver(entry, false, entry.kept);
    else {
      this.#keys.delete(entry.key);
      this.#speech.say(words.photos.kept, { wait: true, firm: true });
    }
    await this.#count();
  }

  /** Sends the photos that were kept. */
  async sendKept() {
    if (!(await this.#reachable())) return;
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
        if (!late) return;
        part("#failure").textContent = "";
        this.#speech.say(words.photos.sentLater, { wait: true });
      },
      (error) => {
        if (!kept || !mayPass(error)) return this.#fail(reasonOf(error), late);
        this.#keys.delete(entry.key);
        clearTimeout(this.#resending);
        this.#resending = setTimeout(() => this.sendKept(), RESEND_MS);
        const reason = error instanceof NotNow ? `${error.message} ${words.photos.keptForNow}` : words.photos.kept;
        if (!late) this.#fail(reason, false);
      },
    );
    this.#sending.add(sending);
    await sending;
    this.#sending.delete(sending);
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
