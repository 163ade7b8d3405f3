/** Tying up: the game system's restrained status, as an effect of our own that outlasts waking. */

import { flag, versioned } from "../../../foundry/flags.mjs";
import { ID, wants } from "../../../foundry/module.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { Problem, word } from "../../../foundry/words.mjs";
import { toAudience, toAuthor } from "../../../model/audience.mjs";
import { isShown, nameOf, publicFace } from "../../../model/faces.mjs";
import { partiesOf } from "../../../model/parties.mjs";
import { tieIn } from "../../../model/requests.mjs";
import { isTiedUp, occasionsOf } from "../../../model/statuses.mjs";
import { isUndone } from "../../ledger/record.mjs";
import { addStatuses, removeEffects, storeRolledHitPoints } from "../../world/actor-writes.mjs";
import { effectsOf, endsOnWaking, isBonds, muggingOf } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { mayRequest } from "../../world/permission.mjs";
import { current } from "../../world/versions.mjs";
import { aboutWound, knockoutOn } from "./knockout.mjs";
import { isTheirOwn, tokenFor } from "./sleepers.mjs";

/**
 * @import { Parties } from "../../../model/parties.mjs"
 * @import { Context } from "../../context.mjs"
 * @import { Sleepers } from "./sleepers.mjs"
 *
 * @typedef {{actor: Actor, token: TokenDocument | null}} Captive A linked actor may have no token left.
 * @typedef {{victim?: string, mugging?: string}} Whom A token's UUID, or the id of a mugging whose victim is meant.
 *
 * @typedef {object} Asked
 * @property {TokenDocument | null} [thief] Who does it, if a player asked.
 * @property {string | null} [author] That player's id.
 * @property {boolean} [mustBeOut] Whether to refuse if the victim is awake, as when no GM has seen the request.
 */

/** @type {(context: Context, whom: Whom) => TokenDocument | null} */
const tokenMeant = ({ ledger }, { victim = "", mugging = "" }) =>
  tokenOf(ledger.blow(mugging)?.body.victim ?? victim);

/**
 * @param {Context} context
 * @param {Sleepers} sleepers
 * @param {Whom} whom
 * @returns {Captive | null} A mugging's victim is found even if they were carried to another scene.
 */
export function findCaptive(context, sleepers, whom) {
  const token = tokenMeant(context, whom);
  if (token?.actor) return { actor: token.actor, token };
  const sleeper = sleepers.felledBy(whom.mugging ?? "");
  return sleeper ? { actor: sleeper.actor, token: tokenFor(sleeper) } : null;
}

/** @param {Captive} captive */
export const captiveName = ({ actor, token }) => (token ?? actor).name;

/** @param {Actor} actor */
const knockoutEffectOn = (actor) =>
  actor.effects.find((each) => endsOnWaking(each) && isTheirOwn(each, actor));

/**
 * @param {Context} context
 * @param {Captive} captive
 * @param {TokenDocument | null} thief
 */
export function mayTieRequest(context, captive, thief) {
  const effect = knockoutEffectOn(captive.actor);
  return { ...mayRequest("tie", thief, captive), ...aboutWound(effect ? knockoutOn(context, effect) : null) };
}

/**
 * Tie someone up, after the GM's earlier actions on sleepers.
 * @param {Context} context
 * @param {Sleepers} sleepers
 * @param {Whom & Asked} wanted
 */
export function tieUp(context, sleepers, wanted) {
  return sleepers.serially(async () => {
    const captive = findCaptive(context, sleepers, wanted);
    if (!captive) throw new Problem("token_gone");
    await tie(context, captive, wanted);
  });
}

/**
 * Add the bonds, say so, and delete every request for them. Doing it again only finishes what is missing.
 * If one of our blows has the victim out, its Undo removes the bonds.
 * @param {Context} context
 * @param {Captive} captive
 * @param {Asked} [asked]
 */
export async function tie(context, captive, { thief = null, author = null, mustBeOut = false } = {}) {
  const { engine, world, ledger } = context;
  const { actor, token } = captive;
  world.assertFresh();
  const knockout = knockoutEffectOn(actor);
  // With no blow, any two tabs still derive the same id, so only one of them makes the bonds.
  const id = (knockout && muggingOf(knockout)) ?? derivedId(String(actor.uuid), "bonds");
  const { barred_by, needs_gm } = await engine.call(mayTieRequest(context, captive, thief));
  const problem = barred_by[0] ?? (mustBeOut && needs_gm.includes("awake") && "awake");
  if (problem) throw new Problem(problem, { name: captiveName(captive) });
  if (token) await storeRolledHitPoints(world, token);
  if (!isTiedUp(current(actor))) await addBonds(context, actor, id);
  const blow = ledger.blow(id);
  // Another GM may have undone the blow meanwhile.
  if (blow?.body.victimActorUuid === actor.uuid && isUndone(blow)) return untie(context, captive);

  const line = tiedLineOf(actor);
  const about = { thief: thief?.uuid ?? "", victim: token?.uuid ?? "", author };
  if (line) await postTiedLine(context, line, token, toWitnesses(blow?.body ?? null, about));
  await deleteTieRequests(context, actor);
}

/**
 * @param {Context} context
 * @param {Actor} actor One who is now tied up. If they were carried off, their effects show which mugging felled them.
 */
export async function deleteTieRequests(context, actor) {
  const isAboutThem = (/** @type {import("../../../model/requests.mjs").TieRequest} */ request) => {
    const token = tokenMeant(context, request);
    return token ? token.actor?.uuid === actor.uuid : effectsOf(actor, request.mugging).length > 0;
  };
  for (const message of context.chat.requests()) {
    const request = tieIn(message);
    if (request && isAboutThem(request)) await context.chat.delete(message);
  }
}

/**
 * @param {Context} context
 * @param {Actor} actor One who is not tied up.
 * @param {string} id That of the mugging whose Undo removes the bonds, or one that no mugging has.
 * @param {string} [line] The id of the chat line that announces them.
 */
export async function addBonds(context, actor, id, line = foundry.utils.randomID()) {
  // Delete any disabled bonds first: `addStatuses` would find them, and add nothing.
  await untie(context, { actor });
  const earlier = occasionsOf(current(actor));
  const bonds = versioned("bonds", { line, occasions: earlier.length ? earlier : [line] });
  await addStatuses(context.world, actor, [{ ...wants().bonds, flags: { bonds } }], id);
}

/** @param {Actor} actor Gives the id of the chat line that announces their bonds, if they have any. */
export const tiedLineOf = (actor) => flag(current(actor).effects.find(isBonds), "bonds")?.line;

/**
 * @param {Context} context
 * @param {string} id The line's.
 * @param {TokenDocument | null} token
 * @param {string[]} whisper
 */
export function postTiedLine({ chat }, id, token, whisper) {
  const face = publicFace(token);
  const text = word("sleepers.tied", { name: nameOf(face) });
  return chat.postLine(id, text, { token: (isShown(face) && token?.uuid) || "", whisper });
}

/**
 * @param {Parties | null} blow The one that has the victim out, if any.
 * @param {{thief: string, victim: string, author: string | null}} about
 * @returns {string[]} Who reads of a tying. The player who asked always does.
 */
function toWitnesses(blow, about) {
  // With no card, the line would be the first that players hear of a hidden token.
  const audience = isShown(publicFace(tokenOf(about.victim))) ? game.settings.get(ID, "audience") : "gm";
  const readers = toAudience(blow ?? partiesOf({ ...about, audience }));
  return readers.length ? [...new Set([...readers, ...toAuthor(about)])] : [];
}

/**
 * @param {Context} context
 * @param {{actor: Actor}} captive
 */
export async function untie({ world }, { actor }) {
  for (const bonds of current(actor).effects.filter(isBonds))
    await removeEffects(world, actor, String(muggingOf(bonds)), isBonds);
}

/**
 * @param {Context} context
 * @param {string} id That of a request to tie someone up.
 */
export async function denyTie({ chat }, id) {
  const request = game.messages.get(id);
  if (!request) return;
  const whisper = toAuthor({ author: request.author?.id ?? null });
  await chat.postLine(derivedId(request.id, "denied"), word("request.tie_denied"), { token: "", whisper });
  await chat.delete(request);
}
