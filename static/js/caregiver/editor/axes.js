/** The forms for the axes: their names, their ticks and their scales. */

import { announce, fill, find, part } from "../../shared/dom.js";
import { rowsOf } from "../../shared/rows.js";
import { words } from "../words.js";
import { autosave, release, showIn, textOf } from "./fields.js";
import { session } from "./session.js";

/**
 * @typedef {import("../api.js").Axis} Axis
 * @typedef {import("../api.js").AxisKey} AxisKey
 */

const KEYS = /** @type {const} */ (["x", "y", "y2"]);

/** @param {AxisKey} key */
export const axisName = (key) => (session.chart.horizontal ? words.sidewaysAxes : words.axes)[key];

/**
 * Values, and not the printed texts: those may leave out a multiplier, and were possibly misread.
 * @param {AxisKey} key
 */
export function tickTexts(key) {
  const axis = session.chart[`${key}_axis`];
  if (!axis || axis.scale === "unknown") return [];
  return axis.ticks.map(({ value, text }) => (axis.scale === "category" ? text : textOf(value)));
}

/**
 * @param {AxisKey} key
 * @param {number} index
 */
export function focusTick(key, index) {
  const field = find(`#axes [data-axis=${key}] .ticks :nth-child(${index + 1})`, HTMLInputElement);
  field.focus();
  field.select();
}

/** @type {(keys: AxisKey[]) => void} */
const showCards = rowsOf(part("#axes"), { template: "#axis-card", key: (key) => key }, (card, current) => {
  const axis = (card.dataset.axis = current());
  /** @param {string} name */
  const input = (name) => find(`[name=${name}]`, HTMLInputElement, card);
  const [scale, labels] = [find("select", HTMLSelectElement, card), find("textarea", HTMLTextAreaElement, card)];
  const tellTicks = () => announce(words.ticksNow(tickTexts(axis).join(", ")));
  if (axis !== "x") scale.length = 2;

  for (const field of ["label", "unit"]) autosave(input(field), (text) => ({ op: "axis-text", axis, field, text }));

  /** @type {(texts: string[]) => void} */
  const showTicks = rowsOf(part(".ticks", card), { template: "#tick-field" }, (element) => {
    const field = /** @type {HTMLInputElement} */ (element);
    let index = 0;
    autosave(field, (text) => ({ op: "tick", axis, index, text }), tellTicks);
    return (text, place) => {
      index = place;
      field.ariaLabel = words.tick(axisName(axis), index + 1);
      field.size = Math.min(Math.max(text.length, 3), 20);
      showIn(field, text);
    };
  });

  const offerFields = () => card.classList.toggle("of-labels", scale.value === "category");
  scale.addEventListener("change", offerFields);
  part("form", card).addEventListener("submit", async (event) => {
    event.preventDefault();
    const ends = [input("first"), input("last")];
    const values = scale.value === "category" ? labels.value.trim().split(/\s*\n\s*/) : ends.map(({ value }) => value);
    if (!(await session.edit({ op: "scale", axis, scale: scale.value, values }))) return;
    [scale, labels, ...ends].forEach(release);
    session.changed();
    tellTicks();
  });

  return () => {
    const { label, unit, scale: now, ticks } = /** @type {Axis} */ (session.chart[`${axis}_axis`]);
    const texts = tickTexts(axis);
    const hint = { category: "labels", unknown: ticks.length < 2 ? "none" : "unread" }[now] ?? "values";
    fill(card, {
      what: axisName(axis),
      "ticks-hint": words.ticksHint[/** @type {keyof typeof words.ticksHint} */ (hint)],
    });
    showIn(input("label"), label);
    showIn(input("unit"), unit);
    showTicks(texts);
    showIn(scale, now === "unknown" ? "linear" : now);
    showIn(input("first"), texts.length > 1 ? texts[0] : "");
    showIn(input("last"), texts.length > 1 ? texts[texts.length - 1] : "");
    showIn(labels, texts.join("\n"));
    offerFields();
  };
});

export const showAxes = () => showCards(KEYS.filter((key) => session.chart[`${key}_axis`]));
