/** The GM's list of who is out or tied up, and of the recent muggings. */

import { LiveWindow, rowOf } from "../../live-window.mjs";
import { template } from "../../module.mjs";
import { Problem, report } from "../../words.mjs";
import { raiseAlarm } from "../jobs/alarm.mjs";
import { undo } from "../jobs/runner.mjs";
import { spareInstead } from "../jobs/spare.mjs";
import { hold, passRound, setRoundsLeft, takeOff, wakeNow, withSleeper } from "./actions.mjs";
import { tie, untie } from "./captives.mjs";
import { MAX_ROUNDS, panelView } from "./panel-view.mjs";

/** @type {(action: (id: string) => Promise<unknown>) => (event: Event, target: HTMLElement) => unknown} */
const onRow = (action) => (_event, target) => action(rowOf(target)).catch(report);

/** @param {Parameters<typeof withSleeper>[1]} action */
const onSleeper = (action) => onRow((id) => withSleeper(id, action));

export class SleepersPanel extends LiveWindow {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "mugging-sleepers",
    classes: ["mugging", "mugging-sleepers"],
    window: { title: "MUGGING.tool.sleepers" },
    position: { width: 620 },
    actions: {
      pass: () => passRound().catch(report),
      wake: onSleeper(wakeNow),
      takeOff: onSleeper(takeOff),
      tie: onSleeper(tie),
      untie: onSleeper(untie),
      undo: onRow(undo),
      spare: onRow(spareInstead),
      alarm: onRow(raiseAlarm),
    },
  };

  static PARTS = {
    list: { template: template("sleepers"), templates: [template("stale")], scrollable: ["ul"] },
    footer: { template: template("sleepers-footer") },
    recent: { template: template("recent"), scrollable: ["div"] },
  };

  /** @override */
  describe() {
    return panelView();
  }

  /**
   * @override
   * @param {HTMLInputElement} input
   */
  async edited(input) {
    const { checked, valueAsNumber } = input;
    if (input.type === "checkbox") return withSleeper(rowOf(input), (sleeper) => hold(sleeper, checked));
    if (!input.validity.valid) throw new Problem("rounds", { max: MAX_ROUNDS });
    return withSleeper(rowOf(input), (sleeper) => setRoundsLeft(sleeper, valueAsNumber));
  }
}
