/** The window in which a player rolls, or leaves their dice to the GM. */

import { rollName } from "../../shared/views/wording.mjs";
import { template } from "../foundry/module.mjs";
import { Window } from "../foundry/window.mjs";
import { word } from "../foundry/words.mjs";
import { nameOf } from "../model/faces.mjs";

/** The room that each window gets, in pixels. The first is at `TOP`, in the middle of the screen. */
const [WIDTH, HEIGHT, TOP] = [320, 200, 120];

/** @type {Map<number, RollWindow>} The open windows, by their place on the screen. */
const open = new Map();

/** @param {number} place Windows fill the middle column of the screen first, and then the columns beside it. */
function positionOf(place) {
  const rows = Math.max(Math.floor((innerHeight - TOP) / HEIGHT), 1);
  const column = Math.floor(place / rows);
  const sideways = Math.ceil(column / 2) * (column % 2 ? -1 : 1);
  return { left: (innerWidth - WIDTH) / 2 + sideways * (WIDTH + 8), top: TOP + (place % rows) * HEIGHT };
}

/** @param {Document} dom Whether the player is typing there. If we took the focus, their next space would roll. */
function isMidSentence(dom) {
  const field = /** @type {HTMLInputElement | null} */ (dom.activeElement);
  return Boolean(field?.matches(":read-write") && (field.value ?? field.textContent));
}

export class RollWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["mugging", "mugging-roll"],
    window: { title: "MUGGING.rolling.title" },
    position: { width: WIDTH },
    /** @type {Record<string, (this: RollWindow) => void>} */
    actions: {
      roll() {
        this.#onChoice("roll");
      },
      pass() {
        this.#onChoice("pass");
      },
    },
  };

  static PARTS = { roll: { template: template("roll") } };

  #onChoice;
  #place;

  /**
   * @param {import("../foundry/socket").Ask} ask
   * @param {(choice: "roll" | "pass") => void} onChoice Closing the window counts as a pass.
   */
  constructor(ask, onChoice) {
    let place = 0;
    while (open.has(place)) place++;
    super({ position: positionOf(place) });
    open.set(place, this);
    this.#place = place;
    this.ask = ask;
    this.#onChoice = onChoice;
  }

  async _prepareContext() {
    const { character, victim, need, key } = this.ask;
    return {
      key,
      token: victim.token,
      text: word(`rolling.${need.by}`, { character, victim: nameOf({ ...victim, img: null }) }),
      label: word("rolling.button", { roll: rollName(need, word), dice: need.dice }),
    };
  }

  /**
   * Ignore Escape. Foundry closes every window on it, and closing this one would give up the roll.
   * @override
   * @param {{closeKey?: boolean}} [options]
   */
  async close(options) {
    return options?.closeKey ? this : super.close(options);
  }

  /** @override */
  _onRender() {
    super._onRender();
    if (!isMidSentence(this.element.ownerDocument)) this.#focus();
  }

  #focus() {
    /** @type {HTMLElement | null | undefined} */ (
      this.element?.querySelector("[data-action=roll]")
    )?.focus();
  }

  _onClose() {
    open.delete(this.#place);
    const [next] = open.values();
    const dom = next?.element?.ownerDocument;
    if (dom && dom.activeElement === dom.body) next.#focus();
    this.#onChoice("pass");
  }
}
