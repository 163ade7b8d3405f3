/** Draws each window once, and tries what the module does on the map. */

import { highlight } from "../../foundry/pointing.mjs";
import { word } from "../../foundry/words.mjs";
import { chooseVictim } from "../../player/choose-victim.mjs";
import { GuideWindow } from "../../player/guide-window.mjs";
import { TakeWindow } from "../../player/robbery/take-window.mjs";
import { RollWindow } from "../../player/roll-window.mjs";
import { PendingBlow } from "../approval/pending-blow.mjs";
import { PendingSearch } from "../approval/pending-search.mjs";
import { PromptWindow } from "../approval/prompt.mjs";
import { drawMark } from "../map.mjs";
import { Menu } from "../menu.mjs";
import { RosterWindow } from "../roster/window.mjs";
import { RuleEditorWindow } from "../rule-editor.mjs";
import { SleepersPanel } from "../sleepers/panel.mjs";
import { scratchTokens } from "./scratch.mjs";

/** How long to wait for the Mug dialog. If it fails to draw, Foundry never rejects its promise. */
const DIALOG_MS = 10_000;

/**
 * @param {import("../work.mjs").Work} work
 * @returns {Promise<boolean>} Whether every window came up with its main control.
 */
export async function drawWindows(work) {
  const { thief, victim } = await scratchTokens();
  const id = foundry.utils.randomID();
  const name = word("check.scratch");
  const request = {
    thief: thief.uuid,
    victim: victim.uuid,
    weapon: null,
    improvised: "club",
    note: name,
    ruleset: null,
    tie: true,
    take: /** @type {const} */ ("coins"),
  };
  const example = new PendingBlow(work.context, { id, author: game.user, _stats: {} }, request, null);
  await example.refresh();
  const need = /** @type {const} */ ({ name: "attack", dice: "1d20", low: 1, high: 20, by: "attacker" });
  const ask = { key: id, mugging: id, turn: 0, user: game.user.id, character: name, need, seenBy: [] };
  const face = { name, token: "" };

  const prompt = new PromptWindow(work, { id: "mugging-check-prompt" });
  const panel = new SleepersPanel(work, { id: "mugging-check-panel" });
  const menu = new Menu({ id: "mugging-check-menu" });
  const editor = new RuleEditorWindow({ id: "mugging-check-rules" });
  const roll = new RollWindow({ type: "ask", ...ask, victim: face }, () => {});
  const roster = new RosterWindow({ id: "mugging-check-roster" });
  const guide = new GuideWindow({ id: "mugging-check-guide" });
  const take = new TakeWindow(thief, victim);
  const search = new PendingSearch(
    work.context,
    { id, author: game.user, _stats: {} },
    { ...request, take: null },
    null,
  );
  await search.refresh();
  const drawn = [
    await shows(prompt, () => prompt.preview(search), ".mugging-finds"),
    await shows(take, () => take.refresh({ open: true }), "[data-action=review]"),
    await shows(prompt, () => prompt.preview(example), "[data-action=approve]"),
    await shows(panel, () => panel.refresh({ open: true }), "[data-action=pass]"),
    await shows(menu, () => menu.show(), "[data-action=unaware]"),
    await shows(roll, () => roll.render({ force: true }), "[data-action=roll]"),
    await shows(editor, () => editor.show(), "[data-command=copy]"),
    await shows(roster, () => roster.refresh({ open: true }), "[data-action=addThieves]"),
    await shows(guide, () => guide.show(), ".mugging-guide-steps"),
    await showsMugDialog(thief, victim),
  ];
  return drawn.every(Boolean);
}

/**
 * @param {import("../../foundry/window.mjs").Window} window
 * @param {() => Promise<unknown>} open
 * @param {string} control A selector.
 */
async function shows(window, open, control) {
  try {
    await open();
    return window.element.querySelector(control) !== null;
  } finally {
    await window.close();
  }
}

/**
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 * @returns {Promise<boolean>}
 */
function showsMugDialog(thief, victim) {
  return new Promise((resolve, reject) => {
    /** @type {(event: Event, dialog: {element: HTMLElement, close(): unknown}) => void} */
    const render = (_event, dialog) => {
      resolve(dialog.element.querySelector("[name=victim]") !== null);
      dialog.close();
    };
    chooseVictim(thief, { victim, note: "" }, { render }).catch(reject);
    setTimeout(resolve, DIALOG_MS, false);
  });
}

/** @returns {Promise<boolean | null>} Null if no token is in view. It draws only in this browser, and changes no document. */
export async function drawOnMap() {
  const token = canvas.ready ? canvas.tokens?.placeables.find((each) => each.isVisible) : null;
  if (!token) return null;
  try {
    const isLabelled = drawMark(token, "unaware")?.parent === token;
    highlight(token);
    const isLit = token.hover;
    await canvas.animatePan({ duration: 1 });
    return isLabelled && isLit;
  } finally {
    highlight(null);
    drawMark(token);
  }
}
