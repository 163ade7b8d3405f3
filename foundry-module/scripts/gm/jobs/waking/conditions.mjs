/** Whether each sleeper is only out, or is dying or dead. The core is asked again whenever they change. */

import { report } from "../../../foundry/words.mjs";
import { changed, onWrite } from "../../changes.mjs";
import { conditionOf, knockoutOn } from "./knockout.mjs";

/**
 * @import { Operations } from "../../../../shared/protocol"
 * @import { Sleeper } from "./sleepers.mjs"
 *
 * @typedef {object} Known
 * @property {string | null} actorId
 * @property {Operations["wake"]["reply"]["condition"] | null} condition The latest answer.
 * @property {"outdated" | "asked" | "current" | "failed"} state
 */

/** @type {Map<string, Known>} By the sleeper's id. */
const known = new Map();

export function followConditions() {
  onWrite(["Actor", "Item", "ActiveEffect"], (document) => {
    const ids = [document.id, document.parent?.id, document.parent?.parent?.id];
    forget(({ actorId }) => ids.includes(actorId));
  });
  Hooks.on("updateToken", (token) => forget(({ actorId }) => actorId === token.actorId));
  Hooks.on("deleteActiveEffect", ({ uuid }) => void known.delete(String(uuid)));
}

/** @param {string} id A sleeper's id. Ask about them again, in case a change went unnoticed. */
export function forgetCondition(id) {
  forget((each) => each === known.get(id));
}

/** Ask again about those for whom the engine failed. */
export function retryConditions() {
  forget(({ state }) => state === "failed");
}

/** @param {(each: Known) => boolean} isOutdated */
function forget(isOutdated) {
  for (const [id, each] of known) {
    if (!isOutdated(each)) continue;
    known.set(id, { ...each, state: "outdated" });
    changed();
  }
}

/**
 * What is known now. If that is out of date the core is asked, and a change is announced when it answers.
 * @param {Sleeper} sleeper
 * @returns {Known}
 */
export function conditionNow({ id, actor, effect }) {
  const last = known.get(id) ?? { actorId: actor.id, condition: null, state: "outdated" };
  if (last.state !== "outdated") return last;
  /** @type {Known} */
  const asked = { ...last, state: "asked" };
  known.set(id, asked);
  conditionOf(knockoutOn(effect), actor)
    .then(
      (condition) => Object.assign(asked, { condition, state: "current" }),
      (error) => {
        asked.state = "failed";
        reportOnce(error);
      },
    )
    .finally(changed);
  return asked;
}

let lastReported = "";

/** @param {unknown} error It is likely to be the same for every sleeper, and at every try. */
function reportOnce(error) {
  if (String(error) !== lastReported) report(error);
  lastReported = String(error);
}
