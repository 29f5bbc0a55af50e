/** The editor: opens a figure, keeps its parts showing the same revision, and holds its bar and its keys. */

import { act } from "../../shared/act.js";
import { unlessMissing } from "../../shared/api.js";
import { announce, fill, find, part } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { complain, toast } from "../../shared/toast.js";
import { words as shared } from "../../shared/words.js";
import { getDraft } from "../api.js";
import { badgesIn, loadTablets } from "../badges.js";
import { openMenu } from "../dialogs.js";
import { downloadFigure } from "../download.js";
import { collectFigures, deleteFigures, readChoice, restoreFigures } from "../organise.js";
import { addressOf, currentRoute, go } from "../route.js";
import { sendFigures } from "../send.js";
import { words } from "../words.js";
import { showAxes } from "./axes.js";
import { hasUnsavedText, isTyping, saveTyping } from "./fields.js";
import "./pointer.js";
import { showPreview, stopPreview } from "./preview.js";
import { approve, skip } from "./review.js";
import { showSeries } from "./series.js";
import { Session, session, setSession } from "./session.js";
import { loadPicture } from "./stage.js";
import { resetTable, showTable } from "./table.js";
import { resetTools, showPicture } from "./tools.js";
import { showWording } from "./wording.js";

const editor = part("#editor");
const showBadges = badgesIn(part("#as-heard .badges"));
const letterKeys = find("#letter-keys", HTMLInputElement);
const what = () => words.quoted(session.draft.title);

/** @param {string} id */
const isOpen = (id) => !editor.hidden && session.draft.id === id;

/** @param {Session} changed */
function show(changed) {
  if (changed !== session || editor.hidden) return;
  const { draft, state } = session;
  part("#saving").textContent = words.saving[state];
  // Until all is saved, the draft is older than what the fields hold.
  if (state !== "saved") return showPicture();
  fill(part(".bar", editor), { title: draft.title, source: words.source(draft.name, draft.page) });
  document.title = shared.pageTitle(draft.title);
  editor.classList.toggle("words-only", draft.chart.words_only);
  for (const op of /** @type {const} */ (["undo", "redo"])) {
    const button = part(`#${op}`);
    Object.assign(button, { ariaDisabled: `${!draft[op]}`, title: words.travel(button.textContent, draft[op]) });
  }
  showBadges(draft);
  showWording();
  showSeries();
  showTable();
  showAxes();
  showPicture();
  showPreview(session.figure);
}

/** @param {string} id */
export async function openEditor(id) {
  saveTyping();
  const [draft] = await Promise.all([getDraft(id), loadTablets()]);
  const usePicture = draft.has_picture ? await loadPicture(id) : undefined;
  if (currentRoute().figure !== id) return;
  const fromVerdict = !editor.hidden && part(".verdict").contains(document.activeElement);
  stopPreview();
  usePicture?.();
  setSession(new Session(draft, show));
  part("#library").hidden = true;
  editor.hidden = false;
  part("#picture").hidden = !draft.has_picture;
  // With no picture, the preview takes its place.
  const before = part(draft.has_picture ? "#doubts" : "#picture");
  if (before.nextElementSibling !== part("#as-heard")) before.after(part("#as-heard"));
  find("#back", HTMLAnchorElement).href = addressOf();
  resetTable();
  resetTools();
  session.changed();
  scrollTo(0, 0);
  // Whoever approves with Enter keeps their place on the button, and is told what has come.
  if (!fromVerdict) part("#editor-heading").focus();
  announce([fromVerdict ? `${draft.title}.` : "", ...draft.doubts].join(" "));
  // Its events were not followed while it loaded.
  figureChanged(id);
}

export function closeEditor() {
  saveTyping();
  stopPreview();
  editor.hidden = true;
  part("#library").hidden = false;
}

/** @type {(id: string, revision?: number) => void} */
export function figureChanged(id, revision) {
  if (isOpen(id)) session.refresh(revision).catch(unlessMissing).catch(complain);
}

/** @param {string} id */
export function figureRemoved(id) {
  if (!isOpen(id) || currentRoute().figure !== id) return;
  const name = what();
  go();
  toast(words.gone, { label: words.undo, action: () => restoreFigures(name, [id]) });
}

/** @param {"undo" | "redo"} op */
async function travel(op) {
  const label = session.draft[op];
  if (!label && session.state === "saved") return;
  session.chosen.point = -1;
  if (await session.edit({ op })) announce(words.travel(part(`#${op}`).textContent, label));
}

act(part("#undo"), "click", () => travel("undo"));
act(part("#redo"), "click", () => travel("redo"));
act(part("#approve"), "click", approve);
act(part("#skip"), "click", skip);
act(part("#send-figure"), "click", () => sendFigures(what(), [session.draft.id]));
act(part("#download-figure"), "click", () => downloadFigure(session.draft));
act(part("#figure-menu"), "click", () => {
  const { id, title, chart, has_picture } = session.draft;
  const name = what();
  function remove() {
    go();
    return deleteFigures(name, [id]);
  }
  openMenu(title, [
    { label: words.menu.collect, action: () => collectFigures(name, [id]) },
    readChoice(id),
    has_picture &&
      !chart.words_only && { label: words.menu.wordsOnly, action: () => session.edit({ op: "words-only" }) },
    { label: words.menu.remove, action: remove },
  ]);
});

letterKeys.checked = recall("letter-keys", true);
letterKeys.addEventListener("change", () => remember("letter-keys", letterKeys.checked));

act(window, "keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || editor.hidden || event.defaultPrevented || event.altKey) return;
  if (document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    // While text is unsaved, these keys are the field's own.
    if (!["z", "y"].includes(key) || hasUnsavedText(event.target)) return;
    event.preventDefault();
    return travel(key === "z" && !event.shiftKey ? "undo" : "redo");
  }
  if (!letterKeys.checked || event.repeat || isTyping(event.target)) return;
  if (key === "a") return approve();
  if (key === "n") return skip();
});

document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
addEventListener("beforeunload", (event) => {
  if (session && session.state !== "saved") event.preventDefault();
  else saveTyping();
});
