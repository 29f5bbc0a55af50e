/** The strings that more than one page shows or speaks. */

/** @typedef {"sending" | "queued" | "looking" | "reading" | "tracing" | "checking"} Stage */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string, longest: number) => string} */
export const shortened = (text, longest) => (text.length > longest ? `${text.slice(0, longest - 1)}…` : text);

export const words = {
  /** @type {Record<Stage, string>} In the order that they happen. */
  stages: {
    sending: "Sending the picture.",
    queued: "Waiting its turn.",
    looking: "Looking for the chart.",
    reading: "Reading the labels.",
    tracing: "Tracing the data.",
    checking: "Checking the result.",
  },
  unreachable: "Touchplot cannot be reached. Check that it is running, then try again.",
  disconnected: "The connection to Touchplot is lost. This page will catch up when it is back.",
  reconnected: "Connected again.",
  signedOut: "You are signed out. Reload this page to sign in or pair again.",
  tooLarge: (/** @type {number} */ megabytes) => `The file is too large. The limit is ${megabytes} MB.`,
  unreadable: "It cannot be opened. If it is a folder, add the files in it. If it has moved, choose it again.",
  pageTitle: (/** @type {string} */ title) => `${title} – Touchplot`,
};
