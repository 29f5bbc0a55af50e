/** The last message, at the foot of the page. One with an offer or a fault stays until it is closed. */

import { reasonOf } from "./api.js";
import { announce, part } from "./dom.js";

/** @typedef {{label: string, action: () => unknown}} Offer */

const SHOWN_MS = 8000;
const box = part("#toast");
const button = part(".offer", box);
/** @type {Offer | undefined} */
let offered;
let timer = 0;

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function toast(text, offer, fault = false) {
  part("p", box).textContent = text;
  offered = offer;
  button.textContent = offer?.label ?? "";
  button.hidden = !offer;
  box.classList.toggle("fault", fault);
  box.hidden = false;
  announce(text);
  clearTimeout(timer);
  if (!offer && !fault) timer = setTimeout(closeToast, SHOWN_MS);
}

export function closeToast() {
  if (box.contains(document.activeElement)) part("main > :not([hidden]) h1").focus();
  box.hidden = true;
  offered = undefined;
}

/** For when a fault has been mended. A message with an offer may hold the only copy of what was typed, and stays. */
export function closeFault() {
  if (box.classList.contains("fault") && !offered) closeToast();
}

/**
 * Says why something failed: in the open dialog, which would cover the message, or else in the message.
 * @param {unknown} error
 */
export function complain(error) {
  const inDialog = document.querySelector("dialog[open] .problem");
  if (inDialog) inDialog.textContent = reasonOf(error);
  else toast(reasonOf(error), undefined, true);
}

async function acceptOffer() {
  const action = offered?.action;
  closeToast();
  await Promise.resolve().then(action).catch(complain);
}

button.addEventListener("click", acceptOffer);
part(".close", box).addEventListener("click", closeToast);
