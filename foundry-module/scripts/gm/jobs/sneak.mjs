/** Move Silently: one secret roll for a thief and a victim. A failure marks the victim alert. */

import { roll, show } from "../../foundry/dice.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { Problem, word } from "../../foundry/words.mjs";
import { toGms } from "../../model/audience.mjs";
import { nameOf } from "../../model/faces.mjs";
import { partiesOf } from "../../model/parties.mjs";
import { draft } from "../ledger/record.mjs";
import { setMarks } from "../world/mark-writes.mjs";
import { noteSneak, seriesOn, sneakRequest } from "../world/sneaks.mjs";
import { byHand } from "./by-hand.mjs";

/**
 * @import { Context } from "../context.mjs"
 * @import { Sneak } from "../ledger/record.mjs"
 * @typedef {{thief: string, victim: string}} Pair Two tokens' UUIDs.
 */

/**
 * @param {Context} context
 * @param {Pair} pair
 * @returns The record of the roll that stands for them, if any.
 */
export function sneakOf({ ledger }, pair) {
  const [thief, victim] = [tokenOf(pair.thief), tokenOf(pair.victim)];
  const wanted = thief && victim && sneakRequest(thief, victim);
  return ledger.recordsOf("sneak").find(({ request }) => request === wanted);
}

/**
 * Roll, unless a roll stands. The roll is part of the claim, so if two tabs roll, only one die counts or is shown.
 * @param {Context} context
 * @param {(job: import("../ledger/record.mjs").Draft) => Promise<boolean>} start Claims a job and runs it.
 * @param {Pair & {chance: unknown, allowInteractive: boolean}} attempt The chance is as the prompt has it.
 */
export async function moveSilently(context, start, { chance, allowInteractive, ...pair }) {
  const { engine, world } = context;
  world.assertFresh();
  if (typeof chance !== "number") throw new Problem("no_chance");
  const [thief, victim] = [tokenOf(pair.thief), tokenOf(pair.victim)];
  if (!thief || !victim) throw new Problem("token_gone");
  const asked = await engine.call({ op: "move_silently", chance });
  if (sneakOf(context, pair) || !("need" in asked)) return;

  const rolled = await roll(asked.need.dice, { allowInteractive });
  const reply = await engine.call({ op: "move_silently", chance, roll: rolled.total });
  const ending = "aware" in reply && reply.aware ? "heard" : "unheard";
  const request = sneakRequest(thief, victim);
  /** @type {Sneak} */
  const body = { ...partiesOf(pair), roll: Number(rolled.total), chance, ending, series: seriesOn(victim) };
  if (await start(draft("sneak", request, body, [request]))) show(rolled, toGms());
}

/**
 * Tell the GMs of the roll, and mark a victim who heard. The line then offers the alarm.
 * @param {Context} context
 * @param {import("../ledger/claim.mjs").Claim<"sneak">} claim
 */
export async function closeSneak({ world, chat }, claim) {
  const { record, body } = claim;
  const victim = tokenOf(body.victim);
  const names = { thief: nameOf(body.cast.thief), victim: nameOf(body.cast.victim) };
  const text = word("sneak.whisper", { ...names, result: sneakResult(body) });
  const mark = async () => {
    if (!victim) return;
    await noteSneak(world, victim, body.series);
    // The GM may have marked the victim since.
    if (body.ending === "heard" && seriesOn(victim) === body.series) await setMarks(world, [victim], "alert");
  };
  await claim.step(mark, byHand("mark", body));
  const more = body.ending === "heard" ? { alarm: { thief: body.thief } } : {};
  const details = { token: body.victim, whisper: toGms(), more };
  await claim.step(() => chat.postLine(record.id, text, details), byHand("card", body));
  await claim.save({}, "done");
}

/** @param {Sneak} sneak */
export function sneakResult({ roll, chance, ending }) {
  return word(`sneak.${ending}`, { roll, chance });
}
