/** The part of the HTTP API that decides who sees what. */

import { FIGURES, json } from "./api.js";

/**
 * @typedef {{id: string, role: "owner" | "caregiver" | "tablet", name: string, paired_by: string | null, created: number}} Member
 * @typedef {{id: string, title: string, created: number}} Link
 * @typedef {{url: string, qr: string}} Scannable
 * @typedef {{code: string, links: Scannable[], seconds: number}} Invitation
 * @typedef {{lan: boolean, proxy: boolean, offline: boolean, setup: Scannable[], fingerprint: string | null}} Network
 */

const MEMBERS = "/api/v1/members";
const LINKS = "/api/v1/links";
const NETWORK = "/api/v1/network";

/** @type {() => Promise<Network>} */
export const getNetwork = () => json(NETWORK);

/** @type {(lan: boolean) => Promise<Network>} */
export const setLan = (lan) => json(NETWORK, "PUT", { lan });

/** @type {() => Promise<Member[]>} */
export const listMembers = async () => (await json(MEMBERS)).members;

/** @param {string} id */
export const revokeMember = (id) => json(`${MEMBERS}/${id}`, "DELETE");

/** @type {(newcomer: object) => Promise<Invitation>} */
export const invite = (newcomer) => json("/api/v1/invitations", "POST", newcomer);

/** @type {(id: string) => Promise<Invitation>} */
export const inviteAgain = (id) => json(`${MEMBERS}/${id}/invitations`, "POST");

/** @type {() => Promise<Link[]>} */
export const listLinks = async () => (await json(LINKS)).links;

/** @type {(figure: string) => Promise<{url: string, fallbacks: string[]}>} */
export const makeLink = (figure) => json(LINKS, "POST", { figure });

/** @param {string} id */
export const revokeLink = (id) => json(`${LINKS}/${id}`, "DELETE");

/** @type {(figure: string) => Promise<string[]>} */
export const tabletsWith = async (figure) => (await json(`${FIGURES}/${figure}`)).tablets.map((/** @type {{id: string}} */ { id }) => id);

/** @type {(figure: string, tablet: string, sent: boolean) => Promise<void>} */
export const setSent = (figure, tablet, sent) => json(`${FIGURES}/${figure}/tablets/${tablet}`, sent ? "PUT" : "DELETE");
