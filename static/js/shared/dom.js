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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

/** @typedef {Record<string, string | number>} Attributes */

/** @type {<T extends Element>(element: T, attributes: Attributes) => T} */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @type {(tag: string, attributes: Attributes, textContent?: string) => SVGElement} */
export function makeSvg(tag, attributes, textContent = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return Object.assign(setAttributes(element, attributes), { textContent });
}

/**
 * Puts texts in the elements with these classes. One that is there already is left, so that it is not read out again.
 * @param {ParentNode} root
 * @param {Record<string, string | number>} texts
 */
export function fill(root, texts) {
  for (const [name, text] of Object.entries(texts)) {
    for (const slot of root.querySelectorAll(`.${name}`)) {
      if (slot.textContent !== `${text}`) slot.textContent = `${text}`;
    }
  }
}

/**
 * @param {HTMLElement} list
 * @param {string[]} texts
 */
export function fillList(list, texts) {
  list.replaceChildren(...texts.map((textContent) => make("li", { textContent })));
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
  region.append(make("p", { textContent }));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}
