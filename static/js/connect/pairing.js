/** Shows and speaks a pairing code, for as long as it lasts. */

import { invite } from "../shared/access-api.js";
import { act } from "../shared/act.js";
import { announce, find, part } from "../shared/dom.js";
import { showScannable } from "./scan.js";
import { words } from "./words.js";

const form = find("#invite", HTMLFormElement);
const box = part("#invitation");
let current = { name: "", code: "", timer: 0 };

/**
 * @param {string} name
 * @param {import("../shared/access-api.js").Invitation} invitation
 */
export function showInvitation(name, { code, links, seconds }) {
  clearTimeout(current.timer);
  const expire = () => {
    endInvitation(name);
    announce(words.codeExpired);
  };
  current = { name, code, timer: setTimeout(expire, seconds * 1000) };
  part(".instruction", box).textContent = words.enterCode(name);
  // With spaces between them, a screen reader says the digits one by one, and not as millions.
  part(".code", box).textContent = [...code].join(" ");
  part("#minutes").textContent = String(seconds / 60);
  showScannable(box, links);
  part("#pairing").hidden = box.hidden = false;
  part("#code").focus();
}

/** @param {string} name */
export function endInvitation(name) {
  if (name !== current.name) return;
  clearTimeout(current.timer);
  if (box.contains(document.activeElement)) part("#members-heading").focus();
  box.hidden = true;
  form.reset();
}

act(form, "submit", async (event) => {
  event.preventDefault();
  const newcomer = Object.fromEntries(new FormData(form));
  showInvitation(String(newcomer.name).trim(), await invite(newcomer));
});

part("#say-code").addEventListener("click", () => {
  speechSynthesis.cancel();
  speechSynthesis.speak(new SpeechSynthesisUtterance([...current.code].join(", ")));
});
