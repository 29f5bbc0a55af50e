/** The forms for a figure's words: its doubts, title and description, and its notes. */

import { fill, find, part } from "../../shared/dom.js";
import { rowsOf } from "../../shared/rows.js";
import { words } from "../words.js";
import { autosave, showIn } from "./fields.js";
import { session } from "./session.js";
import { pointAtDoubt } from "./tools.js";

/** @typedef {import("../api.js").Chart} Chart */

const TEXTS = /** @type {const} */ (["title", "description", "caption", "nearby_text"]);

/** @param {string} name */
const textField = (name) => /** @type {HTMLInputElement | HTMLTextAreaElement} */ (part(`#wording [name=${name}]`));

for (const field of TEXTS) autosave(textField(field), (text) => ({ op: "text", field, text }));

/** @type {(doubts: Chart["doubts"]) => void} */
const showDoubts = rowsOf(part("#doubts ol"), { template: "#doubt-row", refuge: part("#editor-heading") }, (row) => {
  let index = 0;
  row.addEventListener("pointerenter", () => pointAtDoubt(index));
  row.addEventListener("pointerleave", () => pointAtDoubt(-1));
  part(".show", row).addEventListener("click", () => {
    pointAtDoubt(index);
    part("#stage").scrollIntoView({ block: "nearest" });
  });
  part(".settle", row).addEventListener("click", () => session.edit({ op: "settle", index }));
  return ({ message, where }, place) => {
    index = place;
    fill(row, { message, number: index + 1, what: words.doubt(index + 1) });
    part(".show", row).hidden = !where || !session.draft.has_picture;
  };
});

/** @type {(notes: Chart["annotations"]) => void} */
const showNotes = rowsOf(part("#notes"), { template: "#note-row", refuge: part("#notes-heading") }, (row) => {
  let index = 0;
  const fields = [...row.querySelectorAll("input")];
  for (const field of fields) autosave(field, (text) => ({ op: "annotation", index, [field.name]: text }));
  part(".delete", row).addEventListener("click", () => session.edit({ op: "delete-annotation", index }));
  return (note, place) => {
    index = place;
    fill(row, { what: words.note(index + 1) });
    for (const field of fields) showIn(field, note[/** @type {keyof typeof note} */ (field.name)]);
  };
});

part("#add-note").addEventListener("click", async () => {
  if (await session.edit({ op: "annotation" })) find("#notes li:last-child input", HTMLInputElement).focus();
});

export function showWording() {
  const { chart, asked_by } = session.draft;
  for (const field of TEXTS) showIn(textField(field), chart[field]);
  showDoubts(chart.doubts);
  showNotes(chart.annotations);
  part("#doubts").hidden = !chart.doubts.length && !asked_by;
  Object.assign(part("#asked"), { hidden: !asked_by, textContent: `${words.askedBy(asked_by ?? "")}.` });
}
