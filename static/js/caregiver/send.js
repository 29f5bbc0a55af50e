/** The dialog that sends a figure to tablets, and makes a link to it. */

import { listMembers, makeLink, setSent, tabletsWith } from "../shared/access-api.js";
import { act } from "../shared/act.js";
import { copyOf, fillList, find, part } from "../shared/dom.js";
import { words } from "../shared/words.js";

const dialog = find("#send", HTMLDialogElement);
const link = find("#link input", HTMLInputElement);
let figure = "";

/**
 * @param {string} id
 * @param {string} title
 */
export async function openSend(id, title) {
  const [members, sent] = await Promise.all([listMembers(), tabletsWith(id)]);
  figure = id;
  part(".title", dialog).textContent = title;
  const tablets = members.filter(({ role }) => role === "tablet");
  part("#tablets").replaceChildren(...tablets.map((tablet) => tabletRow(id, tablet, sent.includes(tablet.id))));
  part("#send-status").textContent = "";
  part("#link").hidden = true;
  dialog.showModal();
}

/**
 * @param {string} id of the figure
 * @param {import("../shared/access-api.js").Member} tablet
 * @param {boolean} sent
 */
function tabletRow(id, tablet, sent) {
  const row = copyOf("#tablet-row");
  part(".name", row).textContent = tablet.name;
  const box = Object.assign(find("input", HTMLInputElement, row), { checked: sent });
  act(box, "change", async () => {
    const wanted = box.checked;
    try {
      await setSent(id, tablet.id, wanted);
      sent = wanted;
      part("#send-status").textContent = sent ? words.sentTo(tablet.name) : words.takenFrom(tablet.name);
    } finally {
      box.checked = sent;
    }
  });
  return row;
}

act(part("#make-link"), "click", async () => {
  const { url, fallbacks } = await makeLink(figure);
  link.value = url;
  fillList(part("#link ul"), fallbacks);
  part("#link details").hidden = !fallbacks.length;
  part("#link").hidden = false;
  link.focus();
  link.select();
});
