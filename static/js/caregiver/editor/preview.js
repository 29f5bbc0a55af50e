/** The touch client in small, for a caregiver to hear a figure as the tablet will sound it. */

import { Speech } from "../../reader/audio/speech.js";
import { Explorer } from "../../reader/explore/explorer.js";
import { part } from "../../shared/dom.js";

const preview = part("#preview");
const speech = new Speech(preview);
const explorer = new Explorer(part(".glass", preview), speech);
explorer.hands.enabled = true;
explorer.bindButtons(preview);
// Whoever points wants to hear the tablet's voice. Whoever types has a screen reader, or reads the caption.
preview.addEventListener("pointerdown", () => (speech.selfVoicing = true), { capture: true });
preview.addEventListener("keydown", () => (speech.selfVoicing = false), { capture: true });

/** @param {import("../../reader/explore/figure.js").Figure} figure */
export function showPreview(figure) {
  if (figure === explorer.figure) return;
  explorer.revise(figure);
  // It holds the names that were read from the picture, so they can be checked at a glance.
  speech.caption(figure.brief);
}

/** Falls silent, and forgets the place. */
export function stopPreview() {
  explorer.hands.liftAll();
  explorer.silence();
  explorer.show(undefined);
}
