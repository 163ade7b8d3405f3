/** Prepares what keeps a request from being approved. It is shown just above Approve, and never scrolls away. */

import { wordingOf } from "../../../shared/views/wording.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { isShown, publicFace } from "../../model/faces.mjs";
import { waivable } from "../world/chosen-rules.mjs";
import { factId, factName } from "./fact-view.mjs";

/**
 * @import { Obstacle, Reason } from "../../../shared/protocol"
 * @import { PendingBlow, Reading } from "./pending-blow.mjs"
 */

/** @param {PendingBlow} pending */
export function obstaclesView(pending) {
  const { id, prompt, lookAgain, refused, rules } = pending;
  const field = (/** @type {string} */ key) => ({
    input: factId(pending, key),
    label: factName(key, prompt?.facts),
  });
  const missing = (prompt?.missing ?? []).filter((key) => !refused.has(key));
  const gaps = [
    { title: word("desk.missing"), fields: missing.map(field) },
    { title: word("desk.refused"), fields: [...refused.keys()].map(field) },
  ];
  return {
    id,
    lookAgain: lookAgain && word(`desk.${lookAgain}`),
    conditions: prompt?.obstacles.map((obstacle) => conditionView(obstacle, prompt)) ?? [],
    offers: prompt ? rules.offers.map(({ id, name }) => ({ id, name })) : [],
    gaps: gaps.filter(({ fields }) => fields.length),
  };
}

/** @param {{whyAsked: Reason[], prompt: object | null}} pending Gives why it was not approved by itself, in words. */
export function whyView({ whyAsked, prompt }) {
  const rows = /** @type {Partial<Reading> | null} */ (prompt)?.facts;
  return whyAsked.map(({ code, facts }) =>
    word(`asked.${code}`, { facts: facts.map((key) => factName(key, rows)).join(", ") }),
  );
}

/**
 * @param {Obstacle} obstacle
 * @param {Reading} prompt
 */
function conditionView({ code, causes }, { odds, rulesId }) {
  const state = odds?.conditions[code];
  const wrong = odds?.wording?.[`step.broken.${code}`]?.replace(/\.$/, "") ?? word(`wrong.${code}`);
  return {
    code,
    state,
    label: causes.length ? word("desk.cause", { wrong, causes: causes.join(", ") }) : wrong,
    stateLabel: word(`state.${state}`),
    waivable: waivable(rulesId).includes(code),
    waived: state === "waived",
  };
}

/**
 * @param {PendingBlow} pending
 * @returns {string} What the player is told if the GM denies the request with no reason: the broken conditions
 *   that are not secret. If players may not see the victim's token, all of them are secret.
 */
export function evidentReason({ prompt, victim }) {
  if (!prompt?.odds || !isShown(publicFace(tokenOf(victim)))) return "";
  const { odds, obstacles } = prompt;
  return obstacles
    .filter(({ code, secret }) => !secret && odds.blocked_by.includes(code))
    .map(({ code }) => wordingOf(odds, word)(`step.broken.${code}`))
    .join(" ");
}
