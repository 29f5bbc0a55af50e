/** Going through the figures that wait for a check, the doubtful ones first. */

import { FIGURES, listFigures } from "../../shared/api.js";
import { part } from "../../shared/dom.js";
import { toast } from "../../shared/toast.js";
import { postEdit } from "../api.js";
import { currentRoute, go } from "../route.js";
import { words } from "../words.js";
import { fieldsIn, isUnsaved } from "./fields.js";
import { session } from "./session.js";

/** @type {Set<string>} Those passed over come again once the rest are done. */
const skipped = new Set();
let moving = false;
/** @type {WeakMap<object, string>} For each session, what its caregiver has been told is not saved. */
const warned = new WeakMap();

/** @param {string} collection the id of one to stay within, or empty */
export async function toReview(collection = currentRoute().collection) {
  return (await listFigures(`${FIGURES}?show=review&limit=200&collection=${collection}`)).figures;
}

/** @param {string} id of the figure that is open */
async function others(id) {
  const figures = (await toReview()).filter((figure) => figure.id !== id);
  if (figures.every((figure) => skipped.has(figure.id))) skipped.clear();
  return { next: figures.find((figure) => !skipped.has(figure.id)), left: figures.length };
}

export async function skip() {
  const { id } = session.draft;
  const { next } = await others(id);
  if (currentRoute().figure !== id) return;
  skipped.add(id);
  if (next) go(next.id);
  else toast(words.noNext);
}

/** Why the figure is not as the caregiver may believe it to be, or else nothing. */
function looseEnd() {
  if (session.refusal) return session.refusal;
  for (const form of part("#editor").querySelectorAll("form")) {
    const field = fieldsIn(form).find(isUnsaved);
    if (field) return words.unsent(field.value, part("button", form).textContent);
  }
  const refused = fieldsIn(part("#editor")).find(({ ariaInvalid }) => ariaInvalid);
  return refused && words.notSaved(refused.value);
}

/** A second press does nothing until the next figure is on the page, so that none is approved unseen. */
export async function approve() {
  const approving = session;
  if (moving || approving.draft.id !== currentRoute().figure) return;
  moving = true;
  try {
    const begun = approving.surprises;
    await approving.settled();
    if (approving !== session) return;
    const reason = looseEnd();
    if (reason && reason !== warned.get(session)) {
      warned.set(session, reason);
      return toast(words.notApproved(reason), undefined, true);
    }
    if (!(await approving.edit({ op: "approve" }, begun))) return;
    const { id, title, revision } = approving.draft;
    const { next, left } = await others(id);
    if (currentRoute().figure === id) go(next?.id);
    const action = async () => go((await postEdit(id, revision, { op: "undo" })).id);
    toast(words.approved(title, left), { label: words.undo, action });
  } finally {
    moving = false;
  }
}
