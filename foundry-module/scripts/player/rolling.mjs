/** A player rolls their own character's dice when the GM's browser asks. */

import { connection, receive, send } from "../foundry/connection.mjs";
import { roll, show } from "../foundry/dice.mjs";
import { isByGm } from "../foundry/users.mjs";
import { report } from "../foundry/words.mjs";

/**
 * @import { Ask, Over } from "../foundry/socket"
 * @import { RollWindow } from "./roll-window.mjs"
 *
 * @typedef {object} Progress One mugging, as far as this tab has followed it.
 * @property {number} saved How many of its rolls are known to be saved.
 * @property {number | null} next The turn after this player's last roll. If that roll is also theirs, it is
 * made without a click.
 * @property {RollWindow | null} window
 * @property {Map<string, {ask: Ask, rolled: Promise<Roll>}>} unsaved The rolls that the GM's tab has not yet
 * saved, by key. If it reloads and asks for one again, the same roll is sent.
 */

/** @type {Map<string, Progress>} */
const muggings = new Map();

export function listenForAsks() {
  receive((message, sender) => {
    if (!sender.isGM || (message.type !== "ask" && message.type !== "over")) return;
    // A GM's tab that has lagged may still ask about a mugging that another has finished.
    if (hasCard(message.mugging)) return;
    (message.type === "ask" ? onAsk(message) : onSaved(message)).catch(report);
  });
  Hooks.on("createChatMessage", (message) => {
    const id = String(message.id);
    if (!muggings.has(id) || !hasCard(id)) return;
    dismiss(progressOf(id)).catch(report);
    muggings.delete(id);
  });
  // The GM's tab asks again when the player is back, or rolls for them if they stay away.
  game.socket.on("disconnect", () => {
    for (const progress of muggings.values()) dismiss(progress).catch(report);
  });
  game.socket.on("connect", () => send({ type: "here" }));
  send({ type: "here" });
}

/** @param {string} id A mugging's id. */
function hasCard(id) {
  const message = game.messages.get(id);
  return Boolean(message && isByGm(message));
}

/** @param {string} id A mugging's id. */
function progressOf(id) {
  const progress = muggings.get(id) ?? { saved: 0, next: null, window: null, unsaved: new Map() };
  muggings.set(id, progress);
  return progress;
}

/** @param {Ask} ask */
async function onAsk(ask) {
  const progress = progressOf(ask.mugging);
  const isOurs = ask.user === game.user.id;
  if (ask.turn < progress.saved || (isOurs && progress.window?.ask.key === ask.key)) return;
  progress.saved = ask.turn;
  dismiss(progress).catch(report);
  if (!isOurs) return;
  if (progress.unsaved.has(ask.key) || progress.next === ask.turn) return sendRoll(ask, progress);

  const { RollWindow } = await import("./roll-window.mjs");
  // The first import is a download, during which the GM's tab may have moved on.
  if (progress.saved > ask.turn || progress.window || hasCard(ask.mugging)) return;
  const shown = new RollWindow(ask, (choice) => {
    if (progress.window !== shown) return;
    dismiss(progress).catch(report);
    if (choice === "roll") sendRoll(ask, progress).catch(report);
    else send({ type: "pass", key: ask.key });
  });
  progress.window = shown;
  await shown.render({ force: true });
  if (progress.window !== shown) await shown.close();
}

/**
 * @param {Ask} ask
 * @param {Progress} progress
 */
async function sendRoll(ask, progress) {
  const made = progress.unsaved.get(ask.key) ?? { ask, rolled: roll(ask.need.dice) };
  progress.unsaved.set(ask.key, made);
  progress.next = ask.turn + 1;
  try {
    send({ type: "roll", key: ask.key, total: Number((await made.rolled).total), tab: connection().tab });
  } catch (error) {
    send({ type: "pass", key: ask.key });
    throw error;
  }
}

/** @param {Over} saved */
async function onSaved(saved) {
  const progress = progressOf(saved.mugging);
  const made = progress.unsaved.get(saved.key);
  progress.unsaved.delete(saved.key);
  progress.saved = Math.max(progress.saved, saved.turn + 1);
  if (progress.window && progress.window.ask.turn <= saved.turn) dismiss(progress).catch(report);
  if (saved.tab !== connection().tab) return;
  if (made) await show(await made.rolled, made.ask.seenBy);
  send({ type: "landed", key: saved.key });
}

/** @param {Progress} progress */
async function dismiss(progress) {
  const shown = progress.window;
  progress.window = null;
  if (shown?.rendered) await shown.close();
}
