/** What lies under a finger, or which way the nearest data is. It runs for every touch, so it is one plain loop. */

import { cheapest, clamp } from "./figure.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./scene.js").Target} Target
 * @typedef {import("./figure.js").Series} Series
 *
 * @typedef {object} Finding
 * @property {Target} [touched]
 * @property {number} share how far along the touched segment
 * @property {number} crowd how many scattered points lie under the fingertip
 * @property {{series: Series, dx: number, dy: number}} [nearest] the way to the nearest data
 */

// All in pixels. A shape answers from this far beyond its edge.
const SLACK = 5;
// A finger that follows a line through a crossing stays on it, unless the other is nearer by this much.
const LOYALTY = 8;
const FINGERTIP = 30;
// A finger this near a marker or a crossing means it. Round values draw it less, so that those between can be had too.
const LANDMARK_PULL = 12;
const STEP_PULL = 6;

/** @type {Record<string, number>} Where shapes overlap, the higher layer answers. */
const LAYERS = { axis: 1, tick: 2, bar: 3, "reference-line": 4, line: 5, point: 5, marker: 5, note: 6 };

/**
 * @param {Scene} scene
 * @param {import("./figure.js").Point} point
 * @param {Series} [followed]
 * @returns {Finding}
 */
export function probe({ targets, bounds, stroke }, [x, y], followed) {
  const reach = stroke / 2 + SLACK;
  /** @type {Finding} */
  const finding = { touched: undefined, share: 0, crowd: 0, nearest: undefined };
  let [topLayer, leastGap, leastSquare] = [0, Infinity, Infinity];
  for (let index = 0; index < targets.length; index++) {
    // Nearly all are too far to matter, which their bounds alone can show.
    const across = Math.max(bounds[4 * index] - x, x - bounds[4 * index + 2], 0);
    const down = Math.max(bounds[4 * index + 1] - y, y - bounds[4 * index + 3], 0);
    if (across * across + down * down > Math.max(leastSquare, FINGERTIP * FINGERTIP)) continue;
    const target = targets[index];
    const { ax, ay, bx, by, shape } = target;
    const isBar = shape.role === "bar";
    let share = 0;
    let dx = ax - x;
    let dy = ay - y;
    if (isBar) {
      dx = clamp(x, Math.min(ax, bx), Math.max(ax, bx)) - x;
      dy = clamp(y, Math.min(ay, by), Math.max(ay, by)) - y;
    } else if (ax !== bx || ay !== by) {
      share = clamp(-(dx * (bx - ax) + dy * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0, 1);
      dx += share * (bx - ax);
      dy += share * (by - ay);
    }
    const square = dx * dx + dy * dy;
    if (square < leastSquare && shape.series) {
      leastSquare = square;
      finding.nearest = { series: shape.series, dx, dy };
    }
    if (square > FINGERTIP * FINGERTIP) continue;
    if (shape.role === "point") finding.crowd += 1;
    const distance = Math.sqrt(square);
    if (distance > (isBar ? SLACK : reach)) continue;
    const layer = LAYERS[shape.role];
    const gap = distance - (shape.role === "line" && shape.series === followed ? LOYALTY : 0);
    if (layer < topLayer || (layer === topLayer && gap > leastGap)) continue;
    [topLayer, leastGap, finding.touched, finding.share] = [layer, gap, target, share];
  }
  return finding;
}

/**
 * Has the browser compile `probe` now, which would otherwise hold up the first touches.
 * @param {Scene} scene
 */
export function warmUp(scene) {
  for (let at = 0; at < scene.size.width; at += FINGERTIP) probe(scene, [at, at]);
}

/**
 * The stop that a finger on a line means.
 * @param {Scene} scene
 * @param {Series} series
 * @param {Target} segment
 * @param {number} share
 */
export function meantStop(scene, { stops }, { ax, ay, bx, by, index, shape }, share) {
  const [x, y] = [ax + share * (bx - ax), ay + share * (by - ay)];
  const distance = (/** @type {number} */ stop) => {
    const [stopX, stopY] = scene.shown(stops[stop].at);
    return Math.hypot(stopX - x, stopY - y);
  };
  let [first, last] = [index, index + 1];
  while (first > shape.span[0] && distance(first - 1) <= LANDMARK_PULL) first -= 1;
  while (last < shape.span[1] && distance(last + 1) <= LANDMARK_PULL) last += 1;
  const near = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const landmarks = near.filter(
    (i) => Object.keys(stops[i].tags).some((tag) => tag !== "step") && distance(i) <= LANDMARK_PULL,
  );
  const steps = near.filter((i) => "step" in stops[i].tags && distance(i) <= STEP_PULL);
  return cheapest([landmarks, steps].find((some) => some.length) ?? near, distance);
}
