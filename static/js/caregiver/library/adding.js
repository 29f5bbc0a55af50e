/** The ways in: choosing, photographing, dropping and pasting files, and typing a table. */

import { act } from "../../shared/act.js";
import { call } from "../../shared/api.js";
import { find, onFiles, part } from "../../shared/dom.js";
import { complain } from "../../shared/toast.js";
import { fromTable } from "../api.js";
import { askPages, openDialog } from "../dialogs.js";
import { go } from "../route.js";
import { words } from "../words.js";
import { hasPages, sendFiles } from "./uploads.js";

/** @param {File[]} files */
function add(files) {
  if (!files.length) return;
  if (document.querySelector("dialog[open]")) return complain(words.finishFirst);
  go();
  const documents = files.filter(({ name }) => hasPages(name));
  const others = files.filter(({ name }) => !hasPages(name));
  if (others.length) sendFiles(others.map((file) => ({ file })));
  if (!documents.length) return;
  askPages(
    documents.map(({ name }) => name),
    (ranges) => sendFiles(documents.map((file, index) => ({ file, pages: ranges[index] }))),
  );
}

/** What was typed stays in the dialog until a figure has been made of it. */
function typeTable() {
  openDialog("#tabling", {}, async (form) => {
    const { id } = await fromTable({ ...Object.fromEntries(form), kind: form.get("kind") || null });
    find("#tabling form", HTMLFormElement).reset();
    go(id);
  });
}

for (const selector of ["#files", "#camera"]) onFiles(find(selector, HTMLInputElement), add);
part("#type-table").addEventListener("click", typeTable);

// The whole window takes a drop: a near miss would otherwise leave the page for the picture.
const zone = part("#drop-zone");
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  zone.classList.add("over");
});
addEventListener("dragleave", () => zone.classList.remove("over"));
addEventListener("drop", (event) => {
  zone.classList.remove("over");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  add([...event.dataTransfer.files]);
});

addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target instanceof Element && target.closest("input:not([type=file]), textarea, dialog")))
    return;
  const [text, files] = [clipboardData.getData("text"), [...clipboardData.files]];
  // A spreadsheet puts a picture of the cells on the clipboard too.
  if (text.includes("\t") || (!files.length && text.trim().includes("\n"))) {
    find("#tabling textarea", HTMLTextAreaElement).value = text;
    // Once this paste is over, or it would land in the dialog as well.
    setTimeout(typeTable);
  } else add(files);
});

for (const button of part("#samples").querySelectorAll("button")) {
  act(button, "click", async () => {
    const picture = await (await call(button.value)).blob();
    add([new File([picture], button.value.replace(/.*\//, ""), { type: picture.type })]);
  });
}
