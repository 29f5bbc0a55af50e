/** The strings that the shared scripts and the connect page show or speak. */

/** @typedef {"sending" | "queued" | "looking" | "reading" | "tracing" | "checking"} Stage */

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
  failed: (/** @type {string} */ name, /** @type {string} */ reason) => `${name}: ${reason}`,

  serving: {
    off: "Only this computer can reach Touchplot. If its firewall asks when you start, allow incoming connections.",
    on: "Tablets on the same network as this computer can reach Touchplot.",
    offline: "This computer is on no private network. Join the tablet's Wi-Fi, then reload this page.",
    proxy: "Tablets reach Touchplot at the same address as you do.",
  },
  startServing: "Start serving tablets",
  stopServing: "Stop serving tablets",
  confirmStopServing: "Disconnect every tablet? They stay paired.",
  enterCode: (/** @type {string} */ name) => `The pairing code for ${name} is`,
  codeExpired: "The pairing code has run out. Get a new one.",
  paired: (/** @type {string} */ name) => `${name} is paired.`,
  pairedBy: (/** @type {string} */ role, /** @type {string} */ by, /** @type {string} */ day) =>
    `A ${role}, paired by ${by} on ${day}`,
  madeOn: (/** @type {string} */ day) => `Made on ${day}`,
  confirmRevoke: {
    member: (/** @type {string} */ name) => `Revoke ${name}? Access ends at once. No figure is deleted.`,
    link: (/** @type {string} */ title) => `Revoke this link to “${title}”? It stops working at once.`,
  },
  revoked: (/** @type {string} */ name) => `Revoked: ${name}.`,
};
