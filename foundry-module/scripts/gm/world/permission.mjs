/** Describes a thief and a victim to the core, which decides whether the one may strike, rob or tie the other. */

import { distance } from "../../foundry/distance.mjs";
import { ID } from "../../foundry/module.mjs";
import { alertnessOf } from "../../model/marks.mjs";
import { usualRuleSetId } from "../../model/rule-sets.mjs";
import { standingRules } from "./chosen-rules.mjs";
import { isDenied } from "./denials.mjs";
import { readWithoutItems, readWorld } from "./sheets.mjs";

/** @import { Operations } from "../../../shared/protocol" */

/**
 * What may keep a request from going through without the GM.
 * @param {TokenDocument} thief
 * @param {TokenDocument} victim
 */
export function aboutPair(thief, victim) {
  const { spaces } = distance(thief, victim);
  const measured = Number.isFinite(spaces) ? spaces : /** @type {const} */ ("elsewhere");
  return {
    distance: game.settings.get(ID, "useDistance") ? measured : null,
    players_character: Boolean(victim.actor?.hasPlayerOwner),
    denied: isDenied(thief, victim),
    alertness: alertnessOf(victim),
  };
}

/**
 * @param {"rob" | "tie"} action
 * @param {TokenDocument | null} thief Null if the GM acts for nobody in particular.
 * @param {{actor: Actor, token: TokenDocument | null}} victim
 * @returns {Operations["may"]["request"]}
 */
export function mayRequest(action, thief, { actor, token }) {
  const { ruleset, zero_hp } = standingRules(usualRuleSetId(thief?.actorId));
  return {
    op: "may",
    action,
    ...readWorld(),
    ruleset,
    zero_hp,
    attacker: thief?.actor ? readWithoutItems(thief.actor, thief) : null,
    victim: readWithoutItems(actor, token),
    ...(thief && token && aboutPair(thief, token)),
  };
}
