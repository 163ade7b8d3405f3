/** Gets each die from whoever it belongs to, saves it, and only then lets it be shown. */

import { send } from "../../../foundry/connection.mjs";
import { diceSoNice, roll, show } from "../../../foundry/dice.mjs";
import { ID } from "../../../foundry/module.mjs";
import { tokenOf } from "../../../foundry/tokens.mjs";
import { playersOf } from "../../../foundry/users.mjs";
import { exposesNpcThief, toWatchers } from "../../../model/audience.mjs";
import { isShown } from "../../../model/faces.mjs";

/**
 * @import { Need, Roll as Rolled } from "../../../../shared/protocol"
 * @import { Context } from "../../context.mjs"
 * @import { Blow, Stage } from "../../ledger/record.mjs"
 * @typedef {import("../../ledger/claim.mjs").Claim<"blow" | "sparing">} BlowClaim
 */

/** How long to wait for 3D dice before showing the result. In a background tab they never land. */
const ANIMATION_MS = 4000;

/** A roll of this browser's that takes longer is waiting for the GM's physical dice. */
const BY_HAND_MS = 500;

/** @type {<T>(promise: Promise<T>, ms: number) => Promise<T | undefined>} */
const within = (promise, ms) => Promise.race([promise, new Promise((done) => setTimeout(done, ms))]);

/** One blow's rolls. They are saved together with the next write, or before any wait for a person. */
export class Rolls {
  #players;
  #claim;

  /** @type {{made: Rolled, reveal: () => Promise<void>}[]} */
  #unsaved = [];

  /** @type {Promise<void>[]} */
  #animations = [];

  /** @type {string[]} */
  #passed;

  /**
   * @param {Context} context
   * @param {BlowClaim} claim
   */
  constructor({ players }, claim) {
    this.#players = players;
    this.#claim = claim;
    this.#passed = [...claim.body.passed];
  }

  /** @returns {Rolled[]} Saved or not. */
  get all() {
    return [...this.#claim.body.rolls, ...this.#unsaved.map(({ made }) => made)];
  }

  /** @param {Need} need */
  async make(need) {
    const [claim, players] = [this.#claim, this.#players];
    const { id, body } = claim.record;
    const key = [id, need.name, need.dice].join(":");
    const about = { key, mugging: id, turn: this.all.length };
    const seenBy = toWatchers(body, need);
    const asked = playerFor(body, need, this.#passed);
    if (asked) await this.#saveUnsaved();
    claim.check();
    const face = body.publicCast.victim;
    const victim = { name: face.name, token: isShown(face) ? body.victim : "" };
    const reply =
      asked &&
      (await players.ask({ type: "ask", ...about, need, seenBy, victim, ...asked }, () => claim.isCurrent));
    claim.check();
    if (asked && reply?.type === "pass") this.#passed.push(asked.user);

    const answer = asked && reply?.type === "roll" ? { ...reply, user: asked.user } : null;
    const own = answer ? null : await this.#rollHere(need);
    const reveal = async () => {
      // Sent even if nobody was asked: an earlier tab may have left a roll window open.
      send({ type: "over", ...about, tab: answer?.tab ?? null });
      if (own) await show(own, seenBy);
      else if (answer && diceSoNice()) await players.landing(key, answer.user, ANIMATION_MS);
    };
    const made = { name: need.name, dice: need.dice, total: Number((answer ?? own)?.total) };
    this.#unsaved.push({ made, reveal });
  }

  /**
   * Save the rolls with `changes`, in one write, and show those that are new.
   * @param {Partial<Blow>} changes
   * @param {Stage} [stage]
   */
  async save(changes, stage) {
    await this.#claim.save({ ...changes, rolls: this.all, passed: [...this.#passed] }, stage);
    this.#animations.push(...this.#unsaved.splice(0).map(({ reveal }) => reveal()));
  }

  /** Resolves once the 3D dice have landed, on whichever screen they were rolled. */
  async landed() {
    await within(Promise.all(this.#animations.splice(0)), ANIMATION_MS);
  }

  /**
   * Wait for `reply`. If it fails, save the rolls first, so that Resume goes on with the same dice.
   * @template T
   * @param {Promise<T>} reply
   */
  async keptIfFails(reply) {
    try {
      return await reply;
    } catch (error) {
      await this.#saveUnsaved();
      throw error;
    }
  }

  /** This also confirms the claim, if no save has done so yet. */
  async #saveUnsaved() {
    if (this.#unsaved.length || !this.#claim.record.revision) await this.save({});
  }

  /** @param {Need} need */
  async #rollHere({ dice }) {
    const rolling = roll(dice);
    if (!(await within(rolling, BY_HAND_MS))) await this.#saveUnsaved();
    return rolling;
  }
}

/**
 * Choose who rolls, among the character's players who are online: the one who made the request, or else the
 * one whose main character it is, or else any. Null means the GM.
 * @param {Blow} blow
 * @param {Need} need
 * @param {string[]} passed The users who have left their dice to the GM.
 * @returns {{user: string, character: string} | null}
 */
function playerFor(blow, need, passed) {
  const { by } = need;
  if (by === "gm" || exposesNpcThief(blow, need) || !game.settings.get(ID, "playersRoll")) return null;
  const token = tokenOf(by === "attacker" ? blow.thief : blow.victim);
  const here = playersOf(token?.actor).filter((user) => user.active);
  const user =
    here.find(({ id }) => by === "attacker" && id === blow.author) ??
    here.find(({ character }) => character?.id === token?.actorId) ??
    here[0];
  return user && token && !passed.includes(user.id) ? { user: user.id, character: token.name } : null;
}
