/** The touch client in small, for a caregiver to hear a figure as the tablet will sound it. */

import { Speech } from "./audio/speech.js";
import { Explorer } from "./explore/explorer.js";
import { parseFigure } from "./explore/figure.js";
import { words } from "./words.js";

/**
 * @param {string} tag
 * @param {object} properties
 * @param {Node[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element */
export function mountPreview(element) {
  const glass = make("div", { className: "glass explorable", tabIndex: 0 });
  glass.setAttribute("role", "application");
  glass.setAttribute("aria-label", words.preview);
  const regions = ["polite", "assertive"].map((manner) => {
    const region = make("div", {});
    region.setAttribute("aria-live", manner);
    return region;
  });
  const buttons = /** @type {const} */ (["describe", "playAll", "silence"]).map((name) =>
    make("button", { type: "button", textContent: words.commands[name], onclick: () => explorer.run(name) }),
  );
  const styles = make("link", { rel: "stylesheet", href: new URL("../../css/glass.css", import.meta.url) });
  const rest = [make("div", { className: "row" }, ...buttons), make("p", { className: "caption" })];
  element.replaceChildren(
    make(
      "div",
      { className: "preview" },
      styles,
      glass,
      ...rest,
      make("div", { className: "regions unseen" }, ...regions),
    ),
  );

  const speech = new Speech(element);
  const explorer = new Explorer(glass, speech);
  explorer.hands.enabled = true;
  // Whoever points wants to hear the tablet's voice. Whoever types has a screen reader, or reads the caption.
  element.addEventListener("pointerdown", () => (speech.selfVoicing = true), { capture: true });
  element.addEventListener("keydown", () => (speech.selfVoicing = false), { capture: true });
  return {
    /** @param {string} markup */
    show: (markup) => explorer.revise(parseFigure(markup)),
    /** Falls silent, and forgets the place. */
    stop() {
      explorer.hands.liftAll();
      explorer.silence();
      explorer.show(explorer.figure);
      speech.caption("");
    },
  };
}
