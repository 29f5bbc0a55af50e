/** The files that are being sent or read, and those that failed. */

import { act } from "../../shared/act.js";
import { UPLOADS, dismissUpload, getUpload, listUploads, mayPass, reasonOf, unlessMissing } from "../../shared/api.js";
import { announce, fill, find, part } from "../../shared/dom.js";
import { deliver, discard, keep, waiting } from "../../shared/outbox.js";
import { rowsOf } from "../../shared/rows.js";
import { coalesced } from "../../shared/turns.js";
import { words as shared } from "../../shared/words.js";
import { byHand, retryUpload } from "../api.js";
import { askPages } from "../dialogs.js";
import { go } from "../route.js";
import { words } from "../words.js";

/**
 * @typedef {object} Item
 * @property {string} name
 * @property {import("../../shared/outbox.js").Entry} [entry] until the server has the file
 * @property {string} [trouble] why it does not
 * @property {boolean} [refused] and sending it again unchanged would not help
 * @property {boolean} [cancelled] perhaps on its way
 * @property {string} [preview] the address of this browser's own copy
 * @property {import("../../shared/api.js").UploadStatus} [upload]
 */

const STAGES = Object.keys(shared.stages);
const RESEND_MS = 5000;
/** @type {Set<Item>} */
const items = new Set();
/** @type {Set<string>} The ids of the uploads whose status is to be fetched. */
const stale = new Set();

/** @param {string} name */
export const hasPages = (name) => /\.(pdf|tiff?)$/i.test(name);

/** @type {(items: Item[]) => void} */
const showRows = rowsOf(
  part("#uploads"),
  { template: "#upload-row", key: (item) => item, refuge: part("#add-heading") },
  (row, current) => {
    const [image, progress] = [find("img", HTMLImageElement, row), find("progress", HTMLProgressElement, row)];
    for (const type of ["load", "error"]) image.addEventListener(type, () => (image.hidden = type === "error"));
    act(part(".retry", row), "click", () => retry(current()));
    act(part(".dismiss", row), "click", () => dismiss(current()));
    for (const [button, wordsOnly] of /** @type {const} */ ([
      [".draw", false],
      [".describe", true],
    ])) {
      act(part(button, row), "click", async () => go((await byHand(current().upload?.id ?? "", wordsOnly)).id));
    }
    return ({ name, trouble, preview, upload }) => {
      const reason = trouble ?? upload?.message;
      const stage = upload ? (upload.stage ?? "queued") : "sending";
      const paged = upload && upload.pages > 1 && words.paging(upload.pages_read, upload.pages, upload.figures.length);
      fill(row, { name, status: reason ?? (paged || shared.stages[stage]) });
      const ofThisPage = (STAGES.indexOf(stage) + 1) / (STAGES.length + 1);
      progress.value = ((upload?.pages_read ?? 0) + ofThisPage) / (upload?.pages ?? 1);
      const verb = reason ? words.dismiss : words.cancel;
      Object.assign(part(".dismiss", row), { title: verb, ariaLabel: `${verb} ${name}` });
      row.classList.toggle("failed", Boolean(reason));
      const pictured = upload?.state === "failed" && upload.has_thumbnail;
      part(".draw", row).hidden = part(".describe", row).hidden = !pictured;
      const source = upload?.has_thumbnail ? `${UPLOADS}/${upload.id}/thumbnail` : preview;
      if (source && image.getAttribute("src") !== source) image.src = source;
    };
  },
);

const show = () => showRows([...items]);

/** @param {string} id */
const itemOf = (id) => [...items].find(({ upload }) => upload?.id === id);

/** @param {Item} item */
function forget(item) {
  if (item.preview) URL.revokeObjectURL(item.preview);
  items.delete(item);
}

/** @param {import("../../shared/outbox.js").Entry} entry */
function addEntry(entry) {
  const { file } = entry;
  items.add({
    name: file.name,
    entry,
    preview: file.type.startsWith("image/") ? URL.createObjectURL(file) : undefined,
  });
}

/** @param {import("../../shared/api.js").UploadStatus} upload */
function update(upload) {
  // An upload's events can overtake the answer that gives its id.
  const item = itemOf(upload.id) ?? [...items].find(({ entry }) => entry?.key === upload.key) ?? { name: upload.name };
  items.add(Object.assign(item, { upload, entry: undefined, trouble: undefined }));
  if (upload.state === "done" && !upload.message) forget(item);
}

/** Files go one at a time, in order, so that the first is read while the rest are on their way. */
const sendAll = coalesced(async () => {
  for (const item of items) {
    if (!item.entry || item.refused) continue;
    try {
      const id = await deliver(item.entry);
      if (item.cancelled) await dismissUpload(id);
      else await refreshUpload(id);
    } catch (error) {
      const passing = mayPass(error);
      const trouble = passing ? words.willResend(reasonOf(error)) : reasonOf(error);
      if (trouble !== item.trouble) announce(words.failed(item.name, trouble));
      Object.assign(item, { trouble, refused: !passing });
      if (passing) return void setTimeout(sendAll, RESEND_MS);
    } finally {
      show();
    }
  }
});

/** @param {{file: File, pages?: string}[]} files */
export async function sendFiles(files) {
  announce(words.adding(files.length));
  for (const { file, pages } of files) {
    addEntry(await keep(file, { pages }));
    show();
    sendAll();
  }
}

/** @param {Item} item */
async function retry(item) {
  /** @param {string | null} pages */
  async function again(pages) {
    if (item.upload) return retryUpload(item.upload.id, pages);
    if (item.entry) item.entry = await keep(item.entry.file, { pages: pages ?? "" });
    Object.assign(item, { trouble: undefined, refused: false });
    show();
    sendAll();
  }
  if (item.entry && !item.refused) await sendAll();
  else if (hasPages(item.name) && item.upload?.state !== "done") askPages([item.name], ([pages]) => again(pages));
  else await again(null);
}

/** @param {Item} item */
async function dismiss(item) {
  item.cancelled = !item.upload;
  if (item.entry) await discard(item.entry);
  if (item.upload) await dismissUpload(item.upload.id).catch(unlessMissing);
  forget(item);
  show();
}

const fetchStale = coalesced(async () => {
  for (const id of stale) {
    stale.delete(id);
    const [upload, item] = [await getUpload(id).catch(unlessMissing), itemOf(id)];
    if (upload) update(upload);
    else if (item) forget(item);
    show();
  }
});

/** @param {string} id of an upload from any page */
export function refreshUpload(id) {
  stale.add(id);
  return fetchStale().catch(() => {
    setTimeout(refreshUpload, RESEND_MS, id);
  });
}

/** Someone else may have dismissed one. */
export function refreshFailures() {
  for (const { upload } of items) if (upload?.message) refreshUpload(upload.id);
}

/** @param {{upload: string, message: string | null, figures?: string[]}} ending */
export async function endUpload({ upload, message, figures }) {
  refreshUpload(upload);
  const { name } = await getUpload(upload);
  announce(figures ? `${words.gave(name, figures.length)} ${message ?? ""}` : words.failed(name, message ?? ""));
}

/** Also takes up the files that an earlier visit did not get to send. */
export async function loadUploads() {
  const [{ uploads }, entries] = await Promise.all([listUploads(), waiting()]);
  for (const upload of uploads.reverse()) update(upload);
  for (const entry of entries) {
    // The page may have closed after the server had the file, and before it heard so.
    if (uploads.some(({ key }) => key === entry.key)) await discard(entry);
    else if (![...items].some((item) => item.entry?.key === entry.key)) addEntry(entry);
  }
  show();
  sendAll();
}
