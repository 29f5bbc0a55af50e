/** The service worker: when the server is away, it opens the reading page from what tablet/shelf.js has kept. */

/**
 * The little that it uses of a worker's own types, which cannot be checked together with a page's.
 * @typedef {{request: Request, respondWith: (response: Promise<Response>) => void}} FetchEvent
 *
 * @typedef {object} Scope
 * @property {() => void} skipWaiting
 * @property {(name: string, use: (event: FetchEvent) => void) => void} addEventListener
 */

const CACHE = "reader";
// On another network, a request for the home server may get no answer at all.
const PATIENCE_MS = 2500;

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

// The last page came from the cache, so its files must too: they are of its version, and none has to wait.
let away = false;

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function page(request) {
  const [fetched, spare] = [fetch(request), await kept("/read")];
  away = false;
  if (!spare) return fetched;
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetched.catch(() => undefined), late]);
  // A tablet that has been revoked keeps nothing.
  if (response?.status === 401) await caches.delete(CACHE);
  // The page itself can say that a figure is gone, and offer the others.
  if (response && response.status !== 404 && response.status < 500) return response;
  away = true;
  return spare;
}

/** @param {Request} request */
async function file(request) {
  return (away && (await kept(request))) || fetch(request).catch(async () => (await kept(request)) ?? Response.error());
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  // A request with no destination is the page's own script filling the cache.
  else if (request.destination && new URL(request.url).pathname.startsWith("/static/"))
    event.respondWith(file(request));
});
