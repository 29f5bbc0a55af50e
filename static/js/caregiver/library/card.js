/** One figure in the list. */

import { act } from "../../shared/act.js";
import { FIGURES, exportPath } from "../../shared/api.js";
import { announce, fill, find, part } from "../../shared/dom.js";
import { toast } from "../../shared/toast.js";
import { putInCollection, takeOutOfCollection } from "../api.js";
import { badgesIn } from "../badges.js";
import { openMenu } from "../dialogs.js";
import { downloadFigure } from "../download.js";
import { collectFigures, deleteFigures, readChoice, restoreFigures } from "../organise.js";
import { addressOf, currentRoute } from "../route.js";
import { sendFigures } from "../send.js";
import { words } from "../words.js";
import { currentCollection } from "./sidebar.js";

/** @typedef {import("../api.js").FigureSummary} FigureSummary */

/** @type {import("../../shared/rows.js").Builder<FigureSummary>} */
export function figureCard(card, current) {
  const { id } = current();
  const what = () => words.quoted(current().title);
  const [image, link] = [find("img", HTMLImageElement, card), find("h3 a", HTMLAnchorElement, card)];
  const showBadges = badgesIn(part(".badges", card));
  find("input", HTMLInputElement, card).value = id;
  act(part(".send", card), "click", () => sendFigures(what(), [id]));
  act(part(".download", card), "click", () => downloadFigure(current()));
  act(part(".restore", card), "click", () => restoreFigures(what(), [id]));
  act(part(".more", card), "click", () =>
    openMenu(current().title, [
      ...orderChoices(current()),
      { label: words.menu.collect, action: () => collectFigures(what(), [id]) },
      readChoice(id),
      { label: words.menu.remove, action: () => deleteFigures(what(), [id]) },
    ]),
  );
  return (figure) => {
    const binned = currentRoute().shelf === "bin";
    fill(card, { title: figure.title, source: words.source(figure.name, figure.page) });
    if (binned) link.removeAttribute("href");
    else link.href = addressOf(id);
    // The plain drawing stays small however many points there are.
    const path = figure.has_thumbnail ? `${FIGURES}/${id}/thumbnail?` : `${exportPath(id, "svg")}?profile=plain&`;
    const source = `${path}revision=${figure.revision}`;
    image.classList.toggle("drawing", !figure.has_thumbnail);
    image.hidden = binned && !figure.has_thumbnail;
    if (!image.hidden && image.getAttribute("src") !== source) image.src = source;
    showBadges(binned ? { ...figure, tablets: [] } : figure);
  };
}

/** @param {FigureSummary} figure */
function orderChoices({ id, title }) {
  const collection = currentCollection();
  if (!collection) return [];
  const place = collection.figures.findIndex((figure) => figure.id === id);
  /** @type {(label: string, position: number) => import("../dialogs.js").Choice} */
  const move = (label, position) => ({
    label,
    async action() {
      await putInCollection(collection.id, [id], position);
      announce(words.movedTo(title, position + 1));
    },
  });
  async function takeOut() {
    if (!collection) return;
    await takeOutOfCollection(collection.id, id);
    toast(words.takenOut(title), move(words.undo, place));
  }
  return [
    place > 0 && move(words.menu.earlier, place - 1),
    place < collection.figures.length - 1 && move(words.menu.later, place + 1),
    place > 1 && move(words.menu.first, 0),
    { label: words.menu.takeOut, action: takeOut },
  ];
}
