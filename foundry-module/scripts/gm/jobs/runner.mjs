/** Claims a job and runs it. If anything fails, the job stays unfinished and can be resumed. */

import { explain, notify, Problem, quietly, report, word } from "../../foundry/words.mjs";
import { nameOf } from "../../model/faces.mjs";
import { thiefOf, victimOf } from "../../model/parties.mjs";
import { Claim, TakenOver } from "../ledger/claim.mjs";
import { hasChangedActor, isUndone, isUnfinished } from "../ledger/record.mjs";
import { closeBlow, firstRequestsOfBlow, strike } from "./blow/strike.mjs";
import { removeLateWrites, undoBlow } from "./blow/undo.mjs";
import { dismiss } from "./dismiss.mjs";
import { closeRobbery, firstRequestsOfRobbery, rob } from "./robbery/rob.mjs";
import { undoRobbery } from "./robbery/undo.mjs";
import { closeSneak } from "./sneak.mjs";
import { wake, wakeUnderBlow } from "./waking/wake.mjs";

/**
 * @import { Context } from "../context.mjs"
 * @import { Draft, Kind, Stage } from "../ledger/record.mjs"
 * @import { CoreRequest } from "../tab/engine.mjs"
 */

const BLOW = { striking: strike, closing: closeBlow, undoing: undoBlow };

/**
 * The function that finishes each kind of job from each stage. Any of them may be cut off, and run again.
 * @type {Record<Kind, Partial<Record<Stage, (context: Context, claim: Claim<any>) => Promise<void>>>>}
 */
const JOBS = {
  blow: { ...BLOW, waking: wakeUnderBlow },
  sparing: BLOW,
  dismissal: { closing: dismiss },
  sneak: { closing: closeSneak },
  waking: { waking: wake },
  robbery: { robbing: rob, closing: closeRobbery, undoing: undoRobbery },
};

/** @type {Partial<Record<Kind, (draft: Draft<any>, context: Context) => CoreRequest[]>>} What each kind of job first asks the core. */
const FIRST_REQUESTS = { blow: firstRequestsOfBlow, robbery: firstRequestsOfRobbery };

export class Runner {
  /** Whether a job has failed in this tab. The prompt opens to show it, and clears this. */
  hasNewFailure = false;

  /** @type {Map<string, Promise<void>>} The jobs that this tab is running, by id, and when each ends. */
  #running = new Map();
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    context.changes.listen(() => this.#tellOtherTabs());
  }

  /** @param {string} id */
  isRunning(id) {
    return this.#running.has(id);
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<boolean>} Whether this tab got the claim. The job then goes on in the background.
   */
  start(draft) {
    return this.#begin(draft.id, () => {
      setTimeout(quietly(() => this.#askAhead(draft))); // On a timer, so that the claim is sent first.
      return Claim.open(this.#context, draft);
    });
  }

  /**
   * @param {string} id
   * @param {{givingUp?: boolean}} [options]
   */
  async resume(id, { givingUp = false } = {}) {
    const record = this.#context.ledger.record(id);
    if (record && isUnfinished(record))
      await this.#begin(id, () => Claim.takeOver(this.#context, record), givingUp);
  }

  /** @param {string} id That of a blow, a sparing or a robbery. */
  async undo(id) {
    const { world, ledger } = this.#context;
    world.assertFresh();
    const record = ledger.record(id);
    if (!record || !hasChangedActor(record)) throw new Problem("not_in_ledger");
    if (record.stage === "undone" || ledger.isReplaced(id) || (isUndone(record) && this.isRunning(id)))
      return;
    if (record.kind === "robbery" && !(victimOf(record.body) && thiefOf(record.body)))
      throw new Problem("robbed_token_gone");
    if (!victimOf(record.body)) throw new Problem("token_gone");
    ledger.assertFree(record.locks);
    if (await this.#begin(id, () => Claim.takeOver(this.#context, record, "undoing"))) return;
    const now = ledger.record(id);
    if (now && !isUndone(now)) throw new Problem("overtaken", { name: nameOf(now.body.cast.victim) });
  }

  /** @param {string[]} ids Oldest first. They are undone newest first, each once the one before has ended. */
  async undoAll(ids) {
    for (const id of ids.toReversed()) {
      await this.#running.get(id);
      await this.undo(id);
      await this.#running.get(id);
    }
  }

  /**
   * Have the core work while the claim is on its way. The job reads the sheets again once it has the claim, and so
   * uses a reply only if nothing has changed.
   * @param {Draft} draft
   */
  #askAhead(draft) {
    const ended = this.#running.get(draft.id);
    if (!ended) return;
    for (const request of FIRST_REQUESTS[draft.kind]?.(draft, this.#context) ?? [])
      this.#context.engine.askAhead(request, ended);
  }

  #tellOtherTabs() {
    const { tabs, players } = this.#context;
    tabs.shareJobs([...this.#running.keys()].map((id) => ({ id, ask: players.awaited(id) ?? null })));
  }

  /**
   * @param {string} id
   * @param {() => Promise<Claim | null>} getClaim
   * @param {boolean} [givingUp]
   * @returns {Promise<boolean>} Whether this tab got the claim.
   */
  async #begin(id, getClaim, givingUp = false) {
    if (this.isRunning(id)) return false;
    const { promise, resolve } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
    this.#running.set(id, promise);
    this.#tellOtherTabs();
    const end = () => {
      this.#running.delete(id);
      resolve();
      this.#context.changes.announce();
    };
    let claim = null;
    try {
      claim = await getClaim();
    } catch (error) {
      if (!(error instanceof TakenOver)) throw error;
    } finally {
      if (claim) this.#run(claim, givingUp).catch(report).finally(end);
      else end();
    }
    return claim !== null;
  }

  /**
   * @param {Claim} claim
   * @param {boolean} givingUp
   */
  async #run(claim, givingUp) {
    const { world, ledger, chores } = this.#context;
    const { id, kind, stage } = claim.record;
    claim.givingUp = givingUp;
    try {
      await JOBS[kind][stage]?.(this.#context, claim);
    } catch (error) {
      if (world.isStale) return;
      if (!ledger.record(id)) throw new Problem("ledger_gone");
      if (claim.isCurrent) {
        this.hasNewFailure = true;
        chores.stalled.add(id);
        notify("error", word("desk.interrupted", { cause: explain(error) }));
      } else if (stage === "striking") await removeLateWrites(this.#context, id);
      return;
    }
    const steps = [...new Set(claim.skipped)].join(" ");
    if (steps) notify("warn", word("desk.skipped", { steps }), { permanent: true });
    await ledger.prune();
  }
}
