/** Gets each die from whoever it belongs to, saves it, and only then lets it be shown. */

import { areRoundsPublic, isThiefSecret } from "../../../chat/shown-steps.mjs";
import { send } from "../../../foundry/connection.mjs";
import { diceSoNice, roll, show } from "../../../foundry/dice.mjs";
import { gmIds, playersOf, tokenOf } from "../../../foundry/documents.mjs";
import { ID } from "../../../foundry/module.mjs";
import { isShown } from "../../../model/faces.mjs";
import { recipients, victimPlayers } from "../../ledger/record.mjs";
import { askPlayer, landing } from "./players.mjs";

/**
 * @import { Need, Roll as Rolled } from "../../../../shared/protocol"
 * @import { Claim } from "../../ledger/claim.mjs"
 * @import { Mugging } from "../../ledger/record.mjs"
 */

/** How long to wait for 3D dice before showing the result. In a background tab they never land. */
const ANIMATION_MS = 4000;

/** A roll of this browser's that takes longer is waiting for the GM's physical dice. */
const BY_HAND_MS = 500;

/** @type {<T>(promise: Promise<T>, ms: number) => Promise<T | undefined>} */
const within = (promise, ms) => Promise.race([promise, new Promise((done) => setTimeout(done, ms))]);

/** One mugging's rolls. They are saved together with the next write, or before any wait for a person. */
export class Rolls {
  #claim;

  /** @type {{made: Rolled, reveal: () => Promise<void>}[]} */
  #unsaved = [];

  /** @type {Promise<void>[]} */
  #animations = [];

  /** @type {string[]} */
  #passed;

  /** @param {Claim} claim */
  constructor(claim) {
    this.#claim = claim;
    this.#passed = [...claim.mugging.passed];
  }

  /** @returns {Rolled[]} Saved or not. */
  get all() {
    return [...this.#claim.mugging.rolls, ...this.#unsaved.map(({ made }) => made)];
  }

  /** @param {Need} need */
  async make(need) {
    const claim = this.#claim;
    const { mugging } = claim;
    const key = [mugging.id, need.name, need.dice].join(":");
    const about = { key, mugging: mugging.id, turn: this.all.length };
    const seenBy = witnesses(mugging, need);
    const asked = playerFor(mugging, need, this.#passed);
    if (asked) await this.#catchUp();
    claim.check();
    const face = mugging.publicCast.victim;
    const victim = { name: face.name, token: isShown(face) ? mugging.victim : "" };
    const reply =
      asked && (await askPlayer(claim, { type: "ask", ...about, need, seenBy, victim, ...asked }));
    claim.check();
    if (asked && reply?.type === "pass") this.#passed.push(asked.user);

    const answer = asked && reply?.type === "roll" ? { ...reply, user: asked.user } : null;
    const own = answer ? null : await this.#rollHere(need);
    const reveal = async () => {
      // Sent even if nobody was asked: an earlier tab may have left a roll window open.
      send({ type: "over", ...about, tab: answer?.tab ?? null });
      if (own) await show(own, seenBy);
      else if (answer && diceSoNice()) await landing(key, answer.user, ANIMATION_MS);
    };
    const made = { name: need.name, dice: need.dice, total: Number((answer ?? own)?.total) };
    this.#unsaved.push({ made, reveal });
  }

  /**
   * Save the rolls with `changes`, in one write, and show those that are new.
   * @param {Partial<Mugging>} changes
   */
  async save(changes) {
    await this.#claim.save({ ...changes, rolls: this.all, passed: [...this.#passed] });
    this.#animations.push(...this.#unsaved.splice(0).map(({ reveal }) => reveal()));
  }

  /** Resolves once the 3D dice have landed, on whichever screen they were rolled. */
  async landed() {
    await within(Promise.all(this.#animations.splice(0)), ANIMATION_MS);
  }

  /**
   * Wait for `work`. If it fails, save the rolls first, so that Resume goes on with the same dice.
   * @template T
   * @param {Promise<T>} work
   */
  async keptIfFails(work) {
    try {
      return await work;
    } catch (error) {
      await this.#catchUp();
      throw error;
    }
  }

  async #catchUp() {
    if (this.#unsaved.length || !this.#claim.mugging.revision) await this.save({});
  }

  /** @param {Need} need */
  async #rollHere({ dice }) {
    const rolling = roll(dice);
    if (!(await within(rolling, BY_HAND_MS))) await this.#catchUp();
    return rolling;
  }
}

/**
 * Choose who rolls, among the character's players who are online: the one who made the request, or else the
 * one whose main character it is, or else any. Null means the GM.
 * @param {Mugging} mugging
 * @param {Need} need
 * @param {string[]} passed The users who have left their dice to the GM.
 * @returns {{user: string, character: string} | null}
 */
function playerFor(mugging, need, passed) {
  const { by } = need;
  if (by === "gm" || exposesNpcThief(mugging, need) || !game.settings.get(ID, "playersRoll")) return null;
  const token = tokenOf(by === "attacker" ? mugging.thief : mugging.victim);
  const here = playersOf(token?.actor).filter((user) => user.active);
  const user =
    here.find(({ id }) => by === "attacker" && id === mugging.author) ??
    here.find(({ character }) => character?.id === token?.actorId) ??
    here[0];
  return user && token && !passed.includes(user.id) ? { user: user.id, character: token.name } : null;
}

/**
 * Whether being asked for a roll, or seeing its dice, would tell a player something about an NPC thief.
 * @param {Mugging} mugging
 * @param {Need} need
 */
function exposesNpcThief(mugging, { secrets = [] }) {
  return isThiefSecret(mugging) && secrets.includes("attacker");
}

/**
 * Who may see a roll's 3D dice: those who may know its secrets. Of the GM's dice, players see at most the rounds.
 * @param {Mugging} mugging
 * @param {Need} need
 */
function witnesses(mugging, need) {
  if (exposesNpcThief(mugging, need)) return gmIds();
  if (need.by === "gm" && !(need.name === "duration" && areRoundsPublic())) return gmIds();
  if (!need.secrets?.includes("victim") || mugging.audience === "gm") return recipients(mugging);
  return [...gmIds(), ...victimPlayers(mugging)];
}
