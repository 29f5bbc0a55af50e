/** Whether tablets are served, the switch for it, and where a new tablet starts. */

import { getNetwork, setLan } from "../shared/access-api.js";
import { act } from "../shared/act.js";
import { announce, part } from "../shared/dom.js";
import { offerAddresses, showScannable } from "./scan.js";
import { words } from "./words.js";

const toggle = part("#switch");
let on = false;

/** @param {import("../shared/access-api.js").Network} network */
function show({ lan, proxy, offline, setup, fingerprint }) {
  on = lan;
  const state = proxy ? "proxy" : offline ? "offline" : lan ? "on" : "off";
  part("#serving").textContent = words.serving[state];
  toggle.textContent = lan ? words.stopServing : words.startServing;
  toggle.classList.toggle("primary", !lan);
  toggle.hidden = proxy || toggle.dataset.allowed !== "True";
  part("#setup").hidden = part("#pairing").hidden = !(lan || proxy);
  part("#fingerprint").hidden = !fingerprint;
  part("#fingerprint code").textContent = fingerprint;
  offerAddresses(setup);
  showScannable(part("#setup"), setup);
  return words.serving[state];
}

export const showNetwork = async () => show(await getNetwork());

act(toggle, "click", async () => {
  if (!on || confirm(words.confirmStopServing)) announce(show(await setLan(!on)));
});
