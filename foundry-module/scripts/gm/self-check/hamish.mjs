/** Plays Kerry's second example on a temporary actor, through the same reads and writes as a real mugging. */

import { word } from "../../words.mjs";
import { addMark, marksOf, removeMarks, writeValues } from "../actor-writes.mjs";
import { engine } from "../engine.mjs";
import { readSheet, readWorld } from "../sheets.mjs";

const CAPTAIN_HP = 68;
const EXPECTED = { result: "knocked_out", hp: 57, rounds: 7 };

const EXAMPLE = {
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
};

const ROLLS = [
  { name: "attack", dice: "1d20", total: 15 },
  { name: "check", dice: "1d4", total: 4 },
  { name: "duration", dice: "3d4", total: 7 },
];

/** @type {import("./probes.mjs").Probe} */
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
  const hp = async () =>
    (await read()).facts.find((/** @type {{key: string}} */ { key }) => key === "victim.hp").value;

  /** @type {string[]} */
  const paths = (await read()).hp_paths;
  if (!paths.length) return null;
  await writeValues(
    actor,
    paths.map((path) => ({ path, value: CAPTAIN_HP })),
    "healthy",
  );

  const { outcome, writes } = await engine().call({ op: "strike", ...about(), ...EXAMPLE, rolls: ROLLS });
  await writeValues(actor, writes.updates, "struck");
  for (const mark of writes.marks) await addMark(actor, mark, "check");
  const seen = { result: outcome.result, hp: await hp(), rounds: outcome.rounds };
  const wasOut = marksOf(actor, "check", { waking: true }).length === 1 && actor.statuses.has("unconscious");

  const { updates } = await engine().call({ op: "undo", ...about(), taken: writes.taken });
  await writeValues(actor, updates, "undone");
  await removeMarks(actor, "check", { waking: false });
  const restored = (await hp()) === CAPTAIN_HP && !actor.statuses.has("unconscious");

  if (JSON.stringify(seen) !== JSON.stringify(EXPECTED)) throw new Error(JSON.stringify(seen));
  return wasOut && restored;
}
