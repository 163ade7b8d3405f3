/** The window in which a player rolls, or leaves their dice to the GM. */

import { rollName } from "../../shared/views/wording.mjs";
import { template } from "../module.mjs";
import { Window } from "../window.mjs";
import { word } from "../words.mjs";

export class RollWindow extends Window {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["mugging", "mugging-roll"],
    window: { title: "MUGGING.rolling.title" },
    position: { width: 320 },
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

  /**
   * @param {import("../socket").Ask} ask
   * @param {(choice: "roll" | "pass") => void} onChoice Closing the window counts as a pass.
   */
  constructor(ask, onChoice) {
    super();
    this.ask = ask;
    this.#onChoice = onChoice;
  }

  async _prepareContext() {
    const { character, need, key } = this.ask;
    return {
      key,
      text: word(`rolling.${need.by}`, { character }),
      label: word("rolling.button", { roll: rollName(need, word), dice: need.dice }),
    };
  }

  /**
   * Escape closes every window, so it was probably meant for another.
   * @override
   * @param {{closeKey?: boolean}} [options]
   */
  async close(options) {
    return options?.closeKey ? this : super.close(options);
  }

  _onClose() {
    this.#onChoice("pass");
  }
}
