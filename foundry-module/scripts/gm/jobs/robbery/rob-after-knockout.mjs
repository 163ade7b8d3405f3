/** A takedown's robbery or search is a job of its own. The ledger alone shows when one is due. */

import { tokenOf } from "../../../foundry/tokens.mjs";
import { partiesOf, victimOf } from "../../../model/parties.mjs";
import { approvalsOn, isFor } from "../../../model/searches.mjs";
import { draftRobbery, dueAfter, followUpRequest, isBlow } from "../../ledger/record.mjs";

/** @import { BlowRecord, FollowUp } from "../../ledger/record.mjs" */

/**
 * Start the robbery of each finished takedown that has had none. They start one at a time, as each locks its thief.
 * @param {import("../../context.mjs").Context} context
 * @param {import("../runner.mjs").Runner} runner
 */
export function robAfterKnockouts({ world, ledger, chores, changes }, runner) {
  changes.listen(() => {
    if (world.isStale) return;
    const records = ledger.records();
    const answered = new Set(records.map(({ request }) => request));
    for (const blow of records.filter(isBlow)) {
      const followUp = blow.stage === "done" ? dueAfter(blow) : null;
      if (!followUp?.take) continue;
      const request = followUpRequest(blow.id);
      if (answered.has(request) || chores.stalled.has(request)) continue;
      const job = draftRobberyAfter(blow, followUp);
      if (ledger.isFree(job.locks)) return chores.run([[request, () => runner.start(job)]]);
    }
  });
}

/**
 * @param {BlowRecord} blow
 * @param {FollowUp} followUp
 */
function draftRobberyAfter(blow, { take, approved, searched }) {
  const { id, body } = blow;
  // The GM may have approved a search of the body before sparing the victim. That later decision counts.
  const later = blow.kind === "sparing" ? approvalsOn(victimOf(body), [blow.body.replaces]) : [];
  return draftRobbery(
    followUpRequest(id),
    { ...partiesOf(body), victimActorUuid: body.victimActorUuid },
    {
      take: take === "look" ? null : take,
      approved: later.find((each) => isFor(each, tokenOf(body.thief)?.actor))?.approved ?? approved,
      searched: later.length ? null : searched,
      isRoutine: body.isRoutine,
      isReview: false,
      opensFinds: take === "look",
    },
  );
}
