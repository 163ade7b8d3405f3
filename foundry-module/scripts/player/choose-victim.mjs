/** The small dialog in which the player chooses the victim, and for a mugging the weapon and what follows. */

import { listenIn } from "../foundry/browser-windows.mjs";
import { distance } from "../foundry/distance.mjs";
import { gmCode, ID, template } from "../foundry/module.mjs";
import { Problem, word } from "../foundry/words.mjs";
import { faceOf, isSecret, nameOf } from "../model/faces.mjs";
import { MAX_NAME, MAX_NOTE, TAKES } from "../model/requests.mjs";
import { isDown } from "../model/statuses.mjs";
import { likeliestWeapon, storedWeapons, weaponsOf } from "../model/weapons.mjs";

const NEARBY_SPACES = 6;

/** @typedef {Omit<import("../model/requests.mjs").Request, "thief" | "victim" | "ruleset"> & {victim: TokenDocument}} Choice */

/**
 * @param {TokenDocument} thief
 * @param {Partial<Choice>} known What a macro has already supplied.
 * @param {object} [options] More options for the dialog.
 * @returns {Promise<Choice | null>} Null if the dialog is dismissed.
 */
export async function chooseVictim(thief, { victim, note, tie, take }, options = {}) {
  const actor = /** @type {Actor.Stored} */ (thief.actor);
  const victims = victim ? [victim] : candidates(thief);
  const standing = victims.filter((token) => !isDown(token.actor));
  const isOtherSide = (/** @type {TokenDocument} */ token) =>
    token.actor?.hasPlayerOwner !== actor.hasPlayerOwner;
  const likeliest = standing.find(isOtherSide) ?? standing[0] ?? victims[0];
  const weapons = weaponsOf(actor);
  const ranked = game.user.isGM && (await (await gmCode.load()).rankWeapons(thief));
  const last = game.settings.get(ID, "lastWeapons").byActor[actor.id];
  const selected = likeliestWeapon(actor, last, ranked || storedWeapons()?.[actor.id]);
  const lastFollowUp = game.settings.get(ID, "lastFollowUps").byActor[actor.id];
  const taking = take === undefined ? lastFollowUp?.take : take;

  const form = await dialog("mug", options, {
    victims: victims.map((token) => ({
      ...rowFor(token, thief),
      chosen: token === likeliest,
      down: isDown(token.actor),
    })),
    weapons: [...weapons, { id: "", name: word("ui.something_else") }].map(({ id, name }) => ({
      id,
      name,
      selected: id === selected,
    })),
    tie: tie ?? lastFollowUp?.tie,
    takes: TAKES.map((value) => ({ value, label: word(`take.${value}`), selected: value === taking })),
    note,
    maxName: MAX_NAME,
    maxNote: MAX_NOTE,
  });
  if (!form) return null;

  const followUp = { tie: "tie" in form, take: TAKES.find((each) => each === form.take) ?? null };
  await remember("lastWeapons", actor, form.weapon);
  await remember("lastFollowUps", actor, followUp);
  return {
    ...followUp,
    victim: victims[Number(form.victim)],
    weapon: form.weapon || null,
    improvised: form.weapon ? "" : form.improvised.trim(),
    note: form.note.trim(),
  };
}

/**
 * @param {"lastWeapons" | "lastFollowUps"} setting
 * @param {Actor.Stored} thief
 * @param {any} choice
 */
function remember(setting, thief, choice) {
  const kept = game.settings.get(ID, setting);
  return game.settings.set(ID, setting, { ...kept, byActor: { ...kept.byActor, [thief.id]: choice } });
}

/**
 * @param {"search" | "tie"} action
 * @param {TokenDocument} thief
 * @param {TokenDocument[]} tokens The likeliest comes first. With only one there is no dialog.
 * @returns {Promise<TokenDocument | null>} Null if the dialog is dismissed.
 */
export async function chooseAmong(action, thief, tokens) {
  if (tokens.length === 1) return tokens[0];
  const victims = tokens.map((token, index) => ({
    ...rowFor(token, thief),
    chosen: index === 0,
    down: action === "tie" && isDown(token.actor),
  }));
  const form = await dialog(action, {}, { victims });
  return form && tokens[Number(form.victim)];
}

/**
 * @param {TokenDocument} token
 * @param {TokenDocument} thief
 */
function rowFor(token, thief) {
  const face = faceOf(token);
  return { token: token.uuid, img: face.img, name: nameOf(face), distance: distance(thief, token).text };
}

/**
 * @param {"mug" | "search" | "tie"} action
 * @param {object} options More options for the dialog.
 * @param {Record<string, unknown>} shown The data for its template.
 * @returns {Promise<Record<string, string> | null>} The values of its fields, or null if it is dismissed.
 */
async function dialog(action, options, shown) {
  // Pass the content as an element: Foundry would strip `maxlength` from a string of HTML.
  const content = document.createElement("div");
  content.innerHTML = await foundry.applications.handlebars.renderTemplate(template("choose"), shown);
  return /** @type {any} */ (foundry.applications.api.DialogV2).wait({
    classes: ["mugging", "mugging-choose"],
    window: { title: `MUGGING.choose.title_${action}` },
    position: { width: 380 },
    content,
    rejectClose: false,
    /** @type {(event: Event, dialog: {element: HTMLElement}) => void} */
    render: (_event, { element }) => listenIn(element),
    ...options,
    buttons: [
      {
        action,
        label: `MUGGING.tool.${action}`,
        default: true,
        /** @type {(event: Event, button: {form: HTMLFormElement}) => object} */
        callback: (_event, button) => Object.fromEntries(new FormData(button.form)),
      },
    ],
  });
}

/**
 * The user's targets. If there are none, the nearby tokens that the user can see, nearest first.
 * @param {TokenDocument} thief
 * @returns {TokenDocument[]}
 */
export function candidates(thief) {
  /** @param {Iterable<Token>} tokens */
  const others = (tokens) =>
    [...tokens]
      .map((token) => token.document)
      .filter(
        (token) => token.parent === thief.parent && token.actor && token.actor.uuid !== thief.actor?.uuid,
      );

  const targets = others(game.user.targets);
  if (targets.length) return targets;
  const nearby = others(canvas.tokens?.placeables.filter((token) => token.isVisible) ?? [])
    .filter((token) => game.user.isGM || !isSecret(token))
    .map((token) => ({ token, spaces: distance(thief, token).spaces }))
    .filter(({ spaces }) => spaces <= NEARBY_SPACES)
    .sort((a, b) => a.spaces - b.spaces);
  if (!nearby.length) throw new Problem("nobody_near");
  return nearby.map(({ token }) => token);
}
