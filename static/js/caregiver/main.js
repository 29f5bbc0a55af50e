/** The caregiver's page. */

import { act } from "../shared/act.js";
import { call } from "../shared/api.js";
import { announce, find, onFiles, part } from "../shared/dom.js";
import { FigureList } from "../shared/figure-list.js";
import { follow } from "../shared/live.js";
import { words } from "../shared/words.js";
import { figureCard } from "./figure-card.js";
import { Uploads } from "./uploads.js";

const uploads = new Uploads();
const figures = new FigureList(figureCard, announce);

follow({
  async load() {
    await uploads.load();
    await figures.loadPage();
  },
  progress: ({ upload, stage }) => uploads.advance(upload, stage),
  failed: ({ upload, message }) => uploads.fail(upload, message),
  async figure({ upload, id }) {
    uploads.finish(upload);
    const { title, doubts, revision } = await figures.put(id);
    announce(revision > 1 ? words.corrected(title) : words.ready(title, doubts.length));
  },
  removed: ({ id }) => figures.remove(id),
  say: announce,
});

onFiles(find("#files", HTMLInputElement), (files) => uploads.send(files));

// The whole window takes a drop: a near miss would otherwise leave the page for the picture.
const zone = part("#drop-zone");
addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
addEventListener("dragleave", () => zone.classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  uploads.send([...(event.dataTransfer?.files ?? [])]);
});

for (const button of part("#samples").querySelectorAll("button")) {
  act(button, "click", async () => {
    const picture = await call(find("img", HTMLImageElement, button).src);
    uploads.send([new File([await picture.blob()], button.value)]);
  });
}
