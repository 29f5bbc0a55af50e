/** Signs in or pairs with the secret in the link's fragment, and takes it out of the address bar. */

import { find } from "./shared/dom.js";

function useLink() {
  const secret = location.hash.slice(1);
  if (!secret) return;
  history.replaceState(null, "", location.pathname);
  find("#secret", HTMLInputElement).value = secret;
  find("#entry", HTMLFormElement).submit();
}

useLink();
addEventListener("hashchange", useLink);
