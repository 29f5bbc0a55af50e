/** All of the reader's page that needs no server: it is the whole of the exported HTML file. */

import { find, part } from "../../shared/dom.js";
import { Speech } from "../audio/speech.js";
import { Explorer } from "../explore/explorer.js";
import { parseFigure } from "../explore/figure.js";
import { bindSettings, settings } from "../settings.js";
import { TouchMode } from "./touch-mode.js";
import { Tutorial } from "./tutorial.js";
import { Viewer } from "./viewer.js";

/** @typedef {import("../explore/figure.js").Figure} Figure */

/** @param {string} selector of a script that holds an SVG as a JSON string */
export const embeddedFigure = (selector) => parseFigure(JSON.parse(part(selector).textContent));

export class Desk {
  speech = new Speech(document.body);
  explorer = new Explorer(part("#chart"), this.speech);
  touchMode = new TouchMode(this.explorer, this.speech);
  /**
   * While the practice chart is shown.
   * @type {{figure?: Figure, bookmark?: import("../explore/cursor.js").Bookmark} | undefined}
   */
  #putAside;
  #tutorial = new Tutorial(this.explorer, this.speech, () => this.#endPractice());

  constructor() {
    new Viewer(this.explorer);
    bindSettings(find("#settings form", HTMLFormElement), () => {
      document.documentElement.classList.toggle("high-contrast", settings.contrast);
      document.documentElement.classList.toggle("large-text", settings.largeText);
      this.explorer.glass.draw();
    });
    part("#enter").addEventListener("click", () => {
      this.#endPractice();
      this.touchMode.enter();
      this.touchMode.orient();
    });
    part("#learn-touch").addEventListener("click", () => this.#practise("touch"));
    part("#learn-keys").addEventListener("click", () => this.#practise("keys"));
    part("#end-tutorial").addEventListener("click", () => {
      this.#endPractice();
      part("#title").focus();
    });
    this.touchMode.onLeave = () => this.#endPractice();
  }

  get practising() {
    return Boolean(this.#putAside);
  }

  /**
   * @param {Figure | undefined} figure
   * @param {import("../explore/cursor.js").Bookmark} [bookmark]
   */
  open(figure, bookmark) {
    this.#putAside = undefined;
    this.#tutorial.stop();
    part("#end-tutorial").hidden = true;
    this.explorer.show(figure, bookmark);
  }

  /** @param {Figure} figure a new version of the open one */
  revise(figure) {
    if (this.#putAside) this.#putAside.figure = figure;
    else this.explorer.revise(figure);
  }

  /** @param {"touch" | "keys"} lesson */
  #practise(lesson) {
    const { figure, cursor, glass } = this.explorer;
    this.#putAside ??= { figure, bookmark: cursor?.bookmark };
    this.explorer.show(embeddedFigure("#practice"));
    part("#end-tutorial").hidden = false;
    if (lesson === "touch") this.touchMode.enter();
    glass.element.focus();
    this.#tutorial.start(lesson);
  }

  #endPractice() {
    if (!this.#putAside) return;
    const { figure, bookmark } = this.#putAside;
    this.open(figure, bookmark);
    if (!figure && !this.touchMode.active) part("#title").focus();
  }
}
