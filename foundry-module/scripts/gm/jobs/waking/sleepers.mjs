/** Who bears our knockout or our bonds. They are found once at start-up, and then followed by hooks. */

import { flag, tokenOf } from "../../../foundry/documents.mjs";
import { trueFace } from "../../../model/faces.mjs";
import { changed, onWrite } from "../../changes.mjs";
import { victimOf } from "../../ledger/record.mjs";
import { endsOnWaking, isBonds, isKnockout, muggingOf } from "../../world/effects.mjs";
import { knockoutOn } from "./knockout.mjs";

/**
 * @typedef {object} Sleeper
 * @property {string} id The UUID of `effect`.
 * @property {Actor} actor
 * @property {ActiveEffect} effect Their knockout. Failing that, our dying status or our bonds.
 * @property {string} mugging The id of the mugging that it came from.
 * @property {import("./knockout.mjs").Knockout | null} knockout
 */

/** @type {Map<string, string>} Each actor that may bear an effect of ours, and its unlinked token, by UUID. */
const bearers = new Map();

export function followSleepers() {
  const visit = (/** @type {Scene} */ scene) => scene.tokens.forEach(visitToken);
  game.actors.forEach(visitActor);
  game.scenes.forEach(visit);
  Hooks.on("createScene", visit);
  onWrite(["Token"], visitToken);
  onWrite(["Actor"], visitActor);
  onWrite(["ActiveEffect"], ({ parent }) => parent?.documentName === "Actor" && visitActor(parent));
  for (const hook of /** @type {const} */ (["deleteToken", "deleteScene"])) Hooks.on(hook, changed);
}

/** @param {TokenDocument} token */
function visitToken(token) {
  // The stored effects are enough to tell, and reading `actor` would have Foundry build one for every token.
  const own = token.actorLink ? [] : /** @type {{flags: object}[]} */ (token._source.delta?.effects ?? []);
  if (own.some(muggingOf) && token.actor) visitActor(token.actor);
}

/** @param {Actor} actor */
function visitActor(actor) {
  const uuid = String(actor.uuid);
  if (actor.effects.some((effect) => Boolean(muggingOf(effect)))) bearers.set(uuid, actor.token?.uuid ?? "");
  if (bearers.has(uuid)) changed();
}

/** @returns {Sleeper[]} */
export function sleepers() {
  return [...bearers].flatMap(([lane, victim]) => {
    const actor = victimOf({ lane, victim });
    const own = actor?.effects.filter((effect) => isTheirOwn(effect, actor)) ?? [];
    const knockouts = own.filter(isKnockout);
    const other = own.find(endsOnWaking) ?? own.find(isBonds);
    const listed = knockouts.length || !other ? knockouts : [other];
    if (!listed.length) bearers.delete(lane);
    return listed.map(asSleeper);
  });
}

/**
 * @param {ActiveEffect} effect
 * @returns {Sleeper}
 */
export function asSleeper(effect) {
  return {
    id: String(effect.uuid),
    actor: /** @type {Actor} */ (effect.parent),
    effect,
    mugging: String(muggingOf(effect)),
    knockout: endsOnWaking(effect) ? knockoutOn(effect) : null,
  };
}

/**
 * Whether to list this actor for this effect. Not if a token only inherits it from its actor in the sidebar,
 * and not for the temporary actors of Check my set-up.
 * @param {ActiveEffect} effect
 * @param {Actor} actor
 */
export function isTheirOwn(effect, actor) {
  const shared = actor.token?.baseActor?.effects.get(String(effect.id));
  return !flag(actor, "scratch") && !(shared && muggingOf(shared) === muggingOf(effect));
}

/**
 * @param {Sleeper} sleeper
 * @returns {TokenDocument | null} For a linked actor, the token that was struck, or else any of theirs.
 */
export function tokenFor({ actor, knockout }) {
  const isTheirs = (/** @type {TokenDocument | null} */ token) =>
    token?.actorLink && token.actorId === actor.id;
  const struck = tokenOf(knockout?.victim ?? "");
  if (actor.token || isTheirs(struck)) return actor.token ?? struck;
  return game.scenes.contents.flatMap((scene) => scene.tokens.contents).find(isTheirs) ?? null;
}

/**
 * @param {Sleeper} sleeper
 * @returns {import("../../../model/faces.mjs").Face}
 */
export function faceFor(sleeper) {
  const token = tokenFor(sleeper);
  return token ? trueFace(token) : { name: sleeper.actor.name, img: sleeper.actor.img ?? null };
}
