/** The open figure: drawn, described in plain HTML, and handed to the fingers. */

import { getFigure, getSvg } from "../shared/api.js";
import { fillList, find, part } from "../shared/dom.js";
import { words } from "../shared/words.js";
import { draw } from "./drawing.js";
import { parseFigure } from "./figure.js";
import { Fingers } from "./fingers.js";

export class Viewer {
  /** @type {{id: string, title: string, doubts: string, summary: string} | undefined} */
  current;
  #surface = find("#surface", SVGSVGElement);
  #blankTitle = part("#title").textContent ?? "";
  #requests = 0;
  #speech;

  /** @param {import("./speech.js").Speech} speech */
  constructor(speech) {
    this.#speech = speech;
    this.fingers = new Fingers(this.#surface, speech);
  }

  /** @param {string} id */
  async open(id) {
    const request = ++this.#requests;
    const [{ doubts }, markup] = await Promise.all([getFigure(id), getSvg(id)]);
    if (request !== this.#requests) return;
    const figure = parseFigure(markup);
    // The summary begins with the doubts, which are set apart here.
    const opening = doubts.join(" ");
    const summary = figure.summary.startsWith(opening) ? figure.summary.slice(opening.length).trim() : figure.summary;
    this.current = { id, title: figure.title, doubts: opening, summary };

    draw(this.#surface, figure);
    part("#summary").textContent = summary;
    fillList(part("#doubts ul"), doubts);
    this.#show(figure, `/read/${id}`);
    this.describe();
  }

  close() {
    this.current = undefined;
    this.#surface.replaceChildren();
    this.#show(undefined, "/read");
  }

  /**
   * A touch cuts the summary short, but never the doubts: no value is heard before them.
   * @param {{wait?: boolean}} manner
   */
  describe(manner = {}) {
    if (!this.current) return this.#speech.say(words.nothingOpen, manner);
    const { doubts, summary } = this.current;
    if (!manner.wait) this.#speech.hush();
    if (doubts) this.#speech.say(`${words.doubtsAhead} ${doubts}`, { wait: true, firm: true });
    this.#speech.say(summary, { wait: true });
  }

  /**
   * @param {import("./figure.js").Figure | undefined} figure
   * @param {string} path
   */
  #show(figure, path) {
    this.fingers.liftAll();
    this.fingers.figure = figure;
    const title = figure?.title ?? this.#blankTitle;
    part("#title").textContent = title;
    document.title = words.pageTitle(title);
    part("#doubts").hidden = !this.current?.doubts;
    document.body.classList.toggle("has-figure", Boolean(figure));
    history.replaceState(null, "", path);
  }
}
