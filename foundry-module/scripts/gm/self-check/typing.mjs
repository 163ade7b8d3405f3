/** Redraws a window while one of its fields has the focus, as happens if the world changes while a user types. */

import { loadStyles } from "../../foundry/downloads.mjs";
import { LiveWindow } from "../../foundry/live-window.mjs";
import { template } from "../../foundry/module.mjs";
import { word } from "../../foundry/words.mjs";

/** Shaped like a coin's key and a token's UUID. Neither is valid in a CSS selector unescaped. */
const KEYS = [":gp", "Scene.1a.Token.2b"];

const TYPED = "7";

/** A thief's list of finds, with made-up rows. */
class Sample extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["mugging", "mugging-take"], window: { title: "MUGGING.check.title" } };

  static PARTS = { list: { template: template("take") } };

  #drawings = 0;

  /** @override Each drawing differs from the last. */
  describe() {
    const count = 10 + this.#drawings++;
    const rows = KEYS.map((key) => ({ key, label: word("check.scratch"), isStack: true, wanted: 1, count }));
    return { list: { subject: "check", rows } };
  }
}

/** @returns {Promise<boolean>} Whether each field was drawn anew, with the focus and its half-typed text. */
export async function redrawWhileTyping() {
  await loadStyles("styles/finds.css");
  const sample = new Sample();
  const field = (/** @type {string} */ key) =>
    /** @type {HTMLInputElement} */ (sample.element.querySelector(`[data-id="${key}"] [type=number]`));
  try {
    await sample.refresh({ open: true });
    for (const key of KEYS) {
      const before = field(key);
      before.focus();
      before.value = TYPED;
      before.dispatchEvent(new Event("input", { bubbles: true }));
      await sample.refresh();
      const after = field(key);
      if (after === before || after !== after.ownerDocument.activeElement || after.value !== TYPED)
        return false;
    }
    return true;
  } finally {
    await sample.dismiss();
  }
}
