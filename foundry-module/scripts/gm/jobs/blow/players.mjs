/** Waits for players: for their rolls, and for their 3D dice to land. */

import { receive, send } from "../../../foundry/connection.mjs";
import { changed, onChange } from "../../changes.mjs";

/**
 * @import { Need } from "../../../../shared/protocol"
 * @import { Answer, Ask, Pass } from "../../../foundry/socket"
 * @import { Claim } from "../../ledger/claim.mjs"
 */

/**
 * The roll that each mugging is waiting for. Calling `settle(null)` has this browser roll instead.
 * @type {Map<string, {ask: Ask, claim: Claim, settle: (answer: Answer | Pass | null) => void}>}
 */
const waits = new Map();

/** @type {Map<string, {user: string, done: () => void}>} The dice that are still tumbling, by their roll's key. */
const tumbling = new Map();

/** How long a roll waits for a player who has gone, as they may only be reloading. */
const RELOAD_MS = 60_000;

/** @type {Map<string, ReturnType<typeof setTimeout>>} By user. */
const absences = new Map();

export function listenToPlayers() {
  receive((message, sender) => {
    if (message.type === "rollFor" && sender.isGM) waits.get(message.mugging)?.settle(null);
    if (message.type === "landed" && tumbling.get(message.key)?.user === sender.id)
      tumbling.get(message.key)?.done();
    for (const { ask, settle } of waits.values()) {
      if (ask.user !== sender.id) continue;
      if (message.type === "here") send(ask);
      else if (!("key" in message) || message.key !== ask.key) continue;
      else if (message.type === "pass") settle(message);
      else if (message.type === "roll" && isPossible(message.total, ask.need)) settle(message);
    }
  });
  Hooks.on("userConnected", (user, connected) => {
    const id = String(user.id);
    clearTimeout(absences.get(id));
    if (connected) return;
    const rollForThem = () => {
      for (const { ask, settle } of waits.values()) if (ask.user === id) settle(null);
    };
    absences.set(id, setTimeout(rollForThem, RELOAD_MS));
    for (const { user, done } of tumbling.values()) if (user === id) done();
  });
  game.socket.on("disconnect", () => {
    for (const { settle } of waits.values()) settle(null);
  });
  onChange(() => {
    for (const { claim, settle } of waits.values()) if (!claim.isCurrent) settle(null);
  });
}

/**
 * @param {string} id A mugging's id.
 * @returns {Ask | undefined} What this tab is waiting for.
 */
export function awaited(id) {
  return waits.get(id)?.ask;
}

/** @returns {string[]} The ids of the muggings for which this tab awaits a roll. */
export function waitingOnPlayers() {
  return [...waits.keys()];
}

/** @param {string} id The id of a mugging that waits for a player, in this tab or another. */
export function rollForPlayer(id) {
  if (waits.has(id)) waits.get(id)?.settle(null);
  else send({ type: "rollFor", mugging: id });
}

/**
 * @param {Claim} claim
 * @param {Ask} ask
 * @returns {Promise<Answer | Pass | null>} Null if the GM steps in, or the player stays away.
 */
export function askPlayer(claim, ask) {
  return new Promise((resolve) => {
    /** @param {Answer | Pass | null} answer */
    const settle = (answer) => {
      waits.delete(ask.mugging);
      resolve(answer);
      changed();
    };
    waits.set(ask.mugging, { ask, claim, settle });
    send(ask);
    changed();
  });
}

/**
 * @param {string} key Names a roll.
 * @param {string} user Who rolled it.
 * @param {number} longest In milliseconds.
 * @returns {Promise<void>} Resolves when its 3D dice have landed on that user's screen.
 */
export function landing(key, user, longest) {
  return new Promise((resolve) => {
    const done = () => {
      tumbling.delete(key);
      resolve();
    };
    tumbling.set(key, { user, done });
    setTimeout(done, longest);
  });
}

/**
 * @param {unknown} total
 * @param {Need} need
 */
function isPossible(total, { low, high }) {
  return Number.isInteger(total) && Number(total) >= low && Number(total) <= high;
}
