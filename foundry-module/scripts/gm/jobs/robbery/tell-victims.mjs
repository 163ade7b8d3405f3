/** Tells a player what was taken from their character, once that character has come to. */

import { isStale } from "../../../foundry/connection.mjs";
import { isOut } from "../../../foundry/documents.mjs";
import { changed, onChange, onWrite } from "../../changes.mjs";
import { amend, entries } from "../../ledger/ledger.mjs";
import { isUnfinished, victimOf } from "../../ledger/record.mjs";
import { doChores } from "../chores.mjs";
import { isFree } from "../runner.mjs";
import { tellVictim } from "./lines.mjs";

export function tellTheRobbed() {
  let isAnyUntold = false;
  onWrite(["ActiveEffect"], () => isAnyUntold && changed());
  onChange(() => {
    const untold = entries().flatMap(({ page, mugging }) =>
      mugging.robbery?.untold && !isUnfinished(mugging)
        ? { page, record: { ...mugging, robbery: mugging.robbery } }
        : [],
    );
    isAnyUntold = untold.length > 0;
    const awake = untold.filter(({ record }) => {
      const actor = victimOf(record);
      return actor && !isOut(actor) && isFree({ lane: record.lane });
    });
    const tell = async (/** @type {typeof untold[0]} */ { page, record }) => {
      await tellVictim(record);
      await amend(page, { robbery: { untold: false } });
    };
    if (!isStale()) doChores(awake.map((each) => [`${each.record.id} told`, () => tell(each)]));
  });
}
