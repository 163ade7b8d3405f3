/** `Roll`, and a mock of Dice So Nice. The server picks each total, so tests can script and read them. */

import { only, Strict, strict } from "./strict.mjs";
import { request, send } from "./wire.mjs";

export class Roll extends Strict {
  total = undefined;

  constructor(formula) {
    super();
    this.formula = formula.replace(/\s*([+-])\s*/g, " $1 ").trim();
  }

  async evaluate(options = {}) {
    only("Roll.evaluate", options, "allowInteractive");
    if (this.total !== undefined) throw new Error("The Roll has already been evaluated");
    const formula = this.formula.replaceAll(" ", "");
    this.total = await request({ kind: "roll", formula, interactive: options.allowInteractive ?? true });
    return this;
  }
}

export const dice3d = strict("game.dice3d", {
  async showForRoll(roll, user = game.user, synchronize = false, whisper = null, blind = false) {
    if (roll.total === undefined) throw new Error("The Roll has not been evaluated");
    send({
      kind: "dice3d",
      user: user.id,
      formula: roll.formula.replaceAll(" ", ""),
      total: roll.total,
      synchronize,
      whisper: whisper?.map((each) => each.id ?? each) ?? null,
      blind,
    });
    return true;
  },
});
