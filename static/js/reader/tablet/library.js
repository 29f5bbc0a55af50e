/** The reader's figures and collections. A tablet downloads them all, unopened, and keeps them on its shelf. */

import { FIGURES, Missing, Unreachable, call, exportPath, json, listFigures } from "../../shared/api.js";
import { parseFigure } from "../explore/figure.js";
import { settings } from "../settings.js";
import { words } from "../words.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {number} revision
 * @property {boolean} [doubtful]
 * @property {string} [upload] that it came from, if it came while the page was open
 * @property {{revision: number, withheld: boolean, told?: boolean, picture?: boolean}} [kept] what the shelf has of it
 * @property {boolean} [asks] for a check, and the server has yet to hear of it
 *
 * @typedef {{id: string, title: string, figures: Entry[]}} Collection
 *
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(entry: Entry) => void} arrived
 * @property {(entry: Entry, figure: import("../explore/figure.js").Figure) => void} revised
 * @property {(entry: Entry) => void} removed
 * @property {(text: string) => void} say
 */

const PAGE = 200;

export class Library {
  /** @type {Entry[]} The newest first. */
  entries = [];
  /** @type {Collection[]} */
  collections = [];
  /** @type {string | null} The path of the next page. A tablet has them all. */
  older = null;
  loaded = false;
  #testMode = false;
  #full = false;
  #turn = Promise.resolve();
  #tablet;
  #shelf;
  #listener;

  /**
   * @param {boolean} tablet
   * @param {import("./shelf.js").Shelf | undefined} shelf
   * @param {Listener} listener
   */
  constructor(tablet, shelf, listener) {
    this.#tablet = tablet;
    this.#shelf = shelf;
    this.#listener = listener;
  }

  /** @param {string} id */
  find(id) {
    return this.entries.find((entry) => entry.id === id);
  }

  /** @param {Entry} entry */
  lacks({ kept, revision }) {
    return Boolean(this.#shelf) && (kept?.revision !== revision || kept.withheld !== this.#testMode);
  }

  /** Takes up what was on the shelf. */
  async recall() {
    const index = await (await this.#shelf?.get("index"))?.json();
    if (!index) return;
    ({ entries: this.entries, collections: this.collections, testMode: this.#testMode } = index);
    this.loaded = true;
    this.#listener.changed();
  }

  /** Catches up with the server, whatever events were missed, and downloads what the shelf lacks. */
  async sync() {
    await this.list();
    // One at a time, so that a figure which arrives meanwhile waits for no more than one.
    for (const entry of this.entries) if (this.#hasErrands(entry)) await this.#inTurn(() => this.#runErrands(entry));
  }

  list() {
    return this.#inTurn(async () => {
      const [me, { collections }] = await Promise.all([json("/api/v1/me"), json("/api/v1/collections")]);
      const listed = await this.#fetch(`${FIGURES}${this.#tablet ? `?limit=${PAGE}` : ""}`);
      const before = new Map(this.entries.map((entry) => [entry.id, entry]));
      if (this.loaded && me.test_mode !== this.#testMode)
        this.#listener.say(words.testMode[me.test_mode ? "on" : "off"]);
      [this.#testMode, this.collections] = [me.test_mode, collections];
      this.entries = listed.map((fresh) => Object.assign(before.get(fresh.id) ?? {}, fresh));
      if (this.loaded && this.#tablet)
        for (const entry of this.entries) if (!before.has(entry.id)) this.#listener.arrived(entry);
      for (const { id } of listed) before.delete(id);
      // For anyone but a tablet, these have only slipped off the first page.
      if (!this.#tablet) this.entries.push(...before.values());
      else for (const entry of before.values()) await this.#drop(entry);
      this.loaded = true;
    });
  }

  showOlder() {
    return this.#inTurn(async () => {
      const listed = await this.#fetch(this.older ?? FIGURES, true);
      this.entries.push(...listed.filter(({ id }) => !this.find(id)));
    });
  }

  /** @param {{id: string, title: string, revision: number, upload: string, svg: string}} event */
  take({ id, title, revision, upload, svg }) {
    const figure = parseFigure(svg);
    const known = this.find(id);
    // At once, since a correction must not wait behind a download.
    if (revision >= (known?.revision ?? 0)) this.#listener.revised({ id, title, revision }, figure);
    return this.#inTurn(async () => {
      const entry = this.find(id) ?? { id, title, revision, upload };
      if (revision < entry.revision) return;
      Object.assign(entry, { title, revision, doubtful: figure.doubts.length > 0 });
      if (!this.entries.includes(entry)) {
        this.entries.unshift(entry);
        // To a caregiver, an old figure that was corrected is no news.
        if (this.#tablet || revision === 1) this.#listener.arrived(entry);
      }
      // Again, in case it was opened from the shelf meanwhile.
      this.#listener.revised(entry, figure);
      await this.#keep(entry, svg, revision, figure.withheld);
    });
  }

  /** @param {string} id */
  remove(id) {
    return this.#inTurn(() => this.#drop(this.find(id) ?? { id, title: "", revision: 0 }));
  }

  /**
   * @param {string} id
   * @returns {Promise<{figure: import("../explore/figure.js").Figure, revision: number, outdated: boolean}>}
   */
  async figure(id) {
    const loaded = await this.#load(id);
    // It may have been corrected while it was on its way.
    return !loaded.outdated && loaded.revision < (this.find(id)?.revision ?? 0) ? this.#load(id) : loaded;
  }

  /** @type {Library["figure"]} */
  async #load(id) {
    const entry = this.find(id);
    const kept = entry?.kept;
    const markup = kept && (await (await this.#shelf?.get(`${id}.svg`))?.text());
    if (markup && !this.lacks(entry)) return { figure: parseFigure(markup), revision: kept.revision, outdated: false };
    try {
      const { svg, revision } = await download(id);
      return { figure: parseFigure(svg), revision, outdated: false };
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error instanceof Missing ? new Missing(words.gone) : error;
      if (!markup || (this.#testMode && !kept.withheld)) throw new Unreachable(words.notKept);
      return { figure: parseFigure(markup), revision: kept.revision, outdated: kept.revision < entry.revision };
    }
  }

  /** @param {string} id */
  async picture(id) {
    const response =
      (await this.#shelf?.get(`${id}.picture`)) ?? (await call(`${FIGURES}/${id}/picture`).catch(() => undefined));
    return response?.blob();
  }

  /**
   * @param {string} id
   * @param {boolean} connected without which a request may hang for a minute before it fails
   */
  async askForCheck(id, connected) {
    try {
      if (connected) return await requestCheck(id).then(() => words.asked);
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
    }
    Object.assign(this.find(id) ?? {}, { asks: true });
    await this.#save();
    return words.askedLater;
  }

  /**
   * @param {string} path
   * @returns {Promise<Entry[]>}
   */
  async #fetch(path, paging = !this.loaded) {
    const { figures, next } = await listFigures(path);
    const entries = figures.map(({ id, title, revision, doubts }) => ({
      id,
      title,
      revision,
      doubtful: doubts.length > 0,
    }));
    if (this.#tablet) return next ? [...entries, ...(await this.#fetch(next))] : entries;
    if (paging) this.older = next;
    return entries;
  }

  /** @param {Entry} entry */
  #hasErrands(entry) {
    const { asks, kept } = entry;
    return asks || this.lacks(entry) || (kept && (!kept.told || (settings.picture && !kept.picture)));
  }

  /** @param {Entry} entry */
  async #runErrands(entry) {
    const { id } = entry;
    try {
      if (entry.asks) await requestCheck(id);
      entry.asks = false;
      if (this.lacks(entry)) {
        const { svg, revision } = await download(id);
        const figure = parseFigure(svg);
        entry.revision = revision;
        this.#listener.revised(entry, figure);
        await this.#keep(entry, svg, revision, figure.withheld);
      }
      const { kept } = entry;
      if (!kept || this.lacks(entry)) return;
      // The caregiver takes "saved" to mean that it will open in class, so the page must be kept too.
      if (!kept.told && (await this.#shelf?.ready)) {
        await json(`${FIGURES}/${id}/saved`, "PUT", { revision: kept.revision });
        kept.told = true;
      }
      if (settings.picture && !kept.picture) {
        kept.picture = true;
        const picture = await (await call(`${FIGURES}/${id}/picture`)).blob();
        await this.#shelf?.put(`${id}.picture`, picture);
      }
    } catch (error) {
      // One figure that is gone, has no picture or cannot be drawn does not hold up the others.
      if (!(error instanceof Unreachable)) return;
      if (entry.kept) entry.kept.picture = false;
      throw error;
    }
  }

  /**
   * @param {Entry} entry
   * @param {string} svg
   * @param {number} revision
   * @param {boolean} withheld
   */
  async #keep(entry, svg, revision, withheld) {
    if (!this.#shelf) return;
    try {
      await this.#shelf.put(`${entry.id}.svg`, svg);
      entry.kept = { revision, withheld, picture: entry.kept?.picture };
    } catch {
      if (!this.#full) this.#listener.say(words.cannotKeep);
      this.#full = true;
    }
  }

  /** @param {Entry} entry */
  async #drop(entry) {
    this.entries = this.entries.filter(({ id }) => id !== entry.id);
    this.#listener.removed(entry);
    await Promise.all(["svg", "picture"].map((part) => this.#shelf?.delete(`${entry.id}.${part}`)));
  }

  async #save() {
    const index = JSON.stringify({ entries: this.entries, collections: this.collections, testMode: this.#testMode });
    await this.#shelf?.put("index", index).catch(() => {});
  }

  /**
   * Changes run one after another, so that a list fetched before an event never undoes it.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    const done = this.#turn.then(change).finally(async () => {
      await this.#save();
      this.#listener.changed();
    });
    this.#turn = done.catch(() => {});
    return done;
  }
}

/** @param {string} id */
async function download(id) {
  const response = await call(exportPath(id, "svg"));
  return { svg: await response.text(), revision: Number(response.headers.get("Touchplot-Revision")) };
}

/** @param {string} id */
const requestCheck = (id) => json(`${FIGURES}/${id}/check-request`, "PUT");
