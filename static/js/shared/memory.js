/** Small things that this browser remembers between visits. */

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`touchplot-${name}`) ?? "null") ?? otherwise;
  } catch {
    // A page opened from a file or a mail may have no storage.
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`touchplot-${name}`, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}
