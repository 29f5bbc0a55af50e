/** Opening dialogs, and the small ones that several parts of the page share. */

import { act } from "../shared/act.js";
import { copyOf, fill, find, part } from "../shared/dom.js";
import { complain } from "../shared/toast.js";

/** @typedef {import("../shared/toast.js").Offer} Choice */

/** @type {Map<HTMLDialogElement, (form: FormData) => unknown>} */
const submitters = new Map();

for (const dialog of document.querySelectorAll("dialog")) {
  const form = find("form", HTMLFormElement, dialog);
  part(".close", dialog).addEventListener("click", () => dialog.close());
  act(form, "submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await submitters.get(dialog)?.(new FormData(form));
      dialog.close();
    } finally {
      form.ariaBusy = null;
    }
  });
}

/**
 * If `submit` fails, the dialog stays open and says why.
 * @param {string} selector
 * @param {Record<string, string>} texts by class
 * @param {(form: FormData) => unknown} [submit]
 */
export function openDialog(selector, texts = {}, submit = () => {}) {
  const dialog = find(selector, HTMLDialogElement);
  fill(dialog, { ...texts, problem: "" });
  submitters.set(dialog, submit);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {(Choice | false | null | undefined)[]} choices
 */
export function openMenu(title, choices) {
  const rows = choices.flatMap((choice) => {
    if (!choice) return [];
    const row = copyOf("#menu-row");
    part("button", row).textContent = choice.label;
    part("button", row).addEventListener("click", () => {
      dialog.close();
      Promise.resolve().then(choice.action).catch(complain);
    });
    return row;
  });
  part("#menu ul").replaceChildren(...rows);
  const dialog = openDialog("#menu", { title });
}

/**
 * @param {string} title
 * @param {string} name as it is now
 * @param {(name: string) => unknown} use
 */
export function askName(title, name, use) {
  const input = Object.assign(find("#naming input", HTMLInputElement), { value: name });
  openDialog("#naming", { title }, () => use(input.value));
  input.select();
}

/**
 * @param {string[]} names of files with pages
 * @param {(ranges: string[]) => unknown} use
 */
export function askPages(names, use) {
  const rows = names.map((name) => {
    const row = copyOf("#paging-row");
    fill(row, { name });
    return row;
  });
  part("#paging .documents").replaceChildren(...rows);
  openDialog("#paging", {}, () => use(rows.map((row) => find("input", HTMLInputElement, row).value)));
}
