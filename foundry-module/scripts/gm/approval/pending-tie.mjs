/** One request to tie someone up while the GM considers it. */

import { tokenOf } from "../../foundry/documents.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { engine } from "../engine.mjs";
import { mayTieRequest, sleeperOf, tieUp } from "../jobs/waking/captives.mjs";
import { faceFor, tokenFor } from "../jobs/waking/sleepers.mjs";
import { entryOf } from "../ledger/ledger.mjs";
import { Pending } from "./pending.mjs";

/** @extends {Pending<import("../../../shared/protocol").Permission>} */
export class PendingTie extends Pending {
  #mugging;

  /**
   * @param {import("./pending.mjs").Message} message
   * @param {import("../../model/requests.mjs").TieRequest} request
   * @param {string | null} creator
   */
  constructor(message, request, creator) {
    super(message, request, creator);
    this.#mugging = request.mugging;
  }

  /** The victim, wherever they have been carried. */
  get captive() {
    const [sleeper, mugging] = [sleeperOf(this.#mugging), entryOf(this.#mugging)?.mugging];
    if (sleeper) return { name: nameOf(faceFor(sleeper)), token: tokenFor(sleeper) };
    return { name: nameOf(mugging?.cast.victim ?? trueFace(null)), token: tokenOf(mugging?.victim ?? "") };
  }

  /** @returns {string | null} Why it cannot be approved. */
  get problem() {
    if (this.isForged) return `${word("result.not_owner")}.`;
    const code = sleeperOf(this.#mugging) ? this.prompt?.barred_by[0] : "awake";
    return code ? word(`problem.${code}`, { name: this.captive.name }) : null;
  }

  refresh() {
    const describe = () => {
      const sleeper = sleeperOf(this.#mugging);
      return sleeper && mayTieRequest(sleeper, tokenOf(this.thief));
    };
    return this.serially(() =>
      this.updatePrompt(describe, async (request) =>
        request ? engine().call(request) : { barred_by: [], needs_gm: [] },
      ),
    );
  }

  approve() {
    return tieUp(this.#mugging, tokenOf(this.thief));
  }
}
