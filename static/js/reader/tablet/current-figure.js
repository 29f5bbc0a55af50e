/** Which of the library's figures is open, and the news of the others. The open one never changes unasked. */

import { Unreachable, reasonOf } from "../../shared/api.js";
import { find, part } from "../../shared/dom.js";
import { soundIfStarted } from "../audio/sound.js";
import { recall, remember, settings } from "../settings.js";
import { words } from "../words.js";
import { Library } from "./library.js";
import { Listing } from "./listing.js";

/**
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("../explore/figure.js").Figure} Figure
 */

// In milliseconds. Figures that come this close together are announced as one piece of news.
const GATHER_MS = 400;
// A caregiver's page saves at every change. The reader hears of the first, and of the rest after this long a pause.
const CORRECTING_MS = 8000;
// So many figures remember the reader's place in them.
const BOOKMARKS = 30;

export class CurrentFigure {
  /** @type {{id: string, revision: number, withheld: boolean, doubts: string[], title: string} | undefined} */
  #open;
  /** @type {{id: string, among: string[]} | undefined} The last one asked for, and the list that it was chosen from. */
  #wanted;
  /** @type {string[]} Those that were last announced. */
  #arrived = [];
  /** @type {Entry[]} */
  #news = [];
  /** @type {Set<string>} One that the reader opens before it is announced is no news. */
  #opened = new Set();
  /** @type {Map<string, import("../explore/cursor.js").Bookmark>} The last one opened is last. */
  #bookmarks = new Map(recall("places").bookmarks);
  #arrival = find("#arrival", HTMLButtonElement);
  /** @type {string | undefined} The figure whose picture is shown. */
  #pictured;
  #gathering = 0;
  #correcting = 0;
  #desk;
  #listing;
  #awaited;

  /**
   * @param {import("../page/desk.js").Desk} desk
   * @param {boolean} tablet
   * @param {import("./shelf.js").Shelf | undefined} shelf
   * @param {(upload?: string) => Promise<boolean>} awaited whether an upload is a photo that the reader is waiting for
   */
  constructor(desk, tablet, shelf, awaited) {
    this.#desk = desk;
    this.#awaited = awaited;
    this.library = new Library(tablet, shelf, {
      changed: () => this.#listing.draw(),
      arrived: (entry) => this.#gather(entry),
      revised: (entry, figure) => this.#revise(entry, figure),
      removed: (entry) => {
        this.#opened.delete(entry.id);
        this.#remove(entry);
      },
      say: (text) => this.#say(text),
    });
    this.#listing = new Listing(this.library, (id, among) => this.open(id, { among }));
    this.#arrival.addEventListener("click", () => this.next());
    desk.explorer.watch((deed) => {
      if (deed === "show") this.underlay();
      if (deed !== "place" || !this.#open || desk.practising) return;
      this.#bookmarks.delete(this.#open.id);
      this.#bookmarks.set(this.#open.id, desk.explorer.cursor?.bookmark ?? {});
      remember("places", { bookmarks: [...this.#bookmarks].slice(-BOOKMARKS) });
    });
  }

  get id() {
    return this.#desk.practising ? undefined : this.#open?.id;
  }

  /** Opens the figure in the address. A home screen app starts with none, and takes up the last. */
  async resume() {
    const last = [...this.#bookmarks.keys()].at(-1) ?? "";
    const id = location.pathname.split("/")[2] || (this.library.find(last) && last);
    if (id && !this.#wanted) await this.open(id, { unasked: true });
  }

  /**
   * @param {string} id
   * @param {{among?: string[], unasked?: boolean, preface?: string}} manner
   */
  async open(id, { among = [], unasked = false, preface = "" } = {}) {
    const wanted = (this.#wanted = { id, among });
    if (this.#arrival.value === id) this.#arrival.hidden = true;
    const { speech, explorer, touchMode } = this.#desk;
    const loaded = await this.library.figure(id).catch((error) => {
      speech.say(reasonOf(error), { wait: unasked });
      // `resume` tries again when the server is back.
      if (unasked && error instanceof Unreachable && wanted === this.#wanted) this.#wanted = undefined;
    });
    if (!loaded || wanted !== this.#wanted) return;
    const { figure, revision, outdated } = loaded;
    this.#become(id, revision, figure);
    this.#desk.open(figure, this.#bookmarks.get(id));
    this.#stopCorrecting();
    if (!unasked) {
      explorer.silence();
      if (!touchMode.active) part("#title").focus();
    }
    if (preface) this.#say(preface);
    if (outdated) speech.say(words.outdated, { wait: true, firm: true });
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
    const all = this.library.entries.map(({ id }) => id);
    if (!this.#arrival.hidden)
      return this.open(this.#arrival.value, { among: [...new Set([...this.#arrived, ...all])] });
    const left = this.#wanted?.among.filter((id) => all.includes(id)) ?? [];
    const among = left.length > 1 ? left : all;
    const id = among[(among.indexOf(this.#wanted?.id ?? "") + 1) % among.length];
    if (!id || id === this.id) return this.#desk.speech.say(words.noOtherFigure);
    await this.open(id, { among });
  }

  /** Shows the original picture beneath the chart, or takes it away, as the settings say. */
  async underlay() {
    const { explorer } = this.#desk;
    const id = settings.picture ? this.id : undefined;
    if (id === this.#pictured) return;
    this.#pictured = id;
    explorer.glass.underlay(undefined);
    const picture = id && (await this.library.picture(id));
    if (picture && id === this.#pictured) explorer.glass.underlay(picture);
  }

  /**
   * @param {string} id
   * @param {number} revision
   * @param {Figure} figure
   */
  #become(id, revision, { withheld, doubts, title }) {
    this.#open = { id, revision, withheld, doubts, title };
    this.#opened.add(id);
    this.#point(id);
  }

  /** @param {string} [id] */
  #point(id) {
    history.replaceState(null, "", id ? `/read/${id}` : "/read");
    this.#listing.openId = id;
    this.#listing.draw();
  }

  /** @param {string} text news, which waits for what is being said */
  #say(text) {
    this.#desk.speech.say(text, { wait: true });
  }

  /** @param {Entry} entry */
  #gather(entry) {
    this.#news.push(entry);
    clearTimeout(this.#gathering);
    this.#gathering = setTimeout(() => this.#announce(this.#news.splice(0)), GATHER_MS);
  }

  /** @param {Entry[]} arrivals */
  async #announce(arrivals) {
    const awaited = await Promise.all(arrivals.map(({ upload }) => this.#awaited(upload)));
    const news = arrivals.filter(({ id }, index) => !awaited[index] && this.library.find(id) && !this.#opened.has(id));
    if (!news.length) return;
    const [{ id, title }, preface] = [news[0], words.arrived(news.map(({ title }) => title))];
    soundIfStarted()?.cue("news");
    this.#arrived = news.map((entry) => entry.id);
    if (!this.#open && !this.#desk.practising) return this.open(id, { unasked: true, preface });
    Object.assign(this.#arrival, { value: id, textContent: words.openArrived(title), hidden: false });
    // Firm, since a finger that is exploring would otherwise cut it off unheard.
    this.#desk.speech.say(`${preface} ${words.howToOpen}`, { wait: true, firm: true });
  }

  /**
   * @param {Entry} entry
   * @param {Figure} figure
   */
  #revise({ id, revision }, figure) {
    const before = this.#open;
    if (before?.id !== id) return;
    if (revision === before.revision && figure.withheld === before.withheld) return;
    this.#become(id, revision, figure);
    this.#desk.revise(figure);
    if (revision !== before.revision) this.#tellCorrected(figure.title);
    this.#desk.explorer.warn(figure.doubts.filter((doubt) => !before.doubts.includes(doubt)));
  }

  /** @param {string} title */
  #tellCorrected(title) {
    const tell = () => this.#desk.speech.say(words.corrected(title), { wait: true, firm: true });
    const first = !this.#correcting;
    if (first) tell();
    clearTimeout(this.#correcting);
    this.#correcting = setTimeout(() => {
      this.#stopCorrecting();
      if (!first) tell();
    }, CORRECTING_MS);
  }

  #stopCorrecting() {
    clearTimeout(this.#correcting);
    this.#correcting = 0;
  }

  /** @param {Entry} entry */
  #remove({ id }) {
    if (this.#arrival.value === id) this.#arrival.hidden = true;
    if (this.#open?.id !== id) return;
    const { title } = this.#open;
    const focused = document.activeElement?.closest(".with-figure");
    this.#open = undefined;
    this.#stopCorrecting();
    this.#desk.open(undefined);
    this.#point();
    if (focused) part("#title").focus();
    this.#desk.explorer.silence();
    this.#desk.speech.say(words.removed(title), { wait: true, firm: true });
  }
}
