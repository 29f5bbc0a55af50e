/** The original picture, turned so that the chart reads upright, and what is drawn over it. All places are its pixels. */

import { FIGURES, Unreachable } from "../../shared/api.js";
import { find, part } from "../../shared/dom.js";
import { words } from "../../shared/words.js";

/** @typedef {import("../api.js").Pixel} Pixel */

const SVG = "http://www.w3.org/2000/svg";
// In the screen's pixels. A label that stepped further would seem to belong to another tick.
const CHIP_HEIGHT = 18;
const LONGEST_STEP = 36;
const svg = find("#stage svg", SVGSVGElement);
const turned = find("g", SVGGElement, svg);
const image = find("image", SVGImageElement, svg);
/** @type {Pixel} */
let size = [1, 1];
let degrees = 0;

/** @param {string} id of a figure */
export async function loadPicture(id) {
  const source = `${FIGURES}/${id}/picture`;
  const loader = Object.assign(new Image(), { src: source });
  // Not `decode`, which refuses a very large photo.
  await new Promise((resolve, reject) => {
    Object.assign(loader, { onload: resolve, onerror: () => reject(new Unreachable(words.unreachable)) });
  });
  return () => {
    size = [loader.naturalWidth, loader.naturalHeight];
    set(image, { href: source, width: size[0], height: size[1] });
  };
}

/** @type {(inset: number) => Pixel[]} The picture's corners, moved in by a share of its size. */
export const pictureCorners = (inset) =>
  [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => [size[0] * Math.abs(x - inset), size[1] * Math.abs(y - inset)]);

/** @type {(corners: Pixel[]) => number} By how many degrees their top edge is turned. */
export const angleOf = ([[x0, y0], [x1, y1]]) => (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;

/**
 * Shows these places, with a margin that is a share of their extent, as far as the picture goes.
 * @param {Pixel[]} places
 * @param {number} margin
 * @param {number} angle
 */
export function frame(places, margin, angle) {
  degrees = angle;
  const turn = new DOMMatrix().rotate(-angle);
  const [wanted, whole] = [places, pictureCorners(0)].map((points) => {
    const upright = points.map(([x, y]) => turn.transformPoint({ x, y }));
    return /** @type {const} */ (["x", "y"]).map((key) => [Math.min, Math.max].map((pick) => pick(...upright.map((p) => p[key]))));
  });
  const [[left, right], [top, bottom]] = wanted.map(([low, high], along) => {
    const spare = margin * (high - low);
    return [Math.min(low, Math.max(low - spare, whole[along][0])), Math.max(high, Math.min(high + spare, whole[along][1]))];
  });
  set(turned, { transform: `rotate(${-angle})` });
  set(svg, { viewBox: `${left} ${top} ${right - left} ${bottom - top}` });
  part("#stage").style.setProperty("--aspect", `${(right - left) / (bottom - top)}`);
}

const toScreen = () => turned.getScreenCTM() ?? new DOMMatrix();

/** How many of the picture's pixels one of the screen's covers. */
export const zoom = () => 1 / Math.hypot(toScreen().a, toScreen().b);

/** @type {(event: {clientX: number, clientY: number}) => Pixel} */
export function placeOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen().inverse());
  return [Math.round(x * 10) / 10, Math.round(y * 10) / 10];
}

/** @type {(place: Pixel, right: number, down: number) => Pixel} Moved by so many of the screen's pixels. */
export function nudged([x, y], right, down) {
  const seen = new DOMPoint(x, y).matrixTransform(toScreen());
  return placeOf({ clientX: seen.x + right, clientY: seen.y + down });
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export const shape = (tag, attributes) => set(document.createElementNS(SVG, tag), attributes);

/**
 * Labels that stand upright, keep their size on the screen, and step to the right of those made before them.
 * One that finds no room near its place is left out.
 */
export function chipMaker() {
  const [matrix, scale] = [toScreen(), zoom()];
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = [];
  /** @type {(text: string, place: Pixel, className: string, side?: Pixel) => SVGElement[]} `side` is from -1 to 1. */
  return (text, [x, y], className, [right, down] = [0, 0]) => {
    const width = Math.max(CHIP_HEIGHT, 7 * text.length + 8);
    const seen = new DOMPoint(x, y).matrixTransform(matrix);
    const box = { x: seen.x + right * (width / 2 + 2), y: seen.y + down * (CHIP_HEIGHT / 2 + 2), width };
    const start = box.x;
    for (const other of taken.toSorted((a, b) => a.x - b.x)) {
      const clear = (width + other.width) / 2 + 1;
      if (Math.abs(box.x - other.x) < clear && Math.abs(box.y - other.y) < CHIP_HEIGHT) box.x = other.x + clear;
    }
    if (className === "tick" && box.x - start > LONGEST_STEP) return [];
    taken.push(box);
    const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${scale}) translate(${box.x - seen.x} ${box.y - seen.y})`;
    const group = shape("g", { class: `chip ${className}`, transform });
    const outline = shape("rect", { x: -width / 2, y: -CHIP_HEIGHT / 2, width, height: CHIP_HEIGHT, rx: CHIP_HEIGHT / 2 });
    group.append(outline, Object.assign(shape("text", {}), { textContent: text }));
    return [group];
  };
}
