/** What lies under a finger. Every length is in the figure's own units. */

/**
 * @typedef {import("./figure.js").Point} Point
 * @typedef {import("./figure.js").Shape} Shape
 */

/**
 * The nearest place on a path: on the segment that starts at `index`, `share` of the way along it.
 * @param {Point[]} path
 * @param {Point} point
 */
function nearestOn(path, [x, y]) {
  let best = { distance: Infinity, index: 0, share: 0 };
  path.forEach(([ax, ay], index) => {
    const [bx, by] = path[index + 1] ?? path[index];
    const [dx, dy] = [bx - ax, by - ay];
    const share = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
    const distance = Math.hypot(ax + share * dx - x, ay + share * dy - y);
    if (distance < best.distance) best = { distance, index, share };
  });
  return best;
}

/**
 * @param {Point[]} corners
 * @param {Point} point
 */
function isInside(corners, [x, y]) {
  const crossings = corners.filter(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossings.length % 2 === 1;
}

/**
 * @param {Shape} shape
 * @param {Point} point
 */
function gapTo({ filled, points, radius }, point) {
  if (filled && isInside(points, point)) return 0;
  return Math.max(0, nearestOn(filled ? [...points, points[0]] : points, point).distance - radius);
}

/**
 * The top shape under the point, or else the nearest one within `reach`.
 * @param {Shape[]} shapes
 * @param {Point} point
 * @param {number} reach
 */
export function shapeAt(shapes, point, reach) {
  let found;
  for (const shape of shapes) {
    const gap = gapTo(shape, point);
    if (gap <= reach) [found, reach] = [shape, gap];
  }
  return found;
}

/**
 * The nearest stop's words, and a level that glides between stops.
 * @param {import("./figure.js").Stop[]} stops at least one
 * @param {Point} point
 */
export function valueAt(stops, point) {
  const { index, share } = nearestOn(stops.map(({ at }) => at), point);
  const [from, to] = [stops[index], stops[index + 1] ?? stops[index]];
  return { level: from.level + share * (to.level - from.level), words: (share < 0.5 ? from : to).words };
}
