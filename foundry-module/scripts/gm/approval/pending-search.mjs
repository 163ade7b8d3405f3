/** One request to search or rob while the GM considers it: what would be found, and what is struck off. */

import { tokenOf } from "../../foundry/tokens.mjs";
import { explain } from "../../foundry/words.mjs";
import { approvalFor, approvalsOn, isApproved, isFor, pairProblem } from "../../model/searches.mjs";
import { aboutInventory } from "../jobs/robbery/inventory.mjs";
import { precedentActor, precedentsOf } from "../ledger/precedents.mjs";
import { draftRobbery, withShortClaim } from "../ledger/record.mjs";
import { storeOnShared } from "../world/actor-writes.mjs";
import { mayRequest } from "../world/permission.mjs";
import { sharedActor, sharedItem } from "../world/sheets.mjs";
import { Pending } from "./pending.mjs";

/**
 * @import { MayReply, Searched } from "../../../shared/protocol"
 * @import { Draft } from "../ledger/record.mjs"
 */

/** As a count, all that there is. */
const ALL = Number.MAX_SAFE_INTEGER;

/** @extends {Pending<Searched & MayReply>} */
export class PendingSearch extends Pending {
  /** @type {Map<string, number>} How many of each find the GM has chosen, by key. */
  #counts = new Map();
  #isMalformed;

  /** Whether the GM was asked although a search is open. The request is then theirs, even if the reason goes. */
  #wasAsked = false;

  /**
   * @param {import("../context.mjs").Context} context
   * @param {import("./pending.mjs").Message} message
   * @param {import("../../model/requests.mjs").RobberyRequest} request
   * @param {string | null} creator
   */
  constructor(context, message, request, creator) {
    super(context, message, request, creator);
    this.take = request.take;
    this.audience = this.#earlier?.audience ?? this.audience;
    this.#isMalformed = request.isMalformed;
    this.restoreChoices();
  }

  /**
   * @override
   * @returns {Record<string, any>}
   */
  get choices() {
    return { ...super.choices, counts: [...this.#counts] };
  }

  /** @override */
  set choices({ counts, ...common }) {
    super.choices = common;
    this.#counts = new Map(counts);
  }

  /** The approval that this one would replace. */
  get #earlier() {
    return approvalsOn(tokenOf(this.victim)?.actor).find((each) => isFor(each, tokenOf(this.thief)?.actor));
  }

  get isReady() {
    return this.prompt?.barred_by.length === 0 && !this.refused.size;
  }

  /** The approval that already lets this thief search the victim, if any. */
  get openSearch() {
    return approvalFor(tokenOf(this.thief), tokenOf(this.victim));
  }

  /** Whether it is a GM's Change what is found, which asks for nothing. */
  get isReview() {
    return this.take === null && this.isByGm && this.openSearch !== null;
  }

  /** Whether the GM has approved this same list for the party before. Its strike-offs are then the default. */
  get hasPrecedent() {
    return Boolean(this.prompt?.precedent);
  }

  /** What a robbery's record needs for the GM's approval to be a precedent, or null if it cannot be one. */
  get searched() {
    const actor = precedentActor(tokenOf(this.thief), tokenOf(this.victim));
    return actor && this.prompt ? { actor, carried: this.prompt.carried } : null;
  }

  /** Whether a GM acts with an NPC. They need not approve their own search. */
  get #isOwn() {
    return this.isByGm && !tokenOf(this.thief)?.actor?.hasPlayerOwner;
  }

  /** What the core needs to know of the finds, to judge a takedown. */
  get findsAre() {
    return this.#findsBy(this.prompt);
  }

  /**
   * @param {Searched | null} found
   * @returns {"own" | "precedent" | "new"}
   */
  #findsBy(found) {
    return this.#isOwn ? "own" : found?.precedent ? "precedent" : "new";
  }

  /** @override */
  get whyAsked() {
    if (!this.openSearch && !this.#isOwn) return super.whyAsked;
    const reasons = this.take || !this.openSearch ? (this.prompt?.needs_gm ?? []) : [];
    return reasons.map((code) => ({ code, facts: [] }));
  }

  /** Why nobody can approve it, if that is so. */
  get #problem() {
    if (this.isForged) return "not_owner";
    if (this.#isMalformed) return "malformed";
    return pairProblem(tokenOf(this.thief), tokenOf(this.victim)) ?? this.prompt?.barred_by[0];
  }

  /** @returns {Draft | null} What becomes of it without the GM, or null if the GM must decide. */
  get automatic() {
    const search = this.openSearch;
    const problem = this.#problem ?? (Array.isArray(this.take) && this.prompt && !search && "search_over");
    if (problem) return this.dismissal(problem);
    if (!this.prompt || this.isReview) return null;
    if (!search) return this.#unaskedApproval(this.prompt);
    if (this.take === null) return this.dismissal("searched");
    // It must not go through under the old approval while the GM is striking things off.
    if (this.prompt.needs_gm.length || this.#wasAsked || this.#counts.size) return null;
    const parties = { ...this.parties, audience: search.audience };
    return draftRobbery(this.id, parties, { take: this.take, approved: null, isReview: false });
  }

  /** @param {Searched & MayReply} prompt Gives the job for a first search that needs no click, or else null. */
  #unaskedApproval(prompt) {
    if (this.#isOwn) return prompt.needs_gm.length || this.isWithGm ? null : this.#draft(prompt, false);
    // An approval that names no thief serves only on the victim's scene.
    const isThere = tokenOf(this.thief)?.parent === tokenOf(this.victim)?.parent;
    return this.isRoutine && isThere ? this.#draft(prompt, true) : null;
  }

  /** @param {string} ending */
  dismissal(ending, reason = "") {
    return this.draftDismissal("robbery", ending, reason);
  }

  /**
   * @param {import("../../../shared/protocol").GmFind} find
   * @returns {number | null} How many are found, or null for all. What an earlier search struck off stays off.
   */
  allowed({ key, count, dice, doubtful }) {
    const earlier = this.#earlier && !dice.length ? this.#earlier.approved : this.prompt?.precedent;
    const unlisted = { count: earlier || doubtful ? 0 : ALL };
    const before = (earlier?.find((each) => each.key === key) ?? unlisted).count ?? ALL;
    const wanted = this.#counts.get(key) ?? before;
    return wanted > 0 && wanted >= count ? null : wanted;
  }

  refresh() {
    return this.serially(() => this.#read());
  }

  /**
   * @param {object} seen The prompt as it was shown. Only its finds are approved, and any purse just typed.
   * @returns {Promise<Draft | null>} Null if it cannot be approved.
   */
  approval(seen) {
    return this.serially(async () => {
      await this.#read();
      return this.isReady ? this.#draft(seen, false) : null;
    });
  }

  /**
   * @param {object} seen As for `approval`.
   * @param {boolean} isRoutine
   */
  #draft(seen, isRoutine) {
    const { take, searched, isReview } = this;
    const approved = this.approvedFinds(seen);
    const job = draftRobbery(this.id, this.parties, { take, approved, searched, isRoutine, isReview });
    const isOneWrite = !take && !this.prompt?.finds.some(({ dice }) => dice.length);
    return isOneWrite ? withShortClaim(job) : job;
  }

  /** @param {object} seen As for `approval`. */
  approvedFinds(seen) {
    const shown = new Set(/** @type {Searched} */ (seen).finds.map(({ key }) => key));
    return (this.prompt?.finds ?? [])
      .filter((find) => shown.has(find.key) || find.dice.length)
      .map((find) => ({ key: find.key, count: this.allowed(find) }))
      .filter(({ count }) => count !== 0);
  }

  /** @param {import("./pending.mjs").FieldInput} edit Its row is the key of a find. */
  async edit({ name, value, checked, row: key }) {
    if (name === "find") this.#counts.set(key, checked ? ALL : 0);
    if (name === "count") this.#counts.set(key, value ? Math.max(Math.floor(Number(value)), 0) : ALL);
    if (name === "never") await this.serially(() => this.#hide(key, checked));
    if (name === "purse") await this.serially(() => this.#givePurse(value.trim()));
  }

  /**
   * @param {string} key
   * @param {boolean} value
   */
  async #hide(key, value) {
    const token = this.token(this.victim);
    const item = token.actor.items.get(String(this.prompt?.finds.find((find) => find.key === key)?.item));
    if (item)
      await storeOnShared(
        this.context.world,
        sharedItem(item, sharedActor(token.actor, token)),
        "neverFound",
        { value },
      );
  }

  /** @param {string} text */
  async #givePurse(text) {
    const token = this.token(this.victim);
    const { victim, ...about } = aboutInventory(token.actor);
    this.refused.delete("purse");
    try {
      await this.context.engine.call({
        op: "search",
        ...about,
        victim: { ...victim, purse: { dice: text } },
      });
      await storeOnShared(this.context.world, sharedActor(token.actor, token), "purseDice", { text });
    } catch (error) {
      this.refused.set("purse", { typed: text, error: explain(error) });
    }
  }

  async #read() {
    const describe = () => {
      const [thief, token] = [this.token(this.thief), this.token(this.victim)];
      const approved = this.isByGm || isApproved(thief.actor, this.#earlier);
      const may = {
        ...mayRequest("rob", thief, { actor: token.actor, token }),
        approved,
        gm_was_absent: !this.creator,
      };
      const precedents = precedentsOf(this.context.ledger.records(), precedentActor(thief, token));
      return { may, goods: { ...aboutInventory(token.actor), precedents } };
    };
    await this.updatePrompt(describe, async ({ may, goods }) => {
      const { engine } = this.context;
      const found = await engine.call({ op: "search", ...goods });
      return { ...found, ...(await engine.call({ ...may, finds: this.#findsBy(found) })) };
    });
    this.#wasAsked ||= this.openSearch !== null && this.whyAsked.length > 0;
  }
}
