/** One figure under a reader's fingers and keys. It knows nothing of the page around it, or of a server. */

import { Player } from "../audio/player.js";
import { sound } from "../audio/sound.js";
import { settings } from "../settings.js";
import { words } from "../words.js";
import { COMMANDS, NAMES, commandFor } from "./commands.js";
import { Cursor } from "./cursor.js";
import { stopAt } from "./figure.js";
import { Glass } from "./glass.js";
import { Hands } from "./hands.js";
import { sayView } from "./phrases.js";

/**
 * @typedef {import("./figure.js").Figure} Figure
 * @typedef {"brief" | "details" | "nearby"} Telling
 * @typedef {(deed: string, byGesture: boolean) => void} Watcher a deed is a command's name, or "show", "place",
 *   "press", "data", "rest", or "met " and a cue
 */

export class Explorer {
  /** @type {Figure | undefined} */
  figure;
  /** @type {Cursor | undefined} Absent where the figure has no data. */
  cursor;
  /** @type {import("./scene.js").View} */
  #view = {};
  #player = new Player();
  /** @type {Watcher[]} */
  #watchers = [];
  /** @type {Telling | undefined} What was told by the last thing that the reader did. */
  #told;
  /** @type {import("./figure.js").Point | undefined} Where the gesture that is being carried out was made. */
  #pointed;
  #speech;

  /**
   * @param {HTMLElement} element
   * @param {import("../audio/speech.js").Speech} speech
   */
  constructor(element, speech) {
    this.#speech = speech;
    this.glass = new Glass(element);
    this.hands = new Hands(this.glass, {
      press: () => {
        this.#player.stop();
        this.#did("press");
        if (!this.figure) speech.say(words.nothingOpen);
      },
      say: (text, wait) => speech.say(text, { wait }),
      meet: (cue) => ["data", `met ${cue}`].forEach((deed) => this.#did(deed)),
      rest: (place, crowd, wait) => {
        if (!this.cursor) return;
        speech.say(this.cursor.go(place, crowd ? words.crowd(crowd) : "").text, { wait });
        this.#told = undefined;
        this.#placed();
        this.#did("rest");
      },
      gesture: (gesture, point) => {
        this.#pointed = point;
        for (const name of NAMES) if (COMMANDS[name].gesture === gesture) this.run(name);
        this.#pointed = undefined;
      },
    });
    element.addEventListener("keydown", (event) => {
      const name = commandFor(event);
      if (!name || name === "leave") return;
      event.preventDefault();
      event.stopPropagation();
      this.run(name);
    });
  }

  /** @param {ParentNode} root holds buttons that each name a command in `data-command` */
  bindButtons(root) {
    for (const name of NAMES) {
      for (const button of root.querySelectorAll(`[data-command=${name}]`)) {
        button.textContent ||= words.commands[name];
        button.addEventListener("click", () => this.run(name));
      }
    }
  }

  /** @param {Watcher} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * @param {Figure | undefined} figure
   * @param {import("./cursor.js").Bookmark} bookmark
   */
  show(figure, bookmark = {}) {
    this.#replace(figure, bookmark, {});
  }

  /**
   * Shows another version of the same figure, at the same place and in the same view.
   * @param {Figure} figure
   */
  revise(figure) {
    const { zoom, alone } = this.#view;
    this.#replace(figure, this.cursor?.bookmark ?? {}, {
      zoom,
      alone: figure.series.find(({ id }) => id === alone?.id),
    });
  }

  /** @param {import("./commands.js").CommandName} name */
  run(name) {
    const { move, act } = COMMANDS[name];
    if (name !== "tell") this.#told = undefined;
    if (move) this.answer(move);
    act?.(this);
    this.#did(name);
  }

  /**
   * Moves the cursor, and gives the tone first and the words after it.
   * @param {(cursor: Cursor) => import("./cursor.js").Answer} move
   * @param {boolean} silently where the control that moved it is read out by the screen reader
   */
  answer(move, silently = false) {
    this.#withData((figure, cursor) => {
      const { text, moved, blocked } = move(cursor);
      if (moved) this.#player.note(figure, cursor.place);
      if (blocked) sound().cue("edge");
      if (silently && !settings.ownVoice) this.#speech.caption(text);
      else this.#speech.say(text);
      this.#follow(cursor.place);
    });
  }

  /**
   * A touch cuts a description short, but never the doubts: no value is heard before them.
   * @param {string[]} doubts
   */
  warn(doubts) {
    if (doubts.length) this.#speech.say([words.doubtsAhead, ...doubts].join(" "), { wait: true, firm: true });
  }

  /**
   * @param {Telling} what
   * @param {{wait?: boolean}} manner
   */
  tell(what, { wait = false } = {}) {
    const { figure } = this;
    if (!figure) return this.#speech.say(words.nothingOpen, { wait });
    if (!wait) this.silence();
    const { doubts, brief, details, nearby } = figure;
    if (what !== "nearby") this.warn(doubts);
    const paragraphs = {
      brief: [brief, ...(nearby && settings.verbosity !== "brief" ? [words.nearbyOffered] : [])],
      details: details.length ? details : [brief],
      nearby: [nearby ? words.nearby(nearby) : words.noNearby],
    };
    for (const paragraph of paragraphs[what]) this.#speech.say(paragraph, { wait: true });
  }

  /** The short description, and at each repeat a longer one. */
  tellMore() {
    const { details = [], nearby = "" } = this.figure ?? {};
    const tellings = /** @type {Telling[]} */ (
      ["brief", details.length && "details", nearby && "nearby"].filter(Boolean)
    );
    const rank = this.#told ? (tellings.indexOf(this.#told) + 1) % tellings.length : 0;
    this.tell((this.#told = tellings[rank]));
    if (tellings[rank + 1] && settings.verbosity !== "brief") this.#speech.say(words.againForMore, { wait: true });
  }

  /** @param {boolean} all */
  play(all) {
    this.#withData((figure, { place }) => {
      sound();
      this.#player.each(figure, all ? figure.series : [place.series], (name) => this.#speech.say(name));
    });
  }

  playOn() {
    this.#withData((figure, cursor) =>
      this.#player.onwards(figure, cursor.place, (reached) => {
        cursor.go(reached);
        this.#placed();
      }),
    );
  }

  silence() {
    this.#player.stop();
    this.#speech.hush();
  }

  /**
   * Goes round from all series through each alone.
   * @param {1 | -1} way
   */
  isolate(way) {
    this.#withData((figure, cursor) => {
      if (figure.series.length < 2) return this.#speech.say(words.onlySeries);
      const round = [undefined, ...figure.series];
      const alone = round[(round.indexOf(this.#view.alone) + way + round.length) % round.length];
      this.#look({ alone });
      if (alone) {
        cursor.toSeries(alone);
        this.#player.note(figure, cursor.place);
      }
      this.#speech.say(alone ? words.alone(alone.heading) : words.allSeries);
      this.#placed();
    });
  }

  /** What was under the finger, or at the cursor, stays where it is. */
  zoom() {
    this.#withData((_, { place }) => {
      const at = (this.#pointed && this.glass.scene?.toFigure(this.#pointed)) ?? stopAt(place).at;
      this.#look({ zoom: this.#view.zoom ? undefined : at });
      if (this.glass.scene) this.#speech.say(sayView(this.glass.scene));
    });
  }

  /** @param {(figure: Figure, cursor: Cursor) => void} use */
  #withData(use) {
    this.#player.stop();
    if (this.figure && this.cursor) use(this.figure, this.cursor);
    else this.#speech.say(this.figure ? words.nothingDrawn : words.nothingOpen);
  }

  /**
   * @param {Figure | undefined} figure
   * @param {import("./cursor.js").Bookmark} bookmark
   * @param {import("./scene.js").View} view
   */
  #replace(figure, bookmark, view) {
    this.#player.stop();
    this.figure = figure;
    this.cursor = figure?.series.length ? new Cursor(figure, bookmark) : undefined;
    [this.#view, this.#told] = [view, undefined];
    this.#look({});
    this.#did("show");
    this.#placed();
  }

  /** @param {import("./scene.js").View} change */
  #look(change) {
    this.hands.forget();
    this.glass.show(this.figure, (this.#view = { ...this.#view, ...change }));
  }

  /**
   * Keeps in view a place that was reached by a key.
   * @param {import("./figure.js").Place} place
   */
  #follow(place) {
    const [{ scene }, { at }] = [this.glass, stopAt(place)];
    if (this.#view.alone && this.#view.alone !== place.series) this.#look({ alone: place.series });
    if (scene?.zoomed && !scene.holds(scene.toGlass(at))) this.#look({ zoom: at });
    this.#placed();
  }

  #placed() {
    this.glass.point(this.cursor?.started ? this.cursor.place : undefined);
    this.#did("place");
  }

  /** @param {string} deed */
  #did(deed) {
    for (const watcher of this.#watchers) watcher(deed, Boolean(this.#pointed));
  }
}
