/** The buttons on the token HUD and among the token tools, and the keyboard shortcuts. */

import { button, element } from "../shared/views/element.mjs";
import { asGm, ID } from "./foundry/module.mjs";
import { report, word } from "./foundry/words.mjs";
import { isSecret } from "./model/faces.mjs";
import { alertnessOf } from "./model/marks.mjs";
import { canBeTied, isHelpless, isTiedUp } from "./model/statuses.mjs";
import { mug, openGuide, search, tie } from "./player/actions.mjs";

const MUG_ICON = "fa-solid fa-user-ninja";
const SEARCH_ICON = "fa-solid fa-sack-dollar";
const TIE_ICON = "fa-solid fa-handcuffs";
const ALERTNESS = /** @type {const} */ ([
  ["unaware", "fa-solid fa-moon"],
  ["alert", "fa-solid fa-bell"],
]);

/** @param {Parameters<typeof asGm>[0]} action */
const gmControl = (action) => () => void asGm(action)().catch(report);

/**
 * Add our buttons to a token's HUD. Mug and Search are on the thief's HUD, as a player can open only their own.
 * So is a player's Tie up, while a GM's is on the captive's.
 * @param {{document?: TokenDocument}} hud
 * @param {HTMLElement} html
 */
export function addHudButtons(hud, html) {
  const token = hud.document;
  if (!token?.actor) return;
  const column = html.querySelector(".col.right");
  column?.append(hudButton("mug", MUG_ICON, () => mug({ thief: token })));
  const others = (canvas.tokens?.placeables ?? [])
    .filter((other) => other.isVisible && (game.user.isGM || !isSecret(other.document)))
    .map((other) => other.document)
    .filter((other) => other !== token);
  if (others.some(isHelpless))
    column?.append(hudButton("search", SEARCH_ICON, () => search({ thief: token })));
  if (!game.user.isGM) {
    if (others.some(canBeTied)) column?.append(hudButton("tie", TIE_ICON, () => tie(token)));
    return;
  }
  if (canBeTied(token) || isTiedUp(token.actor)) html.querySelector(".col.left")?.append(bondsButton(token));
  for (const [state, icon] of ALERTNESS) {
    const mark = gmControl((gm) => gm.markTokens(state, [token]));
    const control = hudButton(state, icon, mark);
    control.classList.toggle("active", alertnessOf(token) === state);
    html.querySelector(".col.left")?.append(control);
  }
}

/**
 * @param {TokenDocument} token
 * @returns {HTMLElement} The GM's Tie up, or Untie for someone who is tied up.
 */
function bondsButton(token) {
  const actor = /** @type {Actor} */ (token.actor);
  const isTied = isTiedUp(actor);
  const change = gmControl(async (gm) => {
    await (isTied ? gm.untie(actor) : gm.tieUp({ victim: token.uuid }));
    control.replaceWith(bondsButton(token));
  });
  // The second half of a double click would undo the first.
  const control = hudButton(isTied ? "untie" : "tie_this", TIE_ICON, ({ detail }) => detail < 2 && change());
  control.classList.toggle("active", isTied);
  return control;
}

/**
 * @param {string} name
 * @param {string} icon
 * @param {(event: MouseEvent) => unknown} onClick
 */
function hudButton(name, icon, onClick) {
  const label = word(`hud.${name}`);
  const attributes = { class: "control-icon", "data-tooltip": label, "aria-label": label };
  return button(element("i", { class: icon, inert: "" }), onClick, { ...attributes, "data-mugging": name });
}

/** @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls */
export function addTools(controls) {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  const ours = [
    { name: "mug", icon: MUG_ICON, onChange: () => void mug() },
    { name: "search", icon: SEARCH_ICON, onChange: () => void search() },
    // Every module shares these tools, so the rest of a GM's are in a menu, and the guide with them.
    game.user.isGM
      ? { name: "menu", icon: "fa-solid fa-list-check", onChange: gmControl((gm) => gm.openMenu()) }
      : { name: "guide", icon: "fa-solid fa-book-open", onChange: () => void openGuide().catch(report) },
  ];
  for (const tool of ours) {
    const name = `${ID}-${tool.name}`;
    const order = Object.keys(tools).length;
    tools[name] = { ...tool, name, order, title: `MUGGING.tool.${tool.name}`, button: true, visible: true };
  }
}

export function registerKeybindings() {
  const { SHIFT, ALT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  /** @param {() => unknown} action */
  const handled = (action) => () => {
    action();
    return true;
  };
  game.keybindings.register(ID, "mug", {
    name: "MUGGING.tool.mug",
    editable: [{ key: "KeyM", modifiers: [SHIFT] }],
    onDown: handled(mug),
  });
  game.keybindings.register(ID, "queue", {
    name: "MUGGING.tool.queue",
    editable: [{ key: "KeyM", modifiers: [ALT] }],
    restricted: true,
    onDown: handled(gmControl((gm) => gm.openPrompt())),
  });
  for (const [state] of ALERTNESS) {
    game.keybindings.register(ID, state, {
      name: `MUGGING.tool.${state}`,
      editable: state === "unaware" ? [{ key: "KeyU", modifiers: [SHIFT] }] : [],
      restricted: true,
      onDown: handled(gmControl((gm) => gm.markTokens(state))),
    });
  }
}
