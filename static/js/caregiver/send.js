/** The dialog that sends figures or a collection to tablets, shows whether they are saved there, and makes a link. */

import { makeLink } from "../shared/access-api.js";
import { act } from "../shared/act.js";
import { FIGURES, getFigure } from "../shared/api.js";
import { fill, fillList, find, part } from "../shared/dom.js";
import { byId, rowsOf } from "../shared/rows.js";
import { coalesced, queue } from "../shared/turns.js";
import { COLLECTIONS, listCollections, setSent } from "./api.js";
import { loadTablets } from "./badges.js";
import { openDialog } from "./dialogs.js";
import { words } from "./words.js";

/**
 * @typedef {{path: string, tablets: import("./api.js").OnTablets}} Item
 * @typedef {{load: () => Promise<Item[]>, link?: Parameters<typeof makeLink>[0]}} Target
 */

const dialog = find("#send", HTMLDialogElement);
const link = find("#link input", HTMLInputElement);
/** @type {Target} */
let target;
/** @type {Item[]} */
let items = [];
// Ticks are carried out in order, each on the figures that the dialog showed, even if it has closed since.
const inTurn = queue();
let ticks = 0;

/** @type {(item: Item, tablet: string) => {saved: boolean} | undefined} */
const deliveryOf = (item, tablet) => item.tablets.find(({ id }) => id === tablet);

/** @type {(tablets: import("../shared/access-api.js").Member[]) => void} */
const showTablets = rowsOf(part("ul", dialog), { template: "#send-row", key: byId }, (row, current) => {
  const box = find("input", HTMLInputElement, row);
  act(box, "change", async () => {
    const [{ id }, wanted, { load }] = [current(), box.checked, target];
    fill(dialog, { problem: "" });
    ticks++;
    await inTurn(async () => {
      ticks--;
      for (const item of await load()) if (wanted || deliveryOf(item, id)) await setSent(item.path, id, wanted);
    }).finally(refresh);
  });
  return ({ id, name }) => {
    const deliveries = items.map((item) => deliveryOf(item, id));
    box.checked = deliveries.every(Boolean);
    box.indeterminate = !box.checked && deliveries.some(Boolean);
    const saved = deliveries.every((one) => one?.saved);
    fill(row, { name, status: words.delivery(box.checked, saved) });
  };
});

const refresh = coalesced(async () => {
  const [tablets, loaded] = await Promise.all([loadTablets(), target.load()]);
  items = loaded;
  // A tick that waits its turn must not be turned back.
  if (!ticks) showTablets(tablets);
}, inTurn);

export const refreshSend = async () => dialog.open && refresh();

/**
 * @param {string} title
 * @param {Target} chosen
 */
async function open(title, chosen) {
  await inTurn(() => (target = chosen));
  await refresh();
  part("#make-link").hidden = !chosen.link;
  part("#link").hidden = true;
  openDialog("#send", { title });
}

/**
 * @param {string} title
 * @param {string[]} ids
 */
export function sendFigures(title, ids) {
  const load = () => Promise.all(ids.map(async (id) => ({ path: `${FIGURES}/${id}`, ...(await getFigure(id)) })));
  return open(title, { load, link: ids.length === 1 ? { figure: ids[0] } : undefined });
}

/** @param {import("./api.js").Collection} collection */
export function sendCollection({ id, title }) {
  const load = async () =>
    (await listCollections()).filter((one) => one.id === id).map((one) => ({ path: `${COLLECTIONS}/${id}`, ...one }));
  return open(words.quoted(title), { load, link: { collection: id } });
}

act(part("#make-link"), "click", async () => {
  if (!target.link) return;
  const { url, fallbacks } = await makeLink(target.link);
  link.value = url;
  fillList(part("#link ul"), fallbacks);
  part("#link details").hidden = !fallbacks.length;
  part("#link").hidden = false;
  link.focus();
  link.select();
});
