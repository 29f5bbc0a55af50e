/** Draws the result over the original: the plot's edge, the series, the ticks' values and the doubts' places. */

import { find } from "../../shared/dom.js";
import { tickTexts } from "./axes.js";
import { colourOf } from "./series.js";
import { session } from "./session.js";
import { chip, shape, zoom } from "./stage.js";

/**
 * @typedef {import("../api.js").Pixel} Pixel
 * @typedef {import("../api.js").Series} Series
 * @typedef {object} Marks What the tools add to the figure.
 * @property {Pixel[]} [corners] being moved, in place of the result
 * @property {Pixel} [dragged] where the chosen point is held
 * @property {Pixel} [pointer] the keyboard's
 * @property {number} doubt the index of the one that is pointed at
 */

const LONGEST_CHIP = 12;
// In the screen's pixels: the least room for a tick's value, across and down.
const CHIP_ROOM = [7, 22];

/** @type {(places: Pixel[]) => string} A path of no length with round ends is a dot of a fixed size. */
const dots = (places) => places.map(([x, y]) => `M${x} ${y}h0`).join("");

/** @param {Marks} marks */
export function drawOverlay(marks) {
  const scale = zoom();
  const { chart } = session;
  const corners = marks.corners ?? chart.corners;
  const shapes = corners ? [shape("polygon", { class: marks.corners ? "crop" : "plot", points: corners.join(" ") })] : [];
  if (marks.corners) shapes.push(...marks.corners.map((corner, index) => chip(`${index + 1}`, corner, "corner", [0, 0], scale)));
  else shapes.push(...chart.series.flatMap((series) => drawSeries(series, marks)), ...drawDoubts(marks, scale), ...drawTicks(scale));
  if (marks.pointer) shapes.push(shape("circle", { class: "pointer", cx: marks.pointer[0], cy: marks.pointer[1], r: 8 * scale }));
  find("#overlay", SVGGElement).replaceChildren(...shapes);
}

/**
 * @param {Series} series
 * @param {Marks} marks
 */
function drawSeries(series, { dragged }) {
  const worked = series === session.series;
  const chosen = worked ? session.chosen.point : -1;
  const places = series.pixels.map((pixel, index) => (index === chosen && dragged) || pixel);
  /** @param {number} index */
  const isThere = (index) => (series.points[index]?.[1] ?? null) !== null;
  const line = places.map(([x, y], index) => (isThere(index) ? `${isThere(index - 1) ? "L" : "M"}${x} ${y}` : "")).join("");
  const markers = new Set(series.markers);
  const data = places.filter((_, index) => isThere(index) && (series.kind !== "line" || markers.has(index)));
  const layers = {
    line: series.kind === "line" ? line : "",
    bends: worked && series.kind === "line" ? dots(places.filter((_, index) => isThere(index))) : "",
    rims: dots(data),
    dots: dots(data),
    ring: dots(places.slice(chosen, chosen + 1 || chosen)),
  };
  return Object.entries(layers).map(([name, d]) => shape("path", { class: `${name} ${colourOf(series)}`, d }));
}

/**
 * @param {Marks} marks
 * @param {number} scale
 */
function drawDoubts(marks, scale) {
  return session.chart.doubts.flatMap(({ where }, index) => {
    if (!where) return [];
    const [left, top, right, bottom] = where.map((edge, side) => edge + (side < 2 ? -4 : 4) * scale);
    const look = index === marks.doubt ? "doubt pointed" : "doubt";
    const box = shape("rect", { class: look, x: left, y: top, width: right - left, height: bottom - top, rx: 4 * scale });
    return [box, chip(`${index + 1}`, [left, top], "number", [0, 0], scale)];
  });
}

/** Each lies just inside the plot, beside its printed label. Of those that would cover each other, the first is drawn.
 * @param {number} scale */
function drawTicks(scale) {
  return /** @type {const} */ (["x", "y", "y2"]).flatMap((key) => {
    const across = (key === "x") !== session.chart.horizontal;
    const inwards = key === "y2" ? -1 : 1;
    const places = session.draft.ticks[key] ?? [];
    /** @type {Pixel | undefined} */
    let last;
    return tickTexts(key).flatMap((whole, index) => {
      const text = whole.length > LONGEST_CHIP ? `${whole.slice(0, LONGEST_CHIP - 1)}…` : whole;
      const place = places[index];
      const room = across ? CHIP_ROOM[0] * (text.length + 2) : CHIP_ROOM[1];
      if (!place || (last && Math.hypot(place[0] - last[0], place[1] - last[1]) < room * scale)) return [];
      last = place;
      const label = chip(text, place, "tick", across ? [0, -inwards] : [inwards, 0], scale);
      Object.assign(label.dataset, { axis: key, index });
      return label;
    });
  });
}
