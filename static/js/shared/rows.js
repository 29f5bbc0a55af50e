/** Lists that follow changing data without taking the focus, a screen reader's place or typed text from anyone. */

import { copyOf } from "./dom.js";

/**
 * @template T
 * @typedef {(row: HTMLElement, current: () => T) => (item: T, index: number) => void} Builder
 *   Sets a new row up, and returns what fills it each time.
 */

/**
 * @template T
 * @typedef {object} Manner
 * @property {string} template the selector of each row's
 * @property {(item: T, index: number) => unknown} [key] a row stays with its key, or else at its place in the list
 * @property {HTMLElement} [refuge] takes the focus from a row that goes
 */

/** @type {<T extends {id: unknown}>(item: T) => unknown} */
export const byId = ({ id }) => id;

/**
 * @template T
 * @param {HTMLElement} list
 * @param {Manner<T>} manner
 * @param {Builder<T>} build
 * @returns {(items: T[]) => void}
 */
export function rowsOf(list, { template, key, refuge }, build) {
  /** @typedef {{element: HTMLElement, item: T, fill: ReturnType<Builder<T>>}} Row */
  /** @type {Map<unknown, Row>} */
  const rows = new Map();

  /** @param {T} item */
  function create(item) {
    /** @type {Row} */
    const row = { element: copyOf(template), item, fill: () => {} };
    row.fill = build(row.element, () => row.item);
    return row;
  }

  return (items) => {
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const keys = key ? items.map(key) : [...items.keys()];
    const kept = new Set(keys);
    for (const [old, { element }] of rows) {
      if (kept.has(old)) continue;
      element.remove();
      rows.delete(old);
    }
    let next = list.firstElementChild;
    items.forEach((item, index) => {
      const row = rows.get(keys[index]) ?? create(item);
      rows.set(keys[index], row);
      row.item = item;
      row.fill(item, index);
      if (row.element === next) next = next.nextElementSibling;
      else list.insertBefore(row.element, next);
    });
    if (focused instanceof HTMLElement && focused !== document.activeElement) {
      (focused.isConnected ? focused : refuge)?.focus();
    }
  };
}
