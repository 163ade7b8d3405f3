/** `ApplicationV2` and its Handlebars mixin. */

import { track } from "./activity.mjs";
import { watchIds } from "./ids.mjs";
import { only, Strict, unmodelled } from "./strict.mjs";
import { i18n, loadTemplates, renderTemplate } from "./text.mjs";
import { element, icon, isPlain } from "./utils.mjs";

/** Foundry calls these and the stand-in does not, so an override would silently do nothing. */
const UNCALLED = [
  ...["_initializeApplicationOptions", "_configureRenderOptions", "_configureRenderParts", "_canRender"],
  ...["_renderFrame", "_updateFrame", "_attachFrameListeners", "_attachPartListeners", "_onClickAction"],
  ...["_preSyncPartState", "_syncPartState", "_onChangeForm", "_onSubmitForm", "_getHeaderControls"],
  ...["_preFirstRender", "_preRender", "_postRender", "_preClose", "_onPosition", "_preparePartContext"],
];

/** The open windows by id, the frontmost last. */
export const instances = new Map();
let lastId = 0;
let topZ = 100;

function combine(base, more) {
  const result = { ...base };
  for (const [key, value] of Object.entries(more)) {
    if (Array.isArray(value)) result[key] = [...(base[key] ?? []), ...value];
    else result[key] = isPlain(value) ? combine(base[key] ?? {}, value) : value;
  }
  return result;
}

function defaultsOf(type) {
  const inherited = type === ApplicationV2 ? {} : defaultsOf(Object.getPrototypeOf(type));
  return Object.hasOwn(type, "DEFAULT_OPTIONS") ? combine(inherited, type.DEFAULT_OPTIONS) : inherited;
}

export class ApplicationV2 extends Strict {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    tag: "div",
    classes: ["application"],
    window: { title: "", icon: "", contentClasses: [] },
    position: { width: "auto", height: "auto" },
    actions: {},
  };

  #id;
  #element = null;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    this.options = Object.freeze(combine(defaultsOf(new.target), options));
    if ("form" in this.options) unmodelled('The application option "form"');
    only("A window's", this.options.window, "title icon contentClasses resizable minimizable");
    for (const name of UNCALLED) if (name in this) unmodelled(`ApplicationV2.${name}`);
    this.position = { ...this.options.position };
    this.#id = this.options.id.replace("{id}", ++lastId);
  }

  get id() {
    return this.#id;
  }

  get title() {
    return i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get rendered() {
    return this.#element !== null;
  }

  #enqueue(job) {
    const done = this.#queue.then(job).then(() => this);
    this.#queue = track(`the window ${this.id}`, done).catch(() => {});
    // A promise of the caller's own, so that a failure which it ignores is still reported as unhandled.
    return done.then();
  }

  render(options = {}) {
    return this.#enqueue(() =>
      this.#render(typeof options === "boolean" ? { force: options } : { ...options }),
    );
  }

  async #render(options) {
    options.isFirstRender = !this.rendered;
    if (options.isFirstRender && !options.force) return;
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    const frame = this.#element ?? this.#frame();
    if (options.isFirstRender && !this.options.isCore) watchIds(frame);
    this._replaceHTML(result, frame.querySelector(".window-content"), options);
    if (options.window?.title) frame.querySelector(".window-title").textContent = options.window.title;
    if (options.isFirstRender) {
      this.#element = frame;
      document.getElementById(this.id)?.remove();
      document.body.append(frame);
      if (frame instanceof HTMLDialogElement) frame[this.options.modal ? "showModal" : "show"]();
    }
    this.setPosition(options.position);
    if (options.force) this.bringToFront();
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
  }

  #frame() {
    const { tag, classes, window } = this.options;
    const header = element(
      "header",
      { className: "window-header" },
      icon(window.icon && `window-icon ${window.icon}`),
      element("h1", { className: "window-title", textContent: this.title }),
      element("button", {
        type: "button",
        className: "header-control icon fa-solid fa-xmark",
        "data-action": "close",
        "aria-label": "Close Window",
      }),
    );
    const content = element("section", { className: ["window-content", ...window.contentClasses].join(" ") });
    const frame = element(tag, { id: this.id, className: classes.join(" ") }, header, content);
    frame.addEventListener("pointerdown", () => this.bringToFront());
    frame.addEventListener("click", (event) => this.#onClick(event));
    if (tag === "form") frame.addEventListener("submit", (event) => event.preventDefault());
    return frame;
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (target?.dataset.action === "close") return this.close();
    const action = target && this.options.actions[target.dataset.action];
    (action?.handler ?? action)?.call(this, event, target);
  }

  /** Size the window, centre it unless it has a place, and keep it on the screen. */
  setPosition(changes = {}) {
    const position = Object.assign(this.position, changes);
    const frame = this.#element;
    for (const side of ["width", "height"]) {
      frame.style[side] = position[side] === "auto" ? "" : `${position[side]}px`;
    }
    const { innerWidth, innerHeight } = frame.ownerDocument.defaultView;
    const room = { left: innerWidth - frame.offsetWidth, top: innerHeight - frame.offsetHeight };
    for (const [side, most] of Object.entries(room)) {
      position[side] = Math.max(0, Math.min(position[side] ?? most / 2, most));
      frame.style[side] = `${position[side]}px`;
    }
    return position;
  }

  bringToFront() {
    this.#element.style.zIndex = ++topZ;
    instances.delete(this.id);
    instances.set(this.id, this);
  }

  close(options = {}) {
    return this.#enqueue(() => {
      if (!this.rendered) return;
      this.#element.remove();
      this.#element = null;
      if (instances.get(this.id) === this) instances.delete(this.id);
      this._onClose(options);
    });
  }

  async _prepareContext() {
    return {};
  }

  async _onFirstRender() {}

  async _onRender() {}

  _onClose() {}

  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

/**
 * Swap a part for its new rendering, keeping its scroll positions and the focus on a named field. The selector is
 * not escaped, so a bad id throws and the rest of the redraw is abandoned.
 */
function swap(old, fresh, scrollable) {
  const within = (root, selector) => (selector ? root.querySelector(selector) : root);
  const tops = scrollable.map((selector) => within(old, selector)?.scrollTop ?? 0);
  const focused = old.querySelector(":focus");
  old.replaceWith(fresh);
  if (focused?.id) fresh.querySelector(`#${focused.id}`)?.focus();
  else if (focused?.name) fresh.querySelector(`${focused.tagName}[name="${focused.name}"]`)?.focus();
  for (const [index, selector] of scrollable.entries()) within(fresh, selector)?.scroll({ top: tops[index] });
}

export function HandlebarsApplicationMixin(Base) {
  return class HandlebarsApplication extends Base {
    static PARTS = {};

    async _renderHTML(context, options) {
      const { PARTS } = this.constructor;
      const rendered = {};
      for (const id of options.parts ?? Object.keys(PARTS)) {
        only("A part's", PARTS[id], "template templates scrollable classes");
        const { template, templates = [], classes = [] } = PARTS[id];
        await loadTemplates([template, ...templates]);
        const { children } = element("div", { innerHTML: await renderTemplate(template, context) });
        if (children.length !== 1)
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        rendered[id] = children[0];
        rendered[id].dataset.applicationPart = id;
        for (const name of classes) rendered[id].classList.add(name);
      }
      return rendered;
    }

    _replaceHTML(rendered, content) {
      for (const [id, fresh] of Object.entries(rendered)) {
        const old = content.querySelector(`[data-application-part="${id}"]`);
        if (old) swap(old, fresh, this.constructor.PARTS[id].scrollable ?? []);
        else content.append(fresh);
      }
    }
  };
}
