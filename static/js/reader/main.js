/** The reader's page. */

import { reasonOf } from "../shared/api.js";
import { copyOf, find, onFiles, part } from "../shared/dom.js";
import { FigureList } from "../shared/figure-list.js";
import { follow } from "../shared/live.js";
import { words } from "../shared/words.js";
import { Photos } from "./photos.js";
import { startSound } from "./sound.js";
import { Speech } from "./speech.js";
import { Viewer } from "./viewer.js";

const speech = new Speech();
const viewer = new Viewer(speech);
const photos = new Photos(speech, open);
const figures = new FigureList(figureRow, say);
const arrival = find("#arrival", HTMLButtonElement);

/** @param {string} text news, which waits for what is being said */
function say(text) {
  speech.say(text, { wait: true });
}

/** @param {string} id of a figure that the reader asked for */
async function open(id) {
  try {
    await viewer.open(id);
    part("#title").focus({ preventScroll: true });
    scrollTo(0, 0);
    if (arrival.value === id) arrival.hidden = true;
  } catch (error) {
    speech.say(reasonOf(error));
  }
}

/** @param {import("../shared/api.js").FigureSummary} figure */
function figureRow({ id, title, doubts }) {
  const row = copyOf("#figure-row");
  part(".title", row).textContent = title;
  part(".badge", row).hidden = !doubts.length;
  const link = find("a", HTMLAnchorElement, row);
  link.href = `/read/${id}`;
  link.addEventListener("click", (event) => {
    // Leaving the page would turn the sound off.
    event.preventDefault();
    open(id);
  });
  return row;
}

follow({
  async load() {
    await figures.loadPage();
    const { figure } = document.body.dataset;
    if (figure) await viewer.open(figure);
  },
  progress: ({ upload, stage }) => photos.advance(upload, stage),
  failed: ({ upload, message }) => photos.fail(upload, message),
  async figure({ upload, id }) {
    const known = figures.has(id);
    const { title } = await figures.put(id);
    if (photos.end(upload)) return open(id);
    if (!viewer.current || viewer.current.id === id) return viewer.open(id);
    if (known) return;
    // The figure under the reader's fingers never changes unasked.
    Object.assign(arrival, { value: id, textContent: words.openArrived(title), hidden: false });
    say(words.arrived(title));
  },
  removed({ id }) {
    figures.remove(id);
    if (arrival.value === id) arrival.hidden = true;
    if (viewer.current?.id !== id) return;
    speech.hush();
    say(words.removed(viewer.current.title));
    viewer.close();
  },
  say,
});

/** @type {import("./sound.js").Sound | undefined} */
let sound;
const toggle = part("#sound");
toggle.addEventListener("click", () => {
  const on = !speech.ownVoice;
  viewer.fingers.liftAll();
  viewer.fingers.sound = on ? (sound ??= startSound()) : undefined;
  speech.hush();
  speech.ownVoice = on;
  toggle.textContent = on ? words.stop : words.start;
  toggle.classList.toggle("primary", !on);
  say(on ? words.started : words.stopped);
  if (on) viewer.describe({ wait: true });
});

part("#describe").addEventListener("click", () => viewer.describe());
arrival.addEventListener("click", () => open(arrival.value));
for (const selector of ["#camera", "#picture"]) onFiles(find(selector, HTMLInputElement), ([file]) => photos.send(file));
