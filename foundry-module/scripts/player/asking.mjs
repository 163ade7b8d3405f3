/** Posts a request to the GMs. */

import { element } from "../../shared/views/element.mjs";
import { isStale, unlessDropped } from "../foundry/connection.mjs";
import { flagged, gmIds, isDown, isTiedUp, tokenOf } from "../foundry/documents.mjs";
import { notify, Problem, word } from "../foundry/words.mjs";
import { nameOf, publicFace } from "../model/faces.mjs";
import { requestIn, requestMessages, robberyIn, tieIn } from "../model/requests.mjs";
import { asThief, thiefForCard } from "./thief.mjs";

/**
 * @param {string} summary
 * @param {object} flags
 * @param {(message: ChatMessage) => unknown} isRepeat Whether a waiting request asks for the same.
 */
async function ask(summary, flags, isRepeat) {
  // After a drop this tab may still show a request that has been answered.
  const waiting = isStale() ? [] : requestMessages().filter((message) => message.author?.isSelf);
  if (waiting.some(isRepeat)) throw new Problem("already_asked");
  const content = element("p", {}, summary).outerHTML;
  const message = await unlessDropped(
    ChatMessage.implementation.create({ content, whisper: gmIds(), ...flags }),
  );
  if (!game.users.activeGM) notify("warn", word("request.no_gm"));
  return message ?? null;
}

/**
 * Ask for something that a thief does to a victim.
 * @param {string} wording The key of the request's summary.
 * @param {"request" | "robbery"} kind The flag that holds the request.
 * @param {{thief: TokenDocument, victim: TokenDocument, [detail: string]: unknown}} request
 */
export function askAbout(wording, kind, { thief, victim, ...details }) {
  const wanted = { thief: thief.uuid, victim: victim.uuid, ...details };
  const names = { thief: nameOf(publicFace(thief)), victim: nameOf(publicFace(victim)) };
  return ask(word(wording, names), flagged(kind, wanted), (other) => {
    const made = kind === "request" ? requestIn(other) : robberyIn(other);
    return made?.thief === wanted.thief && made.victim === wanted.victim;
  });
}

/**
 * @param {string} mugging Its id.
 * @param {import("../model/faces.mjs").Face} victim
 * @param {{thief: string, victim: string}} [tokens] The UUIDs on its card.
 */
export function askToTie(mugging, victim, tokens = { thief: "", victim: "" }) {
  const name = nameOf(victim);
  const actor = tokenOf(tokens.victim)?.actor;
  if (actor && isTiedUp(actor)) throw new Problem("already_tied", { name });
  if (actor && !isDown(actor)) throw new Problem("awake", { name });
  return asThief(thiefForCard(tokens), (thief) =>
    ask(
      word("request.tie", { name }),
      flagged("tie", { mugging, thief: thief.uuid, token: tokens.victim }),
      (other) => tieIn(other)?.mugging === mugging,
    ),
  );
}
