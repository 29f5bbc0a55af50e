/** Shows a figure to those who see it, at the size of its element. None of the figure's own markup enters the page. */

import { make, makeSvg } from "../../shared/dom.js";
import { shortened } from "../../shared/words.js";
import { clamp, stopAt } from "./figure.js";
import { FINGER_WIDTH, Scene } from "./scene.js";

/** @typedef {import("./figure.js").Point} Point */

// As many as glass.css defines.
export const COLOUR_CLASSES = 6;
// Where the glass is only looked at, a line takes this share of its width.
const LOOKED_AT = 1 / 90;
const THINNEST = 6;
// Of a label, on average, as a share of the page's font size.
const LETTER_WIDTH = 0.54;

/** @param {number} rank of a series, from 0 */
export const colourClass = (rank) => `series-${rank % COLOUR_CLASSES}`;

export class Glass {
  /** @type {Scene | undefined} */
  scene;
  /** Lines are as wide as a finger needs. */
  forFingers = false;
  /** @type {import("./figure.js").Figure | undefined} */
  #figure;
  /** @type {import("./scene.js").View} */
  #view = {};
  /** @type {import("./figure.js").Place | undefined} */
  #place;
  #drawing = makeSvg("svg", { "aria-hidden": "true" });
  // Apart from the drawing, so that moving it repaints none of the shapes.
  #ring = make("div", { className: "ring", hidden: true });
  #picture = make("img", { alt: "", hidden: true });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.append(this.#picture, this.#drawing, this.#ring);
    new ResizeObserver(() => {
      const { width, height } = this.scene?.size ?? {};
      if (width !== element.clientWidth || height !== element.clientHeight) this.draw();
    }).observe(element);
  }

  /**
   * @param {import("./figure.js").Figure | undefined} figure
   * @param {import("./scene.js").View} view
   */
  show(figure, view) {
    [this.#figure, this.#view] = [figure, view];
    this.draw();
  }

  /** @param {import("./figure.js").Place | undefined} place */
  point(place) {
    this.#place = place;
    this.#ring.hidden = !place;
    const at = place && this.scene?.shown(stopAt(place).at);
    if (at) this.#ring.style.translate = `${at[0]}px ${at[1]}px`;
  }

  /** @param {Blob | undefined} picture the original, to be shown beneath */
  underlay(picture) {
    URL.revokeObjectURL(this.#picture.src);
    this.#picture.hidden = !picture;
    if (picture) this.#picture.src = URL.createObjectURL(picture);
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const stroke = this.forFingers ? FINGER_WIDTH : clamp(width * LOOKED_AT, THINNEST, FINGER_WIDTH);
    const em = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const size = { width, height, stroke, letter: LETTER_WIDTH * em };
    const scene = (this.scene = this.#figure && new Scene(this.#figure, size, this.#view));
    this.element.style.setProperty("--stroke", `${stroke}px`);
    this.#drawing.replaceChildren(
      ...(scene ? [makeSvg("rect", plotOf(scene)), ...paths(scene), ...labels(scene, em)] : []),
    );
    this.#picture.classList.toggle("whole", !scene?.figure.corners);
    this.#picture.style.transform = scene?.figure.corners ? straightening(scene, scene.figure.corners).toString() : "";
    this.point(this.#place);
  }
}

/** @param {Scene} scene */
function plotOf({ frame: { left, top, width, height }, targets }) {
  return { class: "plot", x: left, y: top, width: targets.length ? width : 0, height };
}

/**
 * One path for all the shapes of a role and a series, which keeps a dense scatter quick to paint.
 * @param {Scene} scene
 */
function paths({ figure, targets }) {
  /** @type {Map<string, string>} */
  const outlines = new Map();
  for (const { ax, ay, bx, by, shape } of targets) {
    const look = `${shape.role} ${shape.series ? colourClass(figure.series.indexOf(shape.series)) : "guide"}`;
    // With round caps, a path of no length is a disc.
    const outline = shape.role === "bar" ? `M${ax},${ay}H${bx}V${by}H${ax}Z` : `M${ax},${ay}L${bx},${by}`;
    outlines.set(look, (outlines.get(look) ?? "") + outline);
  }
  return [...outlines].map(([look, d]) => makeSvg("path", { class: look, d }));
}

/**
 * The ticks' labels, leaving out any that would run into the one before.
 * @param {Scene} scene
 * @param {number} em the font size, in pixels
 */
function labels({ figure, targets, size }, em) {
  /** @type {Record<string, number>} */
  const taken = {};
  const letter = LETTER_WIDTH * em;
  return targets.flatMap(({ ax, ay, bx, by, shape: { label, axis } }) => {
    if (!label) return [];
    const [x, y, { upright }] = [(ax + bx) / 2, (ay + by) / 2, figure.axes[axis]];
    const room = 2 * Math.min(x, size.width - x);
    const text = upright ? shortened(label, Math.floor(room / letter)) : label;
    const width = letter * text.length;
    const inView = clamp(x, width / 2, size.width - width / 2);
    const [middle, half] = upright ? [-y, em / 2] : [inView, (width + em / 2) / 2];
    if (middle - half < taken[axis]) return [];
    taken[axis] = middle + half;
    return [makeSvg("text", { x: inView, y }, text)];
  });
}

/**
 * The perspective transform that lays the picture's plot on the scene's.
 * @param {Scene} scene
 * @param {Point[]} corners clockwise from the top left
 */
function straightening(scene, [[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  const across = [x1 - x0 + g * x1, y1 - y0 + g * y1, 0, g];
  const down = [x3 - x0 + h * x3, y3 - y0 + h * y3, 0, h];
  const squareToPicture = new DOMMatrix([...across, ...down, 0, 0, 1, 0, x0, y0, 0, 1]);
  const { left, top, width, height } = scene.figure.plot;
  const [[ax, ay], [bx, by]] = [scene.toGlass([left, top]), scene.toGlass([left + width, top + height])];
  const transform = new DOMMatrix([bx - ax, 0, 0, by - ay, ax, ay]).multiply(squareToPicture.inverse());
  // Corners that enclose nothing have no inverse.
  return Number.isFinite(transform.a) ? transform : new DOMMatrix().scale(0);
}
