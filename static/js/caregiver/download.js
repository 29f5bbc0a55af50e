/** The dialog that downloads a figure, or a collection as a ZIP. It remembers the paper and the braille's grade. */

import { act } from "../shared/act.js";
import { call, exportPath } from "../shared/api.js";
import { fill, make, part } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { COLLECTIONS } from "./api.js";
import { openDialog } from "./dialogs.js";
import { words } from "./words.js";

// The browser has long since taken the file by then.
const SAVING_MS = 60_000;

const dialog = part("#download");
const choices = [...dialog.querySelectorAll("select")];
/** @type {(format: string, query: URLSearchParams) => {path: string, name: string}} */
let locate;

for (const choice of choices) {
  choice.value = recall(choice.name, choice.value);
  choice.addEventListener("change", () => remember(choice.name, choice.value));
}

for (const button of part("ul", dialog).querySelectorAll("button")) {
  // Fetched first, so that a refusal is shown and not saved as the file.
  act(button, "click", async () => {
    const query = new URLSearchParams(choices.map(({ name, value }) => [name, value]));
    query.set("profile", button.dataset.profile ?? "");
    const { path, name } = locate(button.value, query);
    fill(dialog, { problem: "" });
    const href = URL.createObjectURL(await (await call(path)).blob());
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  });
}

/** @type {(title: string, query: URLSearchParams) => string} */
const stem = (title, query) => (query.get("profile") === "plain" ? `${title} (plain)` : title);

/** @param {{id: string, title: string}} figure */
export function downloadFigure({ id, title }) {
  locate = (format, query) => ({ path: `${exportPath(id, format)}?${query}`, name: `${stem(title, query)}.${format}` });
  openDialog("#download", { title: words.quoted(title) });
}

/** @param {{id: string, title: string}} collection */
export function downloadCollection({ id, title }) {
  locate = (format, query) => ({
    path: `${COLLECTIONS}/${id}.zip?format=${format}&${query}`,
    name: `${stem(title, query)} ${format}.zip`,
  });
  openDialog("#download", { title: words.quoted(title) });
}
