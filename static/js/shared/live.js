/** Follows the server's events, in order, and after a lost connection from where it left off. */

import { io } from "../../vendor/socket.io.esm.min.js";
import { Missing, Unreachable, reasonOf } from "./api.js";
import { part } from "./dom.js";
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

const RETRY_MS = 2000;
const EVENTS = /** @type {const} */ ([
  "progress", "figure", "done", "failed", "removed", "status", "collections", "mode", "paired",
]);

/** @param {Page} page */
export function follow(page) {
  const notice = part("#connection");
  let since = Number(document.body.dataset.since);
  let turn = Promise.resolve();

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
    turn = turn.then(() => persist(step));
  }

  /** @param {() => unknown} step */
  async function persist(step) {
    for (;;) {
      try {
        await step();
        return;
      } catch (error) {
        // What was deleted meanwhile has an event of its own further on.
        if (error instanceof Missing) return;
        if (!(error instanceof Unreachable)) return page.say(reasonOf(error));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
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
  socket.on("connect", () => show(""));
  // A backup was restored, so nothing on the page can be relied on.
  socket.on("reset", () => location.reload());
  socket.on("disconnect", () => show(socket.active ? words.disconnected : words.signedOut));
  socket.on("connect_error", (/** @type {Error & {data?: {retry?: boolean}}} */ error) => {
    if (error.data?.retry) setTimeout(() => socket.connect(), RETRY_MS);
    show(socket.active || error.data?.retry ? words.disconnected : words.signedOut);
  });
  return socket;
}
