/** The tools above the picture: which is in hand, what the picture shows for it, and its buttons. */

import { find, part } from "../../shared/dom.js";
import { toast } from "../../shared/toast.js";
import { postEdit } from "../api.js";
import { words } from "../words.js";
import { drawOverlay } from "./overlay.js";
import { onAddSeries } from "./series.js";
import { session } from "./session.js";
import { angleOf, frame, pictureCorners } from "./stage.js";
import { deletePoint, describePoint, openPointMenu } from "./table.js";

/**
 * @typedef {import("../api.js").Pixel} Pixel
 * @typedef {"move" | "add" | "trace" | "corners"} Tool
 */

// Around the plot, as shares of its size: for its labels, and for corners that were found too near together.
const MARGIN = 0.2;
const CORNERS_MARGIN = 0.45;
// Where no plot was found, its corners start this share of the picture in from the edges.
const CORNERS_INSET = 0.15;

const stage = part("#stage");
const whole = find("#show-whole", HTMLInputElement);
/** @type {Tool} */
export let tool = "move";
/** @type {import("./overlay.js").Marks} */
export let marks = { doubt: -1 };
let turns = 0;
let busy = false;

/** @param {Tool} chosen */
function setTool(chosen) {
  tool = chosen;
  turns = 0;
  find(`#tools [value=${tool}]`, HTMLInputElement).checked = true;
  marks.corners = tool === "corners" ? [...(session.chart.corners ?? pictureCorners(CORNERS_INSET))] : undefined;
  stage.dataset.tool = tool;
  // The worker looks at the plot while the caregiver finds the line. If it cannot, the click will say why.
  if (tool === "trace") postEdit(session.draft.id, session.draft.revision, { op: "trace", at: null }).catch(() => {});
  showPicture();
}

/** A figure that is to be drawn by hand starts with its corners. */
export function resetTools() {
  marks = { doubt: -1 };
  whole.checked = false;
  setTool(session.chart.corners || session.chart.words_only || session.chart.series.length ? "move" : "corners");
}

export function showPicture() {
  const { chart, series, chosen, draft } = session;
  if (!draft.has_picture) return;
  const boxes = chart.doubts.flatMap(
    ({ where }) => /** @type {Pixel[]} */ (where ? [where.slice(0, 2), where.slice(2)] : []),
  );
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
 * @param {import("../api.js").Edit} edit that a worker makes
 * @param {string} outcome
 */
export async function recognise(edit, outcome) {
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

part("#tools").addEventListener("change", () =>
  setTool(/** @type {Tool} */ (find("#tools :checked", HTMLInputElement).value)),
);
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
