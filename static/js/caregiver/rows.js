/** Lists that follow changing data without taking the focus, or what is being typed, from anyone. */

import { copyOf } from "../shared/dom.js";

/**
 * @template T
 * @typedef {(row: HTMLElement, current: () => T) => (item: T, index: number) => void} Builder
 *   Sets a new row up, and returns what fills it each time.
 */

/**
 * @template T
 * @param {HTMLElement} list
 * @param {string} template the selector of each row's
 * @param {(item: T, index: number) => unknown} keyOf a row stays with its key
 * @param {Builder<T>} build
 * @param {HTMLElement} [refuge] takes the focus from a row that goes
 * @returns {(items: T[]) => void}
 */
export function rowsOf(list, template, keyOf, build, refuge) {
  /** @type {Map<unknown, {element: HTMLElement, item: T, fill: ReturnType<Builder<T>>}>} */
  const rows = new Map();

  /** @param {T} item */
  function create(item) {
    const element = copyOf(template);
    /** @type {{element: HTMLElement, item: T, fill: ReturnType<Builder<T>>}} */
    const row = { element, item, fill: () => {} };
    row.fill = build(element, () => row.item);
    return row;
  }

  return (items) => {
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const keys = items.map(keyOf);
    const kept = new Set(keys);
    for (const [key, { element }] of rows) {
      if (kept.has(key)) continue;
      element.remove();
      rows.delete(key);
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

/**
 * Puts texts in the elements with these classes. One that is there already is left, so that it is not read out again.
 * @param {ParentNode} root
 * @param {Record<string, string | number>} texts
 */
export function fill(root, texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const slot of root.querySelectorAll(`.${name}`)) if (slot.textContent !== `${text}`) slot.textContent = `${text}`;
  }
}

/**
 * However often it is called, `work` runs once at a time, and once more if it was called meanwhile.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  /** @type {Promise<unknown>} */
  let running = Promise.resolve();
  /** @type {Promise<unknown> | undefined} */
  let waiting;
  return () =>
    (waiting ??= running
      .catch(() => {})
      .then(() => {
        waiting = undefined;
        return (running = work());
      }));
}
