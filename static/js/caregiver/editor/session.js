/** One figure while it is being edited. Corrections are saved in order, and never over one that was not seen. */

import { Conflict, NotNow, Unreachable, reasonOf } from "../../shared/api.js";
import { toast } from "../../shared/toast.js";
import { getDraft, postEdit } from "../api.js";
import { words } from "../words.js";

/** @typedef {import("../api.js").Draft} Draft */

const RETRY_MS = 2000;

export class Session {
  /** How many times someone else has changed it. A correction that was begun before the last of those is held back. */
  surprises = 0;
  /** @type {keyof typeof words.saving} */
  state = "saved";
  /** The series that is worked on, and the index of its chosen point. */
  chosen = { series: 0, point: -1 };
  #unsaved = 0;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {Draft} draft
   * @param {(session: Session) => void} changed
   */
  constructor(draft, changed) {
    this.draft = draft;
    this.changed = () => changed(this);
  }

  get chart() {
    return this.draft.chart;
  }

  get series() {
    return this.chart.series.find(({ id }) => id === this.chosen.series) ?? this.chart.series.at(0);
  }

  /** @param {import("../api.js").Series} series */
  nameOf(series) {
    return series.name ?? words.unnamed(this.chart.series.indexOf(series) + 1);
  }

  /** @param {number} series its id */
  choose(series, point = -1) {
    if (series === this.chosen.series && point === this.chosen.point) return;
    this.chosen = { series, point };
    this.changed();
  }

  /**
   * Says itself what went wrong.
   * @param {import("../api.js").Edit} edit
   * @param {number} begun `surprises`, when the caregiver began it
   * @returns {Promise<boolean>} whether it was made
   */
  async edit(edit, begun = this.surprises) {
    this.#unsaved++;
    this.#show("saving");
    try {
      return await this.#inTurn(() => this.#save(edit, begun));
    } catch (error) {
      // The field is about to show the saved text again, so this is the only copy of what was typed.
      const again = { label: words.again, action: () => this.edit(edit) };
      toast(reasonOf(error), error instanceof NotNow ? again : undefined, true);
      return false;
    } finally {
      this.#show(--this.#unsaved ? "saving" : "saved");
    }
  }

  /** @param {number} [revision] that the server has announced. With none, only its standing has changed. */
  refresh(revision) {
    return this.#inTurn(async () => {
      if (revision !== undefined && revision <= this.draft.revision) return;
      if (this.#adopt(await getDraft(this.draft.id), this.draft.revision)) toast(words.changedBy(this.draft.changed_by));
      this.changed();
    });
  }

  /**
   * @param {import("../api.js").Edit} edit
   * @param {number} begun
   */
  async #save(edit, begun) {
    const { id, revision } = this.draft;
    while (begun === this.surprises) {
      try {
        if (this.#adopt(await postEdit(id, revision, edit), revision + 1)) toast(words.changedBy(this.draft.changed_by));
        return true;
      } catch (error) {
        if (error instanceof Unreachable) {
          this.#show("waiting");
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        } else if (!(error instanceof Conflict && this.#adopt(await getDraft(id), revision))) throw error;
      }
    }
    const typed = [edit.text, edit.x, edit.y].find((text) => typeof text === "string");
    const offer = { label: words.anyway, action: () => this.edit(edit) };
    toast(`${words.changedBy(this.draft.changed_by)} ${words.notSaved(typed)}`, offer, true);
    return false;
  }

  /**
   * @param {Draft} draft
   * @param {number} expected its revision, unless someone else has made one
   * @returns {boolean} whether someone has
   */
  #adopt(draft, expected) {
    this.draft = draft;
    if (draft.revision === expected) return false;
    this.surprises++;
    this.chosen.point = -1;
    return true;
  }

  /**
   * @template T
   * @param {() => Promise<T>} step
   */
  #inTurn(step) {
    const result = this.#turn.then(step);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** @param {Session["state"]} state */
  #show(state) {
    this.state = state;
    this.changed();
  }
}

/** @type {Session} The one that the editor's parts show and change. */
export let session;

/** @param {Session} opened */
export function setSession(opened) {
  session = opened;
}
