/** Fields that save themselves when they are left, and that follow the figure unless someone is typing in them. */

import { session } from "./session.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {WeakMap<Field, {session: object, text: string}>} What each last showed or saved. */
const settled = new WeakMap();

/** @param {import("../api.js").Value | null} value */
export const textOf = (value) => (typeof value === "number" ? `${Number(value.toPrecision(12))}` : (value ?? ""));

/**
 * @param {Field} field
 * @param {import("../api.js").Value | null} value
 */
export function showIn(field, value) {
  const text = textOf(value);
  if (settled.get(field)?.session === session && isUnsaved(field)) return;
  if (field.value !== text) field.value = text;
  release(field);
}

/** @param {Field} field whose text has been sent, so that it follows the figure again */
export function release(field) {
  settled.set(field, { session, text: field.value });
  field.ariaInvalid = null;
}

/** @param {Field} field */
export const isUnsaved = (field) => field.value !== (settled.get(field)?.text ?? "");

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {(text: string) => import("../api.js").Edit} editOf
 * @param {() => void} [saved]
 */
export function autosave(field, editOf, saved) {
  /** @type {number | undefined} */
  let begun;

  async function save() {
    const [editing, typed, since = session.surprises] = [session, field.value, begun];
    begun = undefined;
    if (!isUnsaved(field)) return;
    release(field);
    if (await editing.edit(editOf(typed), since)) return saved?.();
    // Text that was refused comes back, to be mended. Text that lost to someone else's is in the message.
    if (editing !== session || since !== session.surprises || isUnsaved(field)) return;
    Object.assign(field, { value: typed, ariaInvalid: "true" });
  }

  field.addEventListener("input", () => (begun ??= session.surprises));
  field.addEventListener("change", save);
  field.addEventListener("blur", save);
  /** @type {HTMLElement} */ (field).addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    field.value = settled.get(field)?.text ?? "";
    begun = undefined;
    session.forgive();
    session.changed();
  });
}

/** @param {HTMLElement} parent */
export const fieldsIn = (parent) => /** @type {Field[]} */ ([...parent.querySelectorAll("input, select, textarea")]);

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
  isUnsaved(target);
