/** The small dialog in which the player picks the victim and the weapon, and says why. */

import { distance } from "../distance.mjs";
import { isDown } from "../documents.mjs";
import { faceOf, isSecret, nameOf } from "../faces.mjs";
import { ID, template } from "../module.mjs";
import { MAX_NAME, MAX_NOTE } from "../requests.mjs";
import { Problem, word } from "../words.mjs";

const NEARBY_SPACES = 6;

/** @typedef {{victim: TokenDocument, weapon: string | null, improvised: string, note: string}} Choice */

/**
 * @param {TokenDocument} thief
 * @param {{victim?: TokenDocument, note: string}} known
 * @param {object} [options] More options for the dialog.
 * @returns {Promise<Choice | null>} Null if the dialog is dismissed.
 */
export async function choose(thief, { victim, note }, options = {}) {
  const actor = /** @type {Actor.Stored} */ (thief.actor);
  const victims = victim ? [victim] : candidates(thief);
  const standing = victims.filter((token) => !isDown(token.actor));
  const isOtherSide = (/** @type {TokenDocument} */ token) =>
    token.actor?.hasPlayerOwner !== actor.hasPlayerOwner;
  const likeliest = standing.find(isOtherSide) ?? standing[0] ?? victims[0];
  const weapons = actor.items.filter((item) => item.type.toLowerCase() === "weapon");
  const kept = game.settings.get(ID, "lastWeapons");
  const last = kept.byActor[actor.id];
  const selected = last === "" || weapons.some(({ id }) => id === last) ? last : (weapons[0]?.id ?? "");

  // As an element, since Foundry would strip `maxlength` from a string.
  const content = document.createElement("div");
  content.innerHTML = await foundry.applications.handlebars.renderTemplate(template("choose"), {
    victims: victims.map((token) => ({
      token: token.uuid,
      chosen: token === likeliest,
      down: isDown(token.actor),
      img: faceOf(token).img,
      name: nameOf(faceOf(token)),
      distance: token.parent === thief.parent ? distance(thief, token).text : "",
    })),
    weapons: [...weapons, { id: "", name: word("ui.something_else") }].map(({ id, name }) => ({
      id,
      name,
      selected: id === selected,
    })),
    note,
    maxName: MAX_NAME,
    maxNote: MAX_NOTE,
  });
  /** @type {Record<string, string> | null} */
  const form = await /** @type {any} */ (foundry.applications.api.DialogV2).wait({
    classes: ["mugging", "mugging-choose"],
    window: { title: "MUGGING.choose.title" },
    position: { width: 380 },
    content,
    rejectClose: false,
    ...options,
    buttons: [
      {
        action: "mug",
        label: "MUGGING.tool.mug",
        default: true,
        /** @type {(event: Event, button: {form: HTMLFormElement}) => object} */
        callback: (_event, button) => Object.fromEntries(new FormData(button.form)),
      },
    ],
  });
  if (!form) return null;

  await game.settings.set(ID, "lastWeapons", {
    ...kept,
    byActor: { ...kept.byActor, [actor.id]: form.weapon },
  });
  return {
    victim: victims[Number(form.victim)],
    weapon: form.weapon || null,
    improvised: form.weapon ? "" : form.improvised.trim(),
    note: form.note.trim(),
  };
}

/**
 * The user's targets, or with none the tokens that they can see nearby, nearest first.
 * @param {TokenDocument} thief
 * @returns {TokenDocument[]}
 */
function candidates(thief) {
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
