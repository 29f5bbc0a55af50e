/** One figure while it is being edited. Corrections are saved in order, and never over one that was not seen. */

import { parseFigure } from "../../reader/explore/figure.js";
import { Conflict, NotNow, getFigure, persist, reasonOf } from "../../shared/api.js";
import { closeFault, toast } from "../../shared/toast.js";
import { queue, sleep } from "../../shared/turns.js";
import { getDraft, postEdit } from "../api.js";
import { words } from "../words.js";

/** @typedef {import("../api.js").Draft} Draft */

// After one of these, an index may name another row than the one that the page shows.
const RENUMBERING = ["settle", "delete-annotation", "add-point", "delete-point", "split-series", "undo", "redo"];

export class Session {
  /** How many times someone else has changed it. A correction that was begun before the last of those is held back. */
  surprises = 0;
  /** @type {keyof typeof words.saving} */
  state = "saved";
  /** The series that is worked on, and the index of its chosen point. */
  chosen = { series: 0, point: -1 };
  /** Why the last correction was not made, if it was not. */
  refusal = "";
  #unsaved = 0;
  #renumbering = false;
  #inTurn = queue();
  /** @type {{svg: string, figure: import("../../reader/explore/figure.js").Figure} | undefined} */
  #parsed;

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

  /** As the tablet has it. */
  get figure() {
    const { svg } = this.draft;
    if (this.#parsed?.svg !== svg) this.#parsed = { svg, figure: parseFigure(svg) };
    return this.#parsed.figure;
  }

  get series() {
    return this.chart.series.find(({ id }) => id === this.chosen.series) ?? this.chart.series.at(0);
  }

  /** @param {import("../api.js").Series} series is called, if it has no name, what the reader hears it called */
  nameOf(series) {
    const heard = this.figure.series.find(({ id }) => id === series.id);
    return series.name ?? heard?.name ?? words.unnamed(this.chart.series.indexOf(series) + 1);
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
    const tooSoon = this.#renumbering && "index" in edit;
    this.#renumbering ||= RENUMBERING.includes(edit.op);
    this.#unsaved++;
    this.#show("saving");
    const { refusal } = this;
    const save = () => this.#save(edit, begun);
    const again = () => this.edit(edit);
    try {
      if (tooSoon) throw new Error(words.tooSoon);
      if (await this.#inTurn(() => persist(save, () => this.#show("waiting")))) {
        // One that came while this waited has not been seen yet.
        if (this.refusal === refusal) this.forgive();
        return true;
      }
      const typed = [edit.text, edit.x, edit.y].find((text) => typeof text === "string");
      this.refusal = `${words.changedBy(this.draft.changed_by)} ${words.notSaved(typed)}`;
      toast(this.refusal, { label: words.anyway, action: again }, true);
    } catch (error) {
      if (edit.op !== "approve") this.refusal = words.refused(reasonOf(error));
      toast(reasonOf(error), error instanceof NotNow ? { label: words.again, action: again } : undefined, true);
    } finally {
      if (!--this.#unsaved) this.#renumbering = false;
      this.#show(this.#unsaved ? "saving" : "saved");
    }
    return false;
  }

  /** The last refusal no longer matters. */
  forgive() {
    this.refusal = "";
    closeFault();
  }

  /** Waits until every correction so far has been made or refused. */
  async settled() {
    await this.#inTurn(() => {});
    // Those that were waiting for one of them hear of it first.
    await sleep(0);
  }

  /** @param {number} [revision] that the server has announced. With none, its standing at least has changed. */
  refresh(revision) {
    return this.#inTurn(async () => {
      const { id, revision: known } = this.draft;
      if (revision !== undefined && revision <= known) return;
      const standing = revision === undefined && (await getFigure(id));
      if (standing && standing.revision === known) Object.assign(this.draft, standing);
      else if (this.#adopt(await getDraft(id), known)) toast(words.changedBy(this.draft.changed_by));
      this.changed();
    });
  }

  /**
   * @param {import("../api.js").Edit} edit
   * @param {number} begun
   * @returns {Promise<boolean>} false if someone else's change came first
   */
  async #save(edit, begun) {
    if (begun !== this.surprises) return false;
    const { id, revision } = this.draft;
    try {
      if (this.#adopt(await postEdit(id, revision, edit), revision + 1)) toast(words.changedBy(this.draft.changed_by));
      return true;
    } catch (error) {
      if (error instanceof Conflict && this.#adopt(await getDraft(id), revision)) return false;
      throw error;
    }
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
