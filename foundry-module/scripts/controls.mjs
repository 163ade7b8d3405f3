/** The ways in: the token HUD, the token tools and the keyboard. */

import { flag } from "./documents.mjs";
import { gm, ID } from "./module.mjs";
import { mug } from "./player/mug.mjs";
import { element } from "./view/element.mjs";
import { report, word } from "./words.mjs";

const MUG_ICON = "fa-solid fa-user-ninja";
const ALERTNESS = /** @type {const} */ ([
  ["unaware", "fa-solid fa-moon"],
  ["alert", "fa-solid fa-bell"],
]);

/** @param {(half: Awaited<ReturnType<typeof gm>>) => unknown} action */
const asGm = (action) => () => void gm().then(action).catch(report);

const GM_TOOLS = [
  { name: "queue", icon: "fa-solid fa-list-check", onChange: asGm((half) => half.openDesk()) },
  { name: "sleepers", icon: "fa-solid fa-bed", onChange: asGm((half) => half.openSleepers()) },
  ...ALERTNESS.map(([name, icon]) => ({ name, icon, onChange: asGm((half) => half.markTokens(name)) })),
];

/**
 * Players get no HUD on a token that they do not own, so Mug is on the thief's.
 * @param {{document?: TokenDocument}} hud
 * @param {HTMLElement} html
 */
export function addHudButtons(hud, html) {
  const token = hud.document;
  if (!token?.actor) return;
  const column = html.querySelector(".col.right");
  column?.append(hudButton("mug", MUG_ICON, () => mug({ thief: token })));
  if (!game.user.isGM) return;
  for (const [state, icon] of ALERTNESS) {
    const button = hudButton(
      state,
      icon,
      asGm((half) => half.markTokens(state, [token])),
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

/** @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls */
export function addTools(controls) {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  const ours = [
    { name: "mug", icon: MUG_ICON, onChange: () => void mug() },
    ...(game.user.isGM ? GM_TOOLS : []),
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
    onDown: handled(asGm((half) => half.openDesk())),
  });
}
