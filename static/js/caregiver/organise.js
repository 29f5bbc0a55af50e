/** What can be done with figures from the list and from the editor alike. `what` names them in a sentence. */

import { toast } from "../shared/toast.js";
import { binFigure, listCollections, makeCollection, putInCollection, restoreFigure } from "./api.js";
import { askName, openMenu } from "./dialogs.js";
import { words } from "./words.js";

/** @type {(what: string, ids: string[]) => Promise<void>} */
export async function deleteFigures(what, ids) {
  for (const id of ids) await binFigure(id);
  toast(words.deleted(what), { label: words.undo, action: () => restoreFigures(what, ids) });
}

/** @type {(what: string, ids: string[]) => Promise<void>} */
export async function restoreFigures(what, ids) {
  for (const id of ids) await restoreFigure(id);
  toast(words.restored(what));
}

/** @type {(what: string, ids: string[]) => Promise<void>} */
export async function collectFigures(what, ids) {
  /** @param {Promise<{title: string}>} change */
  const tell = async (change) => toast(words.collected(what, (await change).title));
  const existing = (await listCollections()).reverse();
  const fresh = () => askName(words.newCollection, "", (title) => tell(makeCollection(title, ids)));
  if (!existing.length) return fresh();
  openMenu(words.collect(what), [
    { label: words.newCollection, action: fresh },
    ...existing.map(({ id, title }) => ({ label: title, action: () => tell(putInCollection(id, ids)) })),
  ]);
}

/** @param {string} id */
export const readChoice = (id) => ({ label: words.menu.read, action: () => location.assign(`/read/${id}`) });
