/**
 * The temporary damage that an actor's flag holds. This counts the rounds since it was stored, and the core works
 * out what has healed.
 *
 * A blow, an Undo or a correction stores new shares under a new `id`. The other writes each change one key, so one
 * that arrives late from another tab cannot lose a share: a chore stores `timer.count` or `healed`, and the
 * buttons that pass time store `skipped`.
 */

import { flag, versioned } from "../../foundry/flags.mjs";
import { ID } from "../../foundry/module.mjs";
import { roundSeconds } from "./chosen-rules.mjs";
import { isTimer, roundsLeft, runFor, secondsLeft, startTimer } from "./clock.mjs";
import { current } from "./versions.mjs";

/**
 * @import { Share, StoredDamage, Tally } from "../../../shared/protocol"
 * @import { Now, Timer } from "./clock.mjs"
 *
 * @typedef {object} Damage
 * @property {string} id
 * @property {Share[]} shares As they were when they were stored.
 * @property {number} rounds How long they then needed to heal.
 * @property {Timer} timer It ends when they have healed, but for `skipped`. New shares go on with the same count.
 * @property {number} [skipped] All the seconds that the GM has ever let pass for this actor without moving the clock.
 * @property {string} [healed] The `id` of the last shares to have healed. Setting the clock back does not restore them.
 */

const [ON_ACTOR, ON_TOKEN] = ["temporaryDamage", "tokenTemporaryDamage"];

/** @type {(actor: Actor) => string} An unlinked token inherits its actor's flags, but must not inherit the damage. */
export const damageKey = (actor) => (actor.token ? ON_TOKEN : ON_ACTOR);

/**
 * @param {{flags: object} | null | undefined} document
 * @param {string} key
 * @returns {Damage | null} Null if there is none, or the flag has been tampered with.
 */
function stored(document, key) {
  const damage = flag(document, key);
  const isCount = (/** @type {any} */ number) => Number.isInteger(number) && number > 0;
  const isShare = (/** @type {any} */ share) => isCount(share?.points) && isCount(share.heals_every);
  const isWhole = Array.isArray(damage?.shares) && damage.shares.every(isShare) && isTimer(damage.timer);
  return isWhole && Number.isInteger(damage.rounds) && Number.isFinite(damage.skipped ?? 0) ? damage : null;
}

/** @type {(damage: Damage | null) => Damage | null} */
const unlessHealed = (damage) => (damage?.shares.length && damage.healed !== damage.id ? damage : null);

/** @type {(actor: Actor) => Damage | null} Their temporary damage, unless it is stored as healed. */
export const damageOn = (actor) => unlessHealed(stored(current(actor), damageKey(actor)));

/** @param {TokenDocument} token An unlinked one. This does not have Foundry build its actor. */
export function hasOwnDamage(token) {
  return unlessHealed(stored(/** @type {{flags: object} | null} */ (token._source.delta), ON_TOKEN)) !== null;
}

/** @type {(damage: Damage) => Timer} The timer that ends when all of it has healed. */
export const healingTimer = ({ timer, skipped = 0 }) => ({ ...timer, until: timer.until - skipped });

/**
 * @param {Actor} actor
 * @param {Now} now
 * @returns {StoredDamage | undefined} As the core takes it. It changes only with a write, or when a round has passed.
 */
export function readDamage(actor, now) {
  const damage = damageOn(actor);
  if (!damage) return undefined;
  const passed = damage.rounds - roundsLeft(healingTimer(damage), now);
  return { shares: damage.shares, rounds_passed: Math.max(passed, 0) };
}

/**
 * @param {Actor} actor
 * @param {Tally} tally What the core made of `readDamage` as it is now.
 * @param {Now} now
 * @returns {Damage} What to store. The part of a round that has gone by still counts.
 */
export function damageFrom(actor, { shares, rounds_left: rounds }, now) {
  const [last, healing] = [stored(current(actor), damageKey(actor)), damageOn(actor)];
  const seconds = healing?.timer.roundSeconds ?? roundSeconds();
  const left = healing ? secondsLeft(healingTimer(healing), now) : 0;
  const intoRound = Math.ceil(left / seconds) * seconds - left;
  const timer = { ...(last?.timer ?? startTimer(0, seconds, now)), roundSeconds: seconds };
  const length = rounds * seconds - intoRound + (last?.skipped ?? 0);
  const damage = {
    id: foundry.utils.randomID(),
    shares,
    rounds,
    timer: { ...timer, ...runFor(timer, length, now) },
  };
  // Foundry merges this into the flag, so a `skipped` that is already there stays.
  return last ? damage : { ...damage, skipped: 0 };
}

/**
 * @param {Actor} actor
 * @param {Tally | undefined} tally Undefined if the damage stays as it is.
 * @param {Now} now
 * @returns {{path: string, value: object}[]} What to store in the same update as the hit points.
 */
export function damageUpdates(actor, tally, now) {
  const key = damageKey(actor);
  return tally ? [{ path: `flags.${ID}.${key}`, value: versioned(key, damageFrom(actor, tally, now)) }] : [];
}
