/** The reader's own photos: sends each, and speaks its progress and its failure. */

import { getUpload, reasonOf, sendPicture } from "../shared/api.js";
import { words } from "../shared/words.js";

export class Photos {
  /** @type {Set<string>} The uploads that have not ended. */
  #waiting = new Set();
  #speech;
  #open;

  /**
   * @param {import("./speech.js").Speech} speech
   * @param {(id: string) => Promise<void>} open
   */
  constructor(speech, open) {
    this.#speech = speech;
    this.#open = open;
  }

  /** @param {File} file */
  async send(file) {
    this.#speech.say(words.stages.sending);
    try {
      const upload = await sendPicture(file, { urgent: true });
      this.#waiting.add(upload);
      // Its events may all have come before its id did.
      const { figures, message } = await getUpload(upload);
      if (message) this.fail(upload, message);
      else if (figures.length && this.end(upload)) await this.#open(figures[0]);
    } catch (error) {
      this.#speech.say(reasonOf(error));
    }
  }

  /**
   * @param {string} upload
   * @param {import("../shared/words.js").Stage} stage
   */
  advance(upload, stage) {
    if (this.#waiting.has(upload)) this.#speech.say(words.stages[stage]);
  }

  /**
   * @param {string} upload
   * @param {string} reason
   */
  fail(upload, reason) {
    if (this.end(upload)) this.#speech.say(reason, { firm: true });
  }

  /**
   * Returns whether this page was waiting for the upload.
   * @param {string} upload
   */
  end(upload) {
    return this.#waiting.delete(upload);
  }
}
