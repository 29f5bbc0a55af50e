/** Every string that the caregiver's scripts show or speak. */

import { counted } from "../shared/words.js";

/** @typedef {(text: string) => string} About */

export const words = {
  prepare: "Prepare charts",
  /** @type {About} */
  quoted: (title) => `“${title}”`,
  /** @type {(count: number) => string} */
  figures: (count) => counted(count, "figure"),
  cancel: "Cancel",
  dismiss: "Dismiss",
  undo: "Undo",

  /** @type {(read: number, pages: number, found: number) => string} */
  paging: (read, pages, found) => `${read} of ${pages} pages read, ${counted(found, "figure")} so far.`,
  /** @type {(name: string, count: number) => string} */
  gave: (name, count) => `${name} gave ${counted(count, "figure")}.`,
  /** @type {(count: number) => string} */
  adding: (count) => `Adding ${counted(count, "file")}.`,
  /** @type {(name: string, reason: string) => string} */
  failed: (name, reason) => `${name}: ${reason}`,
  finishFirst: "Finish here first, and then add those files again.",
  /** @type {About} */
  willResend: (reason) => `${reason} The file is kept here, and will be sent when it can be.`,

  shelves: { all: "All figures", review: "To review", bin: "Bin" },
  nothingOn: {
    all: "There are no figures yet.",
    review: "Every figure has been checked.",
    bin: "The bin is empty.",
    collection: "Nothing is in this collection yet. Select some figures, and choose “Add to a collection”.",
    search: "No figure has those words.",
  },
  /** @type {(count: number, more: boolean) => string} */
  found: (count, more) => `${more ? "More than " : ""}${counted(count, "figure")} found.`,
  /** @type {(counts: {review: number, doubtful: number, asked: number}) => string} */
  toReview: ({ review, doubtful, asked }) =>
    `${counted(review, "figure")} to review${doubtful ? `, ${doubtful} with doubts` : ""}.` +
    (asked ? ` Readers asked for ${counted(asked, "check")}.` : ""),
  /** @type {(name: string, page: number | null) => string} */
  source: (name, page) => (page ? `${name}, page ${page}` : name),
  /** @type {About} */
  askedBy: (name) => `${name} asks for a check`,
  /** @type {(count: number) => string} */
  doubts: (count) => counted(count, "doubt"),
  checked: "Checked",
  unchecked: "Not checked yet",
  /** @type {(name: string, saved: boolean) => string} */
  onTablet: (name, saved) => (saved ? `Saved on ${name}` : `Not saved on ${name} yet`),
  /** @type {(sent: boolean, saved: boolean) => string} */
  delivery: (sent, saved) => (saved ? "Saved there" : sent ? "Sent, not saved there yet" : ""),
  /** @type {(saved: number, sent: number) => string} */
  holds: (saved, sent) => (sent ? `${saved} of ${counted(sent, "figure")} saved` : "No figures"),
  /** @type {(count: number) => string} */
  selected: (count) => `${count} selected`,
  /** @type {About} */
  deleted: (what) => `Moved ${what} to the bin.`,
  /** @type {About} */
  restored: (what) => `Restored ${what}.`,
  emptyBin: "Empty the bin?",
  /** @type {(count: number) => string} */
  emptyBinDetail: (count) =>
    `This deletes ${counted(count, "figure")} for good, with the pictures that no other figure needs.`,
  binEmptied: "The bin is empty.",

  newCollection: "New collection",
  renameCollection: "Rename the collection",
  /** @type {About} */
  collect: (what) => `Add ${what} to`,
  /** @type {(what: string, title: string) => string} */
  collected: (what, title) => `Added ${what} to “${title}”.`,
  /** @type {About} */
  deleteCollection: (title) => `Delete “${title}”?`,
  deleteCollectionDetail: "Its figures stay under All figures. They leave the tablets that had them only through it.",
  /** @type {(title: string, place: number) => string} */
  movedTo: (title, place) => `${title} is now number ${place}.`,
  /** @type {About} */
  takenOut: (title) => `Took “${title}” out of the collection.`,
  menu: {
    collect: "Add to a collection",
    earlier: "Move earlier",
    later: "Move later",
    first: "Move to the start",
    takeOut: "Take out of this collection",
    read: "Open on the reading page",
    wordsOnly: "This is no chart: keep only a description",
    remove: "Delete",
  },

  saving: { saved: "Saved", saving: "Saving…", waiting: "Not saved yet: waiting for Touchplot" },
  /** @type {(name: string | null) => string} */
  changedBy: (name) => `This figure was just changed elsewhere${name ? `, by ${name}` : ""}.`,
  /** @type {(typed: string | undefined) => string} */
  notSaved: (typed) => `Your own change${typed ? `, “${typed}”,` : ""} was not saved.`,
  again: "Try again",
  anyway: "Make it anyway",
  tooSoon: "The rows were still changing, so that was not done. Try it again.",
  /** @type {About} */
  notApproved: (reason) => `Not approved yet. ${reason} To go on without that, approve again.`,
  /** @type {About} */
  refused: (reason) => `Your last change was not saved: ${reason}`,
  /** @type {(text: string, button: string) => string} */
  unsent: (text, button) => `“${text}” does not count until you choose “${button}”.`,
  gone: "This figure has been deleted.",
  /** @type {(verb: string, label: string | null) => string} */
  travel: (verb, label) => (label ? `${verb}: ${label}` : verb),
  /** @type {(title: string, left: number) => string} */
  approved: (title, left) => `Approved “${title}”. ${left ? `${left} to go.` : "That was the last."}`,
  noNext: "There is no other figure to review.",
  /** @type {(number: number) => string} */
  doubt: (number) => `doubt ${number}`,
  /** @type {(number: number) => string} */
  note: (number) => `note ${number}`,
  /** @type {(number: number) => string} */
  row: (number) => `row ${number}`,
  /** @type {(number: number) => string} */
  unnamed: (number) => `Series ${number}`,
  /** @type {(number: number) => string} */
  seriesName: (number) => `Name of series ${number}`,
  /** @type {(name: string, count: number) => string} */
  tableOf: (name, count) => `Table of ${name}, ${counted(count, "point")}`,
  /** @type {(heading: string, number: number) => string} */
  cell: (heading, number) => `${heading}, row ${number}`,
  axes: { x: "X axis", y: "Y axis", y2: "Second y axis" },
  sidewaysAxes: { x: "Vertical axis", y: "Horizontal axis", y2: "Second horizontal axis" },
  /** @type {(axis: string, number: number) => string} */
  tick: (axis, number) => `${axis}, tick ${number}`,
  ticksHint: {
    values: "Correct a tick, and every value follows. If the other ticks are still wrong, correct a second.",
    labels: "Correct a label, and its points follow.",
    none: "This axis has no scale. Give the values at its two ends.",
    unread: "This axis has no scale. Give the values of its first and last ticks.",
  },
  /** @type {About} */
  ticksNow: (values) => `The ticks are now ${values}.`,
  addSeries: "Add a series of",
  kinds: { line: "Line", scatter: "Points", bar: "Bars" },
  /** @type {About} */
  makeKind: (kind) => `Change to ${kind.toLowerCase()}`,
  /** @type {About} */
  moveTo: (axis) => `Move to the ${axis.toLowerCase()}`,
  /** @type {About} */
  merge: (name) => `Merge with ${name}`,
  /** @type {About} */
  swapNames: (name) => `Swap names with ${name}`,
  /** @type {About} */
  swapPoints: (name) => `From here on, swap with ${name}`,
  split: "Start a new series here",
  /** @type {(name: string, x: string, y: string) => string} */
  point: (name, x, y) => `${name}: ${x}, ${y}`,
  /** @type {About} */
  addingTo: (name) => `Click to add points to ${name}.`,
  hints: {
    move: "Drag a point to move it. Click a number to correct it.",
    add: "Add a series first.",
    trace: "Click on a line that was missed.",
    corners: "Drag the corners to where the axes end. Corner 1 is the top left.",
    busy: "Looking at the picture…",
  },
  traced: "The line was traced, as a new series.",
  reread: "The plot was recognised again.",
};
