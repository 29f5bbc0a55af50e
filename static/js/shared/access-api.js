/** The part of the HTTP API that decides who sees what. */

import { json } from "./api.js";

/**
 * @typedef {{id: string, role: "owner" | "caregiver" | "tablet", name: string, paired_by: string | null,
 *   created: number, test_mode: boolean}} Member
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

/** @type {(target: {figure: string} | {collection: string}) => Promise<{url: string, fallbacks: string[]}>} */
export const makeLink = (target) => json(LINKS, "POST", target);

/** @param {string} id */
export const revokeLink = (id) => json(`${LINKS}/${id}`, "DELETE");

/** @type {(id: string, on: boolean) => Promise<Member>} */
export const setTestMode = (id, on) => json(`${MEMBERS}/${id}`, "PATCH", { test_mode: on });
