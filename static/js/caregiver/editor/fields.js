/** Fields that save themselves when they are left, and that follow the figure unless someone is typing in them. */

import { session } from "./session.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {WeakMap<Field, {figure: string, text: string}>} What each last showed or saved. */
const settled = new WeakMap();

/** @param {import("../api.js").Value | null} value */
export const textOf = (value) => (typeof value === "number" ? `${Number(value.toPrecision(12))}` : (value ?? ""));

/**
 * @param {Field} field
 * @param {import("../api.js").Value | null} value
 */
export function showIn(field, value) {
  const [last, text, figure] = [settled.get(field), textOf(value), session.draft.id];
  if (last?.figure === figure && last.text !== field.value) return;
  if (field.value !== text) field.value = text;
  settled.set(field, { figure, text: field.value });
}

/** @param {Field} field whose text has been sent, so that it follows the figure again */
export const release = (field) => settled.set(field, { figure: session.draft.id, text: field.value });

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {(text: string) => import("../api.js").Edit} editOf
 * @param {() => void} [saved]
 */
export function autosave(field, editOf, saved) {
  /** @type {number | undefined} */
  let begun;
  const isDirty = () => field.value !== settled.get(field)?.text;

  async function save() {
    const since = begun;
    begun = undefined;
    if (!isDirty()) return;
    release(field);
    if (await session.edit(editOf(field.value), since)) saved?.();
  }

  field.addEventListener("input", () => (begun ??= session.surprises));
  field.addEventListener("change", save);
  field.addEventListener("blur", save);
  /** @type {HTMLElement} */ (field).addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    field.value = settled.get(field)?.text ?? "";
    begun = undefined;
    session.changed();
  });
}

/** For when the page is about to go, or to show another figure. */
export function saveTyping() {
  if (document.activeElement?.matches("#editor :is(input:not([type]), textarea)")) {
    document.activeElement.dispatchEvent(new Event("change"));
  }
}

/** @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.matches("input:not([type]), textarea, select");

/** @param {EventTarget | null} target */
export const hasUnsavedText = (target) =>
  (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) &&
  isTyping(target) &&
  target.value !== (settled.get(target)?.text ?? "");
