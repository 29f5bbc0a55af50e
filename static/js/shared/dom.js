/** Finding and filling the page's elements. Whatever is put in goes in as text. */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new TypeError(`${selector} is not a ${type.name}`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function part(selector, root = document) {
  return find(selector, HTMLElement, root);
}

/** @param {string} selector of a template whose content is one element */
export function copyOf(selector) {
  return part("*", document.importNode(find(selector, HTMLTemplateElement).content, true));
}

/**
 * @param {HTMLElement} list
 * @param {string[]} texts
 */
export function fillList(list, texts) {
  list.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

/**
 * Calls `use` with each choice of files. The same file can be chosen twice running.
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => void} use
 */
export function onFiles(input, use) {
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) use(files);
  });
}

const ANNOUNCEMENTS_KEPT = 5;

/**
 * Hands a sentence to the screen reader. A new node is read even when it repeats the last.
 * @param {string} textContent
 */
export function announce(textContent) {
  const region = part("#announcements");
  region.append(Object.assign(document.createElement("p"), { textContent }));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}
