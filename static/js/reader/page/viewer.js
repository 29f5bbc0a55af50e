/** The open figure as plain HTML: its description, a control for every command, its table and its braille lines. */

import { copyOf, fillList, find, make, part } from "../../shared/dom.js";
import { words as shared } from "../../shared/words.js";
import { COMMANDS, NAMES } from "../explore/commands.js";
import { cheapest, stopAt, tagged } from "../explore/figure.js";
import { colourClass } from "../explore/glass.js";
import { notesOf, sayPlace } from "../explore/phrases.js";
import { words } from "../words.js";

/**
 * @typedef {import("../explore/figure.js").Figure} Figure
 * @typedef {import("../explore/figure.js").Series} Series
 */

export class Viewer {
  #blankTitle = part("#title").textContent;
  #slider = find("#point", HTMLInputElement);
  #table = find("#table", HTMLDetailsElement);
  /** @type {number[]} The stops that the slider runs through. */
  #steps = [];
  #explorer;

  /** @param {import("../explore/explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    explorer.bindButtons(document);
    for (const key of /** @type {const} */ (["x", "y"])) {
      part(`#seek-${key}`).addEventListener("submit", (event) => {
        event.preventDefault();
        explorer.answer((cursor) => cursor.seek(key, find(`#${key}-value`, HTMLInputElement).value));
      });
    }
    this.#slider.addEventListener("input", () => {
      const index = this.#steps[this.#slider.valueAsNumber];
      explorer.answer((cursor) => cursor.go({ ...cursor.place, index }), true);
    });
    this.#table.addEventListener("toggle", () => this.#fillTable());
    // From a field that a key led to, Escape leads back.
    part("#explore").addEventListener("keydown", ({ key }) => key === "Escape" && explorer.glass.element.focus());
    part("#commands").replaceChildren(...NAMES.map(helpRow));
    explorer.watch((deed) => this.#follow(deed));
  }

  /** @param {string} deed */
  #follow(deed) {
    if (deed === "show") this.#fill(this.#explorer.figure);
    if (deed === "place") this.#place();
    if (document.querySelector("dialog[open]")) return;
    if (deed === "askX" || deed === "askY") {
      const field = find(deed === "askX" ? "#x-value" : "#y-value", HTMLInputElement);
      field.focus();
      field.select();
    }
    if (deed === "braille") reveal(document.getElementById(`braille-${this.#explorer.cursor?.place.series.id}`));
    if (deed === "help") reveal(part("#help summary"));
  }

  /** @param {Figure | undefined} figure */
  #fill(figure) {
    const { title = this.#blankTitle, doubts = [], brief = "", details = [], nearby = "", series = [] } = figure ?? {};
    part("#title").textContent = title;
    document.title = shared.pageTitle(title);
    fillList(part("#doubts ul"), doubts);
    part("#summary").textContent = brief;
    fillList(part("#details"), details);
    part("#nearby p").textContent = nearby;
    const shown = { figure, doubts: doubts.length, details: details.length, nearby, data: series.length };
    const flags = { ...shown, conclusions: !figure?.withheld, "no-figure": !figure, drawing: figure?.shapes.length };
    for (const [name, wanted] of Object.entries(flags)) {
      for (const element of document.querySelectorAll(`.with-${name}`)) element.toggleAttribute("hidden", !wanted);
    }
    part("#legend").replaceChildren(...series.map(legendEntry));
    this.#fillBraille(series);
    this.#fillTable();
  }

  #place() {
    const { figure, cursor } = this.#explorer;
    if (!figure || !cursor) return;
    const { series, index } = cursor.place;
    this.#steps = tagged(series, "step");
    this.#slider.max = String(this.#steps.length - 1);
    this.#slider.valueAsNumber = cheapest(this.#steps.keys(), (rank) => Math.abs(this.#steps[rank] - index));
    this.#slider.setAttribute("aria-valuetext", sayPlace(figure, cursor.place));
  }

  /** @param {Series[]} all */
  #fillBraille(all) {
    const focused = document.activeElement?.id ?? "";
    const lines = all.map((series) => {
      const line = copyOf("#braille-line");
      part("span", line).textContent = words.brailleOf(series.name);
      const field = Object.assign(find("input", HTMLInputElement, line), {
        id: `braille-${series.id}`,
        value: series.braille,
      });
      field.setSelectionRange(0, 0);
      // A routing key on the display, like an arrow key, moves the caret.
      let caret = 0;
      const follow = () => {
        if (field.selectionStart === caret || document.activeElement !== field) return;
        caret = field.selectionStart ?? 0;
        const index = series.cells[Math.min(caret, series.cells.length - 1)];
        this.#explorer.answer((cursor) => cursor.go({ series, index }));
      };
      for (const name of ["selectionchange", "keyup", "click"]) field.addEventListener(name, follow);
      // A field that is read-only has no caret to move.
      field.addEventListener("beforeinput", (event) => event.preventDefault());
      return line;
    });
    part("#braille-lines").replaceChildren(...lines);
    if (focused.startsWith("braille-")) document.getElementById(focused)?.focus();
  }

  /** Only while it is open, since it may have thousands of rows. */
  #fillTable() {
    const { figure } = this.#explorer;
    part("#values").replaceChildren(
      ...(figure && this.#table.open ? figure.series.map((one) => tableOf(figure, one)) : []),
    );
  }
}

/** @param {HTMLElement | null} element inside a closed section */
function reveal(element) {
  element?.closest("details")?.toggleAttribute("open", true);
  element?.focus();
}

/** @type {(series: Series, rank: number) => HTMLElement} */
const legendEntry = ({ name }, rank) => make("li", { className: colourClass(rank), textContent: name });

/**
 * @param {string[]} texts
 * @param {"row" | "col"} scope of its headings: the first cell, or all of them
 */
function rowOf(texts, scope) {
  const row = make("tr");
  const cell = (/** @type {string} */ textContent, /** @type {number} */ column) =>
    column && scope === "row" ? make("td", { textContent }) : make("th", { textContent, scope });
  row.append(...texts.map(cell));
  return row;
}

/** @type {(figure: Figure, series: Series) => HTMLElement} */
function tableOf({ axes }, series) {
  const table = make("table");
  table.createCaption().textContent = series.heading;
  const stops = tagged(series, "step").map((index) => stopAt({ series, index }));
  const noted = stops.some((stop) => notesOf(stop).length);
  const headings = [axes.x, axes[series.axis]].map(({ label, name }) => label || name);
  table.createTHead().append(rowOf([...headings, ...(noted ? [words.notes] : [])], "col"));
  const body = table.createTBody();
  for (const stop of stops)
    body.append(rowOf([stop.words.x, stop.words.y, ...(noted ? [notesOf(stop).join(", ")] : [])], "row"));
  return table;
}

/** @param {import("../explore/commands.js").CommandName} name */
function helpRow(name) {
  const { key = "", gesture } = COMMANDS[name];
  const keys = words.keys[key] ?? key.replace(/Arrow(\w+)/, "$1 arrow");
  return rowOf([words.commands[name], keys, gesture ? words.gestures[gesture] : ""], "row");
}
