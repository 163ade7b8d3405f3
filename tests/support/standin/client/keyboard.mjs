/** `game.keybindings`, and Foundry's own keys: Escape closes every window, Tab is taken and T targets. */

import { instances } from "./application.mjs";
import { hovered } from "./canvas.mjs";
import { only, strict } from "./strict.mjs";

export const MODIFIER_KEYS = { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" };

const actions = [];
let open = true;

export const keybindings = strict("game.keybindings", {
  register(_namespace, _action, data) {
    if (!open) throw new Error("You cannot register a keybinding after the init hook");
    only("keybindings.register", data, "name hint editable onDown restricted");
    actions.push(data);
  },
});

function onKeyDown(event) {
  if (event.code === "Escape") {
    event.preventDefault();
    for (const window of [...instances.values()]) window.close({ closeKey: true });
    return;
  }
  if (event.repeat || event.target.matches("input, select, textarea, form button")) return;
  if (event.code === "Tab") return event.preventDefault();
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
  addEventListener("keydown", onKeyDown);
}
