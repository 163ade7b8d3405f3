/** Where each lasting correction is kept: on the item, on the actor in the sidebar, or on one token. */

import { remember, storeHitPointsOfTokens } from "../world/actor-writes.mjs";
import { corrections, sharedActor, sharedItem } from "../world/sheets.mjs";

/**
 * @import { Answer } from "../../../shared/protocol"
 * @typedef {{actor: Actor, token: TokenDocument | null}} Someone
 */

/**
 * @param {Someone} someone
 * @param {{key: string, value: unknown, evidence: string}[]} facts An undefined value clears a correction.
 * @param {{weapon?: string | null, tokenOnly?: boolean}} where
 */
export async function rememberAbout({ actor, token }, facts, { weapon = null, tokenOnly = false }) {
  const shared = sharedActor(actor, token);
  for (const [section, group] of Map.groupBy(facts, ({ key }) => key.split(".")[0])) {
    const answers = group.map(({ key, value, evidence }) => ({ name: key.split(".")[1], value, evidence }));
    await storeHitPointsOfTokens(shared);
    if (section === "weapon") {
      const item = actor.items.get(String(weapon));
      if (item) await remember(sharedItem(item, shared), answers);
      continue;
    }
    // If the token already has its own answer to a fact, the new answer goes there too.
    const own = corrections(token);
    const staysOnToken = (/** @type {Answer} */ { name, value }) =>
      own.some((answer) => answer.name === name) || (tokenOnly && value !== undefined);
    if (token) await remember(token, answers.filter(staysOnToken));
    const forAll = answers.filter((answer) => !staysOnToken(answer));
    await remember(shared, forAll);
  }
}
