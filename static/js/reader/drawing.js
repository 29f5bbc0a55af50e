/** Shows a figure to those who see it, in the page's colours. None of the figure's own markup enters the page. */

import { copyOf, part } from "../shared/dom.js";

// As many as reader.css defines.
const COLOURS = 6;

/** @param {number} series */
const colourOf = (series) => (series ? `series-${(series - 1) % COLOURS}` : "guide");

/**
 * @param {SVGSVGElement} surface
 * @param {import("./figure.js").Figure} figure
 */
export function draw(surface, { viewBox, shapes }) {
  surface.setAttribute("viewBox", viewBox);
  surface.replaceChildren(...shapes.map(drawShape));
  const names = new Map(shapes.filter(({ series }) => series).map(({ series, name }) => [series, name]));
  part("#legend").replaceChildren(
    ...[...names].map(([series, name]) => {
      const entry = copyOf("#legend-entry");
      entry.classList.add(colourOf(series));
      entry.textContent = name;
      return entry;
    }),
  );
}

/** @param {import("./figure.js").Shape} shape */
function drawShape({ id, role, filled, points, radius, series }) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  // With round caps, a path of no length is a disc.
  path.setAttribute("d", `M${points[0]}L${points.join(" ")}${filled ? "Z" : ""}`);
  path.setAttribute("stroke-width", String(2 * radius));
  path.setAttribute("class", `${role} ${colourOf(series)}${filled ? " filled" : ""}`);
  path.dataset.shape = id;
  return path;
}
