/** The original picture, turned so that the chart is upright, and what is drawn on it. All places are its pixels. */

import { getPicture } from "../../shared/api.js";
import { find, make, makeSvg, part, setAttributes } from "../../shared/dom.js";

/** @typedef {import("../api.js").Pixel} Pixel */

// In the screen's pixels. A label that stepped further would seem to belong to another tick.
const CHIP_HEIGHT = 18;
const CHIP_LETTER = 7;
const LONGEST_STEP = 36;
const svg = find("#stage svg", SVGSVGElement);
const turned = find("g", SVGGElement, svg);
const image = find("image", SVGImageElement, svg);
/** @type {Pixel} */
let size = [1, 1];
let degrees = 0;

/** @param {string} id of a figure. The result puts its picture on the stage. */
export async function loadPicture(id) {
  const href = URL.createObjectURL(await getPicture(id));
  const loader = make("img", { src: href });
  // Not `decode`, which refuses a very large photo.
  await new Promise((onload, onerror) => Object.assign(loader, { onload, onerror }));
  return () => {
    URL.revokeObjectURL(image.href.baseVal);
    size = [loader.naturalWidth, loader.naturalHeight];
    setAttributes(image, { href, width: size[0], height: size[1] });
  };
}

/** @type {(inset: number) => Pixel[]} The picture's corners, moved in by a share of its size. */
export const pictureCorners = (inset) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([x, y]) => [size[0] * Math.abs(x - inset), size[1] * Math.abs(y - inset)]);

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
  /** @type {(points: Pixel[], key: "x" | "y") => Pixel} Their least and greatest, once they are turned. */
  function extent(points, key) {
    const values = points.map(([x, y]) => turn.transformPoint({ x, y })[key]);
    return [Math.min(...values), Math.max(...values)];
  }
  const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map((key) => {
    const [[low, high], [first, last]] = [extent(places, key), extent(pictureCorners(0), key)];
    const spare = margin * (high - low);
    return [Math.min(low, Math.max(low - spare, first)), Math.max(high, Math.min(high + spare, last))];
  });
  setAttributes(turned, { transform: `rotate(${-angle})` });
  setAttributes(svg, { viewBox: `${left} ${top} ${right - left} ${bottom - top}` });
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
 * Labels that stand upright, keep their size on the screen, and step to the right of those made before them.
 * One that finds no room near its place is left out.
 */
export function chipMaker() {
  const [matrix, scale] = [toScreen(), zoom()];
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = [];
  /** @type {(text: string, place: Pixel, className: string, side?: Pixel) => SVGElement[]} `side` is from -1 to 1. */
  return (text, [x, y], className, [right, down] = [0, 0]) => {
    const width = Math.max(CHIP_HEIGHT, CHIP_LETTER * (text.length + 1));
    const seen = new DOMPoint(x, y).matrixTransform(matrix);
    const box = { x: seen.x + right * (width / 2 + 2), y: seen.y + down * (CHIP_HEIGHT / 2 + 2), width };
    const start = box.x;
    for (const other of taken.toSorted((a, b) => a.x - b.x)) {
      const clear = (width + other.width) / 2 + 1;
      if (Math.abs(box.x - other.x) < clear && Math.abs(box.y - other.y) < CHIP_HEIGHT) box.x = other.x + clear;
    }
    if (className === "tick" && box.x - start > LONGEST_STEP) return [];
    taken.push(box);
    const step = `translate(${box.x - seen.x} ${box.y - seen.y})`;
    const transform = `translate(${x} ${y}) rotate(${degrees}) scale(${scale}) ${step}`;
    const group = makeSvg("g", { class: `chip ${className}`, transform });
    const outline = makeSvg("rect", {
      x: -width / 2,
      y: -CHIP_HEIGHT / 2,
      width,
      height: CHIP_HEIGHT,
      rx: CHIP_HEIGHT / 2,
    });
    group.append(outline, makeSvg("text", {}, text));
    return [group];
  };
}
