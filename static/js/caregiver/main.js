/** The caregiver's page: the library of figures, or one figure in the editor. */

import { act } from "../shared/act.js";
import { Missing, persist, unlessMissing } from "../shared/api.js";
import { announce, part } from "../shared/dom.js";
import { follow } from "../shared/live.js";
import { complain } from "../shared/toast.js";
import { coalesced } from "../shared/turns.js";
import { words as shared } from "../shared/words.js";
import "./double-press.js";
import { closeEditor, figureChanged, figureRemoved, openEditor } from "./editor/editor.js";
import "./library/adding.js";
import { refreshShelf } from "./library/shelf.js";
import { endUpload, loadUploads, refreshFailures, refreshUpload } from "./library/uploads.js";
import { addressOf, currentRoute } from "./route.js";
import { refreshSend } from "./send.js";
import { words } from "./words.js";

// Events come in bursts, as when a collection is sent. The list follows each burst once.
const BURST_MS = 80;
let lastFigure = "";
let burst = 0;

async function showRoute() {
  const { figure } = currentRoute();
  const left = lastFigure;
  lastFigure = figure;
  if (figure) {
    try {
      return await openEditor(figure);
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      complain(error);
      return location.replace(addressOf());
    }
  }
  closeEditor();
  document.title = shared.pageTitle(words.prepare);
  await refreshShelf();
  if (!left || document.activeElement !== document.body) return;
  const card = document.querySelector(`#figures a[href$="${left}"]`);
  (card instanceof HTMLElement ? card : part("#figures-heading")).focus();
}

const refreshAll = coalesced(() =>
  persist(() => Promise.all([refreshSend(), currentRoute().figure || refreshShelf()])).catch(unlessMissing),
);

function refresh() {
  burst ||= setTimeout(() => {
    burst = 0;
    refreshAll().catch(complain);
  }, BURST_MS);
}

act(window, "hashchange", () => {
  const asked = location.hash;
  return persist(async () => location.hash === asked && showRoute());
});

follow({
  load: () => Promise.all([showRoute(), loadUploads()]),
  progress: ({ upload }) => void refreshUpload(upload),
  done: endUpload,
  failed: endUpload,
  figure({ id, revision }) {
    figureChanged(id, revision);
    refresh();
  },
  status({ id }) {
    if (id) figureChanged(id);
    else refreshFailures();
    refresh();
  },
  removed({ id }) {
    figureRemoved(id);
    refresh();
  },
  collections: refresh,
  mode: refresh,
  paired: refresh,
  say: announce,
});
