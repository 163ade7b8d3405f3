/** The GM's list of who is out, for how long. */

import { nameOf } from "../../faces.mjs";
import { template } from "../../module.mjs";
import { Problem, report } from "../../words.mjs";
import { LiveWindow } from "../live-window.mjs";
import { roundsLeft } from "../world/clock.mjs";
import { passRound, setRoundsLeft, sleepers, wakeNow } from "./sleepers.mjs";

const MAX_ROUNDS = 99_999;

export class SleepersPanel extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-sleepers",
    classes: ["mugging", "mugging-sleepers"],
    window: { title: "MUGGING.tool.sleepers" },
    position: { width: 470 },
    actions: {
      pass: () => passRound().catch(report),
      /** @type {(event: Event, target: HTMLElement) => unknown} */
      wake: (_event, target) => wakeNow(idOf(target)).catch(report),
    },
  };

  static PARTS = {
    list: { template: template("sleepers") },
    footer: { template: template("sleepers-footer") },
  };

  /** @override */
  describe() {
    const list = sleepers().map(({ mugging, timer }) => ({
      id: mugging.id,
      name: nameOf(mugging.cast.victim),
      img: mugging.cast.victim.img,
      rounds: roundsLeft(timer),
      held: timer.seconds === null,
      max: MAX_ROUNDS,
    }));
    return { list, footer: { idle: list.every(({ held }) => held) } };
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const id = idOf(input);
    if (input.type === "checkbox") {
      const rolled = sleepers().find(({ mugging }) => mugging.id === id)?.mugging.outcome?.rounds;
      return setRoundsLeft(id, input.checked ? null : (rolled ?? 1));
    }
    if (!input.validity.valid) throw new Problem("rounds", { max: MAX_ROUNDS });
    return setRoundsLeft(id, input.valueAsNumber);
  }
}

/** @param {HTMLElement} control */
function idOf(control) {
  return String(control.closest("li")?.dataset.id);
}
