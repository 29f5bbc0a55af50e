/** Reads a figure from its SVG, as docs/svg-format.md describes it. Nothing else in the client knows the format. */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{at: Point, level: number, words: string}} Stop
 *
 * @typedef {object} Shape
 * @property {string} id
 * @property {string} role
 * @property {boolean} filled a polygon, and not a stroke
 * @property {Point[]} points a circle is a stroke of one point
 * @property {number} radius how far the shape reaches beyond its points
 * @property {number} series from 1, or 0 for what is not data
 * @property {string} name
 * @property {Stop[]} stops
 * @property {string} text
 * @property {string} voice
 * @property {number} volume
 * @property {number[]} vibration
 *
 * @typedef {object} Figure
 * @property {string} title
 * @property {string} summary
 * @property {string} viewBox
 * @property {{left: number, width: number}} plot
 * @property {Shape[]} shapes from the bottom one up
 */

const TOUCHPLOT = "urn:touchplot:svg:1";

/** @param {string | null | undefined} text */
const numbers = (text) => (text ? text.trim().split(/[\s,]+/).map(Number) : []);

/** @type {(parent: Element | undefined, name: string) => string} */
const childText = (parent, name) => parent?.querySelector(`:scope > ${name}`)?.textContent ?? "";

/**
 * @param {string} markup
 * @returns {Figure}
 */
export function parseFigure(markup) {
  // The page's Content-Security-Policy forbids style attributes, even in a document that is never shown.
  const unstyled = markup.replace(/(<[^<>]*) style="/g, '$1 data-style="');
  const root = new DOMParser().parseFromString(unstyled, "image/svg+xml").documentElement;
  const group = root.getElementsByTagName("g")[0];
  const blocks = new Map([...root.getElementsByTagName("gravvitas")].map((block) => [childText(block, "id"), block]));
  const [left, , width] = numbers(group.getAttributeNS(TOUCHPLOT, "plot"));
  return {
    title: childText(root, "title"),
    summary: childText(root, "metadata > summary"),
    viewBox: root.getAttribute("viewBox") ?? "",
    plot: { left, width },
    shapes: [...group.children].map((element) => parseShape(element, blocks.get(element.id))),
  };
}

/**
 * @param {Element} element
 * @param {Element | undefined} block
 * @returns {Shape}
 */
function parseShape(element, block) {
  const own = (/** @type {string} */ name) => element.getAttributeNS(TOUCHPLOT, name) ?? "";
  const number = (/** @type {string} */ name) => Number(element.getAttribute(name));
  const flat = element.localName === "circle" ? [number("cx"), number("cy")] : numbers(element.getAttribute("points"));
  const strokeWidth = Number(element.getAttribute("data-style")?.match(/stroke-width:([\d.]+)/)?.[1] ?? 0);
  /** @type {[number, number, number, string][]} */
  const stops = JSON.parse(own("stops") || "[]");
  return {
    id: element.id,
    role: own("role"),
    filled: element.localName === "polygon",
    points: Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index], flat[2 * index + 1]]),
    radius: number("r") + strokeWidth / 2,
    series: Number(own("series")),
    name: own("name"),
    stops: stops.map(([x, y, level, words]) => ({ at: [x, y], level, words })),
    text: childText(block, "text"),
    voice: childText(block, "audio"),
    volume: Number(childText(block, "volume")),
    vibration: numbers(childText(block, "vibration")),
  };
}
