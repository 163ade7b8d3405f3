/** Moves one item from a temporary unlinked token to another and back, by the same writes as a robbery. */

import { aboutInventory, readInventory } from "../jobs/robbery/inventory.mjs";
import { newPlanId } from "../jobs/robbery/plan.mjs";
import { applyChanges } from "../jobs/robbery/transfer.mjs";
import { context } from "../this-tab.mjs";
import { current } from "../world/versions.mjs";
import { made, scratchTokens } from "./scratch.mjs";

const NAME = "Dagger";

/** @returns {Promise<boolean | null>} Whether the dagger moved and came back, or null if the system has no item type for gear. */
export async function moveDagger() {
  const types = /** @type {string[]} */ (game.documentTypes.Item);
  const type =
    types.find((each) => /weapon/i.test(each)) ?? types.find((each) => /item|gear|equip/i.test(each));
  if (!type) return null;
  const tokens = await scratchTokens();
  const [shared, thief, victim] = /** @type {Actor[]} */ ([
    tokens.actor,
    tokens.thief.actor,
    tokens.victim.actor,
  ]);
  const dagger = await made(() =>
    Item.implementation.create(/** @type {any} */ ({ name: NAME, type }), { parent: shared }),
  );
  const daggers = () =>
    [shared, thief, victim]
      .map((actor) => current(actor).items.filter(({ name }) => name === NAME).length)
      .join();
  const about = () => ({ ...aboutInventory(victim), thief: readInventory(thief), id_start: newPlanId() });

  const robbed = await context.engine.call({
    op: "rob",
    ...about(),
    approvals: [[{ key: dagger.id }]],
    take: "everything",
  });
  if ("dice" in robbed) return false;
  await move(robbed.transfer, victim, thief);
  const whenRobbed = daggers();
  await move(
    (await context.engine.call({ op: "give_back", ...about(), loot: robbed.loot })).transfer,
    thief,
    victim,
  );
  // The counts are for the sidebar actor, the thief and the victim. Both tokens inherit that actor's dagger.
  return whenRobbed === "1,2,0" && daggers() === "1,1,1" && current(victim).items.has(dagger.id);
}

/**
 * @param {import("../../../shared/protocol").Transfer} transfer
 * @param {Actor} giver
 * @param {Actor} taker
 */
async function move({ to_taker, to_giver }, giver, taker) {
  const always = { receipt: foundry.utils.randomID(), check() {}, isWanted: () => true };
  await applyChanges(context, to_taker, { actor: taker, other: giver, ...always });
  await applyChanges(context, to_giver, { actor: giver, other: taker, ...always });
}
