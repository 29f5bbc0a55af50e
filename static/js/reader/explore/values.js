/** The two questions that cannot be answered beforehand: where a typed value is, and the rise and run between marks. */

import { words } from "../words.js";
import { cheapest, clamp, stopAt } from "./figure.js";

/**
 * @typedef {import("./figure.js").Axis} Axis
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {import("./figure.js").Place} Place
 * @typedef {import("./figure.js").Series} Series
 */

const DAY_MS = 86_400_000;
// As many as a float is sure to keep.
const FLOAT_DIGITS = 15;
/** @type {Record<string, number>} */
const MULTIPLES = { k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 };
// Commas like these group thousands. Any other is a decimal comma.
const GROUPED = /\b[1-9]\d{0,2}(,\d{3})+\b/;
const NUMBER = /^(-?) ?[$€£₹]?(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)(?:\/(\d+))? ?(k\b|thousand|[mb]illion|trillion)?(\D*)$/;

/** @param {string} text */
const plain = (text) =>
  text
    .trim()
    .toLowerCase()
    .replace(/^about /, "")
    .replace(/^(minus|negative|[−–])\s*/, "-");

/**
 * @param {string} text in lower case
 * @param {Axis} axis
 * @returns {number} NaN where it is no value of the axis
 */
function parseValue(text, { scale, unit }) {
  if (scale === "date") {
    // Given a text with no year, a browser makes one up.
    if (!/\d{4}/.test(text)) return NaN;
    const dated = /^[a-z]+ \d{4}$/.test(text) ? `1 ${text}` : text;
    return Date.parse(/^\d{4}(-\d\d){0,2}$/.test(text) ? text : /[a-z]{3}/.test(text) ? `${dated} UTC` : "") / DAY_MS;
  }
  const pointed = text.replace(GROUPED, (digits) => digits.replaceAll(",", "")).replace(",", ".");
  const match = scale === "category" ? null : NUMBER.exec(pointed);
  if (!match) return NaN;
  const [, sign, digits, under = "1", multiple, rest] = match;
  // Whatever follows must be the axis' own unit: "2 km" on an axis in metres is not 2.
  if (!["", "%", "°", ...unit.slice(1).map((name) => String(name).toLowerCase())].includes(rest.trim())) return NaN;
  return Number(((Number(sign + digits) / Number(under)) * (MULTIPLES[multiple] ?? 1)).toPrecision(FLOAT_DIGITS));
}

/**
 * The stops at which a series has a typed value, or else comes nearest to it.
 * @param {Figure} figure
 * @param {Series} series
 * @param {"x" | "y"} key
 * @param {string} typed
 * @returns {{indices: number[], exact: boolean} | undefined} nothing where the text is no value of the axis
 */
export function findValue({ axes, edges }, { stops, axis, kind }, key, typed) {
  const [text, ruler, all] = [plain(typed), axes[key === "x" ? "x" : axis], [...stops.keys()]];
  let value = parseValue(text, ruler);
  if (!Number.isFinite(value)) {
    // A category, a time of day or a multiple of π is found by its words.
    const named = all.filter((index) => plain(stops[index].words[key]) === text);
    return named.length ? { indices: onePerPass(named, stops, key), exact: true } : undefined;
  }
  const above = key === "x" && kind === "bar" && edges ? edges.findIndex((edge) => edge > value) : -1;
  if (edges && above > 0) value = (edges[above - 1] + edges[above]) / 2;

  const offset = (/** @type {number} */ index) => stops[index].numbers[key] - value;
  const size = (/** @type {number} */ index) => Math.abs(offset(index));
  const passes = all.flatMap((index) => {
    if (offset(index) === 0) return [index];
    return stops[index].joined && offset(index) * offset(index + 1) < 0 ? [cheapest([index, index + 1], size)] : [];
  });
  const least = size(cheapest(all, size));
  const found = passes.length ? [...new Set(passes)] : all.filter((index) => size(index) === least);
  return { indices: onePerPass(found, stops, key), exact: found.every((index) => !offset(index)) || above > 0 };
}

/**
 * Neighbouring stops on a line round to the same value. The best of them is one of the line's own, or an exact one.
 * @param {number[]} indices
 * @param {import("./figure.js").Stop[]} stops
 * @param {"x" | "y"} key
 */
function onePerPass(indices, stops, key) {
  /** @type {number[][]} */
  const passes = [];
  for (const index of indices) {
    const last = passes.at(-1);
    if (last?.at(-1) === index - 1 && stops[index - 1].joined) last.push(index);
    else passes.push([index]);
  }
  const doubt = (/** @type {number} */ index) => {
    const { tags, words: spoken } = stops[index];
    return "marker" in tags ? 0 : spoken[key].startsWith(words.about) ? 3 : "step" in tags ? 1 : 2;
  };
  return passes.map((pass) => cheapest(pass, doubt));
}

/**
 * @param {number} number
 * @param {Axis["unit"]} unit
 * @param {boolean} rough the values that it came from were estimates
 * @param {number} digits
 */
function sayAmount(number, [, one, many], rough, digits) {
  const size = Number(Math.abs(number).toPrecision(digits));
  const rounded = size !== Number(Math.abs(number).toPrecision(10));
  const [lead, power] = String(size).split("e");
  const grouped = size.toLocaleString("en", { maximumSignificantDigits: digits, useGrouping: size >= 10_000 });
  const spoken = power ? `${lead} ${words.power} ${power.replace("+", "").replace("-", `${words.minus} `)}` : grouped;
  return [(rough || rounded) && words.about, number < 0 && words.minus, spoken, size === 1 ? one : many]
    .filter(Boolean)
    .join(" ");
}

/** @type {(a: number, b: number) => number} Without the noise that subtracting two large, near numbers leaves. */
function difference(a, b) {
  const lost = Math.log10(Math.max(Math.abs(a), Math.abs(b)) / Math.abs(a - b));
  return a === b ? 0 : Number((a - b).toPrecision(clamp(Math.floor(FLOAT_DIGITS - lost), 1, FLOAT_DIGITS)));
}

/**
 * @param {Figure} figure
 * @param {Place} from
 * @param {Place} to
 */
export function sayRiseAndRun({ axes }, from, to) {
  const [a, b] = [stopAt(from), stopAt(to)];
  const [run, rise] = /** @type {const} */ (["x", "y"]).map((key) => {
    const { unit, scale } = axes[key === "x" ? "x" : to.series.axis];
    const amount = difference(b.numbers[key], a.numbers[key]) / unit[0];
    const rough = [a, b].some((stop) => stop.words[key].startsWith(words.about));
    const numeric = scale === "linear" || scale === "log";
    return {
      amount,
      unit,
      rough,
      measures: numeric || scale === "date",
      text: sayAmount(amount, unit, rough, numeric ? 10 : 3),
    };
  });
  if (from.series.axis !== to.series.axis) return `${words.run(run.text)} ${words.noRise}`;
  const sentences = [words.rise(rise.text), words.run(run.text)];
  if (run.amount && run.measures && rise.measures) {
    const slope = sayAmount(rise.amount / run.amount, rise.unit, run.rough || rise.rough, 3);
    sentences.push(words.slope(slope, run.unit[1] || (rise.unit[1] && "unit")));
  }
  return sentences.join(" ");
}
