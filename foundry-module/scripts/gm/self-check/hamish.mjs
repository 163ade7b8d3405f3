/** Plays Kerry's second example on a temporary token, through the same reads and writes as a real mugging. */

import { same } from "../../../shared/tools.mjs";
import { Problem } from "../../foundry/words.mjs";
import { context } from "../this-tab.mjs";
import { addStatuses, removeEffects, writeValues } from "../world/actor-writes.mjs";
import { effectsOf, isKnockout, UNCONSCIOUS } from "../world/effects.mjs";
import { barOf, readSheet, readWorld } from "../world/sheets.mjs";
import { scratchTokens } from "./scratch.mjs";

const CAPTAIN_HP = 68;
const EXPECTED = { result: "knocked_out", hp: 57, rounds: 7 };

/** @param {unknown} cause What happened instead. It goes into the report. */
const wrongResult = (cause) => Object.assign(new Problem("wrong_result"), { cause });

const EXAMPLE = /** @type {const} */ ({
  ruleset: "kerry",
  zero_hp: "dead",
  attacker: {},
  improvised: "blackjack",
  given: {
    "attacker.thief_level": 15,
    "attacker.size": "S",
    "attacker.thac0": 13,
    "attacker.strength_hit": 3,
    "attacker.strength_damage": 6,
    "attacker.backstab_multiplier": 5,
    "weapon.magic": 4,
    "victim.size": "M",
    "victim.armor_ac": 10,
    "victim.natural_ac": 10,
    "victim.protection": 0,
    "victim.dex_adjustment": 0,
    "victim.helmet": false,
  },
});

const ROLLS = [
  { name: "attack", dice: "1d20", total: 15 },
  { name: "check", dice: "1d4", total: 4 },
  { name: "duration", dice: "3d4", total: 7 },
];

/** @returns {Promise<boolean | null>} Whether the result was right, or null if the actor has no hit points to write. */
export async function playHamish() {
  const { actor: shared, thief: twin, victim } = await scratchTokens();
  const actor = () => /** @type {Actor} */ (victim.actor);
  const others = () => [shared, twin.actor].map((each) => [each?.toObject().system, each?.effects.size]);
  const untouched = others();
  // A new actor may hold nothing at its bar's path yet, and its token then has no bar.
  const attribute = game.system.primaryTokenAttribute;
  const bar = barOf(victim) ?? (attribute ? { type: "bar", attribute } : null);
  const about = () => ({ ...readWorld(), victim: readSheet(actor(), victim, bar) });
  const read = () => context.engine.call({ op: "read", ...about(), ...EXAMPLE });
  const hp = async () => (await read()).facts.find(({ key }) => key === "victim.hp")?.value;

  const healthy = (await read()).hp_paths.map((path) => ({ path, value: CAPTAIN_HP }));
  if (!healthy.length) return null;
  await writeValues(context.world, actor(), healthy, "healthy");

  const reply = await context.engine.call({ op: "strike", ...about(), ...EXAMPLE, rolls: ROLLS });
  if ("need" in reply) throw wrongResult(reply.need);
  const { outcome, writes } = reply;
  await writeValues(context.world, actor(), writes.updates, "struck");
  await addStatuses(context.world, actor(), writes.marks, "check");
  const seen = { result: outcome.result, hp: await hp(), rounds: outcome.rounds };
  const wasOut = effectsOf(actor(), "check", isKnockout).length === 1 && actor().statuses.has(UNCONSCIOUS);
  const wasAlone = same(others(), untouched);

  const { updates } = await context.engine.call({ op: "undo", ...about(), taken: writes.taken });
  await writeValues(context.world, actor(), updates, "undone");
  await removeEffects(context.world, actor(), "check");
  const restored = (await hp()) === CAPTAIN_HP && !actor().statuses.has(UNCONSCIOUS);

  if (!same(seen, EXPECTED)) throw wrongResult(seen);
  return wasOut && wasAlone && restored;
}
