/** What stands around the list: the counts, the call to review, the collections and the tablets. */

import { setTestMode } from "../../shared/access-api.js";
import { act } from "../../shared/act.js";
import { fill, find, part } from "../../shared/dom.js";
import { byId, rowsOf } from "../../shared/rows.js";
import { toast } from "../../shared/toast.js";
import { deleteCollection, emptyBin, getCounts, listCollections, makeCollection, renameCollection } from "../api.js";
import { loadTablets } from "../badges.js";
import { askName, openDialog } from "../dialogs.js";
import { downloadCollection } from "../download.js";
import { toReview } from "../editor/review.js";
import { addressOf, currentRoute } from "../route.js";
import { sendCollection } from "../send.js";
import { words } from "../words.js";

/** @typedef {import("../api.js").Collection} Collection */

/** @type {Collection[]} */
let collections = [];
/** @type {import("../api.js").Counts} */
let counts;

export const currentCollection = () => collections.find(({ id }) => id === currentRoute().collection);

/** @type {(collections: Collection[]) => void} */
const showCollections = rowsOf(
  part("#collections"),
  { template: "#collection-row", key: byId },
  (row) =>
    ({ id, title, figures }) => {
      find("a", HTMLAnchorElement, row).href = `#collection=${id}`;
      fill(row, { title, count: figures.length });
    },
);

/** @type {(tablets: import("../../shared/access-api.js").Member[]) => void} */
const showTablets = rowsOf(part("#tablets ul"), { template: "#tablet-row", key: byId }, (row, current) => {
  const box = find("input", HTMLInputElement, row);
  act(box, "change", async () => {
    try {
      await setTestMode(current().id, box.checked);
    } catch (error) {
      box.checked = current().test_mode;
      throw error;
    }
  });
  /** @type {boolean | undefined} */
  let known;
  return ({ id, name, test_mode }) => {
    const { saved = 0, sent = 0 } = counts.tablets[id] ?? {};
    fill(row, { name, status: words.holds(saved, sent) });
    // A list that was fetched before the switch was pressed must not turn it back.
    if (known !== test_mode) box.checked = known = test_mode;
  };
});

// On a phone they stand above the figures, and start folded away.
find("#tablets", HTMLDetailsElement).open = getComputedStyle(part(".shelves nav")).display !== "flex";

export async function refreshSidebar() {
  let tablets;
  [counts, collections, tablets] = await Promise.all([getCounts(), listCollections(), loadTablets()]);
  for (const shelf of /** @type {const} */ (["all", "review", "bin"]))
    part(`#count-${shelf}`).textContent = `${counts[shelf]}`;
  part("#to-review").hidden = !counts.review;
  part("#to-review span").textContent = words.toReview(counts);
  part("#samples").hidden = counts.all > 0;
  part("#test-mode-hint").hidden = !tablets.length;
  showCollections(collections.toReversed());
  showTablets(tablets);
  for (const link of part("#library nav").querySelectorAll("a"))
    link.ariaCurrent = link.hash === addressOf() ? "true" : null;
}

/**
 * @param {string} selector
 * @param {(collection: Collection) => unknown} action
 */
function onCollection(selector, action) {
  act(part(selector), "click", () => {
    const collection = currentCollection();
    return collection && action(collection);
  });
}

onCollection("#send-collection", sendCollection);
onCollection("#download-collection", downloadCollection);
onCollection("#rename-collection", ({ id, title }) =>
  askName(words.renameCollection, title, (name) => renameCollection(id, name)),
);
onCollection("#delete-collection", ({ id, title }) =>
  openDialog("#confirming", { title: words.deleteCollection(title), detail: words.deleteCollectionDetail }, () =>
    deleteCollection(id),
  ),
);

act(part("#new-collection"), "click", () =>
  askName(words.newCollection, "", async (title) => {
    location.hash = `collection=${(await makeCollection(title, [])).id}`;
  }),
);

act(part("#empty-bin"), "click", () =>
  openDialog("#confirming", { title: words.emptyBin, detail: words.emptyBinDetail(counts.bin) }, async () => {
    await emptyBin();
    toast(words.binEmptied);
  }),
);

act(part("#to-review button"), "click", async () => {
  const [first] = await toReview("");
  location.hash = first ? `all&figure=${first.id}` : "review";
});
