/** Joins a figure's ready words into what is said about a place, as fully as the reader has asked for. */

import { settings } from "../settings.js";
import { words } from "../words.js";
import { cheapest, stopAt, tagged } from "./figure.js";

/**
 * @typedef {import("./figure.js").Point} Point
 * @typedef {import("./scene.js").Scene} Scene
 */

// As a share of the distance: data that is less far to one side lies straight ahead.
const ASIDE = 0.25;

/** @param {import("./figure.js").Stop} stop */
export const notesOf = ({ tags }) => Object.values(tags).filter(Boolean);

/**
 * @param {import("./figure.js").Figure} figure
 * @param {import("./figure.js").Place} place
 * @param {boolean} known the reader was on this series already
 */
export function sayPlace({ axes }, place, known = false) {
  const { series, index } = place;
  const stop = stopAt(place);
  const { x, y } = stop.words;
  if (settings.verbosity === "brief") return [...(known ? [] : [series.name]), x, y].join(", ");
  if (settings.verbosity === "normal") return [series.name, x, y, ...notesOf(stop)].join(", ");
  const steps = tagged(series, "step");
  const rank = steps.includes(index) ? [words.rank(steps.indexOf(index) + 1, steps.length)] : [];
  const labelled = [`${axes.x.label || "x"} ${x}`, `${axes[series.axis].label || "y"} ${y}`];
  return [series.name, ...labelled, ...notesOf(stop), ...rank].join(", ");
}

/**
 * Which ways something lies. Either may be undefined.
 * @param {{dx: number, dy: number}} offset
 * @returns {["above" | "below" | undefined, "left" | "right" | undefined]}
 */
export function waysTo({ dx, dy }) {
  const least = ASIDE * Math.hypot(dx, dy);
  return [
    dy < -least ? "above" : dy > least ? "below" : undefined,
    dx < -least ? "left" : dx > least ? "right" : undefined,
  ];
}

/**
 * @param {Scene} scene
 * @param {import("./figure.js").Axis} axis
 * @param {Point} point
 */
function nearestWords(scene, axis, point) {
  const position = scene.positionOn(axis, point);
  return axis.places.length ? cheapest(axis.places, ([at]) => Math.abs(at - position))[1] : "";
}

/**
 * @param {Scene} scene
 * @param {Point} point on empty glass
 * @param {import("./probe.js").Finding["nearest"]} nearest
 */
export function sayEmpty(scene, point, nearest) {
  if (!scene.targets.length) return words.nothingDrawn;
  const [x, y] = ["x", "y"].map((key) => nearestWords(scene, scene.figure.axes[key], point));
  const placed = x && y && settings.verbosity !== "brief" ? `${words.empty}, ${words.near(x, y)}` : words.empty;
  const where = `${scene.holds(point) ? placed : words.outside}.`;
  if (!nearest) return where;
  const ways = waysTo(nearest).flatMap((way) => (way ? [words.directions[way]] : []));
  return `${where} ${words.lies(nearest.series.name, ways)}`;
}

/** @param {Scene} scene */
export function sayView(scene) {
  if (!scene.zoomed) return words.zoomedOut;
  const { left, top, width, height } = scene.frame;
  const ranges = Object.values(scene.figure.axes)
    .filter(({ places }) => places.length)
    .map((axis) =>
      words.range(
        axis.name,
        nearestWords(scene, axis, [left, top + height]),
        nearestWords(scene, axis, [left + width, top]),
      ),
    );
  return words.zoomedIn(ranges);
}
