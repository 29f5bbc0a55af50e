/** The original picture, turned so that the chart reads upright, and what is drawn over it. All places are its pixels. */

import { FIGURES } from "../../shared/api.js";
import { find, part } from "../../shared/dom.js";

/** @typedef {import("../api.js").Pixel} Pixel */

const SVG = "http://www.w3.org/2000/svg";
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
  await loader.decode();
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
 * A label that stands upright and keeps its size on the screen.
 * @param {string} text
 * @param {Pixel} place
 * @param {string} className
 * @param {Pixel} side of the place that it lies on, each from -1 to 1
 * @param {number} scale from `zoom`
 */
export function chip(text, [x, y], className, [right, down], scale) {
  const [width, height] = [Math.max(20, 7 * text.length + 10), 20];
  const shift = `translate(${right * (width / 2 + 3)} ${down * (height / 2 + 3)})`;
  const group = shape("g", { class: `chip ${className}`, transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale}) ${shift}` });
  const box = shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 });
  group.append(box, Object.assign(shape("text", {}), { textContent: text }));
  return group;
}
