/** One request to tie someone up while the GM considers it. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { word } from "../../foundry/words.mjs";
import { nameOf, trueFace } from "../../model/faces.mjs";
import { captiveName, findCaptive, mayTieRequest, tieUp } from "../jobs/waking/captives.mjs";
import { Pending } from "./pending.mjs";

/** @extends {Pending<import("../../../shared/protocol").MayReply>} */
export class PendingTie extends Pending {
  #sleepers;
  #whom;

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
    this.#whom = { mugging: request.mugging, victim: request.victim };
  }

  get #found() {
    return findCaptive(this.context, this.#sleepers, this.#whom);
  }

  /** The victim, wherever they have been carried. */
  get captive() {
    const [found, blow] = [this.#found, this.context.ledger.blow(this.#whom.mugging)?.body];
    if (found) return { name: captiveName(found), token: found.token };
    return { name: nameOf(blow?.cast.victim ?? trueFace(null)), token: null };
  }

  /** @returns {string | null} Why it cannot be approved. */
  get problem() {
    if (this.isForged) return `${word("result.not_owner")}.`;
    const code = this.#found ? this.prompt?.barred_by[0] : "token_gone";
    return code ? word(`problem.${code}`, { name: this.captive.name }) : null;
  }

  /**
   * A victim may have woken since the player asked, so the GM is told that even if nothing is approved by itself.
   * @override
   */
  get whyAsked() {
    if (super.whyAsked.length) return super.whyAsked;
    return this.prompt?.not_routine.filter(({ code }) => code === "awake") ?? [];
  }

  refresh() {
    const describe = () => {
      const found = this.#found;
      const unmeasured = this.captive.token ? {} : { distance: /** @type {const} */ ("elsewhere") };
      return (
        found && {
          ...mayTieRequest(this.context, found, tokenOf(this.thief)),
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

  /** @param {{mustBeOut?: boolean}} [options] As for `tieUp`. */
  approve({ mustBeOut } = {}) {
    const asked = { thief: tokenOf(this.thief), author: this.author, mustBeOut };
    return tieUp(this.context, this.#sleepers, { ...this.#whom, ...asked });
  }
}
