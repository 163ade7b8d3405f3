/** Every write to an actor, an item or a token. Repeating any of them changes nothing further. */

import { same } from "../../../shared/tools.mjs";
import { flag, flagged } from "../../documents.mjs";
import { wants } from "../../module.mjs";
import { word } from "../../words.mjs";
import { derivedId, once, vetoed } from "./ids.mjs";
import { alertnessOf, corrections } from "./sheets.mjs";
import { changesOf, changesPath, iconShown, isDefined } from "./versions.mjs";

/** @import { Answer, FromEffect, Status, Update } from "../../../shared/protocol" */

/**
 * @param {Actor} actor
 * @param {string} receipt
 */
export function hasReceipt(actor, receipt) {
  return flag(actor, "receipt")?.id === receipt;
}

/**
 * Store the values in one update, with a receipt on the actor that shows later whether it happened.
 *
 * Foundry has no conditional update, and this one may be delayed. If it turns out to have overwritten
 * a newer change, or is no longer wanted when it arrives, the values and the receipt that it replaced are put back.
 * @param {Actor} actor
 * @param {Update[]} updates
 * @param {string} receipt
 * @param {() => boolean} [isWanted]
 */
export async function writeValues(actor, updates, receipt, isWanted = () => true) {
  /** @type {(values: {path: string, value: unknown}[], id: string | null, nonce: string | null) => Promise<unknown>} */
  const store = (values, id, nonce) =>
    actor.update({
      ...rolledHitPoints(actor),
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

  if (same(replaced, stored()) || (same(replaced, expected) && isWanted())) return;
  await store(replaced.values, replaced.id, null);
}

/**
 * Some game systems roll a new token's hit points without storing them, and any update may erase them.
 * @param {Actor} actor
 * @returns {Record<string, unknown>} Those hit points by path, if the actor has such.
 */
function rolledHitPoints(actor) {
  const { getProperty } = foundry.utils;
  const paths = wants().rolled_in_memory;
  const unstored = paths.every((path) => getProperty(actor, path) && !getProperty(actor._source, path));
  return Object.fromEntries(unstored ? paths.map((path) => [path, getProperty(actor, path)]) : []);
}

/** @param {TokenDocument} token Call this before writing to the token or to its actor in the sidebar. */
export async function storeRolledHitPoints(token) {
  const actor = wants().rolled_in_memory.length ? token.actor : null;
  const values = actor ? rolledHitPoints(actor) : {};
  if (Object.keys(values).length) await actor?.update(values);
}

/**
 * Take temporary hit points off the effect that gives them, or put them back. The effect lists the blows
 * that have taken some, so neither happens twice.
 * @param {FromEffect} share
 * @param {string} blow A mugging's id.
 * @param {{spent: boolean}} wanted
 */
export async function setSpent({ effect: uuid, key, points }, blow, { spent }) {
  const effect = /** @type {ActiveEffect | null} */ (fromUuidSync(uuid));
  if (!effect) return;
  /** @returns {string[]} */
  const blows = () => flag(effect, "spent")?.blows ?? [];
  const changes = changesOf(effect.toObject());
  const change = changes.find((each) => each.key === key);
  if (change) change.value = String(Number(change.value) + (spent ? -points : points));
  const listed = spent ? [...blows(), blow] : blows().filter((id) => id !== blow);
  await once(
    effect.name,
    () => effect.update({ [changesPath()]: changes, ...flagged("spent", { blows: listed }) }),
    () => blows().includes(blow) === spent,
  );
}

/**
 * Add a status, as an effect that carries the mugging's id. It has no duration, as we end it ourselves. A status
 * that the actor already has is skipped, except the knockout, which must outlast any sleep that implies it.
 * @param {Actor} actor
 * @param {Status} wanted
 * @param {string} mugging
 */
export async function addStatus(actor, wanted, mugging) {
  const status = wanted.ids.find(isDefined) ?? wanted.ids[0];
  // If the world does not define the status, a minor one such as `dying` is skipped and the main one is made up.
  const isThere = () =>
    wanted.ends_on_waking
      ? effectsOf(actor, mugging, { waking: true }).length > 0
      : actor.statuses.has(status);
  if (isThere() || !(isDefined(status) || wanted.overlay)) return;
  const template = isDefined(status)
    ? (await ActiveEffect.implementation.fromStatusEffect(status)).toObject()
    : {
        _id: null,
        name: word("ui.status", { status }),
        img: "icons/svg/unconscious.svg",
        statuses: [status],
        flags: {},
      };
  // Some systems' HUDs look for the effect by a fixed id, so that is used unless another effect has it.
  const fixed = template._id && !actor.effects.has(template._id);
  const _id = fixed ? String(template._id) : derivedId(mugging, status);
  const { flags } = flagged("effect", { mugging, endsOnWaking: wanted.ends_on_waking });
  const overlay = wanted.overlay ? { core: { overlay: true } } : {};
  const data = { ...template, ...iconShown(), _id, flags: { ...template.flags, ...overlay, ...flags } };
  if (isThere()) return;
  await once(
    actor.name,
    // Not with the actor's own methods, because ARS recalculates hit points after those.
    () => ActiveEffect.implementation.create(data, { parent: actor, keepId: true }),
    () => actor.effects.has(_id),
  );
}

/**
 * @param {Actor} actor
 * @param {string} mugging
 * @param {{waking: boolean}} which Whether to take only those that end on waking.
 * @returns {ActiveEffect[]} The effects that this mugging added and that are still there.
 */
export function effectsOf(actor, mugging, { waking }) {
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
export async function removeEffects(actor, mugging, which) {
  for (const effect of effectsOf(actor, mugging, which).reverse()) {
    await once(
      actor.name,
      () => effect.delete(),
      () => !actor.effects.has(String(effect.id)),
    );
  }
}

/**
 * @param {TokenDocument} token
 * @param {import("./sheets.mjs").Alertness} state
 */
export async function setAlertness(token, state) {
  if (alertnessOf(token) === state) return;
  await storeRolledHitPoints(token);
  await token.update(flagged("alertness", { state }));
}

/**
 * Store the GM's lasting corrections. Each replaces the answer for the same evidence, and leaves the others.
 * @param {Actor | Item | TokenDocument} document
 * @param {Answer[]} answers An undefined value clears that answer, and any stored without evidence.
 */
export async function remember(document, answers) {
  const before = corrections(document);
  const kept = before.filter(
    (old) =>
      !answers.some(
        ({ name, value, evidence }) =>
          name === old.name && (evidence === old.evidence || (value ?? old.evidence) === undefined),
      ),
  );
  const values = [...answers.filter(({ value }) => value !== undefined), ...kept];
  if (!same(values, before)) await document.update(flagged("facts", { values }));
}
