/** The reader's page: the desk, joined to the server. */

import { reasonOf } from "../shared/api.js";
import { find, onFiles, part } from "../shared/dom.js";
import { follow } from "../shared/live.js";
import { coalesced } from "../shared/turns.js";
import { Desk } from "./page/desk.js";
import { Camera } from "./tablet/camera.js";
import { CurrentFigure } from "./tablet/current-figure.js";
import { askForCheck, keepPictures, runErrands } from "./tablet/errands.js";
import { Photos } from "./tablet/photos.js";
import { openShelf } from "./tablet/shelf.js";
import { words } from "./words.js";

// Events that come this close together share one catching up.
const SETTLE_MS = 500;

const desk = new Desk();
const { speech } = desk;
// A caregiver's browser keeps nothing: it may be shared, and may see thousands of figures.
const tablet = "tablet" in part("#library").dataset;
const shelf = tablet ? await openShelf() : undefined;
/** @type {() => Promise<boolean>} */
const reachable = () => live.reachable();
const photos = new Photos(speech, (ids) => current.offer(ids), reachable);
const current = new CurrentFigure(desk, { tablet, shelf, reachable, awaited: (upload) => photos.awaits(upload) });
const { library } = current;
await library.recall();

const syncPictures = coalesced(() => keepPictures(library).then(() => current.underlay()));
const sync = coalesced(async () => {
  await library.list();
  await current.resume();
  await runErrands(library);
  syncPictures().catch(() => {});
});

let settling = 0;
function catchUp() {
  clearTimeout(settling);
  // What fails here is tried again when the connection is back.
  settling = setTimeout(() => live.socket.connected && Promise.allSettled([photos.sendKept(), sync()]), SETTLE_MS);
}

const live = follow({
  async load() {
    await library.list();
    await current.resume();
  },
  progress: (event) => photos.advance(event),
  done: (event) => photos.end(event),
  failed: (event) => photos.end(event),
  figure: (event) => library.take(event).then(catchUp),
  removed: ({ id }) => library.remove(id).then(catchUp),
  collections: catchUp,
  mode: () => library.list().then(catchUp),
  say: (text) => speech.say(text, { wait: true }),
});
current.resume();
live.socket.on("connect", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

const camera = new Camera(live.socket, speech, (file) => photos.send(file));
onFiles(find("#picture", HTMLInputElement), ([file]) => photos.send(file));

/**
 * @param {string} selector
 * @param {() => Promise<unknown>} action whose failure is spoken
 */
function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", () => action().catch((error) => speech.say(reasonOf(error))));
  }
}

onClick(".take-photo", () => camera.open());
onClick(".next-figure, #arrival", () => current.next());
onClick(".ask-check", async () => {
  const { id } = current;
  speech.say(id ? await askForCheck(library, id, await reachable()) : words.nothingOpen);
});
onClick("#older", async () => {
  const shown = library.entries.length;
  await library.showOlder();
  part("#figures").children[shown]?.querySelector("a")?.focus();
});
part("#settings").addEventListener("change", () => {
  current.underlay();
  catchUp();
});
