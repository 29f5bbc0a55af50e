/** Where on the page the caregiver is. It is in the address, so that Back and a reload keep the place. */

/** @typedef {{shelf: "all" | "review" | "bin" | "collection", collection: string, figure: string}} Route */

/** @returns {Route} from an address that ends in `#review`, `#collection=ID` or either with `&figure=ID` */
export function currentRoute() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const id = (/** @type {string} */ name) => /^[0-9a-f]+$/.exec(parts.get(name) ?? "")?.[0] ?? "";
  const shelf = id("collection") ? "collection" : parts.has("review") ? "review" : parts.has("bin") ? "bin" : "all";
  return { shelf, collection: id("collection"), figure: id("figure") };
}

/** The address of a figure as opened from the present shelf, or with none of that shelf. */
export function addressOf(figure = "") {
  const { shelf, collection } = currentRoute();
  return `#${collection ? `collection=${collection}` : shelf}${figure && `&figure=${figure}`}`;
}

export function go(figure = "") {
  location.hash = addressOf(figure);
}
