import { complain } from "./toast.js";

/**
 * Makes a control do something that needs the server. If that fails, the page says why.
 * @param {EventTarget} control
 * @param {string} type of event
 * @param {(event: Event) => unknown} action
 */
export function act(control, type, action) {
  control.addEventListener(type, async (event) => {
    try {
      await action(event);
    } catch (error) {
      complain(error);
    }
  });
}
