/** The scene, drawn with elements: tokens, their HUD and the token tools. */

import { sizeOf } from "./grids.mjs";
import { Hooks } from "./hooks.mjs";
import { only, Strict, strict } from "./strict.mjs";
import { i18n } from "./text.mjs";
import { element, icon } from "./utils.mjs";
import { world } from "./wire.mjs";

const DOUBLE_CLICK_MS = 250;
const HUD_ICONS = {
  left: ["fa-arrow-up", "fa-gear"],
  right: ["fa-person-rays", "fa-bullseye", "fa-shield-halved"],
};

const board = document.getElementById("board");
const objects = new Map();
const controlled = new Set();
let hud = null;

class Token extends Strict {
  #lastRightClick = -Infinity;
  #children = [];
  hover = false;
  destroyed = false;

  /** A change of `hover` shows only once the token's state is refreshed. */
  renderFlags = strict("Token.renderFlags", {
    set: (flags) => {
      only("renderFlags.set", flags, "refreshState");
      this._element.classList.toggle("hovered", this.hover);
    },
  });

  constructor(document) {
    super();
    this.document = document;
    this._element = element("figure", { className: "token", "data-token-id": document.id });
    this._element.addEventListener("click", (event) => {
      if (!this.control({ releaseOthers: !event.shiftKey })) closeHud();
    });
    this._element.addEventListener("contextmenu", (event) => this.#onRightClick(event));
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get controlled() {
    return controlled.has(this);
  }

  get isVisible() {
    return game.user.isGM || !(this.document.hidden || this.document._live.unseenBy?.includes(game.user.id));
  }

  get w() {
    return sizeOf(this.document).width;
  }

  get h() {
    return sizeOf(this.document).height;
  }

  addChild(child) {
    child.parent = this;
    this.#children.push(child);
    this._element.append(child._element);
    return child;
  }

  control(options = {}) {
    only("Token.control", options, "releaseOthers");
    if (!this.isOwner) return false;
    if (options.releaseOthers ?? true) for (const other of controlled) if (other !== this) other.release();
    this.#mark(controlled, "controlled", true, () => Hooks.callAll("controlToken", this, true));
    return true;
  }

  release() {
    if (hud?.object === this) closeHud();
    this.#mark(controlled, "controlled", false, () => Hooks.callAll("controlToken", this, false));
    return true;
  }

  setTarget(targeted = true, options = {}) {
    only("Token.setTarget", options, "releaseOthers");
    const { targets } = game.user;
    if (options.releaseOthers ?? true) {
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    }
    this.#mark(targets, "targeted", targeted, () => Hooks.callAll("targetToken", game.user, this, targeted));
  }

  #mark(set, className, wanted, announce) {
    if (set.has(this) === wanted) return;
    set[wanted ? "add" : "delete"](this);
    this._element.classList.toggle(className, wanted);
    announce();
  }

  #onRightClick(event) {
    event.preventDefault();
    const double = event.timeStamp - this.#lastRightClick < DOUBLE_CLICK_MS;
    this.#lastRightClick = event.timeStamp;
    if (this.control()) openHud(this);
    else if (double) this.setTarget(!game.user.targets.has(this));
  }

  _box() {
    return `left:${this.document.x}px;top:${this.document.y}px;width:${this.w}px;height:${this.h}px`;
  }

  _refresh() {
    const { texture, rotation, hidden, displayName } = this.document;
    const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
    const named = this.isOwner || [HOVER, ALWAYS].includes(displayName);
    const statuses = [...(this.actor?.statuses ?? [])].map((id) => element("span", { textContent: id }));
    this._element.style.cssText = `${this._box()};opacity:${hidden ? 0.5 : 1}`;
    this._element.hidden = !this.isVisible;
    this._element.replaceChildren(
      element("img", { src: texture.src, alt: "", style: `rotate:${rotation}deg` }),
      element("div", { className: "statuses" }, ...statuses),
      element("figcaption", { textContent: named ? this.name : "" }),
      ...this.#children.filter((child) => !child.destroyed).map((child) => child._element),
    );
  }

  _destroy() {
    this.release();
    this.setTarget(false, { releaseOthers: false });
    this._element.remove();
    objects.delete(this.id);
    this.destroyed = true;
    for (const child of this.#children) child.destroy();
  }
}

function closeHud() {
  hud?.element.remove();
  hud = null;
}

function openHud(token) {
  closeHud();
  const button = (name) =>
    element(
      "button",
      { type: "button", className: "control-icon inert", "aria-label": name },
      icon(`fa-solid ${name}`),
    );
  const columns = Object.entries(HUD_ICONS).map(([side, names]) =>
    element("div", { className: `col ${side}` }, ...names.map(button)),
  );
  const form = element(
    "form",
    { id: "token-hud", className: "placeable-hud", style: token._box() },
    ...columns,
  );
  hud = strict("TokenHUD", {
    object: token,
    document: token.document,
    element: form,
    close: async () => closeHud(),
  });
  board.append(form);
  Hooks.callAll("renderTokenHUD", hud, form, {}, {});
}

export const canvas = strict("canvas", {
  ready: false,
  scene: null,

  /** The board does not move. It notes where it was last asked to go. */
  async animatePan(view) {
    only("animatePan", view, "x y duration");
    if ("x" in view) board.dataset.centre = `${view.x},${view.y}`;
    return true;
  },

  tokens: strict("canvas.tokens", {
    get controlled() {
      return [...controlled];
    },
    get placeables() {
      return [...objects.values()];
    },
    get: (id) => objects.get(id),
    /** There is no other layer, so it is always the active one. */
    activate: () => canvas.tokens,
  }),
});

export function tokenObject(document) {
  const token = objects.get(document.id);
  return token?.document === document ? token : null;
}

/** The token under the pointer, if any. */
export function hovered() {
  return objects.get(board.querySelector(".token:hover")?.dataset.tokenId);
}

/** Only the tokens of the viewed level are drawn, as where no level can be seen from another. */
function place(document) {
  if (hasLevels() && document.level !== canvas.level.id) return document.object?._destroy();
  if (!tokenObject(document)) {
    objects.get(document.id)?._destroy();
    objects.set(document.id, new Token(document));
    board.append(document.object._element);
    Hooks.callAll("drawToken", document.object);
  }
  document.object._refresh();
}

const hasLevels = () => world.profile.generation >= 14;

/** View a scene, or none. In v14 one of its levels is viewed, by default the one on which tokens start. */
export function draw(scene, level = world.schemas.Token.fields.level) {
  for (const token of objects.values()) token._destroy();
  Object.assign(canvas, { scene, ready: scene !== null });
  if (hasLevels()) canvas.level = scene && strict("canvas.level", { id: level });
  if (!scene) return;
  board.style.setProperty("--grid", `${scene.grid.size}px`);
  scene.tokens.forEach(place);
  Hooks.callAll("canvasReady", canvas);
}

/** Redraw after a write to a document, which is given with its ancestors. */
export function follow(lineage) {
  const root = lineage.at(-1);
  const token = lineage.find((each) => each.documentName === "Token");
  if (root.documentName === "Actor") {
    for (const each of objects.values()) if (each.document.actorId === root.id) each._refresh();
  } else if (token && root === canvas.scene) {
    if (root.tokens.has(token.id)) place(token);
    else token.object?._destroy();
  } else if (root.documentName === "Scene" && !game.scenes.has(canvas.scene?.id)) {
    draw(game.scenes.find((scene) => scene.active) ?? null);
  }
}

export function drawTools() {
  const tools = {
    select: { name: "select", order: 1, title: "Select Tokens", icon: "fa-solid fa-expand" },
    target: { name: "target", order: 2, title: "Select Targets", icon: "fa-solid fa-bullseye" },
    ruler: { name: "ruler", order: 3, title: "Measure Distance", icon: "fa-solid fa-ruler" },
  };
  sceneControls.controls = strict("controls", { tokens: strict("controls.tokens", { tools }) });
  Hooks.callAll("getSceneControlButtons", sceneControls.controls);
  const shown = Object.values(tools).filter((tool) => tool.visible !== false);
  for (const tool of shown.sort((a, b) => a.order - b.order)) {
    only("A scene control tool's", tool, "name order title icon button visible onChange");
    const button = element("button", {
      type: "button",
      className: `control ui-control tool ${tool.icon}${tool.onChange ? "" : " inert"}`,
      "data-tool": tool.name,
      "aria-label": i18n.localize(tool.title),
      onclick: (event) => tool.onChange?.(event, true),
    });
    document.getElementById("scene-controls").append(button);
  }
}

export const sceneControls = strict("ui.controls", { controls: {} });

board.addEventListener("click", ({ target }) => {
  if (target === board) for (const token of controlled) token.release();
});
