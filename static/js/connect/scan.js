/** The QR codes. Each comes once for every address of the server, and all follow the one that is chosen. */

import { find, part } from "../shared/dom.js";

/** @typedef {import("../shared/access-api.js").Scannable} Scannable */

const choice = find("#address", HTMLSelectElement);
/** @type {Map<HTMLElement, Scannable[]>} */
const shown = new Map();

function draw() {
  for (const [box, links] of shown) {
    const { url, qr } = links[choice.selectedIndex] ?? links[0];
    find("img", HTMLImageElement, box).src = qr;
    box.querySelector(".url")?.replaceChildren(url);
  }
}

/** @param {Scannable[]} links */
export function offerAddresses(links) {
  choice.replaceChildren(...links.map(({ url }) => new Option(new URL(url).hostname)));
  part("#addresses").hidden = links.length < 2;
}

/**
 * @param {HTMLElement} box
 * @param {Scannable[]} links
 */
export function showScannable(box, links) {
  shown.set(box, links);
  draw();
}

choice.addEventListener("change", draw);
