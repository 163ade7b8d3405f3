/** Tying up: the game system's restrained status, as an effect of our own that outlasts waking. */

import { gmIds, isTiedUp, versioned } from "../../../foundry/documents.mjs";
import { wants } from "../../../foundry/module.mjs";
import { Problem, word } from "../../../foundry/words.mjs";
import { nameOf, publicFace } from "../../../model/faces.mjs";
import { requestMessages, tieIn } from "../../../model/requests.mjs";
import { engine } from "../../engine.mjs";
import { entryOf } from "../../ledger/ledger.mjs";
import { isTakenBack, recipients } from "../../ledger/record.mjs";
import { addStatuses, removeEffects, storeRolledHitPoints } from "../../world/actor-writes.mjs";
import { isBonds, muggingOf } from "../../world/effects.mjs";
import { derivedId } from "../../world/ids.mjs";
import { mayRequest } from "../../world/permission.mjs";
import { announce, removeMessage } from "../cards.mjs";
import { withSleeper } from "./actions.mjs";
import { afterBlow } from "./knockout.mjs";
import { faceFor, sleepers, tokenFor } from "./sleepers.mjs";

/** @import { Sleeper } from "./sleepers.mjs" */

/**
 * @param {string} id A mugging's id.
 * @returns {Sleeper | undefined} Its victim, if they are still out or tied up. One who was carried to another
 * scene is found too, unless there are several copies.
 */
export function sleeperOf(id) {
  const found = sleepers().filter(({ mugging }) => mugging === id);
  const lane = entryOf(id)?.mugging.lane;
  return found.length === 1 ? found[0] : found.find(({ actor }) => actor.uuid === lane);
}

/**
 * @param {Sleeper} sleeper
 * @param {TokenDocument | null} thief
 */
export function mayTieRequest(sleeper, thief) {
  const victim = { actor: sleeper.actor, token: tokenFor(sleeper) };
  return { ...mayRequest("tie", thief, victim), ...afterBlow(sleeper.knockout) };
}

/**
 * @param {string} id The id of a mugging whose victim is to be tied up.
 * @param {TokenDocument | null} [thief] Who does it, if a player asked.
 */
export async function tieUp(id, thief = null) {
  const sleeper = sleeperOf(id);
  const cast = entryOf(id)?.mugging.cast;
  if (!sleeper) throw new Problem("awake", { name: cast ? nameOf(cast.victim) : word("ui.someone") });
  await withSleeper(sleeper.id, (now) => tie(now, thief));
}

/**
 * @param {Sleeper} sleeper
 * @param {TokenDocument | null} [thief]
 */
export async function tie(sleeper, thief = null) {
  const [problem] = (await engine().call(mayTieRequest(sleeper, thief))).barred_by;
  if (problem) throw new Problem(problem, { name: nameOf(faceFor(sleeper)) });
  const { actor, mugging: id } = sleeper;
  const token = tokenFor(sleeper);
  const requests =
    sleeperOf(id)?.id === sleeper.id ? requestMessages().filter((each) => tieIn(each)?.mugging === id) : [];
  if (token) await storeRolledHitPoints(token);
  const wasTied = isTiedUp(actor);
  if (!wasTied) {
    await untie(sleeper); // Bonds that someone has switched off would be taken for these.
    await addStatuses(actor, [{ ...wants().bonds, flags: { bonds: versioned("bonds", {}) } }], id);
  }
  const mugging = entryOf(id)?.mugging;
  // Another GM may have undone the mugging meanwhile.
  if (mugging?.lane === actor.uuid && isTakenBack(mugging)) return untie(sleeper);
  const text = word("sleepers.tied", { name: nameOf(publicFace(token)) });
  const details = { token: token?.uuid ?? "", whisper: mugging ? recipients(mugging) : gmIds() };
  if (!wasTied) await announce(foundry.utils.randomID(), text, details);
  for (const request of requests) await removeMessage(request);
}

/** @param {Sleeper} sleeper */
export async function untie({ actor }) {
  for (const bonds of actor.effects.filter(isBonds))
    await removeEffects(actor, String(muggingOf(bonds)), isBonds);
}

/** @param {string} id That of a request to tie someone up. */
export async function refuseToTie(id) {
  const request = game.messages.get(id);
  if (!request) return;
  const whisper = [...new Set([...gmIds(), ...(request.author ? [request.author.id] : [])])];
  await announce(derivedId(request.id, "denied"), word("request.tie_denied"), { token: "", whisper });
  await removeMessage(request);
}
