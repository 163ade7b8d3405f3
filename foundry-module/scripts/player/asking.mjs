/** Posts a request to the GMs. */

import { element } from "../../shared/views/element.mjs";
import { isStale, unlessDropped } from "../connection.mjs";
import { flagged, gmIds, isDown, isTiedUp, tokenOf } from "../documents.mjs";
import { nameOf } from "../faces.mjs";
import { requestMessages, tieIn } from "../requests.mjs";
import { notify, Problem, word } from "../words.mjs";

/**
 * @param {string} summary
 * @param {object} flags
 * @param {(message: ChatMessage) => unknown} isRepeat Whether a waiting request asks for the same.
 */
export async function ask(summary, flags, isRepeat) {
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
 * @param {string} mugging Its id.
 * @param {import("../faces.mjs").Face} victim
 * @param {string} [token] The victim's UUID.
 */
export function askToTie(mugging, victim, token = "") {
  const name = nameOf(victim);
  const actor = tokenOf(token)?.actor;
  if (actor && isTiedUp(actor)) throw new Problem("already_tied", { name });
  if (actor && !isDown(actor)) throw new Problem("awake", { name });
  return ask(
    word("request.tie", { name }),
    flagged("tie", { mugging, token }),
    (other) => tieIn(other) === mugging,
  );
}
