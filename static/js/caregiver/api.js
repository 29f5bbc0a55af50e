/** The part of the HTTP API that only caregivers use. */

import { FIGURES, UPLOADS, json } from "../shared/api.js";

/**
 * @typedef {import("../shared/api.js").FigureSummary} FigureSummary
 * @typedef {FigureSummary["tablets"]} OnTablets
 * @typedef {{id: string, title: string, figures: {id: string}[], tablets: OnTablets}} Collection
 * @typedef {{all: number, review: number, doubtful: number, asked: number, bin: number,
 *   tablets: Record<string, {sent: number, saved: number} | undefined>}} Counts
 *
 * @typedef {number | string} Value
 * @typedef {[number, number]} Pixel
 * @typedef {"x" | "y" | "y2"} AxisKey
 * @typedef {"line" | "scatter" | "bar"} Kind
 * @typedef {{label: string | null, unit: string | null, scale: string, ticks: {value: Value, text: string}[]}} Axis
 * @typedef {{id: number, name: string | null, kind: Kind, axis: "y" | "y2", points: [Value, number | null][],
 *   pixels: Pixel[], markers: number[], style: {color: string | null}}} Series
 * @typedef {Record<"title" | "caption" | "description" | "nearby_text", string | null>} Wording
 * @typedef {Wording & {x_axis: Axis, y_axis: Axis, y2_axis: Axis | null, series: Series[], corners: Pixel[] | null,
 *   annotations: {text: string | null, x: Value | null, y: number | null}[], horizontal: boolean, words_only: boolean,
 *   doubts: {message: string, where: [number, number, number, number] | null}[]}} Chart
 * @typedef {FigureSummary & {chart: Chart, svg: string, ticks: Partial<Record<AxisKey, Pixel[]>>,
 *   undo: string | null, redo: string | null, changed_by: string | null}} Draft
 * @typedef {{op: string, text?: string} & Record<string, unknown>} Edit
 */

export const COLLECTIONS = "/api/v1/collections";

/** @type {() => Promise<Counts>} */
export const getCounts = () => json("/api/v1/counts");

/** @type {(id: string) => Promise<Draft>} */
export const getDraft = (id) => json(`${FIGURES}/${id}/draft`);

/** @type {(id: string, revision: number, edit: Edit) => Promise<Draft>} It goes on if the page closes. */
export const postEdit = (id, revision, edit) => json(`${FIGURES}/${id}/edits`, "POST", { revision, edit }, true);

/** @type {(table: object) => Promise<FigureSummary>} */
export const fromTable = (table) => json(FIGURES, "POST", table);

/** @type {(id: string) => Promise<void>} */
export const binFigure = (id) => json(`${FIGURES}/${id}`, "DELETE");

/** @type {(id: string) => Promise<void>} */
export const restoreFigure = (id) => json(`${FIGURES}/${id}/restore`, "POST");

export const emptyBin = () => json("/api/v1/bin", "DELETE");

/** @type {(id: string, pages: string | null) => Promise<void>} */
export const retryUpload = (id, pages) => json(`${UPLOADS}/${id}/retry`, "POST", { pages });

/** @type {(id: string, wordsOnly: boolean) => Promise<{id: string}>} */
export const byHand = (id, wordsOnly) => json(`${UPLOADS}/${id}/figure`, "POST", { words_only: wordsOnly });

/** @type {(path: string, tablet: string, sent: boolean) => Promise<void>} `path` is a figure's or a collection's. */
export const setSent = (path, tablet, sent) => json(`${path}/tablets/${tablet}`, sent ? "PUT" : "DELETE");

/** @type {() => Promise<Collection[]>} */
export const listCollections = async () => (await json(COLLECTIONS)).collections;

/** @type {(title: string, figures: string[]) => Promise<Collection>} */
export const makeCollection = (title, figures) => json(COLLECTIONS, "POST", { title, figures });

/** @type {(id: string, title: string) => Promise<Collection>} */
export const renameCollection = (id, title) => json(`${COLLECTIONS}/${id}`, "PATCH", { title });

/** @type {(id: string) => Promise<void>} */
export const deleteCollection = (id) => json(`${COLLECTIONS}/${id}`, "DELETE");

/** @type {(id: string, figures: string[], position?: number) => Promise<Collection>} */
export const putInCollection = (id, figures, position) =>
  json(`${COLLECTIONS}/${id}/figures`, "POST", { figures, position });

/** @type {(id: string, figure: string) => Promise<void>} */
export const takeOutOfCollection = (id, figure) => json(`${COLLECTIONS}/${id}/figures/${figure}`, "DELETE");
