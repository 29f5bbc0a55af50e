/** The short sounds that each stand for one thing. */

/**
 * Its pitch glides from the first of `hertz` to the last.
 * @typedef {{wave: OscillatorType, hertz: number[], seconds: number, times: number}} Cue
 */

/** @satisfies {Record<string, Cue>} */
export const CUES = {
  click: { wave: "triangle", hertz: [1100], seconds: 0.02, times: 1 },
  marker: { wave: "sine", hertz: [2600], seconds: 0.035, times: 1 },
  crossing: { wave: "sine", hertz: [2100], seconds: 0.09, times: 2 },
  peak: { wave: "sine", hertz: [1300, 2600], seconds: 0.12, times: 1 },
  trough: { wave: "sine", hertz: [2500, 1250], seconds: 0.12, times: 1 },
  zero: { wave: "square", hertz: [165], seconds: 0.05, times: 2 },
  outlier: { wave: "sine", hertz: [3100], seconds: 0.05, times: 3 },
  edge: { wave: "triangle", hertz: [260, 90], seconds: 0.11, times: 1 },
  news: { wave: "sine", hertz: [660, 990], seconds: 0.16, times: 2 },
};

/** @typedef {keyof typeof CUES} CueName */

/**
 * The one sound for what is at a stop: the rarest thing, since several at once could not be told apart.
 * @param {import("../explore/figure.js").Stop} stop
 * @returns {CueName | undefined}
 */
export function cueOf({ tags }) {
  if ("crossing" in tags) return "crossing";
  if ("outlier" in tags) return "outlier";
  if ("zero" in tags || "intercept" in tags) return "zero";
  if (tags.turn === "peak" || "highest" in tags) return "peak";
  if ("turn" in tags || "lowest" in tags) return "trough";
  return "marker" in tags ? "marker" : undefined;
}
