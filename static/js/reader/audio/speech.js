/** The one way out for everything spoken: the page's own voice or the screen reader's, never both. */

import { fill, make, part } from "../../shared/dom.js";
import { settings } from "../settings.js";

/**
 * @typedef {object} Manner
 * @property {boolean} [wait] comes after what is being said, where it would otherwise cut it short
 * @property {boolean} [firm] is heard to its end: nothing but `hush` cuts it short
 *
 * @typedef {{utterance: SpeechSynthesisUtterance, firm: boolean}} Line
 */

// Safari can lose an utterance's end event. After this long, even slow speech is taken to be over.
const GRACE_MS = 2000;
const MS_PER_CHARACTER = 120;
// By then the screen reader has taken a message up. Left on the page, it would be found again when it is out of date.
const MESSAGE_MS = 5000;

export class Speech {
  /** The screen reader is taken to be off. */
  selfVoicing = false;
  /** @type {Line[]} The first is being spoken. */
  #lines = [];
  #timer = 0;
  #root;

  /** @param {HTMLElement} root holds a polite and an assertive live region, and whatever has the class `caption` */
  constructor(root) {
    this.#root = root;
  }

  /**
   * @param {string} text
   * @param {Manner} manner
   */
  say(text, { wait = false, firm = false } = {}) {
    if (!this.selfVoicing && !settings.ownVoice && !(wait && this.#lines.length)) return this.#announce(text, wait);
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = document.documentElement.lang;
    utterance.rate = Number(settings.rate);
    this.#become([...this.#lines.filter((line) => wait || line.firm), { utterance, firm }]);
  }

  hush() {
    this.#become([]);
  }

  /** @param {string} text */
  caption(text) {
    fill(this.#root, { caption: text });
  }

  /**
   * @param {string} textContent
   * @param {boolean} polite
   */
  #announce(textContent, polite) {
    this.hush();
    this.caption(textContent);
    // Behind a modal dialog, a live region is not heard.
    const dialog = this.#root.querySelector("dialog[open] .regions");
    const region = part(`.regions > [aria-live=${polite ? "polite" : "assertive"}]`, dialog ?? this.#root);
    // A new node is read even when it repeats the last.
    const message = region.appendChild(make("p", { textContent }));
    setTimeout(() => message.remove(), MESSAGE_MS);
  }

  /** @param {Line[]} lines */
  #become(lines) {
    const [before, now] = [this.#lines[0], lines[0]];
    this.#lines = lines;
    if (now === before) return;
    clearTimeout(this.#timer);
    if (speechSynthesis.speaking || speechSynthesis.pending) speechSynthesis.cancel();
    if (!now) return;
    const { utterance } = now;
    const next = () => this.#lines[0] === now && this.#become(this.#lines.slice(1));
    utterance.onend = utterance.onerror = next;
    this.#timer = setTimeout(next, GRACE_MS + (MS_PER_CHARACTER * utterance.text.length) / utterance.rate);
    this.caption(utterance.text);
    speechSynthesis.speak(utterance);
  }
}
