/** Plays Kerry's second example on a temporary actor, through the same reads and writes as a real mugging. */

import { same } from "../../../shared/tools.mjs";
import { word } from "../../words.mjs";
import { engine } from "../engine.mjs";
import { addStatus, effectsOf, removeEffects, writeValues } from "../world/actor-writes.mjs";
import { readSheet, readWorld } from "../world/sheets.mjs";

/**
 * @typedef {<T extends {delete(): Promise<unknown>}>(making: Promise<T | undefined>) => Promise<T>} Temporary
 * Has a document deleted when the check is over.
 */

const CAPTAIN_HP = 68;
const EXPECTED = { result: "knocked_out", hp: 57, rounds: 7 };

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

/**
 * @param {Temporary} temporary
 * @returns {Promise<boolean | null>} Whether it went as it should, or null if there are no hit points to try.
 */
export async function playHamish(temporary) {
  const types = /** @type {string[]} */ (game.documentTypes.Actor).filter((type) => type !== "base");
  const type = types.find((each) => /npc|monster|creature/.test(each)) ?? types[0];
  const actor = await temporary(
    Actor.implementation.create(/** @type {any} */ ({ name: word("check.scratch"), type })),
  );
  const attribute = game.system.primaryTokenAttribute;
  const about = () => ({
    ...readWorld(),
    victim: readSheet(actor, null, attribute ? { type: "bar", attribute } : null),
  });
  const read = () => engine().call({ op: "read", ...about(), ...EXAMPLE });
  const hp = async () => (await read()).facts.find(({ key }) => key === "victim.hp")?.value;

  const paths = (await read()).hp_paths;
  if (!paths.length) return null;
  await writeValues(
    actor,
    paths.map((path) => ({ path, value: CAPTAIN_HP })),
    "healthy",
  );

  const reply = await engine().call({ op: "strike", ...about(), ...EXAMPLE, rolls: ROLLS });
  if ("need" in reply) throw new Error(JSON.stringify(reply.need));
  const { outcome, writes } = reply;
  await writeValues(actor, writes.updates, "struck");
  for (const status of writes.marks) await addStatus(actor, status, "check");
  const seen = { result: outcome.result, hp: await hp(), rounds: outcome.rounds };
  const wasOut =
    effectsOf(actor, "check", { waking: true }).length === 1 && actor.statuses.has("unconscious");

  const { updates } = await engine().call({ op: "undo", ...about(), taken: writes.taken });
  await writeValues(actor, updates, "undone");
  await removeEffects(actor, "check", { waking: false });
  const restored = (await hp()) === CAPTAIN_HP && !actor.statuses.has("unconscious");

  if (!same(seen, EXPECTED)) throw new Error(JSON.stringify(seen));
  return wasOut && restored;
}
