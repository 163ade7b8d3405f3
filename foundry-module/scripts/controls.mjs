/** The buttons on the token HUD and among the token tools, and the keyboard shortcuts. */

import { element } from "../shared/views/element.mjs";
import { flag } from "./documents.mjs";
import { ID } from "./module.mjs";
import { mug } from "./player/mug.mjs";
import { report, word } from "./words.mjs";

/** @import { GmActions, LoadGm } from "./module.mjs" */

const MUG_ICON = "fa-solid fa-user-ninja";
const ALERTNESS = /** @type {const} */ ([
  ["unaware", "fa-solid fa-moon"],
  ["alert", "fa-solid fa-bell"],
]);

/**
 * @param {LoadGm} loadGm
 * @param {(gm: GmActions) => unknown} action
 */
const asGm = (loadGm, action) => () => void loadGm().then(action).catch(report);

/** @param {LoadGm} loadGm */
const gmTools = (loadGm) => [
  { name: "queue", icon: "fa-solid fa-list-check", onChange: asGm(loadGm, (gm) => gm.openPrompt()) },
  { name: "sleepers", icon: "fa-solid fa-bed", onChange: asGm(loadGm, (gm) => gm.openSleepers()) },
  ...ALERTNESS.map(([name, icon]) => ({ name, icon, onChange: asGm(loadGm, (gm) => gm.markTokens(name)) })),
];

/**
 * Add our buttons to a token's HUD. Mug is on the thief's, as players get no HUD on others' tokens.
 * @param {{document?: TokenDocument}} hud
 * @param {HTMLElement} html
 * @param {LoadGm} loadGm
 */
export function addHudButtons(hud, html, loadGm) {
  const token = hud.document;
  if (!token?.actor) return;
  const column = html.querySelector(".col.right");
  column?.append(hudButton("mug", MUG_ICON, () => mug({ thief: token })));
  if (!game.user.isGM) return;
  for (const [state, icon] of ALERTNESS) {
    const button = hudButton(
      state,
      icon,
      asGm(loadGm, (gm) => gm.markTokens(state, [token])),
    );
    button.classList.toggle("active", flag(token, "alertness")?.state === state);
    html.querySelector(".col.left")?.append(button);
  }
}

/**
 * @param {string} name
 * @param {string} icon
 * @param {() => unknown} onClick
 */
function hudButton(name, icon, onClick) {
  const label = word(`hud.${name}`);
  const button = element(
    "button",
    {
      type: "button",
      class: "control-icon",
      "data-mugging": name,
      "data-tooltip": label,
      "aria-label": label,
    },
    element("i", { class: icon, inert: "" }),
  );
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls
 * @param {LoadGm} loadGm
 */
export function addTools(controls, loadGm) {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  const ours = [
    { name: "mug", icon: MUG_ICON, onChange: () => void mug() },
    ...(game.user.isGM ? gmTools(loadGm) : []),
  ];
  for (const tool of ours) {
    const name = `${ID}-${tool.name}`;
    const order = Object.keys(tools).length;
    tools[name] = { ...tool, name, order, title: `MUGGING.tool.${tool.name}`, button: true, visible: true };
  }
}

/** @param {LoadGm} loadGm */
export function registerKeybindings(loadGm) {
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
    onDown: handled(asGm(loadGm, (gm) => gm.openPrompt())),
  });
}
