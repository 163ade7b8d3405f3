/**
 * The GMs' other tabs: which mugging each is at work on, and which one does the work that nobody clicks for.
 *
 * This only keeps tabs out of each other's way. If it is wrong, the ledger's claims still let just one act.
 */

import { same } from "../../shared/tools.mjs";
import { isStale, receive, send, TAB } from "../foundry/connection.mjs";
import { changed, onChange } from "./changes.mjs";

/**
 * @import { Work } from "../foundry/socket"
 * @typedef {{tab: string, user: string, opened: number, work: Work[]}} Peer
 */

/** A tab that has not answered a roll call in this time counts as gone, until it speaks again. */
const ANSWER_MS = 2000;

const opened = Date.now();

/** @type {Map<string, Peer>} */
const peers = new Map();

/** @type {Work[]} */
let work = [];

/** @type {Promise<void> | null} */
let call = null;

export function watchTabs() {
  receive((message, sender) => {
    if (!sender.isGM || isStale()) return;
    if (message.type === "leaving") forget(({ tab }) => tab === message.tab);
    if (message.type !== "tab") return;
    if (!same(peers.get(message.tab)?.work, message.work)) changed();
    peers.set(message.tab, { ...message, user: sender.id });
    if (message.calling) speak({ calling: false });
  });
  Hooks.on("userConnected", ({ id }, connected) => void (connected || forget(({ user }) => user === id)));
  const leave = () => send({ type: "leaving", tab: TAB });
  addEventListener("pagehide", leave);
  game.socket.on("connect", leave);
  onChange(() => [...peers.values()].some((peer) => peer.work.length) && rollCall());
  speak({ calling: true });
}

/** @param {Work[]} now What this tab is at work on. */
export function shareWork(now) {
  const isNews = !same(now, work);
  work = now;
  if (isNews && peers.size) speak({ calling: false });
}

/**
 * @param {string} id A mugging's id.
 * @returns {Work | undefined} What another tab is doing about it.
 */
export function workElsewhere(id) {
  return [...peers.values()].flatMap((peer) => peer.work).find((each) => each.id === id);
}

/** Whether this tab does the automatic work: the active GM's oldest tab, or failing that another GM's. */
export function isLeader() {
  const rank = (/** @type {string} */ user) => Number(user !== game.users.activeGM?.id);
  const isAhead = (/** @type {Peer} */ peer) =>
    (rank(peer.user) - rank(game.user.id) || peer.opened - opened || peer.tab.localeCompare(TAB)) < 0;
  return !isStale() && ![...peers.values()].some(isAhead);
}

/** Find out which tabs are still there. A change is announced when that is known. */
export function rollCall() {
  call ??= new Promise((done) => {
    const silent = new Set(peers.values());
    speak({ calling: true });
    setTimeout(() => {
      call = null;
      forget((peer) => silent.has(peer));
      done();
    }, ANSWER_MS);
  });
  return call;
}

/** @param {{calling: boolean}} options */
function speak({ calling }) {
  if (!isStale()) send({ type: "tab", tab: TAB, opened, work, calling });
}

/** @param {(peer: Peer) => boolean} isGone */
function forget(isGone) {
  for (const peer of peers.values()) if (isGone(peer)) peers.delete(peer.tab);
  changed();
}
