/** Who is let in, and which links are out. Each can be revoked. */

import { inviteAgain, listLinks, listMembers, revokeLink, revokeMember } from "../shared/access-api.js";
import { act } from "../shared/act.js";
import { announce, copyOf, fill, part } from "../shared/dom.js";
import { showInvitation } from "./pairing.js";
import { words } from "./words.js";

/** @param {number} seconds since 1970 */
const day = (seconds) => new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "long" });

/**
 * @param {"member" | "link"} kind
 * @param {string} name
 * @param {string} detail
 * @param {() => Promise<unknown>} revoke
 */
function row(kind, name, detail, revoke) {
  const element = copyOf(`#${kind}-row`);
  fill(element, { name, detail });
  act(part(".revoke", element), "click", async () => {
    if (!confirm(words.confirmRevoke[kind](name))) return;
    await revoke();
    part(`#${kind}s-heading`).focus();
    element.remove();
    announce(words.revoked(name));
    // A caregiver's links end with them.
    if (kind === "member") await showLinks();
  });
  return element;
}

/** @param {import("../shared/access-api.js").Member} member */
function memberRow({ id, role, name, paired_by, created }) {
  const element = row("member", name, words.pairedBy(role, paired_by ?? "", day(created)), () => revokeMember(id));
  const again = part(".again", element);
  again.hidden = !element.dataset.pairs?.includes(role);
  act(again, "click", async () => showInvitation(name, await inviteAgain(id)));
  return element;
}

export async function showMembers() {
  const members = (await listMembers()).filter(({ role }) => role !== "owner");
  part("#members").replaceChildren(...members.map(memberRow));
}

export async function showLinks() {
  const links = await listLinks();
  const rows = links.map(({ id, title, created }) =>
    row("link", title, words.madeOn(day(created)), () => revokeLink(id)),
  );
  part("#links").replaceChildren(...rows);
}
