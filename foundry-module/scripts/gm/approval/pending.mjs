/** What the requests to mug, to search and to tie up have in common while the GM considers them. */

import { inTurn, same } from "../../../shared/tools.mjs";
import { ID } from "../../foundry/module.mjs";
import { tokenOf } from "../../foundry/tokens.mjs";
import { lastWriter } from "../../foundry/users.mjs";
import { explain, Problem } from "../../foundry/words.mjs";
import { partiesOf } from "../../model/parties.mjs";
import { draft } from "../ledger/record.mjs";
import { saveChoices, savedChoices } from "./choices.mjs";

/**
 * @import { Reason } from "../../../shared/protocol"
 * @import { Context } from "../context.mjs"
 * @typedef {{id: string, author: User.Implementation | null, _stats: object}} Message
 */

/**
 * What the GM has just changed in one of the prompt's fields.
 * @typedef {{name: string, row: string, value: string, checked: boolean, typed: string | boolean | undefined}} FieldInput
 */

/** @template {{routine: boolean, not_routine: Reason[]}} Reply */
export class Pending {
  /** @type {Reply | null} What the core makes of the request. */
  prompt = null;

  /** @type {string | null} Why there is no prompt. */
  failure = null;

  /** @type {Map<string, {typed: string, error: string}>} What the GM typed and the core refused, by key. */
  refused = new Map();

  /** @type {"thief_changed" | "risk_changed" | "rules_changed" | null} Why the GM must look again before approving. */
  lookAgain = null;

  /** Whether it has been put before the GM. It is then theirs to decide, even if it becomes routine. */
  isWithGm = false;

  audience = game.settings.get(ID, "audience");
  reason = "";

  /** Runs the GM's edits and the readings of the sheets one at a time. */
  serially = inTurn();

  /** The question to the core that `prompt` is the reply to, as JSON. */
  #asked = "";

  /** @type {Record<string, unknown>} The `choices` when they were last saved or restored. */
  #saved = {};
  #writers;

  /**
   * The request is copied here, once. Editing its message afterwards changes nothing.
   * @param {Context} context
   * @param {Message} message
   * @param {{thief: string, victim: string}} request
   * @param {string | null} creator Who the server said created it, if this page saw that happen.
   */
  constructor(context, message, request, creator) {
    this.context = context;
    this.id = message.id;
    this.author = message.author?.id ?? null;
    this.creator = creator;
    this.thief = request.thief;
    this.victim = request.victim;
    this.#writers = [this.author, creator ?? lastWriter(message)?.id ?? this.author];
  }

  /** @returns {Record<string, any>} What the GM has ticked and typed, in a form that JSON can hold. */
  get choices() {
    return { audience: this.audience, reason: this.reason };
  }

  set choices({ audience, reason }) {
    Object.assign(this, { audience, reason });
  }

  /** Bring back the choices from before a reload. Each kind of request calls this once it has its defaults. */
  restoreChoices() {
    this.choices = { ...this.choices, ...savedChoices(this) };
    this.#saved = structuredClone(this.choices);
  }

  /** Save the choices that have changed, for the next page load. The rest may be another tab's to save. */
  async keepChoices() {
    const changes = Object.entries(this.choices).filter(([name, value]) => !same(value, this.#saved[name]));
    this.#saved = structuredClone(this.choices);
    if (changes.length) await saveChoices(this, Object.fromEntries(changes));
  }

  /** Resolves once the edits and readings that are under way have ended. */
  settled() {
    return this.serially(async () => {});
  }

  /** Whether a GM made it. The author alone does not show that, as a player may be able to name any. */
  get isByGm() {
    return this.#writers.every((id) => game.users.get(id ?? "")?.isGM);
  }

  /** Whether it comes from someone who does not own the thief. */
  get isForged() {
    const actor = tokenOf(this.thief)?.actor;
    const owns = (/** @type {string | null} */ id) => {
      const user = game.users.get(id ?? "");
      return user && actor?.testUserPermission(user, "OWNER");
    };
    return Boolean(actor) && !this.#writers.every(owns);
  }

  /** Whether the core finds it routine, and the GM lets such requests through. */
  get isRoutine() {
    return (
      game.settings.get(ID, "autoApprove") &&
      Boolean(this.prompt?.routine) &&
      !this.isForged &&
      !this.isWithGm
    );
  }

  /** @returns {Reason[]} What still keeps it from being routine, if the settings allow that. */
  get whyAsked() {
    return (game.settings.get(ID, "autoApprove") && this.prompt?.not_routine) || [];
  }

  get parties() {
    return partiesOf(this);
  }

  /**
   * @param {"blow" | "robbery"} asked
   * @param {string} ending
   * @param {string} reason
   * @returns The job that closes the request. It changes no actor, so it waits for no other job.
   */
  draftDismissal(asked, ending, reason) {
    return draft("dismissal", this.id, { ...this.parties, asked, ending, reason }, [this.id]);
  }

  /**
   * Get a new `prompt` if the question to the core has changed, or a `failure` if either function throws.
   * @template Question
   * @param {() => Question} describe
   * @param {(question: Question) => Promise<Reply>} ask
   */
  async updatePrompt(describe, ask) {
    try {
      const question = describe();
      const asked = JSON.stringify(question);
      if (this.prompt && asked === this.#asked) return;
      [this.prompt, this.failure, this.#asked] = [await ask(question), null, asked];
    } catch (error) {
      const failure = explain(error);
      if (failure === this.failure) return;
      [this.prompt, this.failure] = [null, failure];
    }
    this.context.changes.announce();
  }

  /** @param {string} uuid The thief's or the victim's. Throws if that token is gone. */
  token(uuid) {
    const token = tokenOf(uuid);
    if (!token) throw new Problem("token_gone");
    return /** @type {TokenDocument & {actor: Actor}} */ (token);
  }
}
