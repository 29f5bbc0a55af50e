/** The HTTP API. A failure is thrown as an Error whose message is fit to be shown or spoken. */

import { sleep } from "./turns.js";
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

const RETRY_MS = 2000;

export class Missing extends Error {}
export class Unreachable extends Error {}
export class Conflict extends Error {}
/** The request is sound, and may succeed once there is room, the server is mended or the sender has signed in. */
export class NotNow extends Error {}

/** @param {unknown} error */
export const mayPass = (error) => error instanceof Unreachable || error instanceof NotNow;

/** @param {unknown} error is thrown again, unless it only says that something has been deleted */
export function unlessMissing(error) {
  if (!(error instanceof Missing)) throw error;
}

/**
 * Tries a step until the server can be reached.
 * @template T
 * @param {() => T | Promise<T>} step
 * @param {() => void} [waiting] is called before each pause
 * @returns {Promise<T>}
 */
export async function persist(step, waiting) {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      waiting?.();
      await sleep(RETRY_MS);
    }
  }
}

/** @returns {never} */
function unreachable() {
  throw new Unreachable(words.unreachable);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function call(path, options) {
  const response = await fetch(path, options).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) throw new NotNow(words.signedOut);
  const { message } = await response.json().catch(() => ({ message: words.unreachable }));
  // The server, or its database, is away for a while.
  if ([502, 503, 504].includes(response.status)) throw new Unreachable(message);
  throw new ({ 404: Missing, 409: Conflict, 429: NotNow, 500: NotNow, 507: NotNow }[response.status] ?? Error)(message);
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export async function json(path, method = "GET", body = undefined, keepalive = false) {
  const content = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await call(path, { method, keepalive, ...content });
  return response.status === 204 ? undefined : response.json().catch(unreachable);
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
  // A request with a file that cannot be read fails just as one to a server that is away, and would be tried for ever.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(words.unreadable)));
  const body = new FormData();
  for (const [name, value] of Object.entries({ urgent, key, pages })) body.append(name, String(value));
  body.append("file", file);
  const response = await call(UPLOADS, { method: "POST", body });
  return (await response.json().catch(unreachable)).id;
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

/** @type {(id: string) => Promise<Blob>} The photo or page that a figure came from. */
export const getPicture = async (id) => (await call(`${FIGURES}/${id}/picture`)).blob().catch(unreachable);

/** @param {string} id */
export async function getSvg(id) {
  const response = await call(exportPath(id, "svg"));
  return {
    svg: await response.text().catch(unreachable),
    revision: Number(response.headers.get("Touchplot-Revision")),
  };
}
