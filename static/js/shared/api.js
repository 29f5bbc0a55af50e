/** The HTTP API. A failure is thrown as an Error whose message is fit to be shown or spoken. */

import { words } from "./words.js";

/**
 * @typedef {object} FigureSummary
 * @property {string} id
 * @property {string} title
 * @property {number} revision
 * @property {string[]} doubts
 * @property {boolean} checked
 * @property {string | null} asked_by
 * @property {string} name
 * @property {number | null} page
 * @property {boolean} has_picture
 * @property {boolean} has_thumbnail
 * @property {{id: string, saved: boolean}[]} tablets
 *
 * @typedef {object} UploadStatus
 * @property {string} id
 * @property {string} name
 * @property {string | null} key
 * @property {"queued" | "running" | "done" | "failed"} state
 * @property {import("./words.js").Stage | null} stage
 * @property {string[]} figures
 * @property {string | null} message
 * @property {number} pages
 * @property {number} pages_read
 * @property {boolean} has_thumbnail
 *
 * @typedef {object} Manner
 * @property {boolean} [urgent] a reader is waiting for it
 * @property {string} [key] makes it safe to send again
 * @property {string} [pages]
 */

export const FIGURES = "/api/v1/figures";
export const UPLOADS = "/api/v1/uploads";

export class Missing extends Error {}
export class Unreachable extends Error {}
export class Conflict extends Error {}
/** The request is sound, and may succeed once there is room or the sender has signed in. */
export class NotNow extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Unreachable(words.unreachable);
  });
  if (response.ok) return response;
  if (response.status === 401) throw new NotNow(words.signedOut);
  const { message } = await response.json().catch(() => ({ message: words.unreachable }));
  // The server, or its database, is away for a while.
  if ([502, 503, 504].includes(response.status)) throw new Unreachable(message);
  throw new ({ 404: Missing, 409: Conflict, 429: NotNow, 507: NotNow }[response.status] ?? Error)(message);
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export async function json(path, method = "GET", body = undefined, keepalive = false) {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await call(path, { method, keepalive, ...content });
  return response.status === 204 ? undefined : response.json();
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {File} file
 * @param {Manner} manner
 * @returns {Promise<string>} the upload's id
 */
export async function sendPicture(file, { urgent = false, key = "", pages = "" } = {}) {
  const limit = Number(document.body.dataset.maxUpload);
  if (file.size > limit) throw new Error(words.tooLarge(limit / 1e6));
  const body = new FormData();
  for (const [name, value] of Object.entries({ urgent, key, pages })) body.append(name, String(value));
  body.append("file", file);
  return (await (await call(UPLOADS, { method: "POST", body })).json()).id;
}

/** @type {(id: string) => Promise<UploadStatus>} */
export const getUpload = (id) => json(`${UPLOADS}/${id}`);

/** @type {() => Promise<{uploads: UploadStatus[]}>} */
export const listUploads = () => json(UPLOADS);

/** @param {string} id */
export const dismissUpload = (id) => call(`${UPLOADS}/${id}`, { method: "DELETE" });

/** @type {(path?: string) => Promise<{figures: FigureSummary[], next: string | null}>} */
export const listFigures = (path = FIGURES) => json(path);

/** @type {(id: string) => Promise<FigureSummary>} */
export const getFigure = (id) => json(`${FIGURES}/${id}`);

/** @type {(id: string, format: string) => string} */
export const exportPath = (id, format) => `${FIGURES}/${id}.${format}`;
