/** The list of figures: all of them, those to review, a collection or the bin, narrowed by a search. */

import { act } from "../../shared/act.js";
import { FIGURES, listFigures } from "../../shared/api.js";
import { announce, find, part } from "../../shared/dom.js";
import { byId, rowsOf } from "../../shared/rows.js";
import { coalesced } from "../../shared/turns.js";
import { collectFigures, deleteFigures } from "../organise.js";
import { addressOf, currentRoute } from "../route.js";
import { sendFigures } from "../send.js";
import { words } from "../words.js";
import { figureCard } from "./card.js";
import { currentCollection, refreshSidebar } from "./sidebar.js";

const PAGE_SIZE = 48;
// So many pages fit in one of the server's lists.
const PAGES_AT_ONCE = 4;
const TYPING_PAUSE_MS = 600;
const list = part("#figures");
const search = find("#search", HTMLInputElement);
const chooseAll = find("#choose-all input", HTMLInputElement);
const showCards = rowsOf(list, { template: "#figure-card", key: byId, refuge: part("#figures-heading") }, figureCard);
/** @type {import("../api.js").FigureSummary[]} */
let shown = [];
let pages = 1;
let address = "";

/** Fetches as many pages as are shown, so that an event of any kind is followed in the same way. */
export const refreshShelf = coalesced(async () => {
  const { shelf, collection } = currentRoute();
  const asked = addressOf();
  if (asked !== address) [pages, search.value] = [1, ""];
  const limit = `${PAGE_SIZE * Math.min(pages, PAGES_AT_ONCE)}`;
  const query = { limit, show: shelf === "collection" ? "all" : shelf, collection, search: search.value };
  const [first] = await Promise.all([listFigures(`${FIGURES}?${new URLSearchParams(query)}`), refreshSidebar()]);
  let { figures, next } = first;
  while (next && figures.length < pages * PAGE_SIZE) {
    const more = await listFigures(next);
    [figures, next] = [[...figures, ...more.figures], more.next];
  }
  if (asked !== addressOf()) return;
  if (shelf === "collection" && !currentCollection()) return location.replace("#all");
  if (asked !== address) for (const box of boxes()) box.checked = false;
  [address, shown] = [asked, figures.slice(0, pages * PAGE_SIZE)];
  part("#shelf").dataset.shelf = shelf;
  part("#figures-heading").textContent =
    shelf === "collection" ? (currentCollection()?.title ?? "") : words.shelves[shelf];
  showCards(shown);
  part("#no-figures").textContent = words.nothingOn[search.value ? "search" : shelf];
  part("#more").hidden = !next && shown.length === figures.length;
  showTools();
});

const boxes = () => [...list.querySelectorAll("input")];

/** In a collection, in its order. Elsewhere in the order in which they were found, which is a document's own. */
function chosen() {
  const ids = boxes()
    .filter((box) => box.checked)
    .map((box) => box.value);
  return currentRoute().shelf === "all" ? ids.reverse() : ids;
}

function showTools() {
  const { shelf } = currentRoute();
  const count = chosen().length;
  chooseAll.checked = count > 0 && count === shown.length;
  chooseAll.indeterminate = count > 0 && !chooseAll.checked;
  part("#chosen-count").textContent = words.selected(count);
  part("#choose-all").hidden = shelf === "bin" || !shown.length;
  if (!count && part("#with-chosen").contains(document.activeElement)) part("#figures-heading").focus();
  part("#with-chosen").hidden = !count;
  part("#with-collection").hidden = shelf !== "collection" || count > 0;
  part("#empty-bin").hidden = shelf !== "bin" || !shown.length;
}

list.addEventListener("change", showTools);
chooseAll.addEventListener("change", () => {
  for (const box of boxes()) box.checked = chooseAll.checked;
  showTools();
});

for (const [verb, action] of Object.entries({ send: sendFigures, collect: collectFigures, delete: deleteFigures })) {
  act(part(`#${verb}-chosen`), "click", () => action(words.figures(chosen().length), chosen()));
}

let pause = 0;
act(search, "input", async () => {
  pages = 1;
  await refreshShelf();
  clearTimeout(pause);
  pause = setTimeout(() => announce(words.found(shown.length, !part("#more").hidden)), TYPING_PAUSE_MS);
});

act(part("#more"), "click", async () => {
  const before = shown.length;
  pages++;
  await refreshShelf();
  list.children[before]?.querySelector("a")?.focus();
});
