/** Reads a figure from its SVG, as docs/svg-format.md describes it. Nothing else in the client knows the format. */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{voice: string, volume: number, vibration: number[]}} Feel
 * @typedef {{left: number, top: number, width: number, height: number}} Frame
 *
 * @typedef {object} Stop
 * @property {Point} at
 * @property {number} along how far it lies along the x axis, in the figure's units
 * @property {number} level
 * @property {{x: string, y: string}} words
 * @property {{x: number, y: number}} numbers
 * @property {Record<string, string>} tags
 * @property {boolean} joined a line runs on from here to the next stop
 *
 * @typedef {object} Series
 * @property {number} id
 * @property {string} name
 * @property {string} heading
 * @property {"line" | "scatter" | "bar"} kind
 * @property {string} axis
 * @property {string} braille
 * @property {number[]} cells the stop that each braille cell stands for
 * @property {Stop[]} stops
 * @property {Feel} feel
 *
 * @typedef {{series: Series, index: number}} Place
 *
 * @typedef {object} Axis
 * @property {string} name
 * @property {string} label
 * @property {string} scale
 * @property {boolean} upright
 * @property {number | null} zero
 * @property {[size: number, one: string, many: string]} unit
 * @property {[position: number, words: string][]} places
 *
 * @typedef {object} Shape
 * @property {string} role
 * @property {string} axis
 * @property {Point[]} points
 * @property {Series | undefined} series
 * @property {number[]} span the first and last of its series' stops
 * @property {string} text what it says, unless it has stops to speak for it
 * @property {string} label
 * @property {Feel} feel
 *
 * @typedef {object} Figure
 * @property {string} title
 * @property {string[]} doubts
 * @property {string} brief
 * @property {string[]} details
 * @property {string} nearby
 * @property {boolean} withheld
 * @property {boolean} equal
 * @property {Point[] | null} corners
 * @property {number[] | null} edges
 * @property {Record<string, Axis>} axes
 * @property {Series[]} series
 * @property {Frame} plot
 * @property {Shape[]} shapes from the bottom one up
 */

const TOUCHPLOT = "urn:touchplot:svg:1";

/** @param {string | null | undefined} text */
const numbers = (text) => text?.match(/[^\s,]+/g)?.map(Number) ?? [];

/** @type {(block: Element, name: string) => string} */
const fieldOf = (block, name) => block.getElementsByTagName(name)[0].textContent;

/**
 * @param {string} markup
 * @returns {Figure}
 */
export function parseFigure(markup) {
  // The page's Content-Security-Policy forbids style attributes, even in a document that is never shown.
  const unstyled = markup.replace(/(<[^<>]*) style="/g, '$1 data-style="');
  const [title, group, metadata] = new DOMParser().parseFromString(unstyled, "image/svg+xml").documentElement.children;
  const reading = JSON.parse(metadata.getElementsByTagNameNS(TOUCHPLOT, "reading")[0].textContent);
  const [left, top, width, height] = numbers(group.getAttributeNS(TOUCHPLOT, "plot"));
  for (const series of reading.series) series.stops = parseStops(series.stops, reading.axes.x.upright);
  const shapes = parseShapes(group, metadata, reading.series);
  for (const { series, role, span, feel } of shapes) {
    if (!series) continue;
    series.feel = feel;
    if (role === "line") for (const stop of series.stops.slice(...span)) stop.joined = true;
  }
  return { ...reading, title: title.textContent, plot: { left, top, width, height }, shapes };
}

/**
 * @param {[number, number, number, string, string, number, number, Stop["tags"]?][]} rows
 * @param {boolean} sideways
 * @returns {Stop[]}
 */
function parseStops(rows, sideways) {
  return rows.map(([x, y, level, xWords, yWords, xNumber, yNumber, tags = {}]) => ({
    at: [x, y],
    along: sideways ? y : x,
    level,
    words: { x: xWords, y: yWords },
    numbers: { x: xNumber, y: yNumber },
    tags,
    joined: false,
  }));
}

/**
 * @param {Element} group
 * @param {Element} metadata
 * @param {Series[]} all
 * @returns {Shape[]}
 */
function parseShapes(group, metadata, all) {
  const blocks = metadata.getElementsByTagName("gravvitas");
  /** @type {Map<string, Feel>} A series' thousands of points all feel alike, so only the first is looked up. */
  const feels = new Map();
  return Array.from(group.children, (element, index) => {
    const own = (/** @type {string} */ name) => element.getAttributeNS(TOUCHPLOT, name) ?? "";
    const [role, owner] = [own("role"), own("series")];
    const kind = owner ? `${role} ${owner}` : `${index}`;
    const feel = feels.get(kind) ?? parseFeel(blocks[index]);
    feels.set(kind, feel);
    return {
      role,
      axis: own("axis"),
      points: pointsOf(element),
      series: all.find(({ id }) => `${id}` === owner),
      span: numbers(own("stops")),
      text: owner ? "" : fieldOf(blocks[index], "text"),
      label: own("label"),
      feel,
    };
  });
}

/** @type {(block: Element) => Feel} */
const parseFeel = (block) => ({
  voice: fieldOf(block, "audio"),
  volume: Number(fieldOf(block, "volume")),
  vibration: numbers(fieldOf(block, "vibration")),
});

/** @type {(shape: Element) => Point[]} */
function pointsOf(shape) {
  if (shape.localName === "circle") return [[Number(shape.getAttribute("cx")), Number(shape.getAttribute("cy"))]];
  const flat = numbers(shape.getAttribute("points"));
  return Array.from({ length: flat.length / 2 }, (_, index) => [flat[2 * index], flat[2 * index + 1]]);
}

/** @param {Place} place */
export const stopAt = ({ series, index }) => series.stops[index];

/**
 * The indices of a series' stops that have any of these tags.
 * @param {Series} series
 * @param {string[]} tags
 */
export const tagged = ({ stops }, ...tags) => [...stops.keys()].filter((i) => tags.some((tag) => tag in stops[i].tags));

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number} cost
 * @returns {T} the first with the least cost
 */
export function cheapest(items, cost) {
  return [...items].reduce((best, item) => (cost(item) < cost(best) ? item : best));
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
