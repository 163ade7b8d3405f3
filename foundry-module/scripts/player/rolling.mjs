/** A player rolls their own character's dice when the GM's browser asks. */

import { receive, roll, send, show } from "../dice.mjs";
import { template } from "../module.mjs";
import { Window } from "../window.mjs";
import { report, word } from "../words.mjs";

/** @import { Ask } from "../dice.mjs" */

const tab = foundry.utils.randomID();

/**
 * Rolls made but not yet saved by the GM. If the GM reloads and asks again, the same roll is sent.
 * @type {Map<string, {ask: Ask, rolled: Promise<Roll>}>}
 */
const unsaved = new Map();

/** @type {Map<string, RollPrompt>} */
const prompts = new Map();

/**
 * By mugging, the turn that follows this player's last roll. It needs no further click.
 * @type {Map<string, number>}
 */
const nextTurn = new Map();

export function listenForAsks() {
  receive((message, sender) => {
    if (!sender.isGM) return;
    if (message.type === "ask" && message.user === game.user.id) asked(message).catch(report);
    if (message.type === "over") over(message.key, message.tab === tab).catch(report);
  });
  send({ type: "here" });
}

/** @param {Ask} ask */
async function asked(ask) {
  if (unsaved.has(ask.key) || nextTurn.get(ask.mugging) === ask.turn) return answer(ask);
  if (prompts.has(ask.key)) return;
  const prompt = new RollPrompt(ask);
  prompts.set(ask.key, prompt);
  await prompt.render({ force: true });
  if (!prompts.has(ask.key)) await prompt.close();
}

/** @param {Ask} ask */
async function answer(ask) {
  const made = unsaved.get(ask.key) ?? { ask, rolled: roll(ask.need.dice) };
  unsaved.set(ask.key, made);
  nextTurn.set(ask.mugging, ask.turn + 1);
  send({ type: "roll", key: ask.key, total: Number((await made.rolled).total), tab });
}

/**
 * @param {string} key
 * @param {boolean} counted Whether this page's roll is the one that was saved.
 */
async function over(key, counted) {
  const made = unsaved.get(key);
  unsaved.delete(key);
  if (made && counted) await show(await made.rolled, made.ask.seenBy);
  await dismiss(key);
}

/** @param {string} key */
async function dismiss(key) {
  const prompt = prompts.get(key);
  prompts.delete(key);
  if (prompt?.rendered) await prompt.close();
}

/** One button. Closing it leaves the roll to the GM. */
class RollPrompt extends Window {
  static DEFAULT_OPTIONS = {
    classes: ["mugging", "mugging-roll"],
    window: { title: "MUGGING.rolling.title" },
    position: { width: 320 },
    actions: {
      /** @this {RollPrompt} */
      roll() {
        if (prompts.has(this.#ask.key))
          Promise.all([dismiss(this.#ask.key), answer(this.#ask)]).catch(report);
      },
    },
  };

  static PARTS = { roll: { template: template("roll") } };

  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    super();
    this.#ask = ask;
  }

  async _prepareContext() {
    const { character, need } = this.#ask;
    return {
      text: word(`rolling.${need.by}`, { character }),
      label: word("rolling.button", { roll: word(`roll.${need.name}`), dice: need.dice }),
    };
  }

  _onClose() {
    if (prompts.delete(this.#ask.key)) send({ type: "pass", key: this.#ask.key });
  }
}
