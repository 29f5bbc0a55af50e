/** Touch mode: the chart fills the screen, and the page speaks for itself while the screen reader is off. */

import { find, part } from "../../shared/dom.js";
import { sound } from "../audio/sound.js";
import { COMMANDS, NAMES } from "../explore/commands.js";
import { sayPlace } from "../explore/phrases.js";
import { warmUp } from "../explore/probe.js";
import { settings } from "../settings.js";
import { words } from "../words.js";
import { makeControlsSpeak } from "./speaking-controls.js";

// Leaving by mistake would strand a reader whose screen reader is off, so the gesture is asked for again.
const CONFIRM_MS = 8000;

export class TouchMode {
  active = false;
  /** @type {(() => void) | undefined} */
  onLeave;
  #dialog = find("#touch", HTMLDialogElement);
  #asked = -Infinity;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #awake;
  #explorer;
  #speech;

  /**
   * @param {import("../explore/explorer.js").Explorer} explorer
   * @param {import("../audio/speech.js").Speech} speech
   */
  constructor(explorer, speech) {
    this.#explorer = explorer;
    this.#speech = speech;
    makeControlsSpeak(part(".bar", this.#dialog), speech);
    this.#dialog.addEventListener("close", () => this.#left());
    // A wake lock ends when the page is hidden.
    document.addEventListener("visibilitychange", () => this.active && !document.hidden && this.#stayAwake());
    explorer.watch((deed, byGesture) => {
      if (!this.active) return;
      if (deed === "help") this.#help();
      if (["askX", "askY", "braille"].includes(deed)) speech.say(words.touch.notHere);
      if (deed !== "leave") return;
      if (!byGesture || performance.now() - this.#asked < CONFIRM_MS) return this.#dialog.close();
      this.#asked = performance.now();
      speech.say(words.touch.confirm);
    });
  }

  /** Must be called from a click or a key, which lets the sound and the voice start. */
  enter() {
    sound();
    this.#dialog.showModal();
    this.#switch(true, part(".slot", this.#dialog));
    this.#explorer.glass.element.focus();
    this.#stayAwake();
    this.#explorer.silence();
    this.#speech.say(words.touch.entered, { wait: true });
  }

  /** What a reader needs next, outside a tutorial. Doubts are told again: they may not have been heard. */
  orient() {
    const { figure, cursor } = this.#explorer;
    this.#explorer.warn(figure?.doubts ?? []);
    if (settings.verbosity !== "brief") this.#speech.say(words.touch.basics, { wait: true });
    if (cursor?.started) this.#sayPlace();
    else this.#speech.say(figure?.brief ?? words.nothingOpen, { wait: true });
  }

  #left() {
    this.onLeave?.();
    this.#explorer.silence();
    this.#speech.say(words.touch.left);
    this.#sayPlace();
    this.#switch(false, part("#home"));
    this.#asked = -Infinity;
    this.#awake?.then((lock) => lock?.release());
    (this.#explorer.cursor ? this.#explorer.glass.element : part("#title")).focus();
  }

  /**
   * @param {boolean} on
   * @param {HTMLElement} parent for the glass
   */
  #switch(on, parent) {
    const { glass, hands } = this.#explorer;
    hands.liftAll();
    this.active = this.#speech.selfVoicing = hands.enabled = glass.forFingers = on;
    glass.element.classList.toggle("explorable", on);
    parent.prepend(glass.element);
    glass.draw();
    if (on && glass.scene) warmUp(glass.scene);
  }

  #sayPlace() {
    const { figure, cursor } = this.#explorer;
    if (figure && cursor?.started) this.#speech.say(words.touch.place(sayPlace(figure, cursor.place)), { wait: true });
  }

  #help() {
    this.#speech.say(words.touch.sounds);
    for (const name of NAMES) {
      const { gesture } = COMMANDS[name];
      if (gesture) this.#speech.say(`${words.gestures[gesture]}: ${words.commands[name]}.`, { wait: true });
    }
  }

  #stayAwake() {
    // It is refused on a low battery, and absent without HTTPS.
    this.#awake = navigator.wakeLock?.request("screen").catch(() => undefined);
  }
}
