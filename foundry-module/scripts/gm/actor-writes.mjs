/** Every write to an actor, an item or a token. Each can be repeated without doing more. */

import { flag, flagged } from "../documents.mjs";
import { word } from "../words.mjs";
import { derivedId, once, vetoed } from "./ids.mjs";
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
 *
 * Foundry has no conditional update, and this one may be long on its way. If it turns out to have overwritten
 * a newer change, or is no longer wanted when it arrives, what it replaced is put back, receipt and all.
 * @param {Actor} actor
 * @param {Update[]} updates
 * @param {string} receipt
 * @param {() => boolean} [isWanted]
 */
export async function writeValues(actor, updates, receipt, isWanted = () => true) {
  /** @type {(values: {path: string, value: unknown}[], id: string | null, nonce: string | null) => Promise<unknown>} */
  const store = (values, id, nonce) =>
    actor.update({
      ...Object.fromEntries(values.map(({ path, value }) => [path, value])),
      ...flagged("receipt", { id, nonce }),
    });
  const stored = () => ({
    values: updates.map(({ path }) => ({ path, value: foundry.utils.getProperty(actor._source, path) })),
    id: flag(actor, "receipt")?.id ?? null,
  });

  const [expected, nonce] = [stored(), foundry.utils.randomID()];
  let replaced = expected;
  const watcher = Hooks.on("updateActor", () => {
    if (flag(actor, "receipt")?.nonce !== nonce) replaced = stored();
  });
  await store(updates, receipt, nonce).finally(() => Hooks.off("updateActor", watcher));
  if (!hasReceipt(actor, receipt)) throw vetoed(actor.name);

  const replacedWas = (/** @type {object} */ state) => JSON.stringify(replaced) === JSON.stringify(state);
  if (replacedWas(stored()) || (replacedWas(expected) && isWanted())) return;
  await store(replaced.values, replaced.id, null);
}

/**
 * Add a status unless the actor has it. The effect carries the mugging's id and no duration: waking is ours.
 * @param {Actor} actor
 * @param {Mark} mark
 * @param {string} mugging
 */
export async function addMark(actor, mark, mugging) {
  const status = mark.ids.find(hasStatus) ?? mark.ids[0];
  // A world that lacks a side status such as `dying` goes without. The main one is made if need be.
  if (actor.statuses.has(status) || !(hasStatus(status) || mark.overlay)) return;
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
  if (actor.statuses.has(status)) return;
  await once(
    actor.name,
    () => actor.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true }),
    () => actor.effects.has(_id),
  );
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
    await once(
      actor.name,
      () => actor.deleteEmbeddedDocuments("ActiveEffect", [String(id)]),
      () => !actor.effects.has(String(id)),
    );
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
