/** Files that the server does not have yet, kept in the browser so that a closed page or a lost network loses none. */

import { mayPass, sendPicture } from "./api.js";

/** @typedef {{key: string, file: File, manner: import("./api.js").Manner}} Entry */

const STORE = "files";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function inStore(mode, use) {
  opened ??= new Promise((resolve, reject) => {
    // One for each page, so that a caregiver's batch is not sent as a reader's photos.
    const request = indexedDB.open(`outbox/${location.pathname.split("/")[1]}`);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const transaction = (await opened).transaction(STORE, mode);
  const request = use(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

let lastMoment = 0;

/**
 * A browser with no room, or no storage, still gets its entry to send: `kept` is then false.
 * @param {File} file
 * @param {Entry["manner"]} manner
 * @returns {Promise<Entry & {kept: boolean}>}
 */
export async function keep(file, manner = {}) {
  lastMoment = Math.max(Date.now(), lastMoment + 1);
  const entry = { key: `${lastMoment}-${crypto.getRandomValues(new Uint32Array(1))}`, file, manner };
  const kept = await inStore("readwrite", (store) => store.put(entry)).then(Boolean, () => false);
  return { ...entry, kept };
}

/** @type {() => Promise<Entry[]>} The oldest first. */
export const waiting = () => inStore("readonly", (store) => store.getAll()).catch(() => []);

/** @param {Entry} entry */
export const discard = ({ key }) => inStore("readwrite", (store) => store.delete(key)).catch(() => {});

/**
 * Sending an entry twice makes one upload. It stays kept while a later try may succeed.
 * @param {Entry} entry
 * @returns {Promise<string>} the upload's id
 */
export async function deliver(entry) {
  try {
    const id = await sendPicture(entry.file, { ...entry.manner, key: entry.key });
    await discard(entry);
    return id;
  } catch (error) {
    if (!mayPass(error)) await discard(entry);
    throw error;
  }
}
