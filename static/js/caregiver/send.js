/** The dialog that sends figures or a collection to tablets, shows whether they are saved there, and makes a link. */

import { listMembers, makeLink } from "../shared/access-api.js";
import { act } from "../shared/act.js";
import { FIGURES, getFigure } from "../shared/api.js";
import { fillList, find, part } from "../shared/dom.js";
import { COLLECTIONS, listCollections, setSent } from "./api.js";
import { openDialog } from "./dialogs.js";
import { coalesced, fill, rowsOf } from "./rows.js";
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
let busy = 0;

/** @type {(item: Item, tablet: string) => {saved: boolean} | undefined} */
const deliveryOf = (item, tablet) => item.tablets.find(({ id }) => id === tablet);

/** @type {(tablets: import("../shared/access-api.js").Member[]) => void} */
const showTablets = rowsOf(part("ul", dialog), "#send-row", ({ id }) => id, (row, current) => {
  const box = find("input", HTMLInputElement, row);
  act(box, "change", async () => {
    const [{ id }, wanted] = [current(), box.checked];
    fill(dialog, { problem: "" });
    busy++;
    try {
      for (const item of items) if (wanted || deliveryOf(item, id)) await setSent(item.path, id, wanted);
    } finally {
      busy--;
      await refresh();
    }
  });
  return ({ id, name }) => {
    const deliveries = items.map((item) => deliveryOf(item, id));
    box.checked = deliveries.every(Boolean);
    box.indeterminate = !box.checked && deliveries.some(Boolean);
    fill(row, { name, status: words.delivery(box.checked, deliveries.every((one) => one?.saved)) });
  };
});

const refresh = coalesced(async () => {
  if (busy) return;
  const [members, loaded] = await Promise.all([listMembers(), target.load()]);
  if (busy) return;
  items = loaded;
  showTablets(members.filter(({ role }) => role === "tablet"));
});

export const refreshSend = async () => dialog.open && refresh();

/**
 * @param {string} title
 * @param {Target} chosen
 */
async function open(title, chosen) {
  target = chosen;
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
