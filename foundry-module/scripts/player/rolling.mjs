/** A player rolls their own character's dice when the GM's browser asks. */

import { receive, roll, send, show } from "../dice.mjs";
import { isByGm } from "../documents.mjs";
import { template } from "../module.mjs";
import { Window } from "../window.mjs";
import { report, word } from "../words.mjs";

/**
 * @import { Ask, Over } from "../dice.mjs"
 *
 * @typedef {object} Progress One mugging, as far as this page has followed it.
 * @property {number} saved How many of its rolls are known to be saved.
 * @property {number | null} next The turn after this player's last roll. If it is theirs too, it needs no click.
 * @property {RollWindow | null} window
 * @property {Map<string, {ask: Ask, rolled: Promise<Roll>}>} unsaved If the GM reloads and asks for one of
 * these again, the same roll is sent.
 */

const tab = foundry.utils.randomID();

/** @type {Map<string, Progress>} */
const muggings = new Map();

export function listenForAsks() {
  receive((message, sender) => {
    if (!sender.isGM || (message.type !== "ask" && message.type !== "over")) return;
    // A GM's tab that has lagged may still ask about a mugging that another has finished.
    if (hasCard(message.mugging)) return;
    (message.type === "ask" ? asked(message) : over(message)).catch(report);
  });
  Hooks.on("createChatMessage", (message) => {
    const id = String(message.id);
    if (!muggings.has(id) || !hasCard(id)) return;
    dismiss(progressOf(id)).catch(report);
    muggings.delete(id);
  });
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
async function asked(ask) {
  const progress = progressOf(ask.mugging);
  const isOurs = ask.user === game.user.id;
  if (ask.turn < progress.saved || (isOurs && progress.window?.ask.key === ask.key)) return;
  progress.saved = ask.turn;
  dismiss(progress).catch(report);
  if (!isOurs) return;
  if (progress.unsaved.has(ask.key) || progress.next === ask.turn) return answer(ask, progress);

  const shown = new RollWindow(ask, progress);
  progress.window = shown;
  await shown.render({ force: true });
  if (progress.window !== shown) await shown.close();
}

/**
 * @param {Ask} ask
 * @param {Progress} progress
 */
async function answer(ask, progress) {
  const made = progress.unsaved.get(ask.key) ?? { ask, rolled: roll(ask.need.dice) };
  progress.unsaved.set(ask.key, made);
  progress.next = ask.turn + 1;
  try {
    send({ type: "roll", key: ask.key, total: Number((await made.rolled).total), tab });
  } catch (error) {
    send({ type: "pass", key: ask.key });
    throw error;
  }
}

/** @param {Over} saved */
async function over(saved) {
  const progress = progressOf(saved.mugging);
  const made = progress.unsaved.get(saved.key);
  progress.unsaved.delete(saved.key);
  progress.saved = Math.max(progress.saved, saved.turn + 1);
  if (progress.window && progress.window.ask.turn <= saved.turn) dismiss(progress).catch(report);
  if (made && saved.tab === tab) await show(await made.rolled, made.ask.seenBy);
}

/** @param {Progress} progress */
async function dismiss(progress) {
  const shown = progress.window;
  progress.window = null;
  if (shown?.rendered) await shown.close();
}

/** The window with the Roll button. Closing it leaves the roll to the GM. */
class RollWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["mugging", "mugging-roll"],
    window: { title: "MUGGING.rolling.title" },
    position: { width: 320 },
    actions: {
      /** @this {RollWindow} */
      roll() {
        const progress = this.#progress;
        if (progress.window === this)
          Promise.all([dismiss(progress), answer(this.ask, progress)]).catch(report);
      },
    },
  };

  static PARTS = { roll: { template: template("roll") } };

  #progress;

  /**
   * @param {Ask} ask
   * @param {Progress} progress
   */
  constructor(ask, progress) {
    super();
    this.ask = ask;
    this.#progress = progress;
  }

  async _prepareContext() {
    const { character, need, key } = this.ask;
    return {
      key,
      text: word(`rolling.${need.by}`, { character }),
      label: word("rolling.button", { roll: word(`roll.${need.name}`), dice: need.dice }),
    };
  }

  _onClose() {
    if (this.#progress.window !== this) return;
    this.#progress.window = null;
    send({ type: "pass", key: this.ask.key });
  }
}
