/** What a pointer, or the keyboard's stand-in for one, does on the picture. */

import { announce, part } from "../../shared/dom.js";
import { words } from "../words.js";
import { focusTick } from "./axes.js";
import { drawOverlay } from "./overlay.js";
import { session } from "./session.js";
import { nudged, placeOf, zoom } from "./stage.js";
import { deletePoint } from "./table.js";
import { marks, recognise, showPicture, tool } from "./tools.js";

/** @typedef {import("../api.js").Pixel} Pixel */

// In the screen's pixels: how near a press must be to take a point, and how far it must go to be a drag.
const REACH = 18;
const SLOP = 4;
// How far an arrow key moves the pointer without Shift.
const STRIDE = 10;
/** @type {Record<string, Pixel | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const stage = part("#stage");
/** @type {{start: Pixel, from: Pixel, begun: number, corner?: number} | undefined} */
let held;

/** @type {(a: Pixel, b: Pixel) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The series that is worked on wins where two are equally near.
 * @param {Pixel} place
 */
function nearestPoint(place) {
  let nearest;
  let least = REACH * zoom();
  for (const series of session.chart.series) {
    const handicap = series === session.series ? 0 : 0.5;
    for (const [index, pixel] of series.pixels.entries()) {
      const distance = apart(pixel, place) + handicap;
      if (series.points[index][1] === null || distance >= least) continue;
      [nearest, least] = [{ series: series.id, index, pixel }, distance];
    }
  }
  return nearest;
}

/** @param {Pixel} place */
function nearestCorner(place) {
  const distances = (marks.corners ?? []).map((corner) => apart(corner, place));
  return distances.indexOf(Math.min(...distances));
}

/**
 * @param {Pixel} at
 * @param {number} [begun]
 */
async function movePoint(at, begun) {
  marks.dragged = at;
  await session.edit({ op: "move-point", series: session.chosen.series, index: session.chosen.point, at }, begun);
  if (marks.dragged === at) marks.dragged = undefined;
  showPicture();
}

/** @param {Pixel} at a place that was clicked, tapped or entered */
function use(at) {
  if (tool === "add" && session.series) session.edit({ op: "add-point", series: session.series.id, at });
  if (tool === "trace") recognise({ op: "trace", at }, words.traced);
  if (marks.corners) marks.corners[nearestCorner(at)] = at;
  showPicture();
}

/** @param {Event} event */
const tickAt = ({ target }) => (tool === "move" && target instanceof Element ? target.closest(".tick") : null);

stage.addEventListener("pointerdown", (event) => {
  marks.pointer = undefined;
  const start = placeOf(event);
  const [point, corner] = [tool === "move" && nearestPoint(start), nearestCorner(start)];
  // A tick's value is often beside a point. The one that is nearer is meant.
  if (event.button || (tickAt(event) && !(point && apart(point.pixel, start) < 2 * SLOP * zoom()))) return;
  if (tool === "move") session.choose(point ? point.series : session.chosen.series, point ? point.index : -1);
  const from = point ? point.pixel : marks.corners?.[corner];
  if (!from || apart(from, start) > 2 * REACH * zoom()) return;
  held = { start, from, begun: session.surprises, corner: point ? undefined : corner };
  stage.setPointerCapture(event.pointerId);
});

// A finger on anything else scrolls the page.
stage.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });

stage.addEventListener("pointermove", (event) => {
  if (!held) return;
  const [{ start, from, corner }, now] = [held, placeOf(event)];
  /** @type {Pixel} */
  const place = [from[0] + now[0] - start[0], from[1] + now[1] - start[1]];
  if (marks.corners && corner !== undefined) marks.corners[corner] = place;
  else if (marks.dragged || apart(start, now) > SLOP * zoom()) marks.dragged = place;
  drawOverlay(marks);
});

let released = false;
stage.addEventListener("lostpointercapture", () => {
  if (held && marks.dragged) movePoint(marks.dragged, held.begun);
  held = undefined;
  // The click that ends a drag is no click.
  released = true;
  setTimeout(() => (released = false));
});
stage.addEventListener("pointercancel", () => (marks.dragged = undefined));

stage.addEventListener("click", (event) => {
  const tick = tickAt(event);
  if (held || released) return;
  if (tick instanceof SVGElement) focusTick(/** @type {"x"} */ (tick.dataset.axis), Number(tick.dataset.index));
  else use(placeOf(event));
});

stage.addEventListener("keydown", (event) => {
  const { series, chosen } = session;
  const { x, y, width, height } = stage.getBoundingClientRect();
  const at =
    marks.pointer ?? series?.pixels[chosen.point] ?? placeOf({ clientX: x + width / 2, clientY: y + height / 2 });
  const [arrow, step] = [ARROWS[event.key], event.shiftKey ? 1 : STRIDE];
  if (arrow) marks.pointer = nudged(at, arrow[0] * step, arrow[1] * step);
  else if (event.key === "Escape") session.choose(chosen.series);
  else if (["Delete", "Backspace"].includes(event.key) && chosen.point >= 0) deletePoint(chosen.point);
  else if (event.key !== "Enter") return;
  else if (tool !== "move") use(at);
  else if (chosen.point >= 0) movePoint(at).then(() => session.choose(chosen.series));
  else {
    const point = nearestPoint(at);
    if (point) session.choose(point.series, point.index);
    announce(part("#tool-hint").textContent);
  }
  event.preventDefault();
  showPicture();
});
