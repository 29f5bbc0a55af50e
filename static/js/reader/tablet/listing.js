/** The lists of figures and collections. Rows are changed in place, so that a screen reader keeps its place in them. */

import { copyOf, find, part } from "../../shared/dom.js";
import { words } from "../words.js";

/** @typedef {import("./library.js").Library} Library */

/**
 * Makes the parent's children those for these ids, moving none that is in order already.
 * @param {HTMLElement} parent
 * @param {string[]} ids
 * @param {string} template
 */
function arrange(parent, ids, template) {
  const old = new Map(
    [...parent.querySelectorAll(":scope > *")].map((child) => [child.getAttribute("data-id"), child]),
  );
  const wanted = new Set(ids);
  for (const [id, child] of old) {
    if (wanted.has(id ?? "")) continue;
    if (child.contains(document.activeElement)) part("#figures-heading").focus();
    child.remove();
  }
  return ids.map((id, index) => {
    const child = old.get(id) ?? copyOf(template);
    child.setAttribute("data-id", id);
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
    return child;
  });
}

/** @type {(element: Element, text: string) => void} */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Listing {
  /** @type {string[]} The charts that the reader's last photo held, if there were several. */
  found = [];
  /** @type {string | undefined} */
  openId;
  #library;

  /**
   * @param {Library} library
   * @param {(id: string, among: string[]) => void} open
   */
  constructor(library, open) {
    this.#library = library;
    part("#library").addEventListener("click", (event) => {
      const row = event.target instanceof Element && event.target.closest("a")?.parentElement;
      if (!row) return;
      // Leaving the page would turn the sound off.
      event.preventDefault();
      open(
        row.dataset.id ?? "",
        [...(row.parentElement?.children ?? [])].map((one) => one.getAttribute("data-id") ?? ""),
      );
    });
  }

  draw() {
    const { entries, collections, older, loaded } = this.#library;
    this.#fill(part("#figures"), entries);
    const found = this.found.flatMap((id) => this.#library.find(id) ?? []);
    this.#fill(part("#found ul"), found);
    part("#found").hidden = !found.length;
    arrange(
      part("#collections"),
      collections.map(({ id }) => id),
      "#collection",
    ).forEach((section, index) => {
      const { title, figures } = collections[index];
      setText(part("summary", section), words.collection(title, figures.length));
      this.#fill(
        part("ul", section),
        figures.map((figure) => this.#library.find(figure.id) ?? figure),
      );
    });
    part("#none").hidden = !loaded || entries.length > 0;
    part("#older").hidden = !older;
  }

  /**
   * @param {HTMLElement} list
   * @param {import("./library.js").Entry[]} entries
   */
  #fill(list, entries) {
    arrange(
      list,
      entries.map(({ id }) => id),
      "#figure-row",
    ).forEach((row, index) => {
      const entry = entries[index];
      setText(part(".title", row), entry.title);
      part(".doubtful", row).hidden = !entry.doubtful;
      part(".unkept", row).hidden = !this.#library.lacks(entry);
      const link = find("a", HTMLAnchorElement, row);
      link.href = `/read/${entry.id}`;
      link.ariaCurrent = entry.id === this.openId ? "page" : null;
    });
  }
}
