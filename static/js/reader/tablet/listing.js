/** The lists of figures and collections. */

import { fill, find, part } from "../../shared/dom.js";
import { byId, rowsOf } from "../../shared/rows.js";
import { words } from "../words.js";

/**
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Library} Library
 */

const refuge = part("#figures-heading");

export class Listing {
  /** @type {string[]} The charts that the reader's last photo held, if there were several. */
  found = [];
  /** @type {string | undefined} */
  openId;
  #showAll = this.#figuresIn(part("#figures"));
  #showFound = this.#figuresIn(part("#found ul"));
  /** @type {(collections: Library["collections"]) => void} */
  #showCollections = rowsOf(part("#collections"), { template: "#collection", key: byId, refuge }, (section) => {
    const showFigures = this.#figuresIn(part("ul", section));
    return ({ title, figures }) => {
      fill(section, { heading: words.collection(title, figures.length) });
      showFigures(figures);
    };
  });
  #library;
  #open;

  /**
   * @param {Library} library
   * @param {(id: string, among: string[]) => void} open
   */
  constructor(library, open) {
    this.#library = library;
    this.#open = open;
  }

  draw() {
    const { entries, collections, older, loaded } = this.#library;
    const known = new Map(entries.map((entry) => [entry.id, entry]));
    const found = this.found.flatMap((id) => known.get(id) ?? []);
    const asKnown = (/** @type {Entry} */ figure) => known.get(figure.id) ?? figure;
    this.#showAll(entries);
    this.#showFound(found);
    this.#showCollections(collections.map((one) => ({ ...one, figures: one.figures.map(asKnown) })));
    part("#found").hidden = !found.length;
    part("#none").hidden = !loaded || entries.length > 0;
    part("#older").hidden = !older;
  }

  /**
   * @param {HTMLElement} list
   * @returns {(entries: Entry[]) => void}
   */
  #figuresIn(list) {
    const ids = () => [...list.children].map((row) => row.getAttribute("data-id") ?? "");
    return rowsOf(list, { template: "#figure-row", key: byId, refuge }, (row, current) => {
      const id = (row.dataset.id = current().id);
      const link = Object.assign(find("a", HTMLAnchorElement, row), { href: `/read/${id}` });
      link.addEventListener("click", (event) => {
        // Leaving the page would turn the sound off.
        event.preventDefault();
        this.#open(id, ids());
      });
      let shown = "";
      return (entry) => {
        const [lacking, open] = [this.#library.lacks(entry), id === this.openId];
        // While a thousand figures download, each drawing changes only a few.
        const state = `${entry.doubtful} ${lacking} ${open} ${entry.title}`;
        if (state === shown) return;
        shown = state;
        fill(row, { title: entry.title });
        part(".doubtful", row).hidden = !entry.doubtful;
        part(".unkept", row).hidden = !lacking;
        link.ariaCurrent = open ? "page" : null;
      };
    });
  }
}
