import { reasonOf } from "./api.js";

/**
 * Makes a control do something that needs the server. If that fails, a dialog says why.
 * @param {EventTarget} control
 * @param {string} type of event
 * @param {(event: Event) => Promise<unknown>} action
 */
export function act(control, type, action) {
  control.addEventListener(type, (event) => action(event).catch((error) => alert(reasonOf(error))));
}
