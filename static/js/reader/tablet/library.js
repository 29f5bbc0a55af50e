/** The reader's figures and collections, as the server lists them. A tablet keeps them on its shelf too. */

import { FIGURES, Missing, Unreachable, getPicture, getSvg, json, listFigures } from "../../shared/api.js";
import { queue } from "../../shared/turns.js";
import { parseFigure } from "../explore/figure.js";
import { words } from "../words.js";

/**
 * @typedef {import("../explore/figure.js").Figure} Figure
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {number} revision
 * @property {boolean} [doubtful]
 * @property {string} [upload] that it came from, if it came while the page was open
 * @property {Kept} [kept]
 * @property {boolean} [asks] for a check, and the server has yet to hear of it
 *
 * @typedef {object} Kept What the shelf has of a figure.
 * @property {number} revision
 * @property {boolean} withheld it was drawn for test mode
 * @property {boolean} [told] the server knows that it is here
 * @property {boolean} [picture] this revision's picture is here too, or it has none
 *
 * @typedef {{id: string, title: string, figures: Entry[]}} Collection
 *
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(entry: Entry) => void} arrived
 * @property {(id: string, revision: number, figure: Figure) => void} revised
 * @property {(id: string) => void} removed
 * @property {(text: string) => void} say
 * @property {() => Promise<boolean>} reachable
 */

// As many as the server lists at once.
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
  #turns = queue();
  #tablet;
  #listener;

  /**
   * @param {boolean} tablet
   * @param {import("./shelf.js").Shelf | undefined} shelf
   * @param {Listener} listener
   */
  constructor(tablet, shelf, listener) {
    this.#tablet = tablet;
    this.shelf = shelf;
    this.#listener = listener;
  }

  /** @param {string} id */
  find(id) {
    return this.entries.find((entry) => entry.id === id);
  }

  /** @param {Entry} entry */
  lacks({ kept, revision }) {
    return Boolean(this.shelf) && (kept?.revision !== revision || kept.withheld !== this.#testMode);
  }

  /** Takes up what was on the shelf. */
  async recall() {
    const index = await (await this.shelf?.get("index"))?.json();
    if (!index) return;
    ({ entries: this.entries, collections: this.collections, testMode: this.#testMode } = index);
    this.loaded = true;
    this.#listener.changed();
  }

  /** Catches up with the server, whatever events were missed. */
  list() {
    return this.change(async () => {
      const path = this.#tablet ? `${FIGURES}?limit=${PAGE}` : FIGURES;
      const asked = /** @type {const} */ ([json("/api/v1/me"), json("/api/v1/collections"), this.#fetch(path)]);
      const [{ test_mode }, { collections }, listed] = await Promise.all(asked);
      if (this.loaded && test_mode !== this.#testMode) this.#listener.say(words.testMode[test_mode ? "on" : "off"]);
      [this.#testMode, this.collections] = [test_mode, collections];

      const unlisted = new Map(this.entries.map((entry) => [entry.id, entry]));
      const fresh = listed.filter(({ id }) => !unlisted.has(id));
      this.entries = listed.map((entry) => Object.assign(unlisted.get(entry.id) ?? entry, entry));
      for (const { id } of listed) unlisted.delete(id);
      if (this.#tablet) {
        if (this.loaded) fresh.forEach(this.#listener.arrived);
        for (const id of unlisted.keys()) await this.#drop(id);
      } else {
        // They have only slipped off the first page.
        this.entries.push(...unlisted.values());
      }
      this.loaded = true;
    });
  }

  showOlder() {
    return this.change(async () => {
      const listed = await this.#fetch(this.older ?? FIGURES, true);
      this.entries.push(...listed.filter(({ id }) => !this.find(id)));
    });
  }

  /** @param {{id: string, title: string, revision: number, upload: string, svg: string}} event */
  take({ id, title, revision, upload, svg }) {
    const figure = parseFigure(svg);
    // At once, since a correction must not wait behind a download.
    if (revision >= (this.find(id)?.revision ?? 0)) this.#listener.revised(id, revision, figure);
    return this.change(async () => {
      const entry = this.find(id) ?? { id, title, revision, upload };
      if (revision < entry.revision) return;
      if (!this.entries.includes(entry)) {
        this.entries.unshift(entry);
        // To a caregiver, an old figure that was corrected is no news.
        if (this.#tablet || revision === 1) this.#listener.arrived(entry);
      }
      await this.keep(Object.assign(entry, { title }), { svg, revision }, figure);
    });
  }

  /**
   * Takes up a figure's newest version, and puts it on the shelf. It must be part of a `change`.
   * @param {Entry} entry
   * @param {{svg: string, revision: number}} version
   */
  async keep(entry, { svg, revision }, figure = parseFigure(svg)) {
    Object.assign(entry, { revision, doubtful: figure.doubts.length > 0 });
    this.#listener.revised(entry.id, revision, figure);
    if (!this.shelf) return;
    try {
      await this.shelf.put(`${entry.id}.svg`, svg);
      entry.kept = { revision, withheld: figure.withheld };
    } catch {
      if (!this.#full) this.#listener.say(words.cannotKeep);
      this.#full = true;
    }
  }

  /** @param {string} id */
  remove(id) {
    return this.change(() => this.#drop(id));
  }

  /**
   * @param {string} id
   * @returns {Promise<{figure: Figure, revision: number, outdated: boolean}>}
   */
  async figure(id) {
    const loaded = await this.#load(id);
    // A correction, or test mode, may have come while it was on its way.
    const overtaken = loaded.revision < (this.find(id)?.revision ?? 0) || (this.#testMode && !loaded.figure.withheld);
    return overtaken && !loaded.outdated ? this.#load(id) : loaded;
  }

  /** @type {Library["figure"]} */
  async #load(id) {
    const entry = this.find(id);
    const kept = entry?.kept;
    const markup = kept && (await (await this.shelf?.get(`${id}.svg`))?.text());
    if (markup && !this.lacks(entry)) return { figure: parseFigure(markup), revision: kept.revision, outdated: false };
    try {
      if (this.shelf && !(await this.#listener.reachable())) throw new Unreachable();
      const { svg, revision } = await getSvg(id);
      return { figure: parseFigure(svg), revision, outdated: false };
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error instanceof Missing ? new Missing(words.gone) : error;
      if (!markup || (this.#testMode && !kept.withheld)) throw new Unreachable(words.notKept);
      return { figure: parseFigure(markup), revision: kept.revision, outdated: kept.revision < entry.revision };
    }
  }

  /**
   * @param {string} id
   * @param {number} revision an earlier one's picture may be cut elsewhere
   */
  async picture(id, revision) {
    const { kept } = this.find(id) ?? {};
    if (kept?.picture && kept.revision === revision) return (await this.shelf?.get(`${id}.picture`))?.blob();
    return getPicture(id).catch(() => undefined);
  }

  /**
   * Changes run one after another, so that a list fetched before an event never undoes it.
   * @param {() => Promise<unknown>} change
   */
  change(change) {
    return this.#turns(() => change().finally(() => this.save()));
  }

  async save() {
    const index = JSON.stringify({ entries: this.entries, collections: this.collections, testMode: this.#testMode });
    await this.shelf?.put("index", index).catch(() => {});
    this.#listener.changed();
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

  /** @param {string} id */
  async #drop(id) {
    this.entries = this.entries.filter((entry) => entry.id !== id);
    this.#listener.removed(id);
    await Promise.all(["svg", "picture"].map((part) => this.shelf?.delete(`${id}.${part}`)));
  }
}
