/** The effects that we put on actors: their data, and how to find them again. */

import { flag, versioned } from "../../foundry/flags.mjs";
import { ID } from "../../foundry/module.mjs";
import { word } from "../../foundry/words.mjs";
import { derivedId } from "./ids.mjs";
import { current, iconShown, isDefined } from "./versions.mjs";

export const UNCONSCIOUS = "unconscious";

/** @typedef {(effect: ActiveEffect) => boolean} EffectFilter */

/**
 * @param {{flags: object}} effect An effect, or its source.
 * @returns {string | undefined} The id of the mugging that it came from, if it is ours.
 */
export function muggingOf(effect) {
  return flag(effect, "effect")?.mugging;
}

/** @type {EffectFilter} */
export const endsOnWaking = (effect) => flag(effect, "effect")?.endsOnWaking === true;

/** @type {EffectFilter} */
export const isKnockout = (effect) => endsOnWaking(effect) && effect.statuses.has(UNCONSCIOUS);

/** @type {EffectFilter} The status that we give someone whom a blow kills outright. */
export const isDeath = (effect) => Boolean(muggingOf(effect)) && effect.statuses.has("dead");

/** @type {EffectFilter} */
export const isBonds = (effect) => flag(effect, "bonds") !== null;

/**
 * @param {Actor} actor
 * @param {string} mugging
 * @param {EffectFilter} [kind]
 * @returns {ActiveEffect[]} The effects that this mugging added and that are still there.
 */
export function effectsOf(actor, mugging, kind = () => true) {
  return current(actor).effects.filter((effect) => muggingOf(effect) === mugging && kind(effect));
}

/**
 * The data of the effect that gives an actor a status.
 * @param {Actor} actor
 * @param {import("../../../shared/protocol").Status & {flags?: object}} wanted
 * @param {string} mugging
 * @returns {Promise<(ActiveEffect.CreateData & {_id: string}) | null>} Null if there is nothing to add.
 */
export async function effectFor(actor, wanted, mugging) {
  const status = wanted.ids.find(isDefined) ?? wanted.ids[0];
  const template = isDefined(status)
    ? (await ActiveEffect.implementation.fromStatusEffect(status)).toObject()
    : {
        _id: null,
        name: word("ui.status", { status }),
        img: "icons/svg/unconscious.svg",
        statuses: [status],
        flags: {},
      };
  const isThere = effectsOf(actor, mugging, (effect) => effect.statuses.has(status)).length > 0;
  // If the world does not define the status, a minor one such as `dying` is skipped and a main one is made up.
  const isNeeded = wanted.flags || (!actor.statuses.has(status) && (isDefined(status) || wanted.overlay));
  if (isThere || !isNeeded) return null;
  // Some systems' HUDs look for the effect by a fixed id, so that is used unless another effect has it.
  const _id = template._id && !actor.effects.has(template._id) ? template._id : derivedId(mugging, status);
  const ours = { effect: versioned("effect", { mugging, endsOnWaking: wanted.ends_on_waking }) };
  const overlay = wanted.overlay ? { core: { overlay: true } } : {};
  const flags = { ...template.flags, ...overlay, [ID]: { ...ours, ...wanted.flags } };
  return { ...template, ...iconShown(), _id, flags };
}
