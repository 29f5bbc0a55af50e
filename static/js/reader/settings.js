/** The reader's settings, which this browser remembers. */

import { recall, remember } from "../shared/memory.js";

const DEFAULTS = {
  rate: "1",
  verbosity: "normal",
  pitch: "200 1000",
  mono: false,
  vibration: true,
  ownVoice: false,
  contrast: false,
  largeText: false,
  picture: false,
};

/** @type {typeof DEFAULTS} */
export const settings = { ...DEFAULTS, ...recall("settings", {}) };

/**
 * Shows the settings in a form whose fields have their names, and follows it.
 * @param {HTMLFormElement} form
 * @param {() => void} apply is called now, and after each change
 */
export function bindSettings(form, apply) {
  for (const [name, value] of Object.entries(settings)) {
    const field = form.elements.namedItem(name);
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
    const property = typeof value === "boolean" ? "checked" : "value";
    Reflect.set(field, property, value);
    field.addEventListener("change", () => {
      remember("settings", Object.assign(settings, { [name]: Reflect.get(field, property) }));
      apply();
    });
  }
  apply();
}
