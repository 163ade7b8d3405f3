/** A cache of whether each sleeper is only out, or is dying or dead. The core is asked again whenever they change. */

import { report } from "../../../foundry/words.mjs";
import { onWrite } from "../../tab/changes.mjs";
import { healthOf, knockoutOn } from "./knockout.mjs";

/**
 * @import { Operations } from "../../../../shared/protocol"
 * @import { Context } from "../../context.mjs"
 *
 * @typedef {object} Cached
 * @property {string | null} actorId
 * @property {Operations["wake"]["reply"]["condition"] | null} health The core's latest reply.
 * @property {"outdated" | "asked" | "current" | "failed"} state
 */

export class HealthCache {
  /** @type {Map<string, Cached>} By the sleeper's id. */
  #cached = new Map();
  #lastReported = "";
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    onWrite(["Actor", "Item", "ActiveEffect"], (document) => {
      const ids = [document.id, document.parent?.id, document.parent?.parent?.id];
      this.#outdateAll(({ actorId }) => ids.includes(actorId));
    });
    Hooks.on("updateToken", (token) => this.#outdateAll(({ actorId }) => actorId === token.actorId));
    Hooks.on("deleteActiveEffect", ({ uuid }) => void this.#cached.delete(String(uuid)));
  }

  /**
   * What is known now. If that is out of date the core is asked, and a change is announced when it replies.
   * @param {{id: string, actor: Actor, effect: ActiveEffect}} sleeper
   * @returns {Cached}
   */
  get({ id, actor, effect }) {
    const context = this.#context;
    const last = this.#cached.get(id) ?? { actorId: actor.id, health: null, state: "outdated" };
    if (last.state !== "outdated") return last;
    /** @type {Cached} */
    const asked = { ...last, state: "asked" };
    this.#cached.set(id, asked);
    healthOf(context, knockoutOn(context, effect), actor)
      .then(
        (health) => Object.assign(asked, { health, state: "current" }),
        (error) => {
          asked.state = "failed";
          this.#reportOnce(error);
        },
      )
      .finally(context.changes.announce);
    return asked;
  }

  /** @param {string} id A sleeper's id. Ask about them again, in case a change went unnoticed. */
  outdate(id) {
    this.#outdateAll((each) => each === this.#cached.get(id));
  }

  /** Ask again about those for whom the engine failed. */
  retryFailed() {
    this.#outdateAll(({ state }) => state === "failed");
  }

  /** @param {(each: Cached) => boolean} which */
  #outdateAll(which) {
    for (const [id, each] of this.#cached) {
      if (!which(each)) continue;
      this.#cached.set(id, { ...each, state: "outdated" });
      this.#context.changes.announce();
    }
  }

  /** @param {unknown} error It is likely to be the same for every sleeper, and at every try. */
  #reportOnce(error) {
    if (String(error) !== this.#lastReported) report(error);
    this.#lastReported = String(error);
  }
}
