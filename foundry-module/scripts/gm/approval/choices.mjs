/** Keeps what the GM has ticked and typed on each waiting request in their browser, so that a reload loses none of it. */

import { ID } from "../../foundry/module.mjs";

/** @typedef {{id: string, thief: string, victim: string}} Request */

/** @type {(request: Request) => string} It names both tokens, as a player can edit their request's message. */
const keyOf = ({ id, thief, victim }) => [id, thief, victim].join(" ");

/** @returns {Record<string, string>} Each as JSON, as Foundry would take a key with a dot for a path. */
function stored() {
  const { version, byRequest } = game.settings.get(ID, "promptChoices");
  return version === 1 ? byRequest : {};
}

/**
 * @param {Request} request
 * @returns {Record<string, unknown>} Those that the GM has changed.
 */
export function savedChoices(request) {
  return JSON.parse(stored()[keyOf(request)] ?? "{}");
}

/**
 * Save changes to one request's choices, and drop those of the requests that are gone.
 * @param {Request} request
 * @param {Record<string, unknown>} changes
 */
export function saveChoices(request, changes) {
  const choices = JSON.stringify({ ...savedChoices(request), ...changes });
  const waiting = Object.entries(stored()).filter(([key]) => game.messages.has(key.split(" ")[0]));
  const byRequest = { ...Object.fromEntries(waiting), [keyOf(request)]: choices };
  return game.settings.set(ID, "promptChoices", { version: 1, byRequest });
}
