/** The table of the series that is worked on, and what can be done with one of its points. */

import { fill, find, part } from "../../shared/dom.js";
import { rowsOf } from "../../shared/rows.js";
import { openMenu } from "../dialogs.js";
import { words } from "../words.js";
import { autosave, showIn, textOf } from "./fields.js";
import { editChoice, othersThan } from "./series.js";
import { session } from "./session.js";

/** @typedef {import("../api.js").Series} Series */

const ROWS_AT_ONCE = 50;
const table = find("#data", HTMLDetailsElement);
let rowsShown = ROWS_AT_ONCE;
const newRow = find("#new-row", HTMLFormElement);

/** @type {(series: Series, index: number) => string} */
export function describePoint(series, index) {
  const [x, y] = series.points[index];
  return words.point(session.nameOf(series), textOf(x), textOf(y));
}

/** @param {number} index of a point of the series that is worked on */
export function openPointMenu(index) {
  const one = session.series;
  if (!one) return;
  const alike = othersThan(one).filter(({ kind, axis }) => kind === one.kind && axis === one.axis);
  const place = { series: one.id, index };
  openMenu(describePoint(one, index), [
    editChoice(words.split, { op: "split-series", ...place }),
    ...alike.map((other) =>
      editChoice(words.swapPoints(session.nameOf(other)), { op: "swap-series", ...place, other: other.id }),
    ),
  ]);
}

/** @param {number} index */
export function deletePoint(index) {
  session.chosen.point = -1;
  session.edit({ op: "delete-point", series: session.series?.id, index });
}

/** @type {import("../../shared/rows.js").Manner<Series["points"][0]>} */
const manner = {
  template: "#point-row",
  // Another series gets rows of its own, so that no text which is being typed is saved to it.
  key: (_, index) => `${session.series?.id} ${index}`,
  refuge: part("summary", table),
};
/** @type {(points: Series["points"]) => void} */
const showRows = rowsOf(part("tbody", table), manner, (row) => {
  const cells = { x: find(".x", HTMLInputElement, row), y: find(".y", HTMLInputElement, row) };
  const series = session.series?.id ?? 0;
  let index = 0;
  for (const [name, cell] of Object.entries(cells))
    autosave(cell, (text) => ({ op: "row", series, index, [name]: text }));
  row.addEventListener("focusin", () => session.choose(series, index));
  part(".more", row).addEventListener("click", () => openPointMenu(index));
  part(".delete", row).addEventListener("click", () => deletePoint(index));
  return ([x, y], place) => {
    index = place;
    part("th", row).textContent = `${index + 1}`;
    fill(row, { what: words.row(index + 1) });
    row.classList.toggle("chosen", index === session.chosen.point);
    for (const [name, cell] of Object.entries(cells))
      cell.ariaLabel = words.cell(part(`#${name}-heading`).textContent, index + 1);
    showIn(cells.x, x);
    showIn(cells.y, y);
  };
});

export function showTable() {
  const { chart, series } = session;
  table.hidden = !series;
  if (!series) return;
  part("summary", table).textContent = words.tableOf(session.nameOf(series), series.points.length);
  part("#x-heading").textContent = chart.x_axis.label ?? "x";
  part("#y-heading").textContent = chart[`${series.axis}_axis`]?.label ?? "y";
  showRows(table.open ? series.points.slice(0, rowsShown) : []);
  part("#more-rows").hidden = series.points.length <= rowsShown;
}

/** With no picture, the table is the figure. */
export function resetTable() {
  rowsShown = ROWS_AT_ONCE;
  newRow.reset();
  table.open = !session.draft.has_picture;
}

table.addEventListener("toggle", showTable);
part("#more-rows").addEventListener("click", () => {
  const first = rowsShown + 1;
  rowsShown += ROWS_AT_ONCE;
  showTable();
  part(`tbody tr:nth-child(${first}) input`, table).focus();
});

newRow.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await session.edit({ op: "row", series: session.series?.id, ...Object.fromEntries(new FormData(newRow)) })))
    return;
  newRow.reset();
  part("input", newRow).focus();
});
