/** What a tablet does by itself whenever it can reach the server: above all, it downloads its figures unopened. */

import { FIGURES, Unreachable, getPicture, getSvg, json, unlessMissing } from "../../shared/api.js";
import { settings } from "../settings.js";
import { words } from "../words.js";

/**
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Library} Library
 * @typedef {object} Errand
 * @property {(entry: Entry, library: Library) => unknown} due
 * @property {(entry: Entry, library: Library) => Promise<void>} run
 */

// A browser makes six requests at once, and a figure that arrives meanwhile waits for one batch at most.
const BATCH = 12;

/** @param {string} id */
const requestCheck = (id) => json(`${FIGURES}/${id}/check-request`, "PUT");

/** @type {Errand[]} In the order that they are run. */
const ERRANDS = [
  {
    due: ({ asks }) => asks,
    async run(entry) {
      await requestCheck(entry.id);
      entry.asks = false;
    },
  },
  {
    due: (entry, library) => library.lacks(entry),
    run: async (entry, library) => library.keep(entry, await getSvg(entry.id)),
  },
  {
    due: (entry, library) => entry.kept && !entry.kept.told && !library.lacks(entry),
    async run({ id, kept }, { shelf }) {
      // The caregiver takes "saved" to mean that it will open in class, so the page must be kept too.
      if (!kept || !(await shelf?.ready)) return;
      await json(`${FIGURES}/${id}/saved`, "PUT", { revision: kept.revision });
      kept.told = true;
    },
  },
];

/** @param {Library} library */
export async function runErrands(library) {
  for (const { due, run } of ERRANDS) {
    const waiting = library.entries.filter((entry) => due(entry, library));
    while (waiting.length) {
      const batch = waiting.splice(0, BATCH);
      await library.change(async () => {
        const stillDue = batch.filter((entry) => library.entries.includes(entry) && due(entry, library));
        // One figure that is gone or cannot be drawn does not hold up the others.
        for (const outcome of await Promise.allSettled(stillDue.map((entry) => run(entry, library)))) {
          if (outcome.status === "rejected" && outcome.reason instanceof Unreachable) throw outcome.reason;
        }
      });
    }
  }
}

/**
 * One at a time, and apart from the library's changes: the server may take a while to cut each out of its page.
 * @param {Library} library
 */
export async function keepPictures(library) {
  for (const { id, kept } of library.entries) {
    if (!settings.picture || !kept || kept.picture) continue;
    try {
      const picture = await getPicture(id).catch(unlessMissing);
      await library.change(async () => {
        if (library.find(id)?.kept !== kept) return;
        await (picture ? library.shelf?.put(`${id}.picture`, picture) : library.shelf?.delete(`${id}.picture`));
        kept.picture = true;
      });
    } catch (error) {
      if (error instanceof Unreachable) throw error;
    }
  }
}

/**
 * Asks a caregiver to check a figure: now, or else as an errand.
 * @param {Library} library
 * @param {string} id
 * @param {boolean} reachable
 * @returns {Promise<string>} what to tell the reader
 */
export async function askForCheck(library, id, reachable) {
  try {
    if (reachable) return await requestCheck(id).then(() => words.asked);
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
  }
  Object.assign(library.find(id) ?? {}, { asks: true });
  await library.save();
  return words.askedLater;
}
