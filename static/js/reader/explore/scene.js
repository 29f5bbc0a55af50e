/** A figure laid out on the glass. Every length is in CSS pixels, so that a line is as wide however it is stretched. */

import { clamp } from "./figure.js";

/**
 * @typedef {import("./figure.js").Point} Point
 * @typedef {import("./figure.js").Shape} Shape
 *
 * @typedef {object} Target a segment, a dot or a box
 * @property {number} ax
 * @property {number} ay
 * @property {number} bx
 * @property {number} by
 * @property {Shape} shape
 * @property {number} index of the stop that it starts at
 *
 * @typedef {object} View
 * @property {Point} [zoom] the point of the figure that stays where it is, as all else spreads out from it
 * @property {import("./figure.js").Series} [alone]
 */

// 4 mm on an iPad mini, which has the smallest pixels, and 5 mm on other iPads.
export const FINGER_WIDTH = 26;
const ZOOM = 3;
// Around the plot, for a finger-wide line: room for the ticks, or only for half a line and a little more.
const WIDE_MARGIN = 64;
const NARROW_MARGIN = 24;
// A wide margin holds a label of this length. For a longer one it grows, by at most this share of the glass's width.
const LABEL_ROOM = 44;
const MOST_GROWTH = 0.16;

export class Scene {
  /** @type {Target[]} */
  targets = [];
  #origin;
  #scale;
  /** @type {Record<string, number>} By how much each upright axis' margin has grown. */
  #growth = {};

  /**
   * @param {import("./figure.js").Figure} figure
   * @param {{width: number, height: number, stroke: number, letter: number}} glass `letter` is the width of one
   * @param {View} view
   */
  constructor(figure, { width, height, stroke, letter }, view) {
    const { plot } = figure;
    for (const { label, axis } of figure.shapes) {
      if (!label || !figure.axes[axis].upright) continue;
      this.#growth[axis] = clamp(letter * label.length - LABEL_ROOM, this.#growth[axis] ?? 0, MOST_GROWTH * width);
    }
    const left = WIDE_MARGIN + (this.#growth.x ?? this.#growth.y ?? 0);
    const right = figure.axes.y2 ? WIDE_MARGIN + (this.#growth.y2 ?? 0) : NARROW_MARGIN;
    const room = [Math.max(1, width - left - right), Math.max(1, height - NARROW_MARGIN - WIDE_MARGIN)];
    let [sx, sy] = [room[0] / plot.width, room[1] / plot.height];
    if (figure.equal) sx = sy = Math.min(sx, sy);

    this.figure = figure;
    this.stroke = stroke;
    this.size = { width, height };
    this.zoomed = Boolean(view.zoom);
    const frame = (this.frame = {
      left: left + (room[0] - sx * plot.width) / 2,
      top: NARROW_MARGIN + (room[1] - sy * plot.height) / 2,
      width: sx * plot.width,
      height: sy * plot.height,
    });
    const [x, y] = view.zoom ?? [plot.left, plot.top];
    const [dx, dy] = [clamp(x - plot.left, 0, plot.width), clamp(y - plot.top, 0, plot.height)];
    const factor = view.zoom ? ZOOM : 1;
    this.#scale = [sx * factor, sy * factor];
    this.#origin = [
      frame.left + sx * (dx - factor * (plot.left + dx)),
      frame.top + sy * (dy - factor * (plot.top + dy)),
    ];
    for (const shape of figure.shapes)
      if (!view.alone || !shape.series || shape.series === view.alone) this.#add(shape);
    /** The left, top, right and bottom of each target. */
    this.bounds = new Float32Array(4 * this.targets.length);
    for (const [index, { ax, ay, bx, by }] of this.targets.entries()) {
      this.bounds.set([Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)], 4 * index);
    }
  }

  /** @type {(point: Point) => Point} */
  toGlass([x, y]) {
    return [this.#origin[0] + x * this.#scale[0], this.#origin[1] + y * this.#scale[1]];
  }

  /** @type {(point: Point) => Point} */
  toFigure([x, y]) {
    return [(x - this.#origin[0]) / this.#scale[0], (y - this.#origin[1]) / this.#scale[1]];
  }

  /**
   * Where a point is shown. One that overhangs the plot stays on the glass, unless zooming has pushed it off.
   * @type {(point: Point) => Point}
   */
  shown(point) {
    const [x, y] = this.toGlass(point);
    return this.zoomed ? [x, y] : [clamp(x, 0, this.size.width), clamp(y, 0, this.size.height)];
  }

  /** @type {(point: Point, slack?: number) => boolean} */
  holds([x, y], slack = 0) {
    const [nearX, nearY] = this.#inFrame([x, y]);
    return Math.abs(x - nearX) <= slack && Math.abs(y - nearY) <= slack;
  }

  /** @param {number} x */
  panAt(x) {
    return clamp((2 * (x - this.frame.left)) / this.frame.width - 1, -1, 1);
  }

  /**
   * Where a point of the glass lies on an axis, from 0 at the plot's left or bottom edge to 1 at the other.
   * @param {import("./figure.js").Axis} axis
   * @param {Point} point
   */
  positionOn(axis, point) {
    const [[x, y], { left, top, width, height }] = [this.toFigure(point), this.figure.plot];
    return axis.upright ? 1 - (y - top) / height : (x - left) / width;
  }

  /** @type {(point: Point) => Point} */
  #inFrame([x, y]) {
    const { left, top, width, height } = this.frame;
    return [clamp(x, left, left + width), clamp(y, top, top + height)];
  }

  /** @param {Shape} shape */
  #add(shape) {
    const { role, points, series, span } = shape;
    // An axis that zooming would push out of sight stays at the edge, with its ticks.
    if (role === "axis") return this.#push(shape, ...points.map((point) => this.#inFrame(this.toGlass(point))));
    if (role === "tick") return this.#addTick(shape);
    if (role === "note") return this.#addIfSeen(shape, 0, [points[0][0], points[1][1]]);
    if (role !== "line" || !series) return this.#addIfSeen(shape, span[0], points[0], points[role === "bar" ? 2 : 1]);
    for (let index = span[0]; index < span[1]; index++) {
      this.#addIfSeen(shape, index, series.stops[index].at, series.stops[index + 1].at);
    }
  }

  /** @param {Shape} tick */
  #addTick(tick) {
    const axis = this.figure.shapes.find(({ role, axis }) => role === "axis" && axis === tick.axis) ?? tick;
    const across = this.figure.axes[tick.axis].upright ? 0 : 1;
    const foot = /** @type {Point} */ (tick.points[0].with(across, axis.points[0][across]));
    const [free, held] = [this.toGlass(foot), this.#inFrame(this.toGlass(foot))];
    if (Math.abs(free[1 - across] - held[1 - across]) > 1) return;
    const ends = tick.points.map((end) => held.with(across, held[across] + end[across] - foot[across]));
    // In a margin that has grown it still reaches the edge of the glass, where a finger looks for it.
    for (const end of ends) {
      const beyond = end[0] - this.#inFrame(/** @type {Point} */ (end))[0];
      if (Math.abs(beyond) > WIDE_MARGIN / 2) end[0] += Math.sign(beyond) * (this.#growth[tick.axis] ?? 0);
    }
    this.#push(tick, .../** @type {Point[]} */ (ends));
  }

  /**
   * @param {Shape} shape
   * @param {number} index
   * @param {Point} from
   * @param {Point} to
   */
  #addIfSeen(shape, index, from, to = from) {
    let [a, b] = [this.shown(from), this.shown(to)];
    if (this.zoomed) {
      const { left, top, width, height } = this.frame;
      const within = (/** @type {number} */ axis, /** @type {number} */ low, /** @type {number} */ size) =>
        Math.max(a[axis], b[axis]) >= low && Math.min(a[axis], b[axis]) <= low + size;
      if (!within(0, left, width) || !within(1, top, height)) return;
      if (shape.role !== "line") [a, b] = [this.#inFrame(a), this.#inFrame(b)];
    }
    this.targets.push({ ax: a[0], ay: a[1], bx: b[0], by: b[1], shape, index });
  }

  /**
   * @param {Shape} shape
   * @param {Point[]} ends
   */
  #push(shape, ...ends) {
    const [a, b] = ends;
    this.targets.push({ ax: a[0], ay: a[1], bx: b[0], by: b[1], shape, index: 0 });
  }
}
