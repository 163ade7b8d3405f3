/** Which requests a job answers, and deleting them from the chat. */

import { requestIn } from "../../model/requests.mjs";

/**
 * @import { Context } from "../context.mjs"
 * @import { LedgerRecord } from "../ledger/record.mjs"
 */

/**
 * A job answers its own request. A blow, or its denial, also answers any other by the same player about the same
 * two tokens. The dismissal of a forged request does not, as the author that it names is someone else.
 * @param {LedgerRecord} record
 * @param {{id: string, author: string | null, thief: string, victim: string}} request
 */
export function answers(record, { id, author, thief, victim }) {
  const { body } = record;
  const isRepeat = author === body.author && thief === body.thief && victim === body.victim;
  const isDenial = record.kind === "dismissal" && record.body.asked === "blow" && body.ending !== "not_owner";
  return id === record.request || (isRepeat && (record.kind === "blow" || isDenial));
}

/**
 * @param {Context} context
 * @param {LedgerRecord} record
 */
export async function deleteAnsweredRequests({ chat }, record) {
  for (const message of chat.requests()) {
    const { thief = "", victim = "" } = requestIn(message) ?? {};
    const request = { id: message.id, author: message.author?.id ?? null, thief, victim };
    if (answers(record, request)) await chat.delete(message);
  }
}
