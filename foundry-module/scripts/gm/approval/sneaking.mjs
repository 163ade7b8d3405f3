/**
 * Move Silently: one secret roll for a request, whose failure marks the victim alert. A success changes no mark. The
 * whisper that records the roll also keeps it from being rolled again.
 */

import { roll, show } from "../../foundry/dice.mjs";
import { flag } from "../../foundry/flags.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { isByGm } from "../../foundry/users.mjs";
import { Problem, word } from "../../foundry/words.mjs";
import { toGms } from "../../model/audience.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { derivedId } from "../world/ids.mjs";
import { setMarks } from "../world/mark-writes.mjs";

/** @typedef {{roll: number, chance: number, aware: boolean}} Sneak */

/** @param {string} request Its id. */
const whisperOf = (request) => derivedId(request, "move silently");

/**
 * @param {string} request Its id.
 * @returns {Sneak | undefined} Its roll, if one was made.
 */
export function sneakOf(request) {
  const message = game.messages.get(whisperOf(request));
  return message && isByGm(message) ? flag(message, "news")?.sneak : undefined;
}

/**
 * @param {import("../context.mjs").Context} context
 * @param {{id: string, thief: string, victim: string}} request
 * @param {unknown} chance As the prompt has it.
 */
export async function moveSilently({ engine, world, chat }, { id, thief, victim }, chance) {
  world.assertFresh();
  if (typeof chance !== "number") throw new Problem("no_chance");
  const token = tokenOf(victim);
  if (!token) throw new Problem("token_gone");
  const asked = await engine.call({ op: "move_silently", chance });
  if (sneakOf(id) || !("need" in asked)) return;

  const rolled = await roll(asked.need.dice);
  const reply = await engine.call({ op: "move_silently", chance, roll: rolled.total });
  const sneak = { roll: Number(rolled.total), chance, aware: "aware" in reply && reply.aware };
  const names = { thief: nameOf(trueFace(tokenOf(thief))), victim: token.name };
  const text = word("sneak.whisper", { ...names, result: sneakResult(sneak) });
  await chat.postLine(whisperOf(id), text, { token: victim, whisper: toGms(), more: { sneak } });
  show(rolled, toGms());
  if (sneakOf(id)?.aware) await setMarks(world, [token], "alert");
}

/** @param {Sneak} sneak */
export function sneakResult({ roll, chance, aware }) {
  return word(aware ? "sneak.heard" : "sneak.unheard", { roll, chance });
}
