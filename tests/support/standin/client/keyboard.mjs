/**
 * `game.keybindings`, and Foundry's own keys: Escape closes every window, Tab is taken, the arrows move the
 * selected tokens, a GM's Space pauses the game, and T targets.
 */

import { instances } from "./application.mjs";
import { hovered } from "./canvas.mjs";
import { only, strict } from "./strict.mjs";

export const MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const actions = [];
let open = true;

export const keybindings = strict("game.keybindings", {
  register(_namespace, _action, data) {
    if (!open) throw new Error("You cannot register a keybinding after the init hook");
    only("keybindings.register", data, "name hint editable onDown restricted");
    actions.push(data);
  },
});

/** Whether Foundry leaves the keys to this element. */
function keepsKeys(element) {
  const { keyboardFocus } = element.dataset;
  if (["", "true", "false"].includes(keyboardFocus)) return keyboardFocus !== "false";
  return element.isContentEditable || element.matches("input, select, textarea, form button");
}

function moveSelected([across, down]) {
  for (const { document: token } of canvas.tokens.controlled) {
    const { size } = token.parent.grid;
    token.update({ x: token.x + across * size, y: token.y + down * size });
  }
}

function onKeyDown(event) {
  if (event.code === "Escape") {
    event.preventDefault();
    for (const window of [...instances.values()]) window.close({ closeKey: true });
    return;
  }
  if (event.repeat || keepsKeys(event.target)) return;
  if (event.code === "Space" && game.user.isGM) game.paused = !game.paused;
  if (event.code in ARROWS) moveSelected(ARROWS[event.code]);
  if (["Tab", "Space", ...Object.keys(ARROWS)].includes(event.code)) return event.preventDefault();
  const held = Object.values(MODIFIER_KEYS).filter((name) => event.getModifierState(name));
  const matches = ({ key, modifiers = [] }) =>
    key === event.code &&
    modifiers.length === held.length &&
    modifiers.every((name) => held.includes(MODIFIER_KEYS[name] ?? name));
  for (const { editable = [], restricted, onDown } of actions) {
    if (!editable.some(matches) || (restricted && !game.user.isGM)) continue;
    if (onDown?.(strict("KeyboardEventContext", { key: event.code, event }))) return event.preventDefault();
  }
  const token = event.code === "KeyT" && hovered();
  if (token) token.setTarget(!game.user.targets.has(token), { releaseOthers: !event.shiftKey });
}

/** End registration and start listening. */
export function activateKeyboard() {
  open = false;
  listenForKeys(window);
}

export function listenForKeys(browserWindow) {
  browserWindow.addEventListener("keydown", onKeyDown);
}
