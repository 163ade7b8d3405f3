/** Tells a player what was taken from their character, once that character has come to. */

import { victimOf } from "../../../model/parties.mjs";
import { isOut } from "../../../model/statuses.mjs";
import { isUnfinished } from "../../ledger/record.mjs";
import { onWrite } from "../../tab/changes.mjs";
import { tellVictim } from "./lines.mjs";

/** @import { Context } from "../../context.mjs" */

/** @param {Context} context */
export function tellVictimsOnWaking(context) {
  const { world, ledger, chores, changes } = context;
  let isAnyUntold = false;
  onWrite(["ActiveEffect"], () => isAnyUntold && changes.announce());
  changes.listen(() => {
    const untold = ledger
      .recordsOf("robbery")
      .filter((record) => record.body.untold && !isUnfinished(record));
    isAnyUntold = untold.length > 0;
    const awake = untold.filter(({ body }) => {
      const actor = victimOf(body);
      return actor && !isOut(actor) && ledger.isFree([body.victimActorUuid]);
    });
    if (!world.isStale) chores.run(awake.map((record) => [`${record.id} told`, () => tell(context, record)]));
  });
}

/**
 * @param {Context} context
 * @param {import("./lines.mjs").RobberyRecord} record
 */
async function tell(context, record) {
  const [{ page }] = context.ledger.pagesOf(record.id).slice(-1);
  await tellVictim(context, record);
  // The whole record is written, as the page may still be in an older format.
  await context.ledger.update(page, { ...record, body: { ...record.body, untold: false } });
}
