/** Signs in with the token in the link's fragment, and takes it out of the address bar. */

import { find } from "./shared/dom.js";

function useLink() {
  const token = location.hash.slice(1);
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  find("#token", HTMLInputElement).value = token;
  find("#sign-in", HTMLFormElement).submit();
}

useLink();
addEventListener("hashchange", useLink);
