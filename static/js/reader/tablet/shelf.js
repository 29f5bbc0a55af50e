/** What a tablet keeps for when its server is away: its figures, and the page, which worker.js serves. */

const CACHE = "reader";
const KEPT = "/read/kept/";

export class Shelf {
  #cache;

  /** @param {Cache} cache */
  constructor(cache) {
    this.#cache = cache;
    /** Whether the page would open with no server. */
    this.ready = this.#keepPage().then(
      () => true,
      async () => Boolean(await cache.match("/read")),
    );
  }

  /** @param {string} name */
  get(name) {
    return this.#cache.match(KEPT + name);
  }

  /**
   * @param {string} name
   * @param {string | Blob} content
   */
  put(name, content) {
    return this.#cache.put(KEPT + name, new Response(content));
  }

  /** @param {string} name */
  delete(name) {
    return this.#cache.delete(KEPT + name);
  }

  /** All or nothing, so that the kept files are of one version. */
  async #keepPage() {
    await navigator.serviceWorker.register("/read/worker.js", { scope: "/read" });
    await navigator.serviceWorker.ready;
    // Every module was fetched before the first one ran, so the page's own requests are the list of its files.
    const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
    const linked = [...document.querySelectorAll("link")].map(({ href }) => href);
    const files = [...fetched, ...linked].filter((url) => url.startsWith(`${location.origin}/static/`));
    await this.#cache.addAll(["/read", ...new Set(files)]);
  }
}

/** There is none without HTTPS, or in a private window. */
export async function openShelf() {
  if (!("serviceWorker" in navigator && "caches" in window)) return;
  // Asks the browser not to clear it when space runs short.
  navigator.storage?.persist?.();
  return caches.open(CACHE).then(
    (cache) => new Shelf(cache),
    () => undefined,
  );
}
