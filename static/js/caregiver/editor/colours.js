/** A series is shown in the colour that it is printed in, so that its name can be checked against the printed key. */

import { COLOUR_CLASSES, colourClass } from "../../reader/explore/glass.js";
import { part } from "../../shared/dom.js";
import { session } from "./session.js";

/** @type {Record<string, string>} The first ones are rare in print, and go to series with no colour of their own. */
const COLOURS = {
  pink: "#d81b8c",
  purple: "#8a55e6",
  turquoise: "#0092a8",
  brown: "#a0662e",
  olive: "#7f8a14",
  green: "#2f9a2f",
  blue: "#2474d8",
  orange: "#e06c00",
  red: "#dc2f2f",
  yellow: "#b39500",
};

/** @param {import("../api.js").Series} series */
export const colourOf = (series) => colourClass(session.chart.series.indexOf(series));

export function showColours() {
  // With nothing printed, they are the reading page's own.
  if (!session.draft.has_picture) return part("#editor").removeAttribute("style");
  const printed = session.chart.series
    .slice(0, COLOUR_CLASSES)
    .map(({ style }) => style.color?.split(" ").at(-1) ?? "");
  const spare = Object.keys(COLOURS).filter((name) => !printed.includes(name));
  printed.forEach((name, index) => {
    const own = Object.hasOwn(COLOURS, name) && printed.indexOf(name) === index;
    part("#editor").style.setProperty(`--series-${index}`, COLOURS[own ? name : (spare.shift() ?? "")]);
  });
}
