/** The list of series, and what can be done with a whole one. */

import { fill, part } from "../../shared/dom.js";
import { byId, rowsOf } from "../../shared/rows.js";
import { openMenu } from "../dialogs.js";
import { words } from "../words.js";
import { axisName } from "./axes.js";
import { colourOf, showColours } from "./colours.js";
import { autosave, showIn } from "./fields.js";
import { session } from "./session.js";

/** @typedef {import("../api.js").Series} Series */

const KINDS = /** @type {const} */ (["line", "scatter", "bar"]);

/** @type {(label: string, edit: import("../api.js").Edit) => import("../dialogs.js").Choice} */
export const editChoice = (label, edit) => ({ label, action: () => session.edit(edit) });

/** @param {Series} series */
export const othersThan = (series) => session.chart.series.filter(({ id }) => id !== series.id);

/** @param {Series} one */
function openSeriesMenu(one) {
  const [series, axis] = /** @type {const} */ ([one.id, one.axis === "y" ? "y2" : "y"]);
  const alike = othersThan(one).filter(({ kind }) => kind === one.kind);
  openMenu(session.nameOf(one), [
    ...alike.map((other) =>
      editChoice(words.merge(session.nameOf(other)), { op: "merge-series", series, other: other.id }),
    ),
    ...othersThan(one).map((other) =>
      editChoice(words.swapNames(session.nameOf(other)), { op: "swap-series", series, other: other.id }),
    ),
    ...KINDS.map(
      (kind) => kind !== one.kind && editChoice(words.makeKind(words.kinds[kind]), { op: "series-kind", series, kind }),
    ),
    session.chart.y2_axis && editChoice(words.moveTo(axisName(axis)), { op: "series-axis", series, axis }),
  ]);
}

/** @type {(series: Series[]) => void} */
const showList = rowsOf(
  part("#series"),
  { template: "#series-row", key: byId, refuge: part("#series-heading") },
  (row, current) => {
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
      Object.assign(name, { ariaLabel: words.seriesName(index + 1), placeholder: session.nameOf(one) });
      showIn(name, one.name);
    };
  },
);

/** @type {(series: Series[]) => void} */
const showLegend = rowsOf(part("#legend-over"), { template: "#badge", key: byId }, (row) => (series) => {
  Object.assign(row, { className: colourOf(series), textContent: session.nameOf(series) });
});

export function showSeries() {
  const { chart } = session;
  showColours();
  showList(chart.series);
  showLegend(chart.series);
}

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
