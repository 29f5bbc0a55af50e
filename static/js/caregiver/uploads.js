/** The pictures that are being sent or read, and those that failed. */

import { Missing, dismissUpload, getUpload, listUploads, reasonOf, sendPicture } from "../shared/api.js";
import { announce, copyOf, find, part } from "../shared/dom.js";
import { words } from "../shared/words.js";

/** @typedef {import("../shared/words.js").Stage} Stage */

const STAGES = Object.keys(words.stages);

class Row {
  element = copyOf("#upload-row");
  /** @type {string | undefined} Unknown until the server has the picture. */
  id;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
    for (const slot of this.element.querySelectorAll(".name")) slot.textContent = name;
    find("progress", HTMLProgressElement, this.element).max = STAGES.length + 1;
    part("button", this.element).addEventListener("click", () => this.#dismiss());
    part("#uploads").append(this.element);
  }

  /** @param {Stage} stage */
  advance(stage) {
    part(".status", this.element).textContent = words.stages[stage];
    find("progress", HTMLProgressElement, this.element).value = STAGES.indexOf(stage) + 1;
  }

  /** @param {string} reason */
  fail(reason) {
    part(".status", this.element).textContent = reason;
    this.element.classList.add("failed");
  }

  async #dismiss() {
    try {
      if (this.id) await dismissUpload(this.id);
    } catch (error) {
      if (!(error instanceof Missing)) return this.fail(reasonOf(error));
    }
    this.element.remove();
    part("#add-heading").focus();
  }
}

export class Uploads {
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #sending = Promise.resolve();

  async load() {
    for (const upload of (await listUploads()).uploads.reverse()) this.#show(upload);
  }

  /**
   * Files go one at a time, in order, so that the first is read while the rest are on their way.
   * @param {File[]} files
   */
  send(files) {
    for (const file of files) {
      const row = new Row(file.name);
      row.advance("sending");
      this.#sending = this.#sending.then(async () => {
        try {
          this.#adopt(await sendPicture(file), row);
        } catch (error) {
          row.fail(reasonOf(error));
          announce(words.failed(file.name, reasonOf(error)));
        }
      });
    }
  }

  /**
   * @param {string} id
   * @param {Stage} stage
   */
  async advance(id, stage) {
    (await this.#find(id)).advance(stage);
  }

  /**
   * @param {string} id
   * @param {string} reason
   */
  async fail(id, reason) {
    const row = await this.#find(id);
    row.fail(reason);
    announce(words.failed(row.name, reason));
  }

  /** @param {string} id */
  finish(id) {
    this.#rows.get(id)?.element.remove();
  }

  /**
   * @param {string} id
   * @param {Row} row
   */
  #adopt(id, row) {
    // The upload's events can overtake the answer that gives its id. They have made a row already.
    if (this.#rows.has(id)) return row.element.remove();
    row.id = id;
    this.#rows.set(id, row);
  }

  /** @param {string} id of an upload from any page */
  async #find(id) {
    return this.#rows.get(id) ?? this.#show(await getUpload(id));
  }

  /** @param {import("../shared/api.js").UploadStatus} upload */
  #show({ id, name, stage, message }) {
    const row = this.#rows.get(id) ?? new Row(name);
    if (!row.id) this.#adopt(id, row);
    if (message) row.fail(message);
    else row.advance(stage ?? "queued");
    return row;
  }
}
