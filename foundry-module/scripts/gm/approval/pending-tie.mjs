/** One request to tie someone up while the GM considers it. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { mayTieRequest, tieUp } from "../jobs/waking/captives.mjs";
import { faceFor, tokenFor } from "../jobs/waking/sleepers.mjs";
import { Pending } from "./pending.mjs";

/** @extends {Pending<import("../../../shared/protocol").MayReply>} */
export class PendingTie extends Pending {
  #sleepers;
  #mugging;

  /**
   * @param {import("../context.mjs").Context} context
   * @param {import("../jobs/waking/sleepers.mjs").Sleepers} sleepers
   * @param {import("./pending.mjs").Message} message
   * @param {import("../../model/requests.mjs").TieRequest} request
   * @param {string | null} creator
   */
  constructor(context, sleepers, message, request, creator) {
    super(context, message, request, creator);
    this.#sleepers = sleepers;
    this.#mugging = request.mugging;
  }

  get #sleeper() {
    return this.#sleepers.felledBy(this.#mugging);
  }

  /** The victim, wherever they have been carried. */
  get captive() {
    const [sleeper, blow] = [this.#sleeper, this.context.ledger.blow(this.#mugging)?.body];
    if (sleeper) return { name: nameOf(faceFor(sleeper)), token: tokenFor(sleeper) };
    return { name: nameOf(blow?.cast.victim ?? trueFace(null)), token: tokenOf(blow?.victim ?? "") };
  }

  /** @returns {string | null} Why it cannot be approved. */
  get problem() {
    if (this.isForged) return `${word("result.not_owner")}.`;
    const code = this.#sleeper ? this.prompt?.barred_by[0] : "awake";
    return code ? word(`problem.${code}`, { name: this.captive.name }) : null;
  }

  refresh() {
    const describe = () => {
      const sleeper = this.#sleeper;
      const unmeasured = this.captive.token ? {} : { distance: /** @type {const} */ ("elsewhere") };
      return (
        sleeper && {
          ...mayTieRequest(sleeper, tokenOf(this.thief)),
          ...unmeasured,
          gm_was_absent: !this.creator,
        }
      );
    };
    return this.serially(() =>
      this.updatePrompt(describe, async (request) =>
        request
          ? this.context.engine.call(request)
          : { barred_by: [], needs_gm: [], routine: false, not_routine: [] },
      ),
    );
  }

  approve() {
    return tieUp(this.context, this.#sleepers, this.#mugging, tokenOf(this.thief));
  }
}
