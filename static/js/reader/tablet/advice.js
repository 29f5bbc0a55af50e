/** Picks which of the camera's advice to speak. It comes several times a second, and a sentence takes longer to say. */

// In milliseconds: the least time between two pieces of advice, and after which silence would seem like a fault.
const PAUSE_MS = 1500;
const REMINDER_MS = 5000;

export class Adviser {
  #last = "";
  #spoken = "";
  #spokenAt = -Infinity;

  /**
   * New advice is spoken once two frames in a row have given it, so that a shaking hand makes no chatter.
   * @param {string} advice
   * @param {number} now
   */
  worthSaying(advice, now) {
    const settled = advice === this.#last && advice !== this.#spoken;
    this.#last = advice;
    if (now - this.#spokenAt < (settled ? PAUSE_MS : REMINDER_MS)) return false;
    [this.#spoken, this.#spokenAt] = [advice, now];
    return true;
  }
}
