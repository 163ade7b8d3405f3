/** Every write to an actor, an item or a token. Each can be repeated without doing more. */

import { flag, flagged } from "../documents.mjs";
import { Problem, word } from "../words.mjs";
import { derivedId, once } from "./ids.mjs";
import { alertnessOf, corrections } from "./sheets.mjs";
import { hasStatus, iconShown } from "./versions.mjs";

/**
 * @typedef {{path: string, value: number}} Update
 * @typedef {{ids: string[], ends_on_waking: boolean, overlay: boolean}} Mark
 */

/**
 * @param {Actor} actor
 * @param {string} receipt
 */
export function hasReceipt(actor, receipt) {
  return flag(actor, "receipt")?.id === receipt;
}

/**
 * Store the values and a receipt in one update, so that whether it happened can always be told.
 * @param {Actor} actor
 * @param {Update[]} updates
 * @param {string} receipt
 */
export async function writeValues(actor, updates, receipt) {
  const values = Object.fromEntries(updates.map(({ path, value }) => [path, value]));
  await actor.update({ ...values, ...flagged("receipt", { id: receipt }) });
  if (!hasReceipt(actor, receipt)) throw new Problem("vetoed", { name: actor.name });
}

/**
 * Add a status unless the actor has it. The effect carries the mugging's id and no duration: waking is ours.
 * @param {Actor} actor
 * @param {Mark} mark
 * @param {string} mugging
 */
export async function addMark(actor, mark, mugging) {
  const status = mark.ids.find(hasStatus) ?? mark.ids[0];
  if (actor.statuses.has(status)) return;
  const template = hasStatus(status)
    ? (await ActiveEffect.implementation.fromStatusEffect(status)).toObject()
    : {
        _id: null,
        name: word("ui.status", { status }),
        img: "icons/svg/unconscious.svg",
        statuses: [status],
        flags: {},
      };
  // A system's own fixed id is kept, as its HUD looks for it, unless a disabled effect is using it.
  const fixed = template._id && !actor.effects.has(template._id);
  const _id = fixed ? String(template._id) : derivedId(mugging, status);
  const { flags } = flagged("effect", { mugging, endsOnWaking: mark.ends_on_waking });
  const overlay = mark.overlay ? { core: { overlay: true } } : {};
  const data = { ...template, ...iconShown(), _id, flags: { ...template.flags, ...overlay, ...flags } };
  if (actor.statuses.has(status) || actor.effects.has(_id)) return;
  await once(
    () => actor.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true }),
    () => actor.effects.has(_id),
  );
  if (!actor.effects.has(_id)) throw new Problem("vetoed", { name: actor.name });
}

/**
 * @param {Actor} actor
 * @param {string} mugging
 * @param {{waking: boolean}} which Only those that waking ends, or all.
 * @returns {ActiveEffect[]} The effects that this mugging added and that are still there.
 */
export function marksOf(actor, mugging, { waking }) {
  return actor.effects.filter((effect) => {
    const ours = flag(effect, "effect");
    return ours?.mugging === mugging && (ours.endsOnWaking || !waking);
  });
}

/**
 * @param {Actor} actor
 * @param {string} mugging
 * @param {{waking: boolean}} which
 */
export async function removeMarks(actor, mugging, which) {
  for (const { id } of marksOf(actor, mugging, which).reverse()) {
    const gone = () => !actor.effects.has(String(id));
    if (!gone()) await once(() => actor.deleteEmbeddedDocuments("ActiveEffect", [String(id)]), gone);
  }
}

/**
 * @param {TokenDocument} token
 * @param {import("./sheets.mjs").Alertness} state
 */
export async function setAlertness(token, state) {
  if (alertnessOf(token) !== state) await token.update(flagged("alertness", { state }));
}

/**
 * Store the GM's lasting corrections. A list, as Foundry would merge an object and keep a cleared key.
 * @param {Actor | Item | TokenDocument} document
 * @param {Record<string, unknown>} changes By the fact's name; undefined clears one.
 */
export async function remember(document, changes) {
  const before = corrections(document);
  if (Object.entries(changes).every(([name, value]) => before[name] === value)) return;
  const kept = Object.entries({ ...before, ...changes }).filter(([, value]) => value !== undefined);
  await document.update(flagged("facts", { values: kept.map(([name, value]) => ({ name, value })) }));
}
