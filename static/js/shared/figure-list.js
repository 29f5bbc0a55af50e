/** The list of figures, newest first, a page at a time. Each page draws its own kind of row. */

import { getFigure, listFigures, reasonOf } from "./api.js";
import { part } from "./dom.js";

/** @typedef {import("./api.js").FigureSummary} FigureSummary */

export class FigureList {
  #list = part("#figures");
  #more = part("#more");
  #draw;
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {string | undefined} */
  #next;

  /**
   * @param {(figure: FigureSummary) => HTMLElement} draw
   * @param {(text: string) => void} say
   */
  constructor(draw, say) {
    this.#draw = draw;
    this.#more.addEventListener("click", async () => {
      try {
        const [first] = await this.loadPage();
        first?.querySelector("a")?.focus();
      } catch (error) {
        say(reasonOf(error));
      }
    });
  }

  /** Appends the next page, and returns its rows. */
  async loadPage() {
    const { figures, next } = await listFigures(this.#next);
    const rows = figures.filter(({ id }) => !this.#rows.has(id)).map((figure) => this.#row(figure));
    this.#list.append(...rows);
    this.#next = next ?? undefined;
    this.#more.hidden = !next;
    part("#no-figures").dataset.loaded = "";
    return rows;
  }

  /** @param {string} id */
  has(id) {
    return this.#rows.has(id);
  }

  /** @param {string} id of a figure that is new or has changed */
  async put(id) {
    const figure = await getFigure(id);
    const old = this.#rows.get(id);
    if (old) old.replaceWith(this.#row(figure));
    else this.#list.prepend(this.#row(figure));
    return figure;
  }

  /** @param {string} id */
  remove(id) {
    const row = this.#rows.get(id);
    if (row?.contains(document.activeElement)) part("#figures-heading").focus();
    row?.remove();
    this.#rows.delete(id);
  }

  /** @param {FigureSummary} figure */
  #row(figure) {
    const row = this.#draw(figure);
    this.#rows.set(figure.id, row);
    return row;
  }
}
