/** A figure's standing at a glance: whether it is checked, and whether each tablet has saved it. */

import { listMembers } from "../shared/access-api.js";
import { rowsOf } from "../shared/rows.js";
import { words } from "./words.js";

/** @type {Map<string, string>} */
const names = new Map();

export async function loadTablets() {
  const tablets = (await listMembers()).filter(({ role }) => role === "tablet");
  for (const { id, name } of tablets) names.set(id, name);
  return tablets;
}

/**
 * @param {HTMLElement} list
 * @returns {(figure: import("./api.js").FigureSummary) => void}
 */
export function badgesIn(list) {
  /** @type {(badges: string[][]) => void} Each is a class and a text. */
  const show = rowsOf(list, { template: "#badge" }, (row) => ([className, textContent]) => {
    Object.assign(row, { className, textContent });
  });
  return ({ asked_by, doubts, checked, tablets }) => {
    const unchecked = doubts.length ? ["doubtful", words.doubts(doubts.length)] : ["", words.unchecked];
    show([
      ...(asked_by ? [["asked", words.askedBy(asked_by)]] : []),
      checked ? ["good", words.checked] : unchecked,
      ...tablets.map(({ id, saved }) => [saved ? "good" : "", words.onTablet(names.get(id) ?? "", saved)]),
    ]);
  };
}
