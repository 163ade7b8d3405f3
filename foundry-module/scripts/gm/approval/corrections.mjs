/** Where each lasting correction is kept: on the item, on the actor in the sidebar, on one token, or in the world. */

import { OF_THE_WORLD } from "../../../shared/constants.mjs";
import { remember, storeHitPointsOfTokens } from "../world/actor-writes.mjs";
import { rememberForWorld } from "../world/armor-class.mjs";
import { corrections, sharedActor, sharedItem } from "../world/sheets.mjs";

/**
 * @import { Correction, FactData } from "../../../shared/protocol"
 * @typedef {{actor: Actor, token: TokenDocument | null}} Someone
 */

/**
 * @param {Someone} someone
 * @param {(Omit<FactData, "value"> & {value: unknown})[]} facts An undefined value clears a correction.
 * @param {{weapon?: string | null, tokenOnly?: boolean}} where
 */
export async function rememberAbout({ actor, token }, facts, { weapon = null, tokenOnly = false }) {
  const shared = sharedActor(actor, token);
  for (const [section, group] of Map.groupBy(facts, ({ section }) => section)) {
    const named = group.map(({ name, value, evidence }) => ({ name, value, evidence }));
    const answers = named.filter(({ name }) => !OF_THE_WORLD.includes(name));
    await storeHitPointsOfTokens(shared);
    await answerForWorld(
      named.filter((answer) => !answers.includes(answer)),
      token ? [token, shared] : [shared],
    );
    if (section === "weapon") {
      const item = actor.items.get(String(weapon));
      if (item) await remember(sharedItem(item, shared), answers);
      continue;
    }
    // If the token already has its own answer to a fact, the new answer goes there too.
    const own = corrections(token);
    const staysOnToken = (/** @type {Correction} */ { name, value }) =>
      own.some((answer) => answer.name === name) || (tokenOnly && value !== undefined);
    if (token) await remember(token, answers.filter(staysOnToken));
    const forAll = answers.filter((answer) => !staysOnToken(answer));
    await remember(shared, forAll);
  }
}

/**
 * An actor or a token may hold a direction of armour class of its own, which beats the world's. A new answer
 * replaces it. Clearing it leaves the world's answer as it is.
 * @param {Correction[]} answers
 * @param {(Actor | TokenDocument)[]} documents
 */
async function answerForWorld(answers, documents) {
  const own = documents.flatMap(corrections);
  await rememberForWorld(
    answers.filter(({ name, value }) => value !== undefined || !own.some((old) => old.name === name)),
  );
  for (const document of documents) {
    const replaced = corrections(document).filter((old) => answers.some(({ name }) => name === old.name));
    await remember(
      document,
      replaced.map((old) => ({ ...old, value: undefined })),
    );
  }
}
