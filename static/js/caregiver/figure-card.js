/** One figure on the caregiver's page: its doubts, its downloads, and ways to send it and delete it. */

import { act } from "../shared/act.js";
import { deleteFigure, exportPath } from "../shared/api.js";
import { announce, copyOf, fillList, find, part } from "../shared/dom.js";
import { words } from "../shared/words.js";
import { openSend } from "./send.js";

/** @param {import("../shared/api.js").FigureSummary} figure */
export function figureCard({ id, title, name, doubts, revision }) {
  const card = copyOf("#figure-card");
  for (const slot of card.querySelectorAll(".title")) slot.textContent = title;
  part(".name", card).textContent = name;
  find("h3 a", HTMLAnchorElement, card).href = `/read/${id}`;
  find("img", HTMLImageElement, card).src = exportPath(id, `svg?revision=${revision}`);
  part(".doubts", card).hidden = !doubts.length;
  fillList(part(".doubts ul", card), doubts);
  for (const link of part(".downloads", card).querySelectorAll("a")) {
    link.href = exportPath(id, link.dataset.export ?? "");
    link.download = title + link.download;
  }
  act(part(".send", card), "click", () => openSend(id, title));
  act(part(".delete", card), "click", async () => {
    if (!confirm(words.confirmDelete(title))) return;
    await deleteFigure(id);
    announce(words.deleted(title));
  });
  return card;
}
