/** The one table of commands. It drives the keys, the gestures, the buttons and the help. */

/**
 * @typedef {keyof typeof import("../words.js").words.commands} CommandName
 *
 * @typedef {object} Command
 * @property {string} [key] as a keyboard event names it
 * @property {import("./gestures.js").Gesture} [gesture]
 * @property {(cursor: import("./cursor.js").Cursor) => import("./cursor.js").Answer} [move]
 * @property {(explorer: import("./explorer.js").Explorer) => void} [act] with neither, it is the page's to carry out
 */

/** @type {Record<CommandName, Command>} */
export const COMMANDS = {
  previous: { key: "ArrowLeft", move: (cursor) => cursor.step(-1) },
  next: { key: "ArrowRight", move: (cursor) => cursor.step(1) },
  back: { key: "Shift+ArrowLeft", move: (cursor) => cursor.step(-1, true) },
  forward: { key: "Shift+ArrowRight", move: (cursor) => cursor.step(1, true) },
  first: { key: "Home", move: (cursor) => cursor.toEnd(0) },
  last: { key: "End", move: (cursor) => cursor.toEnd(-1) },
  previousSeries: { key: "ArrowUp", move: (cursor) => cursor.stepSeries(-1) },
  nextSeries: { key: "ArrowDown", move: (cursor) => cursor.stepSeries(1) },
  repeat: { key: " ", move: (cursor) => cursor.repeat() },
  mark: { key: "M", move: (cursor) => cursor.mark() },
  lowest: { key: "[", move: (cursor) => cursor.jump("lowest") },
  highest: { key: "]", move: (cursor) => cursor.jump("highest") },
  turn: { key: "T", move: (cursor) => cursor.jump("turn") },
  intercept: { key: "I", move: (cursor) => cursor.jump("intercept") },
  crossing: { key: "C", move: (cursor) => cursor.jump("crossing") },
  outlier: { key: "O", move: (cursor) => cursor.jump("outlier") },
  askX: { key: "X" },
  askY: { key: "Y" },
  braille: { key: "B" },
  play: { key: "P", gesture: "twoFingerDoubleTap", act: (explorer) => explorer.play(false) },
  playAll: { key: "A", act: (explorer) => explorer.play(true) },
  playOn: { key: "Shift+End", act: (explorer) => explorer.playOn() },
  silence: { key: "Control", gesture: "twoFingerTap", act: (explorer) => explorer.silence() },
  tell: { gesture: "flickUp", act: (explorer) => explorer.tellMore() },
  describe: { key: "D", act: (explorer) => explorer.tell("brief") },
  longer: { key: "L", act: (explorer) => explorer.tell("details") },
  nearby: { key: "N", act: (explorer) => explorer.tell("nearby") },
  isolate: { key: "S", gesture: "flickRight", act: (explorer) => explorer.isolate(1) },
  isolatePrevious: { key: "Shift+S", gesture: "flickLeft", act: (explorer) => explorer.isolate(-1) },
  zoom: { key: "Z", gesture: "doubleTap", act: (explorer) => explorer.zoom() },
  help: { key: "H" },
  leave: { key: "Escape", gesture: "flickDown" },
};

export const NAMES = /** @type {CommandName[]} */ (Object.keys(COMMANDS));

/** @param {KeyboardEvent} event */
export function commandFor({ key, shiftKey, ctrlKey, altKey, metaKey }) {
  // On many keyboards a bracket needs Alt, AltGr or Shift.
  const bracket = "[]".includes(key) && (altKey || !ctrlKey);
  if (metaKey || (!bracket && key !== "Control" && (ctrlKey || altKey))) return;
  const pressed = `${shiftKey && !bracket ? "Shift+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;
  return NAMES.find((name) => COMMANDS[name].key === pressed);
}
