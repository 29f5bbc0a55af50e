/** The one way out for everything spoken: the page's own voice when it is on, and otherwise the screen reader's. */

import { announce, part } from "../shared/dom.js";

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

export class Speech {
  ownVoice = false;
  /** @type {Line[]} The first is being spoken. */
  #lines = [];
  #timer = 0;

  /**
   * @param {string} text
   * @param {Manner} manner
   */
  say(text, { wait = false, firm = false } = {}) {
    part("#caption").textContent = text;
    if (!this.ownVoice) return announce(text);
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = document.documentElement.lang;
    this.#become([...this.#lines.filter((line) => wait || line.firm), { utterance, firm }]);
  }

  hush() {
    this.#become([]);
  }

  /** @param {Line[]} lines */
  #become(lines) {
    const [before, now] = [this.#lines[0], lines[0]];
    this.#lines = lines;
    if (now === before) return;
    clearTimeout(this.#timer);
    if (speechSynthesis.speaking || speechSynthesis.pending) speechSynthesis.cancel();
    if (!now) return;
    const next = () => this.#lines[0] === now && this.#become(this.#lines.slice(1));
    now.utterance.onend = now.utterance.onerror = next;
    this.#timer = setTimeout(next, GRACE_MS + MS_PER_CHARACTER * now.utterance.text.length);
    speechSynthesis.speak(now.utterance);
  }
}
