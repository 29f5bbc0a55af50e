/** Every string that the connect page's scripts show or speak. */

export const words = {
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
