/** Draws the result over the original: the plot's edge, the series, the ticks' values and the doubts' places. */

import { find, makeSvg } from "../../shared/dom.js";
import { shortened } from "../../shared/words.js";
import { tickTexts } from "./axes.js";
import { colourOf } from "./colours.js";
import { session } from "./session.js";
import { chipMaker, zoom } from "./stage.js";

/**
 * @typedef {import("../api.js").Pixel} Pixel
 * @typedef {import("../api.js").Series} Series
 * @typedef {ReturnType<typeof chipMaker>} Chip
 * @typedef {object} Marks What the tools add to the figure.
 * @property {Pixel[]} [corners] being moved, in place of the result
 * @property {Pixel} [dragged] where the chosen point is held
 * @property {Pixel} [pointer] the keyboard's
 * @property {number} doubt the index of the one that is pointed at
 */

const LONGEST_CHIP = 12;

/** @type {(places: Pixel[]) => string} A path of no length with round ends is a dot of a fixed size. */
const dots = (places) => places.map(([x, y]) => `M${x} ${y}h0`).join("");

/** @param {Marks} marks */
export function drawOverlay(marks) {
  const chip = chipMaker();
  const { chart } = session;
  const { corners, pointer } = marks;
  const shapes = [];
  if (corners) {
    shapes.push(makeSvg("polygon", { class: "crop", points: corners.join(" ") }));
    shapes.push(...corners.flatMap((corner, index) => chip(`${index + 1}`, corner, "corner")));
  } else {
    if (chart.corners) shapes.push(makeSvg("polygon", { class: "plot", points: chart.corners.join(" ") }));
    shapes.push(...drawDoubts(marks), ...drawTicks(chip), ...numberDoubts(chip));
    shapes.push(...chart.series.flatMap((series) => drawSeries(series, marks)));
  }
  if (pointer) shapes.push(makeSvg("circle", { class: "pointer", cx: pointer[0], cy: pointer[1], r: 8 * zoom() }));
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
  const line = places
    .map(([x, y], index) => (isThere(index) ? `${isThere(index - 1) ? "L" : "M"}${x} ${y}` : ""))
    .join("");
  const markers = new Set(series.markers);
  const data = places.filter((_, index) => isThere(index) && (series.kind !== "line" || markers.has(index)));
  const layers = {
    line: series.kind === "line" ? line : "",
    bends: worked && series.kind === "line" ? dots(places.filter((_, index) => isThere(index))) : "",
    rims: dots(data),
    dots: dots(data),
    ring: dots(chosen < 0 ? [] : places.slice(chosen, chosen + 1)),
  };
  return Object.entries(layers).map(([name, d]) => makeSvg("path", { class: `${name} ${colourOf(series)}`, d }));
}

/** @param {Marks} marks */
function drawDoubts(marks) {
  const spare = 4 * zoom();
  return session.chart.doubts.flatMap(({ where }, index) => {
    if (!where) return [];
    const [left, top, right, bottom] = where.map((edge, side) => edge + (side < 2 ? -spare : spare));
    const look = index === marks.doubt ? "doubt pointed" : "doubt";
    return makeSvg("rect", { class: look, x: left, y: top, width: right - left, height: bottom - top, rx: spare });
  });
}

/** @param {Chip} chip */
const numberDoubts = (chip) =>
  session.chart.doubts.flatMap(({ where }, index) =>
    where ? chip(`${index + 1}`, [where[2], where[1]], "number", [0, -1]) : [],
  );

/**
 * Each lies just inside the plot, beside its printed label.
 * @param {Chip} chip
 */
function drawTicks(chip) {
  const { horizontal } = session.chart;
  /** @type {import("../api.js").AxisKey[]} The upright axes first, since only the others' labels can step aside. */
  const keys = horizontal ? ["x", "y", "y2"] : ["y", "y2", "x"];
  return keys.flatMap((key) => {
    const inwards = key === "y2" ? -1 : 1;
    const texts = tickTexts(key);
    return (session.draft.ticks[key] ?? []).slice(0, texts.length).flatMap((place, index) => {
      const text = shortened(texts[index], LONGEST_CHIP);
      const labels = chip(text, place, "tick", (key === "x") === horizontal ? [inwards, 0] : [0, -inwards]);
      for (const label of labels) Object.assign(label.dataset, { axis: key, index });
      return labels;
    });
  });
}
