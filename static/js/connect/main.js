/** The page that connects tablets and caregivers, and puts them out again. */

import { announce } from "../shared/dom.js";
import { follow } from "../shared/live.js";
import { showLinks, showMembers } from "./lists.js";
import { endInvitation } from "./pairing.js";
import { showNetwork } from "./serving.js";
import { words } from "./words.js";

follow({
  load: () => Promise.all([showNetwork(), showMembers(), showLinks()]),
  async paired({ name }) {
    endInvitation(name);
    await showMembers();
    announce(words.paired(name));
  },
  say: announce,
});
