/** The list of series, and the table of the one that is worked on. */

import { find, part } from "../../shared/dom.js";
import { openMenu } from "../dialogs.js";
import { fill, rowsOf } from "../rows.js";
import { words } from "../words.js";
import { axisName } from "./axes.js";
import { colourOf, showColours } from "./colours.js";
import { autosave, showIn, textOf } from "./fields.js";
import { session } from "./session.js";

/** @typedef {import("../api.js").Series} Series */

const KINDS = /** @type {const} */ (["line", "scatter", "bar"]);
const ROWS_AT_ONCE = 50;
const table = find("#data", HTMLDetailsElement);
let rowsShown = ROWS_AT_ONCE;

/** @type {(label: string, edit: import("../api.js").Edit) => import("../dialogs.js").Choice} */
const editChoice = (label, edit) => ({ label, action: () => session.edit(edit) });

/** @param {Series} series */
const othersThan = (series) => session.chart.series.filter(({ id }) => id !== series.id);

/** @param {Series} one */
function openSeriesMenu(one) {
  const [series, axis] = /** @type {const} */ ([one.id, one.axis === "y" ? "y2" : "y"]);
  const alike = othersThan(one).filter(({ kind }) => kind === one.kind);
  openMenu(session.nameOf(one), [
    ...alike.map((other) => editChoice(words.merge(session.nameOf(other)), { op: "merge-series", series, other: other.id })),
    ...othersThan(one).map((other) => editChoice(words.swapNames(session.nameOf(other)), { op: "swap-series", series, other: other.id })),
    ...KINDS.map((kind) => kind !== one.kind && editChoice(words.makeKind(words.kinds[kind]), { op: "series-kind", series, kind })),
    session.chart.y2_axis && editChoice(words.moveTo(axisName(axis)), { op: "series-axis", series, axis }),
  ]);
}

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
    ...alike.map((other) => editChoice(words.swapPoints(session.nameOf(other)), { op: "swap-series", ...place, other: other.id })),
  ]);
}

/** @param {number} index */
export function deletePoint(index) {
  // Until the last deletion is saved, the rows on the page are not those that an index would name.
  if (session.state !== "saved") return;
  session.chosen.point = -1;
  session.edit({ op: "delete-point", series: session.series?.id, index });
}

/** @type {(series: Series[]) => void} */
const showList = rowsOf(part("#series"), "#series-row", ({ id }) => id, (row, current) => {
  const series = current().id;
  const [radio, name] = row.querySelectorAll("input");
  radio.addEventListener("change", () => session.choose(series));
  autosave(name, (text) => ({ op: "rename-series", series, text }));
  part(".more", row).addEventListener("click", () => openSeriesMenu(current()));
  part(".delete", row).addEventListener("click", () => session.edit({ op: "delete-series", series }));
  return (one, index) => {
    fill(row, { what: session.nameOf(one) });
    row.className = colourOf(one);
    radio.checked = one === session.series;
    Object.assign(name, { ariaLabel: words.seriesName(index + 1), placeholder: words.unnamed(index + 1) });
    showIn(name, one.name);
  };
}, part("#series-heading"));

/** @type {(points: Series["points"]) => void} */
const showRows = rowsOf(part("tbody", table), "#point-row", (_, index) => `${session.series?.id} ${index}`, (row) => {
  const series = session.series?.id ?? 0;
  const cells = { x: find(".x", HTMLInputElement, row), y: find(".y", HTMLInputElement, row) };
  let index = 0;
  for (const [key, cell] of Object.entries(cells)) autosave(cell, (text) => ({ op: "row", series, index, [key]: text }));
  row.addEventListener("focusin", () => session.choose(series, index));
  part(".more", row).addEventListener("click", () => openPointMenu(index));
  part(".delete", row).addEventListener("click", () => deletePoint(index));
  return ([x, y], place) => {
    index = place;
    part("th", row).textContent = `${index + 1}`;
    fill(row, { what: words.row(index + 1) });
    row.classList.toggle("chosen", index === session.chosen.point);
    for (const [key, cell] of Object.entries(cells)) cell.ariaLabel = words.cell(part(`#${key}-heading`).textContent, index + 1);
    showIn(cells.x, x);
    showIn(cells.y, y);
  };
}, part("summary", table));

/** @type {(series: Series[]) => void} */
const showLegend = rowsOf(part("#legend-over"), "#badge", ({ id }) => id, (row) => (series) => {
  Object.assign(row, { className: colourOf(series), textContent: session.nameOf(series) });
});

export function showSeries() {
  const { chart, series } = session;
  showColours();
  showList(chart.series);
  showLegend(chart.series);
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
  table.open = !session.draft.has_picture;
}

table.addEventListener("toggle", showSeries);
part("#more-rows").addEventListener("click", () => {
  const first = rowsShown + 1;
  rowsShown += ROWS_AT_ONCE;
  showSeries();
  part(`tbody tr:nth-child(${first}) input`, table).focus();
});

const newRow = find("#new-row", HTMLFormElement);
newRow.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(await session.edit({ op: "row", series: session.series?.id, ...Object.fromEntries(new FormData(newRow)) }))) return;
  newRow.reset();
  part("input", newRow).focus();
});

/** @param {() => void} added */
export function onAddSeries(added) {
  /** @param {import("../api.js").Kind} kind */
  async function add(kind) {
    if (!(await session.edit({ op: "add-series", kind }))) return;
    session.choose(session.chart.series.at(-1)?.id ?? 0);
    added();
  }
  const choices = KINDS.map((kind) => ({ label: words.kinds[kind], action: () => add(kind) }));
  part("#add-series").addEventListener("click", () => openMenu(words.addSeries, choices));
}
