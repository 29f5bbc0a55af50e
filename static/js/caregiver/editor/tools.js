/** What a pointer, or the keyboard's stand-in for one, does on the picture. */

import { announce, find, part } from "../../shared/dom.js";
import { toast } from "../../shared/toast.js";
import { postEdit } from "../api.js";
import { words } from "../words.js";
import { focusTick } from "./axes.js";
import { drawOverlay } from "./overlay.js";
import { deletePoint, describePoint, onAddSeries, openPointMenu } from "./series.js";
import { session } from "./session.js";
import { angleOf, frame, nudged, pictureCorners, placeOf, zoom } from "./stage.js";

/**
 * @typedef {import("../api.js").Pixel} Pixel
 * @typedef {"move" | "add" | "trace" | "corners"} Tool
 */

// In the screen's pixels: how near a press must be to take a point, and how far it must go to be a drag.
const REACH = 18;
const SLOP = 4;
// Around the plot, as shares of its size: for its labels, and for corners that were found too near together.
const MARGIN = 0.2;
const CORNERS_MARGIN = 0.45;
/** @type {Record<string, Pixel | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const stage = part("#stage");
const whole = find("#show-whole", HTMLInputElement);
/** @type {Tool} */
let tool = "move";
/** @type {import("./overlay.js").Marks} */
let marks = { doubt: -1 };
let turns = 0;
let busy = false;
/** @type {{start: Pixel, from: Pixel, begun: number, corner?: number} | undefined} */
let held;

/** @type {(a: Pixel, b: Pixel) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Tool} chosen */
function setTool(chosen) {
  tool = chosen;
  turns = 0;
  find(`#tools [value=${tool}]`, HTMLInputElement).checked = true;
  marks.corners = tool === "corners" ? [...(session.chart.corners ?? pictureCorners(0.15))] : undefined;
  stage.dataset.tool = tool;
  // The worker looks at the plot while the caregiver finds the line. If it cannot, the click will say why.
  if (tool === "trace") postEdit(session.draft.id, session.draft.revision, { op: "trace", at: null }).catch(() => {});
  showPicture();
}

/** A figure that is to be drawn by hand starts with its corners. */
export function resetTools() {
  marks = { doubt: -1 };
  held = undefined;
  whole.checked = false;
  setTool(session.chart.corners || session.chart.words_only || session.chart.series.length ? "move" : "corners");
}

export function showPicture() {
  const { chart, series, chosen, draft } = session;
  if (!draft.has_picture) return;
  const boxes = chart.doubts.flatMap(({ where }) => /** @type {Pixel[]} */ (where ? [where.slice(0, 2), where.slice(2)] : []));
  const angle = angleOf(chart.corners ?? pictureCorners(0)) + 90 * turns;
  if (whole.checked || !chart.corners) frame(pictureCorners(0), 0, angle);
  else frame([...chart.corners, ...boxes], tool === "corners" ? CORNERS_MARGIN : MARGIN, angle);
  drawOverlay(marks);

  const point = tool === "move" && series?.points[chosen.point] && describePoint(series, chosen.point);
  const adding = tool === "add" && series && words.addingTo(session.nameOf(series));
  part("#tool-hint").textContent = busy ? words.hints.busy : point || adding || words.hints[tool];
  part("#with-point").hidden = !point;
  part("#with-corners").hidden = tool !== "corners" || chart.words_only;
}

/** @param {number} index of a doubt, or -1 */
export function pointAtDoubt(index) {
  marks.doubt = index;
  showPicture();
}

/**
 * The series that is worked on wins where two are equally near.
 * @param {Pixel} place
 */
function nearestPoint(place) {
  let [nearest, least] = [/** @type {{series: number, index: number, pixel: Pixel} | undefined} */ (undefined), REACH * zoom()];
  for (const series of session.chart.series) {
    series.pixels.forEach((pixel, index) => {
      const distance = apart(pixel, place) + (series === session.series ? 0 : 0.5);
      if (series.points[index][1] !== null && distance < least) [nearest, least] = [{ series: series.id, index, pixel }, distance];
    });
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

/**
 * @param {import("../api.js").Edit} edit that a worker makes
 * @param {string} outcome
 */
async function recognise(edit, outcome) {
  if (busy) return;
  const asking = session;
  busy = true;
  const made = await session.edit(edit);
  busy = false;
  if (made && asking === session) {
    if (edit.op === "trace") session.choose(session.chart.series.at(-1)?.id ?? 0);
    if (part("#with-corners").contains(document.activeElement)) stage.focus();
    setTool("move");
    toast(outcome);
  } else showPicture();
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
  const at = marks.pointer ?? series?.pixels[chosen.point] ?? placeOf({ clientX: x + width / 2, clientY: y + height / 2 });
  const [arrow, step] = [ARROWS[event.key], event.shiftKey ? 1 : 10];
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

part("#tools").addEventListener("change", () => setTool(/** @type {Tool} */ (find("#tools :checked", HTMLInputElement).value)));
onAddSeries(() => session.chart.corners && setTool("add"));
whole.addEventListener("change", showPicture);
part("#delete-point").addEventListener("click", () => {
  stage.focus();
  deletePoint(session.chosen.point);
});
part("#point-menu").addEventListener("click", () => openPointMenu(session.chosen.point));
part("#reread").addEventListener("click", () => recognise({ op: "reread", corners: marks.corners }, words.reread));
part("#keep-corners").addEventListener("click", async () => {
  if (!(await session.edit({ op: "corners", corners: marks.corners }))) return;
  stage.focus();
  setTool("move");
});
part("#turn").addEventListener("click", () => {
  marks.corners?.push(...marks.corners.splice(0, 1));
  turns++;
  showPicture();
});
new ResizeObserver(() => stage.clientWidth && drawOverlay(marks)).observe(stage);
