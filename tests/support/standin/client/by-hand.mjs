/**
 * Controls for a person who plays by hand, in place of Foundry's sheets and clock. They model nothing of
 * Foundry's, and are loaded only when the address asks for them, as those of `scripts/play` do.
 */

import { instances } from "./application.mjs";
import { element } from "./utils.mjs";

const SPANS = { "10 seconds": 10, "1 minute": 60, "10 minutes": 600 };
const HOOKS =
  "controlToken updateActor updateToken createActiveEffect deleteActiveEffect updateWorldTime".split(" ");

const selected = () => canvas.tokens.controlled.at(-1)?.document;
const row = (...children) => element("div", { className: "row" }, ...children);
const labelled = (text, control) => element("label", { className: "row" }, text, control);

const name = element("legend");
const hitPoints = element("input", { type: "number", required: true, onchange: setHitPoints });
const status = element("select", { onchange: toggleStatus });
const token = element("fieldset", {}, name, labelled("Hit points", hitPoints), labelled("Status", status));
const clock = element("legend");

function setHitPoints() {
  if (!hitPoints.reportValidity()) return;
  const { attribute } = selected().getBarAttribute("bar1");
  selected().actor.update({ [`system.${attribute}.value`]: hitPoints.valueAsNumber });
}

function toggleStatus() {
  selected().actor.toggleStatusEffect(status.value);
  status.blur();
}

function refresh() {
  const chosen = selected();
  const option = ({ id, name }) => new Option(chosen?.actor.statuses.has(id) ? `${name} ✓` : name, id);
  token.disabled = !chosen;
  name.textContent = chosen?.name ?? "Select a token";
  hitPoints.value = chosen?.getBarAttribute("bar1").value ?? "";
  status.replaceChildren(
    new Option("Add or remove…", ""),
    ...Object.values(CONFIG.statusEffects).map(option),
  );
  const seconds = game.time.worldTime;
  clock.textContent = `Pass time (${Math.floor(seconds / 60)} min ${seconds % 60} s so far)`;
}

function timeControls() {
  const button = ([text, seconds]) =>
    element("button", { type: "button", onclick: () => game.time.advance(seconds) }, text);
  return element("fieldset", {}, clock, row(...Object.entries(SPANS).map(button)));
}

function dragWindow({ target, pointerId, clientX, clientY }) {
  const title = target.closest(".window-title");
  const dragged = title && instances.get(title.closest(".application").id);
  if (!dragged) return;
  const { left, top } = dragged.position;
  title.setPointerCapture(pointerId);
  title.onpointermove = (to) =>
    dragged.setPosition({ left: left + to.clientX - clientX, top: top + to.clientY - clientY });
  title.onlostpointercapture = () => {
    title.onpointermove = null;
  };
}

/** The stand-in draws no tooltips, so the browser's own say what an icon does. */
function addTooltip({ target }) {
  const button = target.closest("button[aria-label]");
  if (button) button.title = button.ariaLabel;
}

export function addControls() {
  document.title = `${game.user.name} · ${document.title}`;
  const controls = element("section", { id: "by-hand" }, token, game.user.isGM && timeControls());
  document.getElementById("chat").before(controls);
  for (const hook of HOOKS) Hooks.on(hook, refresh);
  addEventListener("pointerdown", dragWindow);
  addEventListener("pointerover", addTooltip);
  refresh();
}
