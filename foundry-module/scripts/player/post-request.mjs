/** Posts a request to the GMs. */

import { connection } from "../foundry/connection.mjs";
import { flagged } from "../foundry/flags.mjs";
import { notify, Problem, paragraph, word } from "../foundry/words.mjs";
import { toGms } from "../model/audience.mjs";
import { nameOf, publicFace } from "../model/faces.mjs";
import { isRequest, requestIn, robberyIn } from "../model/requests.mjs";

/**
 * @param {string} summary The message's text.
 * @param {object} flags Document data that holds the request.
 * @param {(message: ChatMessage) => unknown} isRepeat Whether a waiting request asks for the same.
 */
export async function postRequest(summary, flags, isRepeat) {
  // After a dropped connection, this tab may still show a request that the GM has already decided.
  const waiting = connection().isStale
    ? []
    : game.messages.filter((each) => Boolean(each.author?.isSelf) && isRequest(each));
  if (waiting.some(isRepeat)) throw new Problem("already_asked");
  const content = paragraph(summary);
  const message = await connection().unlessDropped(
    ChatMessage.implementation.create({ content, whisper: toGms(), ...flags }),
  );
  if (!game.users.activeGM) notify("warn", word("request.no_gm"));
  return message ?? null;
}

/**
 * Post a request to mug or to rob. A user may have one of each kind waiting for each thief and victim.
 * @param {string} wording The key of the request's summary.
 * @param {"request" | "robbery"} kind The flag that holds the request.
 * @param {{thief: TokenDocument, victim: TokenDocument, [detail: string]: unknown}} request
 */
export function postPairRequest(wording, kind, { thief, victim, ...details }) {
  const wanted = { thief: thief.uuid, victim: victim.uuid, ...details };
  const names = { thief: nameOf(publicFace(thief)), victim: nameOf(publicFace(victim)) };
  return postRequest(word(wording, names), flagged(kind, wanted), (other) => {
    const made = kind === "request" ? requestIn(other) : robberyIn(other);
    return made?.thief === wanted.thief && made.victim === wanted.victim;
  });
}
