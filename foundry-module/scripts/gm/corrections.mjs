/** Where each lasting correction is kept: on the item, on the actor in the sidebar, or on one token. */

import { remember } from "./actor-writes.mjs";
import { corrections, sharedActor, sharedItem } from "./sheets.mjs";

/**
 * @param {{key: string, value: unknown}[]} facts An undefined value clears a correction.
 * @param {{thief: TokenDocument, victim: TokenDocument, weapon: string | null, tokenOnly: boolean}} about
 */
export async function rememberFacts(facts, { thief, victim, weapon, tokenOnly }) {
  for (const [section, group] of Map.groupBy(facts, ({ key }) => key.split(".")[0])) {
    const token = section === "victim" ? victim : thief;
    const actor = /** @type {Actor} */ (token.actor);
    const shared = sharedActor(actor, token);
    const values = group.map(({ key, value }) => /** @type {const} */ ([key.split(".")[1], value]));
    if (section === "weapon") {
      const item = actor.items.get(String(weapon));
      if (item) await remember(sharedItem(item, shared), Object.fromEntries(values));
      continue;
    }
    // A fact that this token already holds its own answer to stays with the token, until that is cleared.
    const own = corrections(token);
    const staysOnToken = (/** @type {readonly [string, unknown]} */ [name, value]) =>
      name in own || (section === "victim" && tokenOnly && value !== undefined);
    await remember(token, Object.fromEntries(values.filter(staysOnToken)));
    await remember(shared, Object.fromEntries(values.filter((entry) => !staysOnToken(entry))));
  }
}
