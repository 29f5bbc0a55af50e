/** Follows the server's events, in order, and after a lost connection from where it left off. */

import { io } from "../../vendor/socket.io.esm.min.js";
import { persist, reasonOf, unlessMissing } from "./api.js";
import { part } from "./dom.js";
import { queue, sleep } from "./turns.js";
import { words } from "./words.js";

/**
 * @typedef {object} Page
 * @property {() => Promise<unknown>} load fetches what there is now; the events follow it
 * @property {(event: {upload: string, stage: import("./words.js").Stage, page?: number}) => unknown} [progress]
 * @property {(event: {upload: string, id: string, revision: number, title: string, svg: string}) => unknown} [figure]
 * @property {(event: {upload: string, figures: string[], message: string | null}) => unknown} [done]
 * @property {(event: {id: string | null}) => unknown} [status]
 * @property {() => unknown} [collections]
 * @property {(event: {id: string, test_mode: boolean}) => unknown} [mode]
 * @property {(event: {upload: string, message: string}) => unknown} [failed]
 * @property {(event: {id: string}) => unknown} [removed]
 * @property {(event: {id: string, name: string}) => unknown} [paired]
 * @property {(text: string) => void} say
 */

// In milliseconds: the longest pause between tries to connect, and how long one that is under way is waited for.
const RETRY_MS = 2000;
const CONNECTING_MS = 3000;
const EVENTS = /** @type {const} */ ([
  "progress",
  "figure",
  "done",
  "failed",
  "removed",
  "status",
  "collections",
  "mode",
  "paired",
]);

/** @param {Page} page */
export function follow(page) {
  const notice = part("#connection");
  let since = Number(document.body.dataset.since);
  const turns = queue();
  /** @type {Promise<boolean>} The outcome of the present try to connect, or else of the last. */
  let outcome;
  /** @type {(connected: boolean) => void} */
  let settle;
  const expectOutcome = () => (outcome = new Promise((resolve) => (settle = resolve)));
  expectOutcome();

  /** @param {string} trouble empty when all is well */
  function show(trouble) {
    if (trouble === notice.textContent) return;
    notice.textContent = trouble;
    page.say(trouble || words.reconnected);
  }

  /**
   * Steps run one after another. One that needs the server waits for it to be back.
   * @param {() => unknown} step
   */
  function inTurn(step) {
    // What was deleted meanwhile has an event of its own further on.
    turns(() => persist(step))
      .catch(unlessMissing)
      .catch((error) => page.say(reasonOf(error)));
  }

  const socket = io({
    auth: (send) => send({ since }),
    reconnectionDelayMax: RETRY_MS,
    // A WebSocket stays with one web node. Polling is for networks that block it.
    transports: ["websocket", "polling"],
    tryAllTransports: true,
  });
  inTurn(page.load);
  for (const name of EVENTS) {
    socket.on(name, (event) => {
      if (event.seq <= since) return;
      since = event.seq;
      inTurn(() => page[name]?.(event));
    });
  }
  // A backup was restored, so nothing on the page can be relied on.
  socket.on("reset", () => location.reload());
  socket.on("connect", () => {
    settle(true);
    show("");
  });
  socket.on("disconnect", () => {
    expectOutcome();
    show(socket.active ? words.disconnected : words.signedOut);
  });
  socket.on("connect_error", (/** @type {Error & {data?: {retry?: boolean}}} */ error) => {
    settle(false);
    if (error.data?.retry) setTimeout(() => socket.connect(), RETRY_MS);
    show(socket.active || error.data?.retry ? words.disconnected : words.signedOut);
  });

  /**
   * Whether a request is worth making: with the server away, one may hang for a minute before it fails.
   * A page that has just woken, as on coming back from the system's camera, is given time to connect.
   */
  const reachable = async () => socket.connected || Boolean(await Promise.race([outcome, sleep(CONNECTING_MS)]));
  return { socket, reachable };
}
