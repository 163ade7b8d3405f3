/** Tying up: the game system's restrained status, as an effect of our own that outlasts waking. */

import { versioned } from "../../../foundry/flags.mjs";
import { wants } from "../../../foundry/module.mjs";
import { Problem, word } from "../../../foundry/words.mjs";
import { toAudience, toAuthor, toGms } from "../../../model/audience.mjs";
import { nameOf, publicFace } from "../../../model/faces.mjs";
import { tieIn } from "../../../model/requests.mjs";
import { isTiedUp } from "../../../model/statuses.mjs";
import { isUndone } from "../../ledger/record.mjs";
import { addStatuses, removeEffects, storeRolledHitPoints } from "../../world/actor-writes.mjs";
import { isBonds, muggingOf } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { mayRequest } from "../../world/permission.mjs";
import { aboutWound } from "./knockout.mjs";
import { faceFor, tokenFor } from "./sleepers.mjs";

/**
 * @import { Context } from "../../context.mjs"
 * @import { Sleeper, Sleepers } from "./sleepers.mjs"
 */

/**
 * @param {Sleeper} sleeper
 * @param {TokenDocument | null} thief
 */
export function mayTieRequest(sleeper, thief) {
  const victim = { actor: sleeper.actor, token: tokenFor(sleeper) };
  return { ...mayRequest("tie", thief, victim), ...aboutWound(sleeper.knockout) };
}

/**
 * @param {Context} context
 * @param {Sleepers} sleepers
 * @param {string} id The id of a mugging whose victim is to be tied up.
 * @param {TokenDocument | null} [thief] Who does it, if a player asked.
 */
export async function tieUp(context, sleepers, id, thief = null) {
  const sleeper = sleepers.felledBy(id);
  const cast = context.ledger.blow(id)?.body.cast;
  if (!sleeper) throw new Problem("awake", { name: cast ? nameOf(cast.victim) : word("ui.someone") });
  await sleepers.actOn(sleeper.id, (now) => tie(context, sleepers, now, thief));
}

/**
 * @param {Context} context
 * @param {Sleepers} sleepers
 * @param {Sleeper} sleeper
 * @param {TokenDocument | null} [thief]
 */
export async function tie(context, sleepers, sleeper, thief = null) {
  const { engine, world, ledger, chat } = context;
  const [problem] = (await engine.call(mayTieRequest(sleeper, thief))).barred_by;
  if (problem) throw new Problem(problem, { name: nameOf(faceFor(sleeper)) });
  const { actor, mugging: id } = sleeper;
  const token = tokenFor(sleeper);
  const isAskedAbout = sleepers.felledBy(id)?.id === sleeper.id;
  const requests = isAskedAbout ? chat.requests().filter((each) => tieIn(each)?.mugging === id) : [];
  if (token) await storeRolledHitPoints(world, token);
  const wasTied = isTiedUp(actor);
  if (!wasTied) await addBonds(context, actor, id);
  const blow = ledger.blow(id);
  // Another GM may have undone the blow meanwhile.
  if (blow?.body.victimActorUuid === actor.uuid && isUndone(blow)) return untie(context, sleeper);
  const whisper = blow ? toAudience(blow.body) : toGms();
  if (!wasTied) await postTiedLine(context, foundry.utils.randomID(), token, whisper);
  for (const request of requests) await chat.delete(request);
}

/**
 * @param {Context} context
 * @param {Actor} actor One who is not tied up.
 * @param {string} id That of the mugging whose Undo removes the bonds.
 */
export async function addBonds(context, actor, id) {
  // Delete any disabled bonds first: `addStatuses` would find them, and add nothing.
  await untie(context, { actor });
  const bonds = { ...wants().bonds, flags: { bonds: versioned("bonds", {}) } };
  await addStatuses(context.world, actor, [bonds], id);
}

/**
 * @param {Context} context
 * @param {string} id The line's.
 * @param {TokenDocument | null} token
 * @param {string[]} whisper
 */
export function postTiedLine({ chat }, id, token, whisper) {
  const text = word("sleepers.tied", { name: nameOf(publicFace(token)) });
  return chat.postLine(id, text, { token: token?.uuid ?? "", whisper });
}

/**
 * @param {Context} context
 * @param {{actor: Actor}} captive
 */
export async function untie({ world }, { actor }) {
  for (const bonds of actor.effects.filter(isBonds))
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
