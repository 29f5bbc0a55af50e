/** Which of the library's figures is open, and the reader's place in each. The open one never changes unasked. */

import { Unreachable, reasonOf } from "../../shared/api.js";
import { part } from "../../shared/dom.js";
import { recall, remember } from "../../shared/memory.js";
import { settings } from "../settings.js";
import { words } from "../words.js";
import { Library } from "./library.js";
import { Listing } from "./listing.js";
import { News } from "./news.js";

/** @typedef {import("../explore/figure.js").Figure} Figure */

// So many figures remember the reader's place in them.
const BOOKMARKS = 30;

export class CurrentFigure {
  /** @type {{id: string, revision: number, figure: Figure} | undefined} */
  #open;
  /** @type {{id: string, among: string[]} | undefined} The last one asked for, and the list that it was chosen from. */
  #wanted;
  /** @type {Map<string, import("../explore/cursor.js").Bookmark>} The last one opened is last. */
  #bookmarks = new Map(recall("bookmarks", []));
  /** @type {object | undefined} The `#open` whose picture is shown. */
  #pictured;
  #desk;
  #listing;
  #news;

  /**
   * @param {import("../page/desk.js").Desk} desk
   * @param {object} server
   * @param {boolean} server.tablet the page is a paired tablet's
   * @param {import("./shelf.js").Shelf} [server.shelf]
   * @param {(upload?: string) => Promise<boolean>} server.awaited whether the reader is waiting for an upload
   * @param {() => Promise<boolean>} server.reachable
   */
  constructor(desk, { tablet, shelf, awaited, reachable }) {
    this.#desk = desk;
    this.library = new Library(tablet, shelf, {
      changed: () => this.#listing.draw(),
      arrived: (entry) => this.#news.arrived(entry),
      revised: (id, revision, figure) => this.#revise(id, revision, figure),
      removed: (id) => this.#remove(id),
      say: (text) => desk.speech.say(text, { wait: true }),
      reachable,
    });
    this.#listing = new Listing(this.library, (id, among) => this.open(id, { among }));
    this.#news = new News(desk.speech, awaited, (ids, preface) => {
      const idle = !this.#open && !desk.practising;
      if (idle) this.open(ids[0], { among: this.#startingWith(ids), unasked: true, preface });
      return idle;
    });
    desk.explorer.watch((deed) => {
      if (deed === "show") this.underlay();
      if (deed !== "place" || !this.id) return;
      this.#bookmarks.delete(this.id);
      this.#bookmarks.set(this.id, desk.explorer.cursor?.bookmark ?? {});
      remember("bookmarks", [...this.#bookmarks].slice(-BOOKMARKS));
    });
  }

  get id() {
    return this.#desk.practising ? undefined : this.#open?.id;
  }

  /** Opens the figure in the address. A home screen app starts with none, and takes up the last. */
  async resume() {
    const last = [...this.#bookmarks.keys()].at(-1) ?? "";
    const id = location.pathname.split("/")[2] || this.library.find(last)?.id;
    if (id && !this.#wanted && !this.#desk.practising) await this.open(id, { unasked: true });
  }

  /**
   * @param {string} id
   * @param {{among?: string[], unasked?: boolean, preface?: string}} manner
   */
  async open(id, { among = [], unasked = false, preface = "" } = {}) {
    const wanted = (this.#wanted = { id, among });
    this.#news.opened(id);
    const { speech, explorer, touchMode } = this.#desk;
    const loaded = await this.library.figure(id).catch((error) => {
      speech.say(reasonOf(error), { wait: unasked });
      // `resume` tries again when the server is back.
      if (unasked && error instanceof Unreachable && wanted === this.#wanted) this.#wanted = undefined;
    });
    if (!loaded || wanted !== this.#wanted) return;
    const { figure, revision, outdated } = loaded;
    // As a doubt, it is shown as well as spoken, and told again wherever doubts are.
    if (outdated) figure.doubts.unshift(words.outdated);
    this.#become({ id, revision, figure });
    this.#desk.open(figure, this.#bookmarks.get(id));
    if (!unasked) {
      explorer.silence();
      if (!touchMode.active) part("#title").focus();
    }
    if (preface) speech.say(preface, { wait: true });
    explorer.tell("brief", { wait: true });
  }

  /** @param {string[]} ids the charts in the reader's photo */
  async offer(ids) {
    this.#listing.found = ids.length > 1 ? ids : [];
    const titles = ids.map((id) => this.library.find(id)?.title ?? "");
    await this.open(ids[0], { among: ids, preface: ids.length > 1 ? words.photos.found(titles) : "" });
  }

  /** What has just arrived, or else the next in the list that the open one came from. */
  async next() {
    const { offered } = this.#news;
    if (offered.length) return this.open(offered[0], { among: this.#startingWith(offered) });
    const all = new Set(this.#startingWith([]));
    const left = this.#wanted?.among.filter((id) => all.has(id)) ?? [];
    const among = left.length > 1 ? left : [...all];
    const id = among[(among.indexOf(this.#wanted?.id ?? "") + 1) % among.length];
    if (!id || id === this.id) return this.#desk.speech.say(words.noOtherFigure);
    await this.open(id, { among });
  }

  /** Shows the original picture beneath the chart, or takes it away, as the settings say. */
  async underlay() {
    const { glass } = this.#desk.explorer;
    const open = settings.picture && this.id ? this.#open : undefined;
    if (open === this.#pictured) return;
    this.#pictured = open;
    glass.underlay(undefined);
    const picture = open && (await this.library.picture(open.id, open.revision));
    if (open !== this.#pictured) return;
    glass.underlay(picture);
    // It may yet be downloaded.
    if (!picture) this.#pictured = undefined;
  }

  /** @param {string[]} ids come first, and then those of all the other figures */
  #startingWith(ids) {
    return [...new Set([...ids, ...this.library.entries.map(({ id }) => id)])];
  }

  /** @param {{id: string, revision: number, figure: Figure}} [open] */
  #become(open) {
    if (open?.id !== this.#open?.id) this.#news.forgetCorrections();
    this.#open = open;
    history.replaceState(null, "", open ? `/read/${open.id}` : "/read");
    this.#listing.openId = open?.id;
    this.#listing.draw();
  }

  /**
   * @param {string} id
   * @param {number} revision
   * @param {Figure} figure
   */
  #revise(id, revision, figure) {
    const before = this.#open;
    if (before?.id !== id || revision < before.revision) return;
    if (revision === before.revision && figure.withheld === before.figure.withheld) return;
    this.#become({ id, revision, figure });
    this.#desk.revise(figure);
    if (revision !== before.revision) this.#news.corrected(figure.title);
    this.#desk.explorer.warn(figure.doubts.filter((doubt) => !before.figure.doubts.includes(doubt)));
  }

  /** @param {string} id */
  #remove(id) {
    this.#news.removed(id);
    if (this.#open?.id !== id) return;
    const { title } = this.#open.figure;
    const focused = document.activeElement?.closest(".with-figure");
    this.#become(undefined);
    this.#desk.open(undefined);
    if (focused) part("#title").focus();
    this.#desk.explorer.silence();
    this.#desk.speech.say(words.removed(title), { wait: true, firm: true });
  }
}
